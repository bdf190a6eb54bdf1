#include "client/plain/output.h"

#include <stdio.h>

#include "common/base/monotonic.h"
#include "common/rules/notation.h"
#include "common/wire/picture.h"
#include "common/words/describe.h"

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

static void print_turn(const struct model *model)
{
    const struct match *match = &model->match;
    struct turn turn = match_turn(match);
    struct text text = {0};
    describe_whose_turn(&text, match, model->shares_keys ? SEAT_NONE : model->you);
    text_addf(&text, ", as %s.", side_name(match_next(match)));
    describe_turn_demands(&text, match);
    if (turn.may_choose && model_is_your_turn(model))
        text_addf(&text, " Type choose o, choose x%s.", turn.may_ask_more ? " or choose more" : "");
    if (time_is_limited(match->terms.time)) {
        text_add(&text, " Time left: ");
        describe_time_left(&text, match, turn.seat, monotonic_ms());
        text_add_char(&text, '.');
    }
    struct cell_list fouls;
    game_fouls(&match->game, &fouls);
    add_cells(&text, " Forbidden:", &fouls);
    text_add_char(&text, '\n');
    print_text(&text);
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
    describe_stones(&stones, &model->match.game);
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
