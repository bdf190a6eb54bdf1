#include "common/record/record.h"

#include "common/base/keyword.h"
#include "common/record/formats/format.h"

/* Kept apart from the readers' table, so that the server needs none of their libraries. */
static const struct {
    const char *word;
    const char *title;
    void (*write)(struct text *out, const struct record *record);
} WRITERS[] = {
    [RECORD_MOVES] = {"moves", "a list of moves", move_list_write},
    [RECORD_SGF] = {"sgf", "SGF", sgf_write},
    [RECORD_PSQ] = {"psq", "Piskvork's format", psq_write},
};

bool record_refuse_size(struct problem *problem)
{
    return problem_set(problem, "larger than %d MiB, the limit for a file",
                       RECORD_MAX_FILE_BYTES >> 20);
}

/* Passes after the last stone change no stone's colour. */
static bool has_stone_after_pass(const struct game *game)
{
    bool has_passed = false;
    for (int i = 0; i < game->act_count; i++) {
        if (has_passed && game_act_at(game, i).kind == ACT_STONE)
            return true;
        has_passed |= game_act_at(game, i).kind == ACT_PASS;
    }
    return false;
}

bool record_fits(const struct record *record, enum record_format format, struct problem *problem)
{
    const char *part = record->is_edited          ? "a board that is edited in mid-game"
                       : record_is_set_up(record) ? "a set-up position that no turns lead to"
                       : has_stone_after_pass(&record->game) ? "a pass"
                                                             : NULL;
    return !part || format == RECORD_SGF ||
           problem_set(problem, "%s cannot hold %s", WRITERS[format].title, part);
}

void record_write(struct text *out, const struct record *record, enum record_format format)
{
    struct record settled = *record;
    record_settle(&settled);
    WRITERS[format].write(out, &settled);
}

void record_settle(struct record *record)
{
    if (record->game.result == RESULT_OPEN || record->ending == RECORD_END_ADJUDICATION)
        return;
    record->result = record->game.result;
    record->ending = record->game.ending == ENDING_FOUL ? RECORD_END_FORFEIT : RECORD_END_BOARD;
}

bool record_format_parse(const char *word, enum record_format *format)
{
    for (size_t i = 0; i < COUNT_OF(WRITERS); i++) {
        if (keyword_is(word, WRITERS[i].word)) {
            *format = (enum record_format)i;
            return true;
        }
    }
    return false;
}
