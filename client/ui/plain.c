#include "client/ui/plain.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <termios.h>
#include <unistd.h>

#include "client/session/typed.h"
#include "common/base/alloc.h"
#include "common/base/keyword.h"
#include "common/base/utf8.h"
#include "common/rules/notation.h"
#include "common/tls/inbox.h"
#include "common/wire/picture.h"
#include "common/words/describe.h"

enum { READ_AHEAD_BYTES = 65536 };

static const int ENDING_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

struct plain {
    struct session *session;
    const struct plain_options *options;
    bool from_person;
    bool is_done;
    struct event *input;
    struct inbox inbox;
    char line[INBOX_BUFFER_SIZE(COMMAND_MAX_BYTES)]; /* the next to be run; empty for none */
    bool follows_move;                               /* it was typed ahead, right behind a move */
    bool was_warned;                                 /* of quitting */
    char *wants_secret; /* the command that the next line is the password for */
    char *first_try;    /* of a new password, which a person types twice */
    struct termios echoing;
    int64_t shown_turn;
    int64_t heard_bells;
    bool told_of_waiting;
};

static void print_text(struct text *text)
{
    fputs(text_string(text), stdout);
    text_free(text);
}

static void print_board(struct plain *plain)
{
    struct text picture = {0};
    picture_write(&picture, &plain->session->model.match.game, "");
    print_text(&picture);
    plain->shown_turn = plain->session->model.turn_count;
}

/* A drawing is no use to a screen reader, so `board` also says it in words. */
static void print_stones(const struct game *game)
{
    for (enum side side = SIDE_O; side <= SIDE_X; side++) {
        int count = 0;
        printf("%s is on", side_name(side));
        for (int col = 0; col < game->board.width; col++)
            for (int row = 0; row < game->board.height; row++)
                if (board_stone(&game->board, cell_at(col, row)) == side)
                    printf("%s %s", count++ ? "," : "", cell_name(cell_at(col, row)).text);
        puts(count ? "." : " no cell.");
    }
}

static void add_cells(struct text *out, const char *label, const struct cell_list *cells)
{
    for (int i = 0; i < cells->count; i++)
        text_addf(out, "%s %s%s", i ? "," : label, cell_name(cells->cells[i]).text,
                  i == cells->count - 1 ? "." : "");
}

static void print_aftermath(const struct model *model)
{
    struct text text = {0};
    struct cell_list line;
    game_winning_cells(&model->match.game, &line);
    describe_score(&text, &model->match);
    add_cells(&text, " The line:", &line);
    text_add_char(&text, '\n');
    print_text(&text);
}

static void on_note(void *context, const struct note *note)
{
    struct plain *plain = context;
    const struct model *model = &plain->session->model;
    bool ends_game = note->kind == NOTE_RESULT && model->has_game;
    if (ends_game)
        print_board(plain);
    puts(note->text);
    if (ends_game)
        print_aftermath(model);
    if (ends_game && plain->from_person && model->you != SEAT_NONE &&
        model->match.reason != REASON_RESTART)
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
    if (time_is_limited(match->terms.time))
        text_addf(&text, " Time left: %s.", clock_face(match->clock.left_ms[turn.seat]).text);
    struct cell_list fouls;
    game_fouls(&match->game, &fouls);
    add_cells(&text, " Forbidden:", &fouls);
    text_add_char(&text, '\n');
    print_text(&text);
}

static void report(struct plain *plain)
{
    const struct model *model = &plain->session->model;
    if (model->seeking && !plain->told_of_waiting && session_is_idle(plain->session) &&
        !model->must_sign_in) {
        struct text terms = {0};
        describe_request(&terms, &model->request);
        printf("You are %s, waiting for an opponent: %s.\n", model->name, terms.bytes);
        text_free(&terms);
        plain->told_of_waiting = true;
    }
    plain->told_of_waiting = plain->told_of_waiting && model->seeking;

    if (model->has_game && match_turn(&model->match).seat != SEAT_NONE &&
        plain->shown_turn != model->turn_count) {
        if (model_is_your_turn(model) || model->you == SEAT_NONE)
            print_board(plain);
        plain->shown_turn = model->turn_count;
        print_turn(model);
    }
    if (plain->heard_bells != model->bell_count && plain->options->rings)
        putchar('\a');
    plain->heard_bells = model->bell_count;
}

static void on_input(evutil_socket_t fd, short what, void *context)
{
    (void)what;
    struct plain *plain = context;
    /* A script's end is often right behind its lines, and it matters whether it was. */
    for (int pending = 1; pending && evbuffer_get_length(plain->inbox.bytes) < READ_AHEAD_BYTES;) {
        char block[BUFSIZ];
        ssize_t length = read(fd, block, sizeof block);
        if (length > 0)
            evbuffer_add(plain->inbox.bytes, block, (size_t)length);
        else if (length == 0 || (errno != EINTR && errno != EAGAIN))
            plain->inbox.end = INPUT_CLOSED;
        pending = length > 0 && !plain->from_person &&
                  poll(&(struct pollfd){.fd = fd, .events = POLLIN}, 1, 0) > 0;
    }
}

static void on_signal(evutil_socket_t number, short what, void *context)
{
    (void)number, (void)what;
    struct plain *plain = context;
    plain->is_done = true;
}

/* Fills `line` unless the input has no more just now. */
static enum inbox_result fetch_line(struct plain *plain)
{
    while (!plain->line[0]) {
        char raw[sizeof plain->line];
        size_t length;
        enum inbox_result result = inbox_take(&plain->inbox, COMMAND_MAX_BYTES, raw, &length);
        if (result == INBOX_EMPTY || result == INBOX_ENDED)
            return result;
        if (result == INBOX_TOO_LONG || strlen(raw) != length) {
            puts("That line is too long, or isn't text.");
            continue;
        }
        const char *line = line_cut_rest(raw + utf8_mark_length(raw));
        if (plain->wants_secret || line[0] != '#')
            snprintf(plain->line, sizeof plain->line, "%s", line);
    }
    return INBOX_LINE;
}

/* Whether the game can't go on without the player. */
static bool is_up_to_you(const struct model *model)
{
    if (model->seeking || model_your_offer(model) == OFFER_REMATCH)
        return false;
    return !model_is_playing(model) || model_is_your_turn(model);
}

/* A person is answered at once. What a script typed ahead waits for its moment. */
static bool is_due(const struct plain *plain, enum typed_timing timing)
{
    const struct model *model = &plain->session->model;
    if (model->connection == CONNECTION_DOWN)
        return plain->from_person || !(model_is_playing(model) || model->seeking) ||
               (timing == TIMING_ANY && !plain->follows_move);
    if (!session_is_idle(plain->session) || model->move_is_sent)
        return false;
    if (plain->from_person || model->must_sign_in)
        return true;
    if (timing == TIMING_TURN || timing == TIMING_END)
        return is_up_to_you(model);
    if (plain->follows_move)
        return is_up_to_you(model) || model_their_offer(model) != OFFER_NONE;
    return timing == TIMING_ANY || !model->seeking;
}

static void set_echo(struct plain *plain, bool on)
{
    if (!plain->from_person || (!on && tcgetattr(STDIN_FILENO, &plain->echoing) != 0))
        return;
    struct termios settings = plain->echoing;
    if (!on)
        settings.c_lflag = (settings.c_lflag & ~(tcflag_t)ECHO) | ECHONL;
    tcsetattr(STDIN_FILENO, TCSANOW, &settings);
}

static void quit(struct plain *plain)
{
    struct text warning = {0};
    if (plain->from_person && !plain->was_warned) {
        if (plain->session->dialogue && model_is_playing(&plain->session->model))
            text_add(&warning, "Quitting resigns this game. ");
        if (plain->options->warn_of_quitting)
            plain->options->warn_of_quitting(&warning, plain->options->context);
    }
    plain->was_warned = true;
    plain->is_done = warning.length == 0;
    if (plain->is_done)
        session_leave(plain->session);
    else
        printf("%sType quit again to do it.\n", warning.bytes);
    text_free(&warning);
}

static void obey(struct plain *plain, char *command)
{
    const struct model *model = &plain->session->model;
    struct text help = {0};
    enum typed_outcome outcome = typed_run(plain->session, command);
    plain->was_warned = plain->was_warned && outcome == TYPED_QUIT;
    plain->follows_move = outcome == TYPED_MOVE && fetch_line(plain) != INBOX_EMPTY;
    if (outcome == TYPED_QUIT) {
        quit(plain);
    } else if (outcome == TYPED_HELP) {
        typed_write_help(&help, plain->session);
        print_text(&help);
    } else if (outcome == TYPED_BOARD && model->has_game) {
        print_board(plain);
        print_stones(&model->match.game);
    } else if (outcome == TYPED_BOARD) {
        puts("There is no game yet.");
    }
}

static void stop_asking(struct plain *plain)
{
    if (plain->wants_secret)
        set_echo(plain, true);
    free(plain->wants_secret);
    free(plain->first_try);
    plain->wants_secret = plain->first_try = NULL;
}

static void take_password(struct plain *plain, const char *password)
{
    if (plain->from_person && !plain->first_try &&
        strncasecmp(plain->wants_secret, "register", strlen("register")) == 0) {
        plain->first_try = xstrdup(password);
        puts("The same again:");
        return;
    }
    bool differs = plain->first_try && strcmp(plain->first_try, password) != 0;
    char *command = xasprintf("%s %s", plain->wants_secret, password);
    stop_asking(plain);
    if (differs)
        puts("The two passwords differ, so no account was made.");
    else
        obey(plain, command);
    free(command);
}

/* Runs the next command if it is due. A row of cells is run one cell at a time. */
static bool run_line(struct plain *plain)
{
    char whole[sizeof plain->line];
    char words[sizeof plain->line];
    memcpy(whole, plain->line, sizeof whole);
    memcpy(words, plain->line, sizeof words);
    char *rest = words;
    char *first = line_cut_word(&rest);
    enum typed_timing timing = plain->wants_secret ? TIMING_ANY : typed_timing(first);
    if (!is_due(plain, timing))
        return false;

    rest = line_cut_rest(rest);
    bool is_cell = timing == TIMING_TURN && strpbrk(first, "0123456789");
    snprintf(plain->line, sizeof plain->line, "%s", is_cell ? rest : "");
    if (plain->wants_secret) {
        take_password(plain, whole);
    } else if ((keyword_is(first, "login") || keyword_is(first, "register")) &&
               plain->session->dialogue && rest[0] && !strpbrk(rest, " \t")) {
        plain->wants_secret = xstrdup(whole);
        set_echo(plain, false);
        puts("Password (it is not shown):");
    } else {
        obey(plain, is_cell ? first : whole);
    }
    return true;
}

static bool has_seen_enough(const struct plain *plain, bool input_ended)
{
    const struct model *model = &plain->session->model;
    if (plain->session->dialogue && plain->session->dialogue->watched && !model->must_sign_in)
        return (model->has_game && match_is_over(&model->match)) ||
               (input_ended && plain->from_person);
    return input_ended && (plain->from_person || is_due(plain, TIMING_ANY));
}

static void serve(struct plain *plain)
{
    const struct model *model = &plain->session->model;
    while (!plain->is_done && model->connection != CONNECTION_ENDED) {
        report(plain);
        enum inbox_result input = fetch_line(plain);
        if (input == INBOX_LINE && run_line(plain))
            continue;
        session_flush(plain->session);
        if (fflush(stdout) != 0 || has_seen_enough(plain, input == INBOX_ENDED))
            break;
        if (plain->inbox.end == INPUT_OPEN &&
            evbuffer_get_length(plain->inbox.bytes) < READ_AHEAD_BYTES)
            event_add(plain->input, NULL);
        event_base_loop(plain->session->base, EVLOOP_ONCE);
    }
}

void plain_run(struct session *session, const struct plain_options *options)
{
    struct model *model = &session->model;
    struct plain plain = {
        .session = session,
        .options = options,
        .from_person = isatty(STDIN_FILENO),
        .inbox = {.bytes = must_have(evbuffer_new())},
    };
    plain.input = must_have(event_new(session->base, STDIN_FILENO, EV_READ, on_input, &plain));
    struct event *signals[COUNT_OF(ENDING_SIGNALS)];
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        signals[i] = must_have(evsignal_new(session->base, ENDING_SIGNALS[i], on_signal, &plain));
        event_add(signals[i], NULL);
    }
    if (plain.from_person)
        puts("Type a cell, such as b2, and Enter. Type help for the other commands.");
    for (int64_t i = 0; i < model->note_count; i++)
        if (model_note_at(model, i))
            on_note(&plain, model_note_at(model, i));
    if (model->must_sign_in)
        puts("This server is for members. Type login and your name.");
    model->on_note = on_note;
    model->note_context = &plain;

    serve(&plain);
    if (session->dialogue && model_is_playing(model) && model->connection != CONNECTION_ENDED)
        puts("The game is unfinished. Run the same command soon to return to it.");

    model->on_note = NULL;
    stop_asking(&plain);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        event_free(signals[i]);
    event_free(plain.input);
    evbuffer_free(plain.inbox.bytes);
}
