#include "common/record/record.h"

#include "common/base/keyword.h"
#include "common/record/encoding.h"
#include "common/record/formats.h"
#include "common/record/replay.h"

static const char *const FORMAT_NAMES[] = {
    [RECORD_MOVES] = "moves", [RECORD_SGF] = "sgf", [RECORD_PSQ] = "psq"};

/* Whichever starts first, since a name or a comment in one format may quote the other. */
static bool read_any_format(struct transcript *transcript)
{
    const char *sgf = sgf_find(transcript->text);
    const char *psq = psq_find(transcript->text);
    if (sgf && (!psq || sgf < psq))
        return sgf_read(transcript, sgf);
    return psq ? psq_read(transcript, psq) : move_list_read(transcript);
}

bool record_read(const char *bytes, size_t length, struct record_hints hints, struct record *record,
                 struct problem *problem)
{
    *record = (struct record){0};
    if (length > RECORD_MAX_BYTES)
        return problem_set(problem, "larger than %d MiB, the limit for a game record",
                           RECORD_MAX_BYTES >> 20);
    struct text text = {0};
    bool is_read = encoding_decode(bytes, length, &text, record, problem);
    if (is_read) {
        struct transcript transcript = {
            .text = text_string(&text), .record = record, .problem = problem, .hints = hints};
        is_read = read_any_format(&transcript) && transcript_replay(&transcript);
    }
    text_free(&text);
    return is_read;
}

void record_write(struct text *out, const struct record *record, enum record_format format)
{
    static void (*const writers[])(struct text *, const struct record *) = {
        [RECORD_MOVES] = move_list_write, [RECORD_SGF] = sgf_write, [RECORD_PSQ] = psq_write};
    struct record settled = *record;
    if (record->game.result != RESULT_OPEN && record->ending != RECORD_END_ADJUDICATION) {
        settled.result = record->game.result;
        settled.ending = RECORD_END_BOARD;
    }
    writers[format](out, &settled);
}

bool record_format_parse(const char *word, enum record_format *format)
{
    int found = keyword_find(word, FORMAT_NAMES, COUNT_OF(FORMAT_NAMES));
    if (found >= 0)
        *format = (enum record_format)found;
    return found >= 0;
}
