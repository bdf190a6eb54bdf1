#include "common/record/replay.h"

#include "common/rules/notation.h"

/* The boards that people play on, for a file that gives none. */
static const int USUAL_SIZES[] = {15, 19, 20};

static const char *const COLOURS[] = {[SIDE_O] = "black (o)", [SIDE_X] = "white (x)"};

/* What the file states, with the hints in the gaps. */
static struct record_hints merge(const struct transcript *transcript)
{
    struct record_hints known = transcript->stated;
    struct record_hints hints = transcript->hints;
    if (known.rule && hints.rule && known.rule != hints.rule)
        record_note(transcript->record, "the file's own rule, %s, is used instead of %s",
                    known.rule->name, hints.rule->name);
    if (known.width && hints.width && (known.width != hints.width || known.height != hints.height))
        record_note(transcript->record, "the file's own board, %dx%d, is used instead of %dx%d",
                    known.width, known.height, hints.width, hints.height);
    if (known.k && hints.k && known.k != hints.k)
        record_note(transcript->record, "the file's own k, %d, is used instead of %d", known.k,
                    hints.k);
    if (!known.rule)
        known.rule = hints.rule;
    if (!known.k)
        known.k = hints.k;
    if (!known.width) {
        known.width = hints.width;
        known.height = hints.height;
    }
    return known;
}

/* The side of the smallest square board that holds every move. */
static int extent(const struct transcript *transcript)
{
    int side = 0;
    for (int i = 0; i < transcript->move_count; i++) {
        struct cell cell = transcript->moves[i].cell;
        int farther = cell.col > cell.row ? cell.col : cell.row;
        if (farther >= side)
            side = farther + 1;
    }
    return side;
}

static struct variant variant_for(const struct transcript *transcript, struct record_hints known,
                                  const struct rule *rule)
{
    struct variant variant = variant_default(rule);
    if (known.k)
        variant.k = (uint8_t)known.k;
    if (known.width) {
        variant.width = (uint8_t)known.width;
        variant.height = (uint8_t)known.height;
    } else if (!known.rule && !rule->uses_marks) {
        int needed = extent(transcript);
        for (size_t i = 0; i < COUNT_OF(USUAL_SIZES) && variant.width < needed; i++)
            if (USUAL_SIZES[i] >= needed)
                variant.width = variant.height = (uint8_t)USUAL_SIZES[i];
    }
    return variant;
}

/* Three in a row is legal for the first few moves of any game, so it needs a small board. */
static bool is_worth_trying(const struct transcript *transcript, struct record_hints known,
                            const struct rule *rule)
{
    enum { SMALLEST_FOR_STONES = 5 };
    if (known.rule)
        return true;
    if (!variant_is_valid(variant_for(transcript, known, rule)))
        return false;
    if (!rule->uses_marks)
        return true;
    if (known.width)
        return known.width < SMALLEST_FOR_STONES && known.height < SMALLEST_FOR_STONES;
    return !transcript->rows_from_top && extent(transcript) <= rule->width;
}

static const char *foul_name(enum move_verdict verdict)
{
    if (verdict == MOVE_OVERLINE)
        return "an overline";
    return verdict == MOVE_DOUBLE_FOUR ? "a double four" : "a double three";
}

static bool refuse_move(const struct transcript *transcript, struct cell cell,
                        enum move_verdict verdict)
{
    const struct game *game = &transcript->record->game;
    const char *place = transcript->moves[game->move_count].place;
    const char *rule = game->variant.rule->name;
    int number = game->move_count + 1;
    if (verdict == MOVE_GAME_OVER)
        return transcript_fail(transcript, place, "move %d comes after the end of the %s game",
                               number, rule);
    if (verdict == MOVE_OFF_BOARD)
        return transcript_fail(transcript, place, "move %d is off the %dx%d board%s", number,
                               game->board.width, game->board.height,
                               transcript->stated.width ? "" : " (--size sets another)");
    if (verdict == MOVE_OCCUPIED)
        return transcript_fail(transcript, place, "move %d is on %s, which is taken", number,
                               cell_name(cell).text);
    return transcript_fail(transcript, place, "move %d, %s, is %s, which %s forbids", number,
                           cell_name(cell).text, foul_name(verdict), rule);
}

/* Over the board a foul is not refused: it is played, and loses. */
static bool is_losing_foul(const struct transcript *transcript, enum move_verdict verdict)
{
    const struct record *record = transcript->record;
    return (verdict == MOVE_DOUBLE_THREE || verdict == MOVE_DOUBLE_FOUR ||
            verdict == MOVE_OVERLINE) &&
           record->game.move_count == transcript->move_count - 1 && record->result == RESULT_X;
}

static bool play_through(const struct transcript *transcript, struct variant variant)
{
    struct record *record = transcript->record;
    game_start(&record->game, variant);
    for (int i = 0; i < transcript->move_count; i++) {
        struct written_move move = transcript->moves[i];
        enum side due = game_next_stone(&record->game);
        if (move.side != SIDE_NONE && due != SIDE_NONE && move.side != due)
            return transcript_fail(transcript, move.place, "move %d is by %s, but %s is to move",
                                   i + 1, COLOURS[move.side], COLOURS[due]);
        if (transcript->rows_from_top)
            move.cell = cell_at(move.cell.col, variant.height - 1 - move.cell.row);
        enum move_verdict verdict = game_play(&record->game, move.cell);
        if (is_losing_foul(transcript, verdict)) {
            record_note(record, "the last move, %s, lost as %s, and is left off the board",
                        cell_name(move.cell).text, foul_name(verdict));
            record->ending = RECORD_END_FORFEIT;
        } else if (verdict != MOVE_OK) {
            return refuse_move(transcript, move.cell, verdict);
        }
    }
    return true;
}

/* Plain gomoku on the expected board is what people assume; any other guess is told. */
static void note_guesses(const struct transcript *transcript, struct record_hints known,
                         const struct problem *first_refusal)
{
    struct record *record = transcript->record;
    struct variant variant = record->game.variant;
    if (first_refusal)
        record_note(record, "no rule is named; read as %s, the first that fits (otherwise %s)",
                    variant.rule->name, first_refusal->text);
    else if (!known.rule && !known.width && variant.rule->uses_marks)
        record_note(record, "no rule is named; read as %s (--rule sets another)",
                    variant.rule->name);
    if (!known.width && (transcript->rows_from_top || variant.width != variant.rule->width))
        record_note(record, "no board size is given; read as %dx%d (--size sets another)",
                    variant.width, variant.height);
}

static void settle_result(struct record *record)
{
    if (record->game.result == RESULT_OPEN)
        return;
    if (record->result != RESULT_OPEN && record->result != record->game.result)
        record_note(record, "the stated result differs from the board's, which is kept");
    record->result = record->game.result;
    record->ending = RECORD_END_BOARD;
}

/*
 * Moves that spill over 15x15 may be gomoku on a guessed board, or a rule whose own board is
 * larger. The second needs no guess, so it is believed if it plays out to a win.
 */
static const struct rule *rule_won_on_a_larger_board(const struct transcript *transcript)
{
    if (extent(transcript) <= USUAL_SIZES[0])
        return NULL;
    for (const struct rule *rule = RULES; rule < RULES + RULE_COUNT; rule++) {
        if (rule->width > USUAL_SIZES[0] && play_through(transcript, variant_default(rule)) &&
            transcript->record->game.result != RESULT_OPEN) {
            record_note(transcript->record, "no rule is named; read as %s (--rule sets another)",
                        rule->name);
            return rule;
        }
    }
    return NULL;
}

bool transcript_replay(struct transcript *transcript)
{
    struct record_hints known = merge(transcript);
    if (!known.rule && !known.width && !known.k)
        known.rule = rule_won_on_a_larger_board(transcript);
    struct problem first_refusal;
    struct problem best_refusal; /* of the rule that got furthest */
    int furthest = -1;
    for (int i = 0; i < (known.rule ? 1 : RULE_COUNT); i++) {
        const struct rule *rule = known.rule ? known.rule : &RULES[i];
        if (!is_worth_trying(transcript, known, rule))
            continue;
        struct variant variant = variant_for(transcript, known, rule);
        if (!variant_is_valid(variant))
            return problem_set(transcript->problem, "%s cannot be played to %d in a row on %dx%d",
                               rule->name, variant.k, variant.width, variant.height);
        if (play_through(transcript, variant)) {
            note_guesses(transcript, known, furthest >= 0 ? &first_refusal : NULL);
            settle_result(transcript->record);
            return true;
        }
        if (furthest < 0)
            first_refusal = *transcript->problem;
        if (transcript->record->game.move_count > furthest) {
            furthest = transcript->record->game.move_count;
            best_refusal = *transcript->problem;
        }
    }
    if (furthest < 0)
        return problem_set(transcript->problem, "no rule is played to %d in a row on this board",
                           known.k);
    return problem_set(transcript->problem, "%s%s", best_refusal.text,
                       transcript->is_foreign ? "; with no GM[4], this is probably a game of Go"
                                              : "");
}
