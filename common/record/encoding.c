#include "common/record/encoding.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <utf8proc.h>

#include "common/base/keyword.h"
#include "common/base/utf8.h"
#include "common/record/formats.h"

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"
#define WESTERN "WINDOWS-1252"

enum { DOS_END_OF_FILE = 0x1a, CHARSET_NAME_SIZE = 32 };

struct charset {
    const char *name;
    size_t unit; /* bytes in its smallest character */
};

/* Appends UTF-8, with U+FFFD for what is broken. False if iconv doesn't know the charset. */
static bool convert(struct charset charset, const char *bytes, size_t length, struct text *out)
{
    iconv_t converter = iconv_open("UTF-8", charset.name);
    if ((intptr_t)converter == -1)
        return false;
    char *in = (char *)bytes;
    while (length > 0) {
        char buffer[4096];
        char *end = buffer;
        size_t room = sizeof buffer;
        bool broken = iconv(converter, &in, &length, &end, &room) == (size_t)-1 && errno != E2BIG;
        text_add_bytes(out, buffer, sizeof buffer - room);
        if (broken) {
            size_t skipped = length < charset.unit ? length : charset.unit;
            text_add(out, REPLACEMENT_CHARACTER);
            in += skipped;
            length -= skipped;
        }
    }
    iconv_close(converter);
    return true;
}

static bool has_prefix(const char *bytes, size_t length, const char *prefix, size_t prefix_length)
{
    return length >= prefix_length && memcmp(bytes, prefix, prefix_length) == 0;
}

/* UTF-16 or UTF-32, by its mark, or else by where the zero bytes of ASCII fall. */
static struct charset wide_charset(const char *bytes, size_t length)
{
    if (has_prefix(bytes, length, "\xff\xfe\0\0", 4))
        return (struct charset){"UTF-32LE", 4};
    if (has_prefix(bytes, length, "\0\0\xfe\xff", 4))
        return (struct charset){"UTF-32BE", 4};
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i + 1 < length; i += 2)
        if (!bytes[i] != !bytes[i + 1])
            zeros[bytes[i] ? 1 : 0]++;
    if (has_prefix(bytes, length, "\xfe\xff", 2))
        return (struct charset){"UTF-16BE", 2};
    if (has_prefix(bytes, length, "\xff\xfe", 2) || (zeros[1] > 1 && zeros[1] > length / 8))
        return (struct charset){"UTF-16LE", 2};
    return (struct charset){zeros[0] > 1 && zeros[0] > length / 8 ? "UTF-16BE" : NULL, 2};
}

/* The length of the longest character, or 0 if the bytes are not UTF-8. */
static size_t longest_utf8_character(const char *bytes, size_t length)
{
    size_t longest = 1;
    for (size_t i = 0; i < length;) {
        utf8proc_int32_t point;
        utf8proc_ssize_t step = utf8proc_iterate((const utf8proc_uint8_t *)bytes + i,
                                                 (utf8proc_ssize_t)(length - i), &point);
        if (step < 0)
            return 0;
        if ((size_t)step > longest)
            longest = (size_t)step;
        i += (size_t)step;
    }
    return longest;
}

/* SGF's CA[...] has to be found before parsing: in Shift JIS, half a character can be a `]`. */
static bool find_declared_name(const char *bytes, size_t length, char name[CHARSET_NAME_SIZE])
{
    /* It must be inside a tree, and not a player's name in Piskvork's format. */
    const char *tree = memchr(bytes, '(', length);
    if (!tree)
        return false;
    for (const char *at = bytes; at < tree; at++)
        if (begins_with(at, PSQ_MAGIC))
            return false;
    for (size_t i = (size_t)(tree - bytes) + 1; i + 3 < length; i++) {
        if (is_letter(bytes[i - 1]) || !begins_with(bytes + i, "ca["))
            continue;
        size_t used = 0;
        for (size_t j = i + 3; j < length && used < CHARSET_NAME_SIZE; j++) {
            if (bytes[j] == ']' && used > 0) {
                name[used] = '\0';
                return true;
            }
            if (!is_letter(bytes[j]) && !is_digit(bytes[j]) && bytes[j] != '-' && bytes[j] != '_')
                break;
            name[used++] = bytes[j];
        }
    }
    return false;
}

/* Programs name the standard, and write Windows' larger version of it. */
static const char *as_really_written(const char *name)
{
    static const char *const supersets[][2] = {
        {"ISO-8859-1", WESTERN}, {"ISO8859-1", WESTERN}, {"Latin1", WESTERN},
        {"Latin-1", WESTERN},    {"GB2312", "GB18030"},  {"GBK", "GB18030"},
        {"Shift_JIS", "CP932"},  {"Shift-JIS", "CP932"}, {"SJIS", "CP932"},
        {"EUC-KR", "CP949"},
    };
    for (size_t i = 0; i < COUNT_OF(supersets); i++)
        if (keyword_is(name, supersets[i][0]))
            return supersets[i][1];
    return name;
}

/* CA[] was read as ASCII, so a charset that spells ASCII otherwise is not this file's. */
static bool keeps_ascii(const char *name)
{
    static const char sample[] = "(;B[az]C[\\09])\n";
    struct text text = {0};
    convert((struct charset){name, 1}, sample, strlen(sample), &text);
    bool kept = strcmp(text_string(&text), sample) == 0;
    text_free(&text);
    return kept;
}

/* NULL unless the file names a usable charset other than UTF-8. */
static const char *declared_charset(const char *bytes, size_t length, char name[CHARSET_NAME_SIZE])
{
    if (!find_declared_name(bytes, length, name) || begins_with(name, "utf") ||
        keyword_is(name, "ascii") || keyword_is(name, "us-ascii"))
        return NULL;
    const char *charset = as_really_written(name);
    return keeps_ascii(charset) ? charset : NULL;
}

static bool is_cjk(const char *charset)
{
    return begins_with(charset, "gb") || begins_with(charset, "big5") ||
           begins_with(charset, "euc") || begins_with(charset, "cp9");
}

/* Whether SGF could go on like this after a value. */
static bool continues_sgf(const char *at, const char *end)
{
    while (at < end && (*at == ' ' || *at == '\t'))
        at++;
    const char *name = at;
    while (at < end && is_letter(*at))
        at++;
    return at == end || *at == '[' || (at == name && strchr(";()\r\n", *at));
}

/* In an undeclared Asian charset, a `\` or `]` after a high byte may be half a character. */
static bool is_second_half(const char *at, const char *end)
{
    if (!(at[-1] & 0x80))
        return false;
    if (*at == '\\')
        return at + 1 < end && at[1] == ']' && continues_sgf(at + 2, end);
    return *at == ']' && !continues_sgf(at + 1, end);
}

/* Keeps the lines that are UTF-8, as two programs may have written one file. */
static void guess_line_by_line(const char *bytes, size_t length, struct text *out)
{
    struct text western[128] = {{0}};
    for (size_t start = 0, end; start < length; start = end) {
        const char *newline = memchr(bytes + start, '\n', length - start);
        end = newline ? (size_t)(newline - bytes) + 1 : length;
        bool is_utf8 = longest_utf8_character(bytes + start, end - start) > 0;
        for (size_t i = start; i < end; i++) {
            if (!is_utf8 && i > start && is_second_half(bytes + i, bytes + end)) {
                text_add(out, REPLACEMENT_CHARACTER);
                continue;
            }
            if (is_utf8 || !(bytes[i] & 0x80)) {
                text_add_char(out, bytes[i]);
                continue;
            }
            struct text *character = &western[bytes[i] & 0x7f];
            if (!character->length &&
                !convert((struct charset){WESTERN, 1}, bytes + i, 1, character))
                text_add(character, REPLACEMENT_CHARACTER);
            text_add(out, text_string(character));
        }
    }
    for (size_t i = 0; i < COUNT_OF(western); i++)
        text_free(&western[i]);
}

/*
 * An editor that saves as UTF-8 leaves the old CA[] in place, so valid UTF-8 is believed first.
 * But a short Chinese or Korean name can pass for UTF-8's two-byte characters.
 */
static void decode_narrow(const char *bytes, size_t length, struct text *out, struct record *record)
{
    char name[CHARSET_NAME_SIZE];
    const char *declared = declared_charset(bytes, length, name);
    size_t longest = longest_utf8_character(bytes, length);
    if (declared && (longest == 0 || (longest == 2 && is_cjk(declared)))) {
        convert((struct charset){declared, 1}, bytes, length, out);
    } else if (longest > 0) {
        text_add_bytes(out, bytes, length);
    } else {
        record_note(record, "the file is not UTF-8, and was read as Western European text");
        guess_line_by_line(bytes, length, out);
    }
}

/* Files that were joined have a mark in the middle, and DOS left padding at the end. */
static bool tidy(const struct text *raw, struct text *out, struct problem *problem)
{
    const char *at = text_string(raw);
    const char *end = at + raw->length;
    while (end > at && (end[-1] == '\0' || end[-1] == DOS_END_OF_FILE))
        end--;
    for (int line = 1; at < end; at++) {
        if (!*at)
            return problem_set(problem, "line %d: a NUL byte; a game record is plain text", line);
        if (has_prefix(at, (size_t)(end - at), BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK))) {
            at += strlen(BYTE_ORDER_MARK) - 1;
        } else if (*at == '\n' || (*at == '\r' && at[1] != '\n')) {
            text_add_char(out, '\n');
            line++;
        } else if (*at != '\r') {
            text_add_char(out, *at);
        }
    }
    return true;
}

bool encoding_decode(const char *bytes, size_t length, struct text *out, struct record *record,
                     struct problem *problem)
{
    struct text raw = {0};
    struct charset wide = wide_charset(bytes, length);
    if (!wide.name)
        decode_narrow(bytes, length, &raw, record);
    else if (length % wide.unit != 0)
        return problem_set(problem,
                           "byte %zu: the file is cut short inside a %s character, or is not text",
                           length, wide.name);
    else if (!convert(wide, bytes, length, &raw))
        return problem_set(problem, "this system's iconv cannot read %s", wide.name);
    bool is_text = tidy(&raw, out, problem);
    text_free(&raw);
    return is_text;
}
