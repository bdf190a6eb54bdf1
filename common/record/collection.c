#include "common/record/collection.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/utf8.h"
#include "common/record/formats/format.h"
#include "common/record/replay.h"
#include "common/record/variations.h"

enum {
    HEAD_BYTES = 256 * 1024, /* of text in which the format is looked for */
    MARGIN_BYTES = 4096,     /* a game's start is believed once this much text follows it */
};

struct collection {
    struct record_hints hints;
    struct decoder decoder;
    struct unread_bytes {
        const char *bytes;
        size_t length;
    } in_memory;

    const struct format *format; /* NULL until the first game is wanted */
    void *tables;
    bool has_next;

    /* A window on the file's text. Each game's text includes any that follows it, up to the next.
     */
    struct text window;
    size_t start; /* of the text of the game in hand */
    size_t game;  /* where it starts itself, which for the first game may be after a title */
    size_t end;
    int line; /* of `start` */
    int column;
};

struct collection *collection_open(struct byte_source source, struct record_hints hints)
{
    struct collection *collection = xcalloc(1, sizeof *collection);
    *collection = (struct collection){.hints = hints, .has_next = true, .line = 1, .column = 1};
    decoder_start(&collection->decoder, source, hints.charset);
    return collection;
}

static ptrdiff_t read_memory(void *context, char *bytes, size_t size, struct problem *problem)
{
    (void)problem;
    struct unread_bytes *rest = context;
    size_t length = rest->length < size ? rest->length : size;
    if (length) {
        memcpy(bytes, rest->bytes, length);
        *rest = (struct unread_bytes){rest->bytes + length, rest->length - length};
    }
    return (ptrdiff_t)length;
}

struct collection *collection_open_bytes(const char *bytes, size_t length,
                                         struct record_hints hints)
{
    struct collection *collection = collection_open((struct byte_source){read_memory, NULL}, hints);
    collection->in_memory = (struct unread_bytes){bytes, length};
    collection->decoder.source.context = &collection->in_memory;
    return collection;
}

void collection_free(struct collection *collection)
{
    if (!collection)
        return;
    if (collection->tables)
        collection->format->free_tables(collection->tables);
    decoder_free(&collection->decoder);
    text_free(&collection->window);
    free(collection);
}

bool collection_has_next(const struct collection *collection)
{
    return collection->has_next;
}

static bool refuse_size(struct problem *problem)
{
    return problem_set(problem, "a game is larger than %d MiB, the limit for one",
                       RECORD_MAX_BYTES >> 20);
}

/* Until the window holds that many bytes from the game in hand on, or the file's end. */
static void widen(struct collection *collection, size_t wanted)
{
    struct text *window = &collection->window;
    size_t passed = collection->start;
    if (passed) {
        window->length -= passed;
        memmove(window->bytes, window->bytes + passed, window->length + 1);
        collection->game -= passed;
        collection->start = 0;
    }
    text_add(window, "");
    while (window->length < wanted && decoder_read(&collection->decoder, window))
        continue;
}

static bool open_binary(struct collection *collection, struct problem *problem)
{
    const struct text *bytes = decoder_peek(&collection->decoder, RECORD_MAX_BYTES + 1);
    if (collection->decoder.has_failed)
        return problem_set(problem, "%s", collection->decoder.problem.text);
    text_add_bytes(&collection->window, bytes->bytes, bytes->length);
    return bytes->length <= RECORD_MAX_BYTES || refuse_size(problem);
}

static bool find_format(struct collection *collection, struct problem *problem)
{
    const struct text *head = decoder_peek(&collection->decoder, HEAD_BYTES);
    collection->format = format_of_bytes(text_string(head), head->length);
    if (collection->format)
        return open_binary(collection, problem);
    if (!unread_check_bytes(text_string(head), head->length, problem))
        return false;

    const char *start;
    widen(collection, HEAD_BYTES);
    collection->format = format_of_text(collection->window.bytes, &start);
    collection->game = (size_t)(start - collection->window.bytes);
    return collection->format != &MOVE_LIST_FORMAT || unread_check_text(start, problem);
}

static void pass_game(struct collection *collection)
{
    const char *at = collection->window.bytes + collection->start;
    const char *end = collection->window.bytes + collection->end;
    for (const char *newline; (newline = memchr(at, '\n', (size_t)(end - at))); at = newline + 1) {
        collection->line++;
        collection->column = 1;
    }
    for (; at < end; at++)
        collection->column += !utf8_is_continuation(*at);
    collection->start = collection->game = collection->end;
}

/* Takes the next game in hand, with all of its text in the window. */
static bool take_game(struct collection *collection, struct problem *problem)
{
    const struct text *window = &collection->window;
    collection->has_next = false;
    bool is_first = !collection->format;
    if (!is_first)
        pass_game(collection);
    else if (!find_format(collection, problem))
        return false;

    const struct format *format = collection->format;
    const char *next = NULL;
    while (!format->magic) {
        size_t held = window->length - collection->start;
        next = format->next ? format->next(window->bytes + collection->game) : NULL;
        if (decoder_is_over(&collection->decoder) || held > RECORD_MAX_BYTES + MARGIN_BYTES ||
            (next && window->bytes + window->length - next > MARGIN_BYTES))
            break;
        widen(collection, 2 * held + HEAD_BYTES);
    }
    collection->end = next ? (size_t)(next - window->bytes) : window->length;
    if (collection->end - collection->start > RECORD_MAX_BYTES)
        return refuse_size(problem);
    if (!next && collection->decoder.has_failed)
        return problem_set(problem, "%s", collection->decoder.problem.text);
    if (is_first && format->read_tables)
        collection->tables = format->read_tables(window->bytes);
    collection->has_next = next != NULL;
    return true;
}

bool collection_skip(struct collection *collection, struct problem *problem)
{
    return take_game(collection, problem);
}

bool collection_seek(struct collection *collection, int number, struct problem *problem)
{
    for (int passed = 1; passed < number; passed++) {
        if (!take_game(collection, problem))
            return false;
        if (!collection->has_next)
            return problem_set(problem, "there is no game %d; the file has %d", number, passed);
    }
    return true;
}

static bool is_ascii(const char *text)
{
    while (*text && !(*text & 0x80))
        text++;
    return !*text;
}

/* With a NULL tree, only the record is filled in. */
static bool read_game(struct collection *collection, struct record *record, struct game_tree *tree,
                      struct problem *problem)
{
    *record = (struct record){0};
    if (!take_game(collection, problem))
        return false;
    char *bytes = collection->window.bytes;
    char hidden = bytes[collection->end];
    bytes[collection->end] = '\0';
    struct transcript transcript = {
        .text = bytes + collection->start,
        .length = collection->end - collection->start,
        .is_binary = collection->format->magic != NULL,
        .is_last = !collection->has_next,
        .first_line = collection->line,
        .first_column = collection->column,
        .record = record,
        .problem = problem,
        .hints = collection->hints,
    };
    const struct problem *doubt = &collection->decoder.doubt;
    if (doubt->text[0] && !is_ascii(transcript.text))
        record_note(record, "%s", doubt->text);
    struct trial trial = {.keeps_set_up = tree != NULL};
    bool is_read =
        collection->format->read(&transcript, bytes + collection->game, collection->tables) &&
        transcript_replay(&transcript, &trial);
    if (is_read && tree)
        variations_grow(&transcript, &trial, tree);
    /* With no mark of a format, no move and no known charset, a quotation may be garbage. */
    if (!is_read && collection->format == &MOVE_LIST_FORMAT && collection->start == 0 &&
        transcript.move_count < 2 && collection->decoder.guessed[0] && !is_ascii(problem->text))
        problem_set(problem, "this file is in no known format, and is not UTF-8 text");
    transcript_free(&transcript);
    bytes[collection->end] = hidden;
    return is_read;
}

bool collection_read(struct collection *collection, struct record *record, struct problem *problem)
{
    return read_game(collection, record, NULL, problem);
}

bool collection_read_tree(struct collection *collection, struct game_tree *tree,
                          struct problem *problem)
{
    struct record record;
    return read_game(collection, &record, tree, problem);
}

bool record_read(const char *bytes, size_t length, struct record_hints hints, struct record *record,
                 struct problem *problem)
{
    struct collection *collection = collection_open_bytes(bytes, length, hints);
    bool is_read = collection_seek(collection, hints.game, problem) &&
                   collection_read(collection, record, problem);
    if (is_read && collection->has_next && !hints.game) {
        pass_game(collection);
        record_note(record, "only the first game is read; another is on line %d", collection->line);
    }
    collection_free(collection);
    return is_read;
}
