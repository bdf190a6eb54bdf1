#include "common/base/number.h"
#include "common/base/version.h"
#include "common/record/formats.h"
#include "common/record/rule_label.h"

enum { MOVES_PER_LINE = 12 };

static void write_text(struct text *out, const char *name, const char *value)
{
    if (!*value)
        return;
    text_addf(out, "%s[", name);
    for (; *value; value++) {
        if (*value == ']' || *value == '\\')
            text_add_char(out, '\\');
        text_add_char(out, *value);
    }
    text_add_char(out, ']');
}

static void write_result(struct text *out, const struct record *record)
{
    static const char *const results[] = {
        [RESULT_O] = "B+", [RESULT_X] = "W+", [RESULT_DRAW] = "0", [RESULT_VOID] = "Void"};
    static const char *const endings[RECORD_END_ADJUDICATION + 1] = {
        [RECORD_END_RESIGNATION] = "R", [RECORD_END_TIME] = "T", [RECORD_END_FORFEIT] = "F"};
    if (record->result == RESULT_OPEN)
        return;
    const char *how = result_winner(record->result) != SIDE_NONE ? endings[record->ending] : NULL;
    text_addf(out, "RE[%s%s]", results[record->result], how ? how : "");
}

static void write_seconds(struct text *out, const char *before, int32_t ms, const char *after)
{
    text_add(out, before);
    decimal_write(out, ms, 1000);
    text_add(out, after);
}

static void write_occasion(struct text *out, const struct record_occasion *occasion)
{
    const struct time_control *time = &occasion->time;
    write_text(out, "EV", occasion->event);
    if (occasion->round)
        text_addf(out, "RO[%d]", occasion->round);
    if (time_is_limited(*time))
        write_seconds(out, "TM[", time->base_ms, "]");
    if (time->increment_ms)
        write_seconds(out, "OT[", time->increment_ms,
                      time->permove_ms ? " fischer, " : " fischer]");
    if (time->permove_ms)
        write_seconds(out, time->increment_ms ? "" : "OT[", time->permove_ms, " simple]");
    write_text(out, "ON", occasion->opening ? occasion->opening : "");
}

void sgf_write(struct text *out, const struct record *record)
{
    const struct game *game = &record->game;
    text_addf(out, "(;FF[4]GM[4]CA[UTF-8]AP[inarow:" INAROW_VERSION "]SZ[%d", game->board.width);
    if (game->board.height != game->board.width)
        text_addf(out, ":%d", game->board.height);
    text_add(out, "]RU[");
    rule_label_write(out, game->variant);
    text_add_char(out, ']');
    write_text(out, "PB", record->names[SIDE_O]);
    write_text(out, "PW", record->names[SIDE_X]);
    write_text(out, "DT", record->date);
    write_occasion(out, &record->occasion);
    write_result(out, record);
    for (int i = 0; i < game->move_count; i++)
        text_addf(out, "%s;%c[%c%c]", i % MOVES_PER_LINE ? "" : "\n",
                  game_stone(game, i) == SIDE_O ? 'B' : 'W', 'a' + game_move(game, i).col,
                  'a' + game->board.height - 1 - game_move(game, i).row);
    text_add(out, ")\n");
}
