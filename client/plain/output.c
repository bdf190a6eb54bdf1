#include "client/plain/output.h"

#include <stdio.h>

#include "client/model/guide.h"
#include "common/base/monotonic.h"
#include "common/rules/notation.h"
#include "common/wire/picture.h"
#include "common/words/describe.h"

/* Once seven stones are down, each player has had a turn at which to hear of passing. */
enum { FIRST_FREE_MOVES = 7 };

static void print_text(struct text *text)
{
    fputs(text_string(text), stdout);
    text_free(text);
}

static void print_board(struct plain_output *output)
{
    struct text picture = {0};
    picture_write(&picture, &output->session->model.match.game, "");
    print_text(&picture);
    output->shown_turn = output->session->model.turn_count;
}

static void add_cells(struct text *out, const char *label, const struct cell_list *cells)
{
    for (int i = 0; i < cells->count; i++)
        text_addf(out, "%s %s%s", i ? "," : label, cell_name(cells->cells[i]).text,
                  i == cells->count - 1 ? "." : "");
}

static void print_score_and_line(const struct model *model)
{
    struct text text = {0};
    struct cell_list line;
    game_winning_cells(&model->match.game, &line);
    describe_score(&text, &model->match);
    add_cells(&text, " The line:", &line);
    text_add_char(&text, '\n');
    print_text(&text);
}

void plain_output_note(void *context, const struct note *note)
{
    struct plain_output *output = context;
    const struct model *model = &output->session->model;
    bool ends_game = note->kind == NOTE_RESULT && model->has_game;
    if (ends_game && !output->in_words)
        print_board(output);
    puts(note->text);
    if (ends_game)
        print_score_and_line(model);
    if (ends_game && output->to_person && model->you != SEAT_NONE &&
        model->match.reason != REASON_RESTART && !model->match.terms.fixture.tournament)
        puts("Type rematch to play again, or quit.");
}

static void add_pairs(struct text *out, const struct game *game)
{
    text_addf(out, "Pairs captured: o %d, x %d.", game->pairs[SIDE_O], game->pairs[SIDE_X]);
}

static void add_proposed(struct text *out, const struct game *game)
{
    const struct proposal proposal = game_proposal(game);
    text_add(out, "Proposed:");
    describe_cells(out, proposal.cells, proposal.count);
    text_add_char(out, '.');
}

static void add_opening_commands(struct text *out, const struct game *game, struct turn turn)
{
    struct cell centre = board_centre(&game->board);
    int reach = turn.zone.farthest;
    if (turn.may_move && reach == 0)
        text_addf(out, " Type %s.", cell_name(centre).text);
    else if (turn.may_move && !zone_is_everywhere(turn.zone))
        text_addf(out, " Type a cell from %s to %s.",
                  cell_name(cell_at(centre.col - reach, centre.row - reach)).text,
                  cell_name(cell_at(centre.col + reach, centre.row + reach)).text);
    if (turn.may_choose)
        text_addf(out, " Type swap to be %s.", side_name(side_other(game_next_stone(game))));
    if (turn.propose_count)
        text_add(out, turn.may_move ? " Type propose to choose cells one by one."
                                    : " Type the cells, and then propose.");
    if (turn.may_declare)
        text_add(out, " Type declare and the number.");
    if (turn.may_pick)
        text_add(out, " Type pick and the cell.");
    if (turn.may_pass && game->move_count <= FIRST_FREE_MOVES && !game->pass_count)
        text_add(out, " From now on you may type pass; two passes running draw.");
}

/* How to say what the turn asks for, where that isn't just a cell. */
static void add_commands(struct text *out, const struct game *game, struct turn turn)
{
    if (game->opening->is_championship)
        add_opening_commands(out, game, turn);
    else if (turn.may_choose)
        text_addf(out, " Type choose o, choose x%s.", turn.may_ask_more ? " or choose more" : "");
    else if (rule_has_gravity(game->variant.rule) && game->move_count < 2)
        text_addf(out, " Type a column, from a to %c.", 'a' + game->board.width - 1);
}

static void print_turn(const struct model *model)
{
    const struct match *match = &model->match;
    struct turn turn = match_turn(match);
    struct text text = {0};
    describe_whose_turn(&text, match, model->shares_keys ? SEAT_NONE : model->you);
    text_addf(&text, ", as %s.", side_name(match_next(match)));
    describe_turn_demands(&text, match);
    if (turn.may_pick) {
        text_add_char(&text, ' ');
        add_proposed(&text, &match->game);
    }
    if (model_is_your_turn(model))
        add_commands(&text, &match->game, turn);
    if (time_is_limited(match->terms.time)) {
        text_add(&text, " Time left: ");
        describe_time_left(&text, match, turn.seat, monotonic_ms());
        text_add_char(&text, '.');
    }
    const struct game *game = &match->game;
    if (game->capture_count &&
        game->captures[game->capture_count - 1].move == game->move_count - 1) {
        text_add_char(&text, ' ');
        add_pairs(&text, game);
    }
    struct cell_list fouls;
    game_fouls(&match->game, &fouls);
    add_cells(&text, " Forbidden:", &fouls);
    text_add_char(&text, '\n');
    print_text(&text);
}

/* Each is said once running, as a screen reader would read it out every time. */
static void print_guide(struct plain_output *output)
{
    const struct model *model = &output->session->model;
    const char *guide = opening_guide(&model->match.game);
    if (guide && guide != output->told_guide && output->to_person && model_is_your_turn(model)) {
        puts(guide);
        output->told_guide = guide;
    }
}

void plain_output_changes(struct plain_output *output)
{
    const struct model *model = &output->session->model;
    if (model->seeking && !output->told_of_waiting && session_is_idle(output->session) &&
        !model->must_sign_in) {
        struct text terms = {0};
        describe_request(&terms, &model->request);
        printf("You are %s, waiting for an opponent: %s.\n", model->name, terms.bytes);
        text_free(&terms);
        output->told_of_waiting = true;
    }
    output->told_of_waiting = output->told_of_waiting && model->seeking;

    if (model->has_game && match_turn(&model->match).seat != SEAT_NONE &&
        output->shown_turn != model->turn_count) {
        if (!output->in_words && (model_is_your_turn(model) || model->you == SEAT_NONE))
            print_board(output);
        output->shown_turn = model->turn_count;
        print_guide(output);
        print_turn(model);
    }
    if (output->heard_bells != model->bell_count && output->rings)
        putchar('\a');
    output->heard_bells = model->bell_count;
}

void plain_output_position(struct plain_output *output, bool with_drawing)
{
    const struct model *model = &output->session->model;
    if (!model->has_game) {
        puts("There is no game yet.");
        return;
    }
    if (with_drawing)
        print_board(output);
    struct text stones = {0};
    const struct game *game = &model->match.game;
    describe_stones(&stones, game);
    size_t length = stones.length;
    if (game_turn(game).may_pick)
        add_proposed(&stones, game);
    if (rule_has_captures(game->variant.rule) && !with_drawing)
        add_pairs(&stones, game);
    text_add(&stones, stones.length > length ? "\n" : "");
    print_text(&stones);
}

void plain_output_clocks(const struct plain_output *output)
{
    const struct model *model = &output->session->model;
    const struct match *match = &model->match;
    if (!model->has_game || !time_is_limited(match->terms.time)) {
        puts("There is no clock.");
        return;
    }
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        struct text line = {0};
        text_addf(&line, "%s has ", match->names[seat]);
        describe_time_left(&line, match, seat, monotonic_ms());
        text_add(&line, ".\n");
        print_text(&line);
    }
}
