/*
 * A script's lines are all there at once, so each is held until its moment: a move until it is the
 * player's turn, a rematch until the game is over. is_due() decides that, and a person never waits.
 */
#include "client/plain/plain.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/plain/output.h"
#include "client/plain/password.h"
#include "client/saved/settings.h"
#include "client/session/typed.h"
#include "common/base/alloc.h"
#include "common/base/utf8.h"
#include "common/tls/inbox.h"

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
    struct password_prompt password;
    struct plain_output output;
};

static void on_input(evutil_socket_t fd, short what, void *context)
{
    (void)what;
    struct plain *plain = context;
    /* A script's end is often right behind its lines, and it matters whether it was. */
    for (int pending = 1; pending && plain->inbox.bytes.length < READ_AHEAD_BYTES;) {
        char block[BUFSIZ];
        ssize_t length = read(fd, block, sizeof block);
        if (length > 0)
            backlog_add(&plain->inbox.bytes, block, (size_t)length);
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
        if (plain->password.command || line[0] != '#')
            snprintf(plain->line, sizeof plain->line, "%s", line);
    }
    return INBOX_LINE;
}

/* Whether the game can't go on without the player. */
static bool is_up_to_you(const struct model *model)
{
    if (model_is_in_slow_game(model)) /* no script waits for days */
        return true;
    if (model->seeking || model_your_offer(model) == OFFER_REMATCH ||
        (model->entry.tournament && !model_is_playing(model)))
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

static void quit(struct plain *plain)
{
    struct text warning = {0};
    if (plain->from_person && !plain->was_warned) {
        if (session_is_online(plain->session) && model_is_playing_live(&plain->session->model))
            text_add(&warning, "Quitting resigns this game. ");
        if (plain->session->model.entry.tournament)
            text_add(&warning, "You are in a tournament, and forfeit the games that you miss. ");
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

/* A person's choice is remembered. A script neither sets it nor is changed by it. */
static void switch_board(struct plain *plain, bool on)
{
    plain->output.in_words = !on;
    if (plain->from_person)
        setting_store(SETTING_BOARD, on);
    puts(on ? "The board is drawn at each turn." : "The board is drawn only when you type board.");
}

static void run_command(struct plain *plain, char *command)
{
    struct text help = {0};
    enum typed_outcome outcome = typed_run(plain->session, command);
    plain->was_warned = plain->was_warned && outcome == TYPED_QUIT;
    plain->follows_move = outcome == TYPED_MOVE && fetch_line(plain) != INBOX_EMPTY;
    if (outcome == TYPED_QUIT) {
        quit(plain);
    } else if (outcome == TYPED_HELP) {
        typed_write_help(&help, plain->session);
        fputs(help.bytes, stdout);
        text_free(&help);
    } else if (outcome == TYPED_BOARD || outcome == TYPED_STONES) {
        plain_output_position(&plain->output, outcome == TYPED_BOARD);
    } else if (outcome == TYPED_BOARD_ON || outcome == TYPED_BOARD_OFF) {
        switch_board(plain, outcome == TYPED_BOARD_ON);
    } else if (outcome == TYPED_TIME) {
        plain_output_clocks(&plain->output);
    }
}

/* Runs the next command if it is due. A script's row of cells is run one cell at a time. */
static bool run_line(struct plain *plain)
{
    char whole[sizeof plain->line];
    char words[sizeof plain->line];
    memcpy(whole, plain->line, sizeof whole);
    memcpy(words, plain->line, sizeof words);
    char *rest = words;
    char *first = line_cut_word(&rest);
    enum typed_timing timing = plain->password.command ? TIMING_ANY : typed_timing(first);
    if (!is_due(plain, timing))
        return false;

    rest = line_cut_rest(rest);
    bool is_cell = !plain->from_person && timing == TIMING_TURN && strpbrk(first, "0123456789");
    snprintf(plain->line, sizeof plain->line, "%s", is_cell ? rest : "");
    if (plain->password.command) {
        char *command = password_take(&plain->password, whole);
        if (command)
            run_command(plain, command);
        free(command);
    } else if (session_is_online(plain->session) && password_is_missing(first, rest)) {
        password_ask(&plain->password, whole);
    } else {
        run_command(plain, is_cell ? first : whole);
    }
    return true;
}

static bool is_finished(const struct plain *plain, bool input_ended)
{
    const struct model *model = &plain->session->model;
    if (model->watched && !model->must_sign_in)
        return (model->has_game && match_is_over(&model->match)) ||
               (input_ended && plain->from_person);
    return input_ended && (plain->from_person || is_due(plain, TIMING_ANY));
}

static void serve(struct plain *plain)
{
    const struct model *model = &plain->session->model;
    while (!plain->is_done && model->connection != CONNECTION_ENDED) {
        plain_output_changes(&plain->output);
        if (session_play_queued(plain->session))
            continue;
        enum inbox_result input = fetch_line(plain);
        if (input == INBOX_LINE && run_line(plain))
            continue;
        session_flush(plain->session);
        if (fflush(stdout) != 0 || is_finished(plain, input == INBOX_ENDED))
            break;
        if (plain->inbox.end == INPUT_OPEN && plain->inbox.bytes.length < READ_AHEAD_BYTES)
            event_add(plain->input, NULL);
        event_base_loop(plain->session->base, EVLOOP_ONCE);
    }
}

static bool is_by_column(const struct model *model)
{
    const struct rule *rule =
        model->has_game ? model->match.terms.variant.rule : model->request.asked.rule;
    return rule && rule_has_gravity(rule);
}

void plain_run(struct session *session, const struct plain_options *options)
{
    const struct model *model = &session->model;
    struct plain plain = {
        .session = session,
        .options = options,
        .from_person = isatty(STDIN_FILENO),
    };
    plain.password.from_person = plain.from_person;
    plain.output = (struct plain_output){session, plain.from_person, .rings = options->rings};
    plain.output.in_words =
        options->in_words || (plain.from_person && !setting_is_on(SETTING_BOARD));
    plain.input = must_have(event_new(session->base, STDIN_FILENO, EV_READ, on_input, &plain));
    struct event *signals[COUNT_OF(ENDING_SIGNALS)];
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        signals[i] = must_have(evsignal_new(session->base, ENDING_SIGNALS[i], on_signal, &plain));
        event_add(signals[i], NULL);
    }
    if (plain.from_person)
        printf("Type a %s, and Enter. Type help for the other commands%s.\n",
               is_by_column(model) ? "column, such as d" : "cell, such as b2",
               plain.output.in_words ? "" : ", or board off for words alone");
    for (int64_t i = 0; i < model->note_count; i++)
        if (model_note_at(model, i))
            plain_output_note(&plain.output, model_note_at(model, i));
    if (model->must_sign_in)
        puts("This server is for members. Type login and your name.");
    session_listen(session, plain_output_note, &plain.output);

    serve(&plain);
    if (session_is_online(session) && model_is_playing_live(model) &&
        model->connection != CONNECTION_ENDED)
        puts("The game is unfinished. Run the same command soon to return to it.");
    else if (model->is_kept && plain.from_person)
        puts(GAME_IS_KEPT);

    session_listen(session, NULL, NULL);
    password_cancel(&plain.password);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        event_free(signals[i]);
    event_free(plain.input);
    backlog_free(&plain.inbox.bytes);
}
