#include "common/record/encoding.h"

#include <stdio.h>
#include <string.h>

#include "common/base/keyword.h"
#include "common/base/utf8.h"
#include "common/record/charset.h"
#include "common/record/formats/format.h"

#define GUESS_NOTE "the file is not UTF-8, and was read as %s (--charset sets another)"

enum {
    DOS_END_OF_FILE = 0x1a,
    PIECE_BYTES = 64 * 1024,
    LOOK_AHEAD_BYTES = 4 * PIECE_BYTES, /* for a guess at the charset */
    MOST_PADDING = 64 * 1024,
};

void decoder_start(struct decoder *decoder, struct byte_source source, const char *charset)
{
    *decoder = (struct decoder){.source = source, .asked = charset, .unit = 1, .line = 1};
}

void decoder_free(struct decoder *decoder)
{
    text_free(&decoder->bytes);
}

bool decoder_is_over(const struct decoder *decoder)
{
    return decoder->has_failed || (decoder->has_all && decoder->start == decoder->bytes.length);
}

const struct text *decoder_peek(struct decoder *decoder, size_t wanted)
{
    while (decoder->bytes.length < wanted && !decoder->has_all && !decoder->has_failed) {
        char block[16 * 1024];
        ptrdiff_t length =
            decoder->source.read(decoder->source.context, block, sizeof block, &decoder->problem);
        decoder->has_all = length == 0;
        decoder->has_failed = length < 0;
        if (length > 0) {
            text_add_bytes(&decoder->bytes, block, (size_t)length);
            decoder->total += (size_t)length;
        }
        if (decoder->total > RECORD_MAX_FILE_BYTES)
            decoder->has_failed = !record_refuse_size(&decoder->problem);
    }
    return &decoder->bytes;
}

static bool has_prefix(const struct text *bytes, const char *prefix, size_t length)
{
    return bytes->length >= length && memcmp(bytes->bytes, prefix, length) == 0;
}

/* Control characters that no text has, even one that was pasted from a terminal. */
static bool is_binary(const struct text *head)
{
    size_t length = head->length < 4096 ? head->length : 4096;
    size_t count = 0;
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = (unsigned char)head->bytes[i];
        count += byte > 0 && byte < ' ' && !strchr("\t\n\v\f\r\x1a\x1b", byte);
    }
    return count > 1 && count > length / 32;
}

/* UTF-16 or UTF-32, by its mark, or else by where the zero bytes of ASCII fall. */
static void find_unit(struct decoder *decoder)
{
    const struct text *head = &decoder->bytes;
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i + 1 < head->length; i += 2)
        if (!head->bytes[i] != !head->bytes[i + 1])
            zeros[head->bytes[i] ? 1 : 0]++;
    size_t most = zeros[zeros[1] > zeros[0]];
    size_t fewest = zeros[0] + zeros[1] - most;
    decoder->is_marked_utf8 = has_prefix(head, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK));
    if (has_prefix(head, "\xff\xfe\0\0", 4) || has_prefix(head, "\0\0\xfe\xff", 4)) {
        decoder->unit = 4;
        decoder->is_big_endian = !head->bytes[0];
    } else if (has_prefix(head, "\xff\xfe", 2) || has_prefix(head, "\xfe\xff", 2)) {
        decoder->unit = 2;
        decoder->is_big_endian = head->bytes[0] == '\xfe';
    } else if (most > 1 && most > head->length / 8 && fewest <= most / 8) {
        decoder->unit = 2;
        decoder->is_big_endian = zeros[0] > zeros[1];
    } else if (is_binary(head)) {
        decoder->has_failed =
            !problem_set(&decoder->problem, "this file is binary, and in no known format");
    }
}

static uint32_t unit_at(const struct decoder *decoder, size_t offset)
{
    uint32_t value = 0;
    for (size_t i = 0; i < decoder->unit; i++)
        value =
            value << 8 |
            (unsigned char)
                decoder->bytes.bytes[offset + (decoder->is_big_endian ? i : decoder->unit - 1 - i)];
    return value;
}

static void add_point(struct text *out, uint32_t point)
{
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    int more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    text_add_char(out, (char)(leads[more] | point >> 6 * more));
    while (more-- > 0)
        text_add_char(out, (char)(0x80 | (point >> 6 * more & 0x3f)));
}

static void decode_wide(struct decoder *decoder, struct text *out)
{
    size_t unit = decoder->unit;
    size_t length = decoder->bytes.length;
    for (size_t limit = decoder->start + PIECE_BYTES;
         decoder->start < limit && decoder->start + unit <= length; decoder->start += unit) {
        uint32_t point = unit_at(decoder, decoder->start);
        uint32_t low =
            decoder->start + 2 * unit <= length ? unit_at(decoder, decoder->start + unit) : 0;
        if (point >> 10 == 0xd800 >> 10 && low >> 10 == 0xdc00 >> 10) {
            point = 0x10000 + ((point & 0x3ff) << 10 | (low & 0x3ff));
            decoder->start += unit;
        }
        add_point(out, point > 0x10ffff || point >> 11 == 0xd800 >> 11 ? 0xfffd : point);
    }
    if (decoder->start < length && length - decoder->start < unit)
        decoder->has_failed = !problem_set(
            &decoder->problem,
            "byte %zu: the file is cut short inside a UTF-%zu character, or is not text",
            decoder->total, 8 * unit);
}

const char *encoding_of(const struct text *samples, const char *asked,
                        char guessed[CHARSET_NAME_SIZE], struct record *record)
{
    if (asked)
        return charset_meant(asked);
    if (utf8_longest_character(text_string(samples), samples->length) > 0)
        return NULL;
    charset_guess(samples->bytes, samples->length, guessed);
    record_note(record, GUESS_NOTE, guessed);
    return charset_meant(guessed);
}

/* Each game of an SGF file may have its own charset, so a piece ends where another game starts. */
static size_t piece_length(const char *bytes, size_t available)
{
    size_t length = available < PIECE_BYTES ? available : PIECE_BYTES;
    for (const char *at = bytes; (at = memchr(at + 1, '(', length - (size_t)(at + 1 - bytes)));)
        if (starts_sgf_game(at))
            return (size_t)(at - bytes);
    if (length == available)
        return length;
    /* No charset has a byte below "0" inside a character. */
    size_t end = length;
    while (end > 0 && bytes[end - 1] != '\n')
        end--;
    for (size_t i = length; !end && i > 0; i--)
        end = (unsigned char)bytes[i - 1] < '0' ? i : 0;
    return end ? end : length - 4 + utf8_fitting_length(bytes + length - 4, 4);
}

static void read_declaration(struct decoder *decoder, const char *bytes, size_t length)
{
    char name[CHARSET_NAME_SIZE];
    if (!charset_find_label(bytes, bytes + length, decoder->may_be_sgf, name)) {
        if (decoder->may_be_sgf && starts_sgf_game(bytes))
            decoder->declared[0] = '\0';
    } else if (strcmp(name, decoder->declared) != 0) {
        bool is_usable =
            !keyword_is(name, "ascii") && !keyword_is(name, "us-ascii") && charset_is_usable(name);
        snprintf(decoder->declared, sizeof decoder->declared, "%s", is_usable ? name : "");
    }
}

static bool is_double_byte(const char *charset)
{
    return begins_with(charset, "gb") || begins_with(charset, "big5") ||
           begins_with(charset, "euc") || begins_with(charset, "cp9");
}

/* An editor that saves as UTF-8 leaves the old CA[] in place, so valid UTF-8 is believed first. */
static bool is_in_charset(const char *charset, const char *bytes, size_t length)
{
    /* But a short Chinese or Korean name can pass for UTF-8's two-byte characters. */
    size_t longest = utf8_longest_character(bytes, length);
    return longest == 0 || (longest == 2 && is_double_byte(charset));
}

/* Keeps the lines that are UTF-8, as two programs may have written one file. */
static void convert_lines(const char *charset, const char *bytes, size_t length, struct text *out)
{
    const char *end = bytes + length;
    for (const char *line = bytes, *next; line < end; line = next) {
        const char *newline = memchr(line, '\n', (size_t)(end - line));
        next = newline ? newline + 1 : end;
        size_t size = (size_t)(next - line);
        if (utf8_longest_character(line, size) > 1 && !is_in_charset(charset, line, size)) {
            charset_convert(charset, bytes, (size_t)(line - bytes), out);
            text_add_bytes(out, line, size);
            bytes = next;
        }
    }
    charset_convert(charset, bytes, (size_t)(end - bytes), out);
}

static void decode_by_guess(struct decoder *decoder, const char *bytes, size_t length,
                            struct text *out)
{
    if (!decoder->guessed[0]) {
        charset_guess(bytes, decoder->bytes.length - decoder->start, decoder->guessed);
        problem_set(&decoder->doubt, GUESS_NOTE, decoder->guessed);
    }
    convert_lines(charset_meant(decoder->guessed), bytes, length, out);
}

static void decode_narrow(struct decoder *decoder, const char *bytes, size_t length,
                          struct text *out)
{
    read_declaration(decoder, bytes, length);
    size_t longest = utf8_longest_character(bytes, length);
    const char *declared = decoder->declared[0] ? charset_meant(decoder->declared) : NULL;
    bool says_utf8 = decoder->is_marked_utf8 || (decoder->declared[0] && !declared);
    const char *charset = NULL;
    /* Latin-1 is SGF's default, which programs write whatever the text is in. */
    if (declared && decoder->asked && strcmp(declared, WESTERN) == 0)
        declared = NULL;
    if (longest == 1 || (says_utf8 && longest > 0)) {
        charset = NULL;
    } else if (declared) {
        charset = is_in_charset(declared, bytes, length) ? declared : NULL;
        const char *asked = decoder->asked ? charset_meant(decoder->asked) : declared;
        if (!asked || !keyword_is(asked, declared))
            problem_set(&decoder->doubt, "the file's own charset, %s, is used instead of %s",
                        decoder->declared, decoder->asked);
    } else if (decoder->asked) {
        charset = charset_meant(decoder->asked);
    } else if (decoder->guessed[0] ? is_in_charset(decoder->guessed, bytes, length)
                                   : longest == 0) {
        decode_by_guess(decoder, bytes, length, out);
        return;
    }
    if (!charset || !charset_convert(charset, bytes, length, out))
        text_add_bytes(out, bytes, length);
}

/* Files that were joined have marks in the middle, and DOS left padding at the end. */
static void tidy(struct decoder *decoder, const struct text *piece, struct text *out)
{
    const char *end = text_string(piece) + piece->length;
    for (const char *at = text_string(piece); at < end; at++) {
        decoder->padding += !*at;
        if (decoder->padding > MOST_PADDING ||
            (decoder->padding && *at && *at != DOS_END_OF_FILE)) {
            decoder->has_failed =
                !problem_set(&decoder->problem, "line %d: a NUL byte; a game record is plain text",
                             decoder->line);
            return;
        }
        if (*at == '\r' || (*at == '\n' && !decoder->after_return)) {
            text_add_char(out, '\n');
            decoder->line++;
        } else if (utf8_mark_length(at)) {
            at += utf8_mark_length(at) - 1;
        } else if (*at && *at != '\n' && *at != DOS_END_OF_FILE) {
            size_t length = 1 + strcspn(at + 1, "\r\n\x1a\xef");
            text_add_bytes(out, at, length);
            at += length - 1;
        }
        decoder->after_return = *at == '\r';
    }
}

bool decoder_read(struct decoder *decoder, struct text *out)
{
    struct text *bytes = &decoder->bytes;
    if (decoder->start >= LOOK_AHEAD_BYTES) {
        bytes->length -= decoder->start;
        memmove(bytes->bytes, bytes->bytes + decoder->start, bytes->length + 1);
        decoder->start = 0;
    }
    decoder_peek(decoder, decoder->start + LOOK_AHEAD_BYTES);
    if (!decoder->has_begun && !decoder->has_failed) {
        /* In these formats a player's name may look like a tree. */
        const char *head = text_string(bytes);
        const char *tree = head + strcspn(head, "(");
        decoder->may_be_sgf =
            !find_before(head, tree, PSQ_MAGIC) && !find_before(head, tree, "<?xml");
        find_unit(decoder);
    }
    decoder->has_begun = true;
    if (decoder_is_over(decoder))
        return false;

    struct text piece = {0};
    if (decoder->unit > 1) {
        decode_wide(decoder, &piece);
    } else {
        size_t length = piece_length(bytes->bytes + decoder->start, bytes->length - decoder->start);
        decode_narrow(decoder, bytes->bytes + decoder->start, length, &piece);
        decoder->start += length;
    }
    tidy(decoder, &piece, out);
    text_free(&piece);
    return true;
}
