/* Files that people may take for a record, and that we can only name. */
#include <string.h>

#include "common/record/formats/format.h"

#define UNPACK "unpack it first"
#define NO_MOVES "it holds no moves that can be read"
#define EXPORT "save it as SGF in the program that made it"

struct kind {
    const char *mark;
    size_t offset;
    const char *name;
    const char *advice;
};

static const struct kind BINARY_KINDS[] = {
    {"\x1f\x8b", 0, "compressed with gzip", UNPACK ", as with: gunzip -c FILE | inarow convert -"},
    {"BZh9", 0, "compressed with bzip2", UNPACK},
    {"\xfd"
     "7zXZ",
     0, "compressed with xz", UNPACK},
    {"\x28\xb5\x2f\xfd", 0, "compressed with zstd", UNPACK},
    {"\x04\x22\x4d\x18", 0, "compressed with LZ4, as Yixin's and Rapfi's databases are",
     "those are not read"},
    {"PK\x03\x04", 0, "a zip archive or an Office document", UNPACK},
    {"7z\xbc\xaf", 0, "a 7z archive", UNPACK},
    {"Rar!\x1a", 0, "a RAR archive", UNPACK},
    {"ustar", 257, "a tar archive", UNPACK},
    {"%PDF-", 0, "a PDF document", "save the moves as plain text"},
    {"\xd0\xcf\x11\xe0", 0, "a Word or Excel document", "save the moves as plain text"},
    {"{\\rtf", 0, "an RTF document", "save the moves as plain text"},
    {"\x89PNG", 0, "a PNG image", NO_MOVES},
    {"\xff\xd8\xff", 0, "a JPEG image", NO_MOVES},
    {"GIF8", 0, "a GIF image", NO_MOVES},
    {"WEBPVP8", 8, "a WebP image", NO_MOVES},
    {"SQLite format 3", 0, "an SQLite database", "export its games as SGF"},
    {"\x7f"
     "ELF",
     0, "a program", NO_MOVES},
    {"MZ\x90", 0, "a Windows program", NO_MOVES},
    {"!<arch>\n", 0, "a compiler's library, not RenLib's", NO_MOVES},
};

static const struct kind TEXT_KINDS[] = {
    {"<!doctype html", 0, "an HTML page", "save the game itself, or copy its moves"},
    {"<html", 0, "an HTML page", "save the game itself, or copy its moves"},
    {"<svg", 0, "an SVG image", NO_MOVES},
    {"<?xml", 0, "XML, but not RenjuNet's", EXPORT},
    {"\\hs", 0, "Tygem's GIB, a format for Go", NO_MOVES},
    {"version https://git-lfs", 0, "a Git LFS pointer", "fetch the file that it stands for"},
};

static bool refuse_kind(const struct kind *kind, struct problem *problem)
{
    return problem_set(problem, "this file is %s; %s", kind->name, kind->advice);
}

/* A count, and then a byte for each move on 15x15. */
static bool is_pos(const unsigned char *bytes, size_t length)
{
    bool is_binary = false;
    if (length < 2 || bytes[0] != length - 1 || (bytes[0] >= '\t' && bytes[0] <= '\r'))
        return false;
    bool is_taken[15 * 15] = {false};
    for (size_t i = 0; i < length; i++) {
        if (bytes[i] >= COUNT_OF(is_taken) || (i > 0 && is_taken[bytes[i]]))
            return false;
        is_taken[bytes[i]] = i > 0;
        is_binary |= bytes[i] < '\t' || bytes[i] > '~' || (bytes[i] > '\r' && bytes[i] < ' ');
    }
    return is_binary;
}

bool unread_check_bytes(const char *bytes, size_t length, struct problem *problem)
{
    for (const struct kind *kind = BINARY_KINDS; kind < BINARY_KINDS + COUNT_OF(BINARY_KINDS);
         kind++) {
        size_t size = strlen(kind->mark);
        bool is_padded = kind->offset == 0 || memchr(bytes, '\0', length);
        if (length >= kind->offset + size && memcmp(bytes + kind->offset, kind->mark, size) == 0 &&
            is_padded)
            return refuse_kind(kind, problem);
    }
    return !is_pos((const unsigned char *)bytes, length) ||
           refuse_kind(&(struct kind){.name = "a binary .pos position", .advice = EXPORT}, problem);
}

/* "{" also opens a comment in a list of moves, and ["h8", "i9"] is such a list. */
static bool is_json(const char *at)
{
    at = skip_space(at + (*at == '['));
    if (*at != '{' || *(at = skip_space(at + 1)) != '"')
        return false;
    at = strchr(at + 1, '"');
    return at && *skip_space(at + 1) == ':';
}

bool unread_check_text(const char *text, struct problem *problem)
{
    const char *start = skip_space(text);
    const char *declared = begins_with(start, "<?xml") ? strchr(start, '>') : NULL;
    for (const struct kind *kind = TEXT_KINDS; kind < TEXT_KINDS + COUNT_OF(TEXT_KINDS); kind++)
        if (begins_with(start, kind->mark) ||
            (declared && begins_with(skip_space(declared + 1), kind->mark)))
            return refuse_kind(kind, problem);
    return !is_json(start) ||
           refuse_kind(&(struct kind){.name = "JSON", .advice = EXPORT}, problem);
}
