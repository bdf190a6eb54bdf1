/*
 * RenLib's .lib: a header, and then one tree of renju on 15x15, depth first. A node is a cell and
 * flags, a byte each, and then any text that the flags announce.
 */
#include <string.h>

#include "common/record/charset.h"
#include "common/record/encoding.h"
#include "common/record/formats/format.h"

enum { HEADER_BYTES = 20, MAJOR_VERSION_AT = 8, NEWEST_MAJOR_VERSION = 3, SIZE = 15 };

enum {
    HAS_MORE_FLAGS = 0x01,
    IS_NO_MOVE = 0x02,
    HAS_COMMENT = 0x08,
    IS_MARKED = 0x10,
    HAS_OLD_COMMENT = 0x20,
    HAS_NO_CHILD = 0x40,
    HAS_SIBLING = 0x80,
    HAS_LABEL = 0x01, /* in the second of the two further bytes */
};

enum { END_OF_TITLE = 0x08 }; /* in a comment */

struct node {
    const char *place;
    unsigned char cell;
    unsigned char flags;
    const char *comment; /* or NULL */
    const char *label;
};

struct reader {
    struct transcript *transcript;
    const char *at;
    const char *end;
    const char *charset; /* NULL for UTF-8 */
    struct text text;
    struct text value;
};

/* It ends in a NUL, and is padded to an even length. */
static bool scan_string(struct reader *reader, const char **string)
{
    size_t size = (strlen(reader->at) + 2) & ~(size_t)1;
    if (size > (size_t)(reader->end - reader->at))
        return false;
    *string = reader->at;
    reader->at += size;
    return true;
}

static bool scan_node(struct reader *reader, struct node *node)
{
    const unsigned char *bytes = (const unsigned char *)reader->at;
    ptrdiff_t left = reader->end - reader->at;
    ptrdiff_t size = left >= 2 && bytes[1] & HAS_MORE_FLAGS ? 4 : 2;
    if (left < size)
        return false;
    *node = (struct node){reader->at, bytes[0], .flags = bytes[1]};
    reader->at += size;
    return (!(node->flags & (HAS_COMMENT | HAS_OLD_COMMENT)) ||
            scan_string(reader, &node->comment)) &&
           (size == 2 || !(bytes[3] & HAS_LABEL) || scan_string(reader, &node->label));
}

/* The file names no charset, so all of its text is looked at first. */
static void gather_text(struct reader reader, struct text *samples)
{
    for (struct node node; scan_node(&reader, &node);)
        if (node.comment || node.label)
            text_addf(samples, "%s\n%s\n", node.comment ? node.comment : "",
                      node.label ? node.label : "");
}

static const char *decode(struct reader *reader, const char *string)
{
    text_clear(&reader->text);
    bool is_ascii = utf8_longest_character(string, strlen(string)) == 1;
    if (is_ascii || !reader->charset ||
        !charset_convert(reader->charset, string, strlen(string), &reader->text))
        text_add(&reader->text, string);
    for (size_t i = 0; i < reader->text.length; i++)
        if (reader->text.bytes[i] == END_OF_TITLE)
            reader->text.bytes[i] = '\n';
    return text_string(&reader->text) + (*text_string(&reader->text) == '\n');
}

/* RenLib shows a move's label on its cell while the move is still to be chosen. */
static bool add_label(struct reader *reader, const struct node *node, const char *point)
{
    struct text label = {0};
    text_addf(&label, "%s:%s", point, decode(reader, node->label));
    text_clear(&reader->value);
    sgf_write_property(&reader->value, "", label.bytes);
    text_free(&label);
    return transcript_add_text(reader->transcript, node->place, ENTRY_LABEL, reader->value.bytes);
}

static bool add_stone(struct reader *reader, const struct node *node, enum side side)
{
    struct transcript *transcript = reader->transcript;
    struct cell cell = cell_at((node->cell & 0x0f) - 1, SIZE - 1 - (node->cell >> 4));
    const char point[] = {(char)('a' + cell.col), (char)('a' + (node->cell >> 4)), '\0'};
    return transcript_add_move(transcript, node->place, cell, side) &&
           (!(node->flags & IS_MARKED) ||
            transcript_add_property(transcript, node->place, "MA", point)) &&
           (!node->label || !*node->label || add_label(reader, node, point));
}

/* A node with no cell is a root at the top, and a pass elsewhere. */
static bool add_node(struct reader *reader, const struct node *node, int *ply)
{
    enum side side = *ply % 2 ? SIDE_X : SIDE_O;
    bool is_move = !(node->flags & IS_NO_MOVE) && (node->cell || *ply > 0);
    *ply += is_move;
    if (is_move && !(node->cell ? add_stone(reader, node, side)
                                : transcript_add_act(reader->transcript, node->place,
                                                     (struct act){.kind = ACT_PASS}, side)))
        return false;
    return !node->comment || transcript_add_text(reader->transcript, node->place, ENTRY_COMMENT,
                                                 decode(reader, node->comment));
}

static bool add_bracket(struct reader *reader, enum entry_kind kind)
{
    return transcript_add(reader->transcript, (struct entry){(uint8_t)kind, .place = reader->at});
}

/* A node that has a sibling opens a variation. The last sibling needs none, as nothing follows. */
static bool read_tree(struct reader *reader)
{
    struct transcript *transcript = reader->transcript;
    int plies[RECORD_MAX_DEPTH]; /* before each open variation */
    int ply = 0;
    for (struct node node; scan_node(reader, &node);) {
        if (node.flags & HAS_SIBLING) {
            plies[transcript->depth] = ply;
            if (!add_bracket(reader, ENTRY_OPEN))
                return false;
        }
        if (!add_node(reader, &node, &ply))
            return false;
        if (!(node.flags & HAS_NO_CHILD))
            continue;
        if (transcript->depth == 0)
            return true;
        if (!add_bracket(reader, ENTRY_CLOSE))
            return false;
        ply = plies[transcript->depth];
    }
    return transcript_fail(transcript, reader->at, "the RenLib library is cut short");
}

static bool read_library(struct transcript *transcript, const char *start, const void *tables)
{
    (void)tables;
    if (transcript->length < HEADER_BYTES)
        return transcript_fail(transcript, start, "the RenLib library is cut short in its header");
    if ((unsigned char)start[MAJOR_VERSION_AT] > NEWEST_MAJOR_VERSION)
        return problem_set(transcript->problem, "this RenLib library is of version %d; %d is read",
                           (unsigned char)start[MAJOR_VERSION_AT], NEWEST_MAJOR_VERSION);
    transcript->stated.width = transcript->stated.height = SIZE;
    transcript->usual.rule = rule_find("renju");

    struct reader reader = {transcript, start + HEADER_BYTES, .end = start + transcript->length};
    struct text samples = {0};
    char guessed[CHARSET_NAME_SIZE];
    gather_text(reader, &samples);
    reader.charset = encoding_of(&samples, transcript->hints.charset, guessed, transcript->record);
    bool is_read = reader.at == reader.end || read_tree(&reader);
    if (is_read && reader.at < reader.end)
        record_note(transcript->record, "the %td bytes after the library's tree are ignored",
                    reader.end - reader.at);
    text_free(&samples);
    text_free(&reader.text);
    text_free(&reader.value);
    return is_read;
}

const struct format RENLIB_FORMAT = {.read = read_library, .magic = "\xffRenLib\xff"};
