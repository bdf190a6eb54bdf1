/* Any bytes give safe text, and a game that every format then carries unchanged. */
#include "common/record/record.h"
#include "tests/fuzz/fuzz.h"

static void require_safe(const char *text)
{
    require(is_clean(text) && !strchr(text, '\t'));
}

static void require_round_trip(const struct record *record, enum record_format format)
{
    const struct game *game = &record->game;
    struct variant variant = game->variant;
    struct record_hints hints = {0};
    if (format == RECORD_MOVES)
        hints = (struct record_hints){variant.rule, variant.width, variant.height, variant.k};
    struct text file = {0};
    struct record again;
    struct problem problem;
    record_write(&file, record, format);
    require(record_read(file.bytes, file.length, hints, &again, &problem) && !again.note_count);
    text_free(&file);

    require(again.game.variant.rule == variant.rule && again.game.variant.k == variant.k &&
            again.game.move_count == game->move_count && again.game.result == game->result &&
            game_leads_to(game, &again.game));
    for (int side = 0; side < 2 && format != RECORD_MOVES; side++)
        require(strcmp(again.names[side], record->names[side]) == 0);
    if (format == RECORD_SGF)
        require(strcmp(again.date, record->date) == 0 && again.result == record->result &&
                again.ending == record->ending);
}

/* The length picks the hints, so that every seed stays a plain record. */
static struct record_hints hints_from(size_t length)
{
    int size = length % 5 == 0 ? BOARD_MIN + (int)(length / 5 % 24) : 0;
    return (struct record_hints){
        .rule = length % 3 == 0 ? &RULES[length / 3 % RULE_COUNT] : NULL,
        .width = size,
        .height = size,
        .k = length % 17 == 0 ? 4 : 0,
    };
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct record record;
    struct problem problem = {""};
    if (!record_read((const char *)bytes, length, hints_from(length), &record, &problem)) {
        require(problem.text[0]);
        require_safe(problem.text);
        return 0;
    }
    require_safe(record.names[SIDE_O]);
    require_safe(record.names[SIDE_X]);
    for (int i = 0; i < record.note_count; i++)
        require_safe(record.notes[i].text);
    require_round_trip(&record, RECORD_SGF);
    require_round_trip(&record, RECORD_PSQ);
    if (record.game.move_count > 0)
        require_round_trip(&record, RECORD_MOVES);
    return 0;
}
