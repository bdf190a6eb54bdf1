#include "common/record/replay.h"

#include "common/base/number.h"

/* The boards that people play on, for a file that gives none. */
static const int USUAL_SIZES[] = {15, 19, 20};

/* How well a legal game agrees with the result that the file states. */
enum fit { FIT_ILLEGAL, FIT_CONTRADICTS, FIT_ALLOWS, FIT_CONFIRMS };

struct search {
    struct transcript *transcript;
    struct record_hints known;
    int columns; /* that hold every stone, in the variations too */
    int rows;
    struct trial first; /* under the rule that would be assumed */
    enum fit first_fit;
    struct trial *best;
    enum fit best_fit;
};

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
        known.width = hints.width ? hints.width : transcript->usual.width;
        known.height = hints.width ? hints.height : transcript->usual.height;
    }
    return known;
}

int usual_size_for(int needed)
{
    for (size_t i = 0; i < COUNT_OF(USUAL_SIZES); i++)
        if (USUAL_SIZES[i] >= needed)
            return USUAL_SIZES[i];
    return USUAL_SIZES[0];
}

static void measure(struct search *search)
{
    for (int i = 0; i < search->transcript->count; i++) {
        const struct entry *entry = &search->transcript->entries[i];
        if (entry_is(entry, ACT_STONE) || entry->kind == ENTRY_SET_UP) {
            search->columns = (int)max64(search->columns, entry->act.cell.col + 1);
            search->rows = (int)max64(search->rows, entry->act.cell.row + 1);
        }
    }
}

static struct variant variant_for(const struct search *search, const struct rule *rule)
{
    struct record_hints known = search->known;
    struct variant variant = variant_default(rule);
    variant.fouls_lose = search->transcript->fouls_lose;
    int needed = (int)max64(search->columns, search->rows);
    if (known.k)
        variant.k = (uint8_t)known.k;
    if (known.width) {
        variant.width = (uint8_t)known.width;
        variant.height = (uint8_t)known.height;
    } else if (!known.rule && variant.width >= USUAL_SIZES[0] && variant.width < needed) {
        variant.width = variant.height = (uint8_t)max64(variant.width, usual_size_for(needed));
    }
    return variant;
}

/* Three or four in a row is legal for the first few moves of any game, so needs a small board. */
static bool is_worth_trying(const struct search *search, const struct rule *rule)
{
    enum { SMALLEST_FOR_STONES = 5 };
    struct record_hints known = search->known;
    if (!variant_is_valid(variant_for(search, rule)))
        return false;
    if (rule_has_captures(rule))
        return !search->transcript->may_be_go;
    if (rule->width >= USUAL_SIZES[0])
        return true;
    if (known.width && rule->uses_marks)
        return known.width < SMALLEST_FOR_STONES && known.height < SMALLEST_FOR_STONES;
    if (known.width)
        return known.width == rule->width && known.height == rule->height;
    return !search->transcript->rows_from_top && search->columns <= rule->width &&
           search->rows <= rule->height;
}

static bool has_opening_acts(const struct transcript *transcript)
{
    for (int i = 0; i < transcript->main_count; i++) {
        const struct entry *entry = &transcript->entries[i];
        if (entry->kind == ENTRY_ACT && !entry_is(entry, ACT_STONE) && !entry_is(entry, ACT_PASS))
            return true;
    }
    return false;
}

/* A file may name its opening and keep only the stones. Then no swap is made up for it. */
static void try_variant(const struct transcript *transcript, struct trial *trial)
{
    if (transcript->opening && opening_suits(transcript->opening, trial->variant)) {
        trial->opening = transcript->opening;
        main_line_try(transcript, trial);
        if (has_opening_acts(transcript) ||
            (!trial->refused && !trial->has_illegal && game_choices(&trial->game).count == 0))
            return;
    }
    trial->opening = &OPENINGS[0];
    main_line_try(transcript, trial);
}

static enum fit fit_of(const struct record *record, const struct trial *trial)
{
    if (trial->refused)
        return FIT_ILLEGAL;
    if (trial->losing)
        return trial->verdict != MOVE_OCCUPIED && record->result != RESULT_OPEN &&
                       (record->ending == RECORD_END_UNKNOWN ||
                        record->ending == RECORD_END_FORFEIT)
                   ? FIT_CONFIRMS
                   : FIT_ALLOWS;
    if (record->result == RESULT_OPEN || record->result == trial->game.result)
        return FIT_CONFIRMS;
    return trial->game.result == RESULT_OPEN ? FIT_ALLOWS : FIT_CONTRADICTS;
}

static bool is_better(const struct search *search, const struct trial *trial, enum fit fit)
{
    const struct trial *best = search->best;
    if (fit == FIT_ILLEGAL)
        return search->best_fit == FIT_ILLEGAL && trial->moves_played > best->moves_played;
    if (fit <= search->best_fit)
        return false;
    /* That a win is no win in quite another game is no reason to take it for one. */
    const struct rule *rule = trial->variant.rule;
    return fit == FIT_CONFIRMS || search->best_fit == FIT_ILLEGAL ||
           (rule->k == best->variant.rule->k && !rule_has_captures(rule));
}

static void try_rule(struct search *search, const struct rule *rule)
{
    struct trial trial = {variant_for(search, rule), .keeps_set_up = search->best->keeps_set_up};
    try_variant(search->transcript, &trial);
    enum fit fit = fit_of(search->transcript->record, &trial);
    bool is_first = !search->first.variant.rule;
    if (is_first) {
        search->first = trial;
        search->first_fit = fit;
    }
    if (is_first || is_better(search, &trial, fit)) {
        *search->best = trial;
        search->best_fit = fit;
    }
}

/*
 * Moves that spill over 15x15 may be gomoku on a guessed board, or a rule whose own board is
 * larger. The second needs no guess, so it is believed if it plays out to a win of its own kind.
 */
static const struct rule *rule_won_on_a_larger_board(const struct search *search)
{
    if (search->columns <= USUAL_SIZES[0] && search->rows <= USUAL_SIZES[0])
        return NULL;
    for (const struct rule *rule = RULES; rule < RULES + RULE_COUNT; rule++) {
        struct trial trial = {variant_default(rule), .opening = &OPENINGS[0]};
        if (rule->width <= USUAL_SIZES[0])
            continue;
        main_line_try(search->transcript, &trial);
        if (fit_of(search->transcript->record, &trial) == FIT_CONFIRMS &&
            trial.game.result != RESULT_OPEN &&
            (!rule_has_captures(rule) || trial.game.ending == ENDING_CAPTURES)) {
            record_note(search->transcript->record,
                        "no rule is named; read as %s (--rule sets another)", rule->name);
            return rule;
        }
    }
    return NULL;
}

static bool try_rules(struct search *search)
{
    struct record_hints *known = &search->known;
    const struct rule *usual = search->transcript->usual.rule;
    if (!known->rule && !known->width && !known->k && !usual)
        known->rule = rule_won_on_a_larger_board(search);
    if (known->rule) {
        struct variant variant = variant_for(search, known->rule);
        if (!variant_is_valid(variant))
            return problem_set(search->transcript->problem,
                               "%s cannot be played to %d in a row on %dx%d", known->rule->name,
                               variant.k, variant.width, variant.height);
        try_rule(search, known->rule);
        return true;
    }
    if (usual && is_worth_trying(search, usual))
        try_rule(search, usual);
    /* A format's own rule gives way only if it makes the moves illegal, or the result wrong. */
    enum fit enough = search->best_fit == FIT_ALLOWS ? FIT_ALLOWS : FIT_CONFIRMS;
    for (int i = 0; i < RULE_COUNT && search->best_fit < enough; i++)
        if (&RULES[i] != usual && is_worth_trying(search, &RULES[i]))
            try_rule(search, &RULES[i]);
    return search->first.variant.rule ||
           problem_set(search->transcript->problem,
                       "no rule is played to %d in a row on this board", known->k);
}

/* The usual rule on the expected board is what people assume; any other guess is told. */
static void note_guesses(const struct search *search)
{
    const struct transcript *transcript = search->transcript;
    struct record *record = transcript->record;
    struct variant variant = search->best->variant;
    const char *name = variant.rule->name;
    const char *unnamed = transcript->usual.rule ? "" : "no rule is named; ";
    if (variant.rule != search->first.variant.rule && search->first_fit == FIT_ILLEGAL) {
        main_line_refuse(transcript, &search->first);
        record_note(record, "%sread as %s, the first that fits (otherwise %s)", unnamed, name,
                    transcript->problem->text);
    } else if (variant.rule != search->first.variant.rule) {
        record_note(record, "%sread as %s, under which the stated result is right", unnamed, name);
    } else if (!search->known.rule && !search->known.width && variant.rule->uses_marks) {
        record_note(record, "no rule is named; read as %s (--rule sets another)", name);
    }
    if (!search->known.width && (transcript->rows_from_top || variant.width != variant.rule->width))
        record_note(record, "no board size is given; read as %dx%d (--size sets another)",
                    variant.width, variant.height);
}

static void settle_result(struct record *record, const struct trial *trial)
{
    enum result stated = record->result;
    if (trial->losing) {
        record->result = result_win_for(side_other(game_next_stone(&record->game)));
        record->ending = RECORD_END_FORFEIT;
    }
    record_settle(record);
    if (stated != RESULT_OPEN && stated != record->result)
        record_note(record, "the stated result differs from the board's, which is kept");
}

bool transcript_replay(struct transcript *transcript, struct trial *trial)
{
    struct search search = {transcript, merge(transcript), .best = trial};
    measure(&search);
    if (!try_rules(&search))
        return false;
    if (trial->refused && transcript->has_variations) {
        /* In a library the main line is one variation among many, and must not cost the others. */
        *trial = search.first;
        trial->keeps_illegal = true;
        try_variant(transcript, trial);
    }
    if (trial->refused)
        return main_line_refuse(transcript, trial);
    struct record *record = transcript->record;
    record->game = trial->game;
    record->is_edited = trial->is_edited;
    main_line_note(transcript, trial);
    note_guesses(&search);
    settle_result(record, trial);
    return true;
}
