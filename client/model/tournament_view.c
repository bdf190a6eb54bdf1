#include "client/model/tournament_view.h"

#include <stdlib.h>
#include <string.h>

#include "client/model/fields.h"
#include "common/base/alloc.h"
#include "common/wire/terms_text.h"
#include "common/wire/unicode.h"
#include "common/wire/words.h"
#include "common/words/describe.h"

#define COPY_FIELD(into, line, key) copy_safely(into, sizeof(into), field_text(line, key))

void tournament_summary_read(const struct line *line, struct tournament_summary *summary)
{
    const char *status = field_text(line, "status");
    *summary = (struct tournament_summary){
        .is_swiss = strcmp(field_text(line, "system"), "swiss") == 0,
        .is_slow = line_field(line, "days") != NULL,
        .has_begun = strcmp(status, "open") != 0,
        .is_over = strcmp(status, "finished") == 0 || strcmp(status, "abandoned") == 0,
        .has_joined = field_is_yes(line, "joined"),
        .round = field_count(line, "round"),
        .rounds = field_count(line, "rounds"),
        .players = field_count(line, "players"),
        .starts_s = field_time(line, "starts"),
    };
    COPY_FIELD(summary->title, line, "title");
    COPY_FIELD(summary->organiser, line, "organiser");
    COPY_FIELD(summary->early_end, line, "reason");

    struct text words = {0};
    struct terms terms;
    text_add(&words, summary->is_swiss ? "Swiss, " : "round robin, ");
    if (terms_read(line, &terms)) {
        describe_terms(&words, &terms);
        summary->board_width = terms.variant.width;
        summary->board_height = terms.variant.height;
    } else {
        text_add(&words, field_text(line, "rule"));
    }
    copy_safely(summary->terms, sizeof summary->terms, words.bytes);
    text_free(&words);
}

static void add_standing(struct tournament_view *view, const struct line *line)
{
    view->rows = xrealloc(view->rows, (size_t)(view->row_count + 1) * sizeof *view->rows);
    struct standing_row *row = &view->rows[view->row_count++];
    *row = (struct standing_row){.rank = field_count(line, "rank"),
                                 .is_out = field_is_yes(line, "out")};
    COPY_FIELD(row->name, line, "name");
    COPY_FIELD(row->points, line, "points");
    COPY_FIELD(row->buchholz, line, "buchholz");
    COPY_FIELD(row->sonneborn_berger, line, "sb");
}

/* One whose players joined after the standings were read waits for the next reading. */
static void add_pairing(struct tournament_view *view, const struct line *line)
{
    bool is_bye = line_field(line, "bye") != NULL;
    struct pairing_row pairing = {
        .round = field_count(line, "round"),
        .rows = {tournament_view_row(view, field_text(line, is_bye ? "bye" : "o")),
                 is_bye ? NO_ROW : tournament_view_row(view, field_text(line, "x"))},
        .game = field_number(line, "game"),
        .result = result_parse(field_text(line, "result")),
        .is_forfeit = field_is_yes(line, "forfeit"),
    };
    if (pairing.rows[0] == NO_ROW || (!is_bye && pairing.rows[1] == NO_ROW))
        return;
    view->pairings =
        xrealloc(view->pairings, (size_t)(view->pairing_count + 1) * sizeof *view->pairings);
    view->pairings[view->pairing_count++] = pairing;
}

void tournament_view_add(struct tournament_view *view, const struct line *line)
{
    const char *kind = line_word(line, 0);
    if (strcmp(kind, "tournament") == 0)
        tournament_summary_read(line, &view->summary);
    else if (strcmp(kind, "standing") == 0 && view->row_count < VIEW_MAX_ROWS)
        add_standing(view, line);
    else if (strcmp(kind, "pairing") == 0 && view->pairing_count < VIEW_MAX_PAIRINGS)
        add_pairing(view, line);
}

void tournament_view_clear(struct tournament_view *view)
{
    free(view->rows);
    free(view->pairings);
    *view = (struct tournament_view){0};
}

int tournament_view_row(const struct tournament_view *view, const char *name)
{
    for (int row = 0; row < view->row_count; row++)
        if (strcmp(view->rows[row].name, name) == 0)
            return row;
    return NO_ROW;
}

const struct pairing_row *tournament_view_pairing(const struct tournament_view *view, int row,
                                                  int round)
{
    for (int i = view->pairing_count - 1; row != NO_ROW && i >= 0; i--) {
        const struct pairing_row *pairing = &view->pairings[i];
        if (pairing->round == round && (pairing->rows[0] == row || pairing->rows[1] == row))
            return pairing;
    }
    return NULL;
}

void describe_progress(struct text *out, const struct tournament_summary *summary)
{
    if (summary->is_over)
        text_add(out, summary->early_end[0] ? "ended early" : "finished");
    else if (summary->has_begun)
        text_addf(out, "round %d of %d", summary->round, summary->rounds);
    else if (summary->starts_s)
        text_addf(out, "starts %s", local_time_text(summary->starts_s).text);
    else
        text_add(out, "open");
    text_addf(out, ", %d player%s", summary->players, summary->players == 1 ? "" : "s");
}

void describe_pairing_result(struct text *out, enum result result, bool is_forfeit, bool has_game)
{
    static const char *const scores[] = {
        [RESULT_O] = "1-0", [RESULT_X] = "0-1", [RESULT_DRAW] = "draw", [RESULT_VOID] = "void"};
    if (result == RESULT_OPEN)
        text_add(out, has_game ? "playing" : "waiting for the players");
    else if (result == RESULT_VOID && is_forfeit)
        text_add(out, "neither came");
    else
        text_addf(out, "%s%s", scores[result], is_forfeit ? " by forfeit" : "");
}

static void describe_end(struct text *out, const struct tournament_view *view, int you)
{
    static const struct {
        const char *reason, *words;
        bool has_winner;
    } ends[] = {
        {"abandoned", "The organiser called it off.", false},
        {"lapsed", "It was never begun.", false},
        {"unpairable", "No further round could be paired. ", true},
        {"deserted", "Fewer than two players were left. ", true},
    };
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if (strcmp(view->summary.early_end, ends[i].reason) != 0)
            continue;
        text_add(out, ends[i].words);
        if (!ends[i].has_winner)
            return;
    }
    if (view->row_count > 1 && view->rows[1].rank == 1)
        text_add(out, "First place is shared.");
    else if (view->row_count > 0)
        text_addf(out, "%s wins.", view->rows[0].name);
    if (you != NO_ROW)
        text_addf(out, " Your place is %d of %d.", view->rows[you].rank, view->row_count);
}

static void describe_round(struct text *out, const struct tournament_view *view, int you)
{
    const struct tournament_summary *summary = &view->summary;
    const struct pairing_row *pairing = tournament_view_pairing(view, you, summary->round);
    if (pairing && pairing->rows[1] != NO_ROW && pairing->result == RESULT_OPEN) {
        const char *opponent = view->rows[pairing->rows[pairing->rows[0] == you]].name;
        text_addf(out, pairing->game ? "You are playing %s." : "Waiting for %s to come.", opponent);
        return;
    }
    if (pairing && pairing->rows[1] == NO_ROW)
        text_add(out, "You have no game in this round. ");
    else if (pairing && pairing->is_forfeit)
        text_add(out, pairing->result == (pairing->rows[0] == you ? RESULT_O : RESULT_X)
                          ? "This round is yours by forfeit. "
                          : "You have forfeited this round. ");
    text_add(out, summary->round < summary->rounds ? "The next round starts by itself."
                                                   : "This is the last round.");
}

void describe_prospects(struct text *out, const struct tournament_view *view, const char *name)
{
    const struct tournament_summary *summary = &view->summary;
    int you = tournament_view_row(view, name);
    if (summary->is_over)
        describe_end(out, view, you);
    else if (summary->has_joined && summary->has_begun)
        describe_round(out, view, you);
    else if (summary->has_joined)
        text_addf(out, "You are in. %s",
                  summary->is_slow ? "Your games will be listed under Yours."
                                   : "Stay here, and each game starts by itself.");
    else if (view->is_known && !summary->has_begun && !summary->starts_s)
        text_addf(out, "It is open until %s begins it.", summary->organiser);
}
