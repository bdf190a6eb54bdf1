#include "common/record/main_line.h"

#include <string.h>

#include "common/rules/notation.h"

static const char *const COLOURS[] = {[SIDE_O] = "black (o)", [SIDE_X] = "white (x)"};

struct act entry_act(const struct transcript *transcript, const struct entry *entry,
                     const struct game *game)
{
    struct act act = entry->act;
    bool has_cell = act.kind == ACT_STONE || act.kind == ACT_PROPOSAL;
    if (has_cell && transcript->rows_from_top) {
        /* Whatever is off the board stays so, and is never taken for a column. */
        int row = game->board.height - 1 - act.cell.row;
        act.cell = cell_at(act.cell.col, row < 0 ? BOARD_MAX : row);
    }
    return act;
}

static bool is_out_of_turn(const struct entry *entry, const struct game *game)
{
    return entry->side != SIDE_NONE && game->result == RESULT_OPEN &&
           entry->side != game_next_stone(game);
}

bool entry_play(const struct transcript *transcript, const struct entry *entry, struct game *game)
{
    struct act act = entry_act(transcript, entry, game);
    if (is_out_of_turn(entry, game))
        return false;
    return act.kind == ACT_STONE ? game_play(game, act.cell) == MOVE_OK : game_act(game, act);
}

/* Whose stone would come next, even if the game is over. */
static enum side side_due(const struct game *game)
{
    return rule_stone(game->variant.rule, game_ply(game));
}

bool entry_can_force(const struct transcript *transcript, const struct entry *entry,
                     const struct game *game, struct tree_node *illegal)
{
    *illegal = (struct tree_node){
        .kind = NODE_ILLEGAL_STONE,
        .side = entry->side == SIDE_NONE ? side_due(game) : (enum side)entry->side,
        .act = entry_act(transcript, entry, game),
    };
    return entry_is(entry, ACT_STONE) && board_is_free(&game->board, illegal->act.cell);
}

/* Where the file doesn't say, the next move does; failing that, the side with fewer stones. */
static enum side side_to_play(const struct transcript *transcript, const struct entry *to_play,
                              const struct board *board)
{
    if (to_play->side != SIDE_NONE)
        return (enum side)to_play->side;
    for (const struct entry *entry = to_play + 1;
         entry < transcript->entries + transcript->count && entry->kind != ENTRY_CLOSE &&
         entry->kind != ENTRY_TO_PLAY;
         entry++)
        if (entry->kind == ENTRY_ACT && entry->side != SIDE_NONE)
            return (enum side)entry->side;
    struct board black = *board;
    memset(black.stones[SIDE_X], 0, sizeof black.stones[SIDE_X]);
    return 2 * board_stone_count(&black) > board_stone_count(board) ? SIDE_X : SIDE_O;
}

bool entries_set_up(const struct transcript *transcript, const struct entry **cursor,
                    const struct game *game, struct set_up *set_up)
{
    *set_up = set_up_of(game);
    for (; (*cursor)->kind == ENTRY_SET_UP; ++*cursor) {
        struct cell cell = entry_act(transcript, *cursor, game).cell;
        if (!board_contains(&game->board, cell))
            return false;
        board_set(&set_up->board, cell, (enum side)(*cursor)->side);
    }
    set_up->next = side_to_play(transcript, *cursor, &set_up->board);
    for (enum side side = SIDE_O; side <= SIDE_X && rule_has_captures(game->variant.rule); side++)
        if ((*cursor)->pairs[side] >= 0)
            set_up->pairs[side] = (uint8_t)(*cursor)->pairs[side];
    return true;
}

bool set_up_differs(const struct set_up *set_up, const struct game *game)
{
    return set_up->next != side_due(game) ||
           memcmp(set_up->pairs, set_up_of(game).pairs, sizeof set_up->pairs) != 0 ||
           memcmp(set_up->board.stones, game->board.stones, sizeof game->board.stones) != 0;
}

/*
 * Plays the stones that were set up before `end`, taking turns and in the file's order. False if
 * that doesn't lead to the position that the trial has.
 */
static bool play_set_up(const struct transcript *transcript, const struct entry *end,
                        struct trial *trial)
{
    const struct set_up wanted = set_up_of(&trial->game);
    const struct entry *next[2] = {transcript->entries, transcript->entries};
    struct game game;
    game_start(&game, trial->variant);
    while (game.move_count < board_stone_count(&wanted.board)) {
        enum side side = side_due(&game);
        while (next[side] < end && (next[side]->kind != ENTRY_SET_UP || next[side]->side != side))
            next[side]++;
        if (next[side] == end || !entry_play(transcript, next[side]++, &game))
            return false;
    }
    if (set_up_differs(&wanted, &game))
        return false;
    trial->game = game;
    trial->set_up_moves = game.move_count;
    return true;
}

static bool is_foul(enum move_verdict verdict)
{
    return verdict == MOVE_DOUBLE_THREE || verdict == MOVE_DOUBLE_FOUR || verdict == MOVE_OVERLINE;
}

/* Over the board a foul is not refused: it is played, and loses. So does an engine's bad move. */
static bool is_losing(const struct transcript *transcript, const struct trial *trial)
{
    enum result stated = transcript->record->result;
    bool has_lost = stated == result_win_for(side_other(side_due(&trial->game)));
    if (trial->moves_played != transcript->move_count - 1)
        return false;
    if (transcript->last_move_may_lose && (has_lost || stated == RESULT_OPEN))
        return is_foul(trial->verdict) || trial->verdict == MOVE_OCCUPIED;
    return has_lost && is_foul(trial->verdict);
}

static bool try_stone(const struct transcript *transcript, const struct entry *entry,
                      struct trial *trial)
{
    struct game *game = &trial->game;
    if (entry_play(transcript, entry, game))
        return true;
    trial->verdict = is_out_of_turn(entry, game)
                         ? MOVE_OK
                         : game_check(game, entry_act(transcript, entry, game).cell);
    struct tree_node illegal;
    if (is_losing(transcript, trial)) {
        trial->losing = entry;
    } else if ((trial->keeps_illegal || entry->is_forced) &&
               entry_can_force(transcript, entry, game, &illegal)) {
        tree_step(game, &illegal);
        trial->has_illegal = trial->is_edited = true;
    } else {
        return false;
    }
    return true;
}

static bool try_act(const struct transcript *transcript, const struct entry *entry,
                    struct trial *trial)
{
    if (entry_is(entry, ACT_STONE)) {
        bool is_played = try_stone(transcript, entry, trial);
        trial->moves_played += is_played;
        return is_played;
    }
    if (!trial->losing && entry_play(transcript, entry, &trial->game))
        return true;
    trial->has_spare_pass =
        entry_is(entry, ACT_PASS) &&
        (trial->keeps_illegal ||
         (trial->moves_played == transcript->move_count && !transcript->may_be_go));
    return trial->has_spare_pass;
}

void main_line_try(const struct transcript *transcript, struct trial *trial)
{
    *trial = (struct trial){trial->variant, trial->opening, trial->keeps_set_up,
                            .keeps_illegal = trial->keeps_illegal};
    game_start_opening(&trial->game, trial->variant, trial->opening);
    bool has_acted = false;
    const struct entry *entry = transcript->entries;
    for (int i = 0; i < transcript->main_count; i = (int)(++entry - transcript->entries)) {
        struct set_up set_up;
        bool is_legal = true;
        if (entry->kind == ENTRY_ACT) {
            if (!has_acted && !trial->keeps_set_up && game_ply(&trial->game) > 0)
                play_set_up(transcript, entry, trial);
            has_acted = true;
            is_legal = try_act(transcript, entry, trial);
        } else if (entry->kind == ENTRY_SET_UP || entry->kind == ENTRY_TO_PLAY) {
            is_legal = entries_set_up(transcript, &entry, &trial->game, &set_up);
            if (is_legal && set_up_differs(&set_up, &trial->game)) {
                set_up_start(&trial->game, &set_up);
                trial->is_edited |= has_acted;
            }
        }
        if (!is_legal) {
            trial->refused = entry;
            return;
        }
    }
    if (!has_acted && !trial->keeps_set_up && game_ply(&trial->game) > 0)
        play_set_up(transcript, entry, trial);
}

static const char *foul_name(enum move_verdict verdict)
{
    if (verdict == MOVE_OVERLINE)
        return "an overline";
    return verdict == MOVE_DOUBLE_FOUR ? "a double four" : "a double three";
}

static void describe_move(struct problem *cause, const struct transcript *transcript,
                          const struct trial *trial)
{
    const struct game *game = &trial->game;
    const char *rule = game->variant.rule->name;
    struct cell cell = entry_act(transcript, trial->refused, game).cell;
    int number = trial->set_up_moves + trial->moves_played + 1;
    switch (trial->verdict) {
    case MOVE_OK:
        problem_set(cause, "move %d is by %s, but %s is to move", number,
                    COLOURS[trial->refused->side], COLOURS[side_due(game)]);
        break;
    case MOVE_GAME_OVER:
        problem_set(cause, "move %d comes after the end of the %s game", number, rule);
        break;
    case MOVE_OFF_BOARD:
        problem_set(cause, "move %d is off the %dx%d board%s", number, game->board.width,
                    game->board.height, transcript->stated.width ? "" : " (--size sets another)");
        break;
    case MOVE_OCCUPIED:
        problem_set(cause, "move %d is on %s, which is taken", number, cell_name(cell).text);
        break;
    case MOVE_DOUBLE_THREE:
    case MOVE_DOUBLE_FOUR:
    case MOVE_OVERLINE:
        problem_set(cause, "move %d, %s, is %s, which %s forbids", number, cell_name(cell).text,
                    foul_name(trial->verdict), rule);
        break;
    case MOVE_OUTSIDE_ZONE:
        problem_set(cause, "move %d, %s, is not where %s lets it go", number, cell_name(cell).text,
                    game->opening->step_count ? game->opening->name : rule);
        break;
    case MOVE_NOT_NOW:
        problem_set(cause, "move %d comes before the fifths that %s needs are declared and offered",
                    number, game->opening->name);
        break;
    case MOVE_NOT_PROPOSED:
        problem_set(cause, "move %d, %s, was not offered", number, cell_name(cell).text);
        break;
    case MOVE_COLUMN_FULL:
        problem_set(cause, "move %d is in column %c, which is full", number, 'a' + cell.col);
        break;
    case MOVE_NOT_LANDING:
        problem_set(cause, "move %d, %s, is not where a stone would fall to", number,
                    cell_name(cell).text);
        break;
    }
}

/* In Go a cell is played again once its stone is captured, and that needs a stone on every side. */
static bool looks_like_go(const struct transcript *transcript, const struct trial *trial)
{
    if (!transcript->may_be_go || !entry_is(trial->refused, ACT_STONE) ||
        trial->verdict != MOVE_OCCUPIED)
        return transcript->may_be_go;
    struct cell cell = entry_act(transcript, trial->refused, &trial->game).cell;
    for (int i = 0; i < 4; i++)
        if (board_is_free(&trial->game.board, cell_step(cell, DIRECTIONS[i / 2], i % 2 ? 1 : -1)))
            return false;
    return true;
}

bool main_line_refuse(const struct transcript *transcript, const struct trial *trial)
{
    static const char *const acts[] = {[ACT_CHOICE] = "choice of side",
                                       [ACT_DECLARATION] = "declaration",
                                       [ACT_PROPOSAL] = "offer"};
    const struct entry *entry = trial->refused;
    const struct game *game = &trial->game;
    struct problem cause;
    if (entry->kind == ENTRY_SET_UP)
        problem_set(&cause, "a stone is set up off the %dx%d board", game->board.width,
                    game->board.height);
    else if (entry_is(entry, ACT_STONE))
        describe_move(&cause, transcript, trial);
    else if (entry_is(entry, ACT_PASS))
        problem_set(&cause, "a pass, which these rules don't %s",
                    game->opening->is_championship ? "allow here" : "have");
    else
        problem_set(&cause, "the opening, %s, doesn't allow this %s after %d moves",
                    game->opening->name, acts[entry->act.kind], trial->moves_played);
    return transcript_fail(
        transcript, entry->place, "%s%s", cause.text,
        looks_like_go(transcript, trial) ? "; with no GM[4], this is probably a game of Go" : "");
}

void main_line_note(const struct transcript *transcript, const struct trial *trial)
{
    struct record *record = transcript->record;
    if (trial->set_up_moves)
        record_note(record, "the stones that were set up are read as moves 1 to %d",
                    trial->set_up_moves);
    if (trial->has_illegal && trial->keeps_illegal)
        record_note(record, "the main line has moves that %s doesn't allow",
                    trial->variant.rule->name);
    if (trial->has_spare_pass)
        record_note(record, "the passes%s are left out",
                    trial->keeps_illegal ? "" : " after the last move");
    if (trial->losing)
        record_note(record, "the last move, %s, lost as %s, and is left off the board",
                    cell_name(entry_act(transcript, trial->losing, &trial->game).cell).text,
                    is_foul(trial->verdict) ? foul_name(trial->verdict) : "its cell was taken");
}
