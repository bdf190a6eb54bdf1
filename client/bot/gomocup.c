/*
 * A state machine around the engine's process. `phase` is the answer that we wait for, and each
 * wait has a time limit. Whenever nothing is awaited, advance() compares what the engine knows with
 * what is wanted (a board of this size, this game, a move), and sends the one thing that is
 * missing. Whatever goes wrong therefore has one remedy: kill the process, and call advance()
 * again.
 */
#include "client/bot/gomocup.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/base/loop.h"
#include "client/bot/child.h"
#include "client/bot/gomocup_text.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "common/engine/time_limits.h"

enum {
    END_MS = 1000,
    TOLERANCES_TO_START = 10,
    FALLBACK_MS = 5000, /* kept back from a first move, so that a hang can't void the game */
    MAX_MEMORY = 350 * 1024 * 1024,
    OPPONENT_IS_ENGINE = 1,
};

/* What the engine has been asked, and not yet answered. */
enum phase { OFF, STARTING, RESTARTING, IDLE, MOVING, SWAPPING, ENDING };

/* What is on the engine's own board. */
enum knowledge {
    KNOWS_NOTHING,
    KNOWS_OPENING, /* whatever SWAP2BOARD left there, which the next listing replaces */
    KNOWS_GAME,    /* `known` */
    KNOWS_OLD_GAME,
};

enum support { SUPPORT_UNTRIED, SUPPORT_SHOWN, SUPPORT_LACKING };

/* How SWAP2BOARD lists its stones. The protocol says X,Y, but Rapfi wants X,Y,OWNER as in BOARD. */
struct swap2_form {
    bool has_owners;
    bool is_settled; /* the engine has answered in this form, or has complained of both */
};

struct gomocup {
    struct bot_engine generic;
    struct event_base *base;
    struct bot_engine_settings settings;
    const char *command;
    const char *extra_info;
    struct event *timer;
    bool lacks_restart;
    enum support swap2;
    struct swap2_form swap2_form;
    bool has_shown_error;
    bool is_closing;

    struct variant variant;
    const struct match *question; /* NULL if there is none */
    bool has_failed;              /* the next question of this game gets `failure` */
    struct answer failure;

    /* Of the present process. */
    struct child *child;
    enum phase phase;
    int64_t phase_began_ms;
    struct variant started;
    enum knowledge knowledge;
    struct game known;
    struct problem last_error; /* each is empty if there was none in this game */
    struct problem last_stray;
};

static void advance(struct gomocup *engine);

static struct gomocup *gomocup_of(struct bot_engine *generic)
{
    return CONTAINER_OF(generic, struct gomocup, generic);
}

/* The lines end in LF here, and in CR LF on their way. */
PRINTF_LIKE(2, 3) static void tell(struct gomocup *engine, const char *format, ...)
{
    struct text lines = {0};
    struct text sent = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&lines, format, arguments);
    va_end(arguments);
    for (const char *line = text_string(&lines); *line;) {
        int length = (int)strcspn(line, "\n");
        if (engine->settings.verbose)
            fprintf(stderr, "> %.*s\n", length, line);
        text_addf(&sent, "%.*s\r\n", length, line);
        line += length + (line[length] != '\0');
    }
    child_write(engine->child, sent.bytes, sent.length);
    text_free(&sent);
    text_free(&lines);
}

static struct time_limits limits_now(const struct gomocup *engine)
{
    if (!engine->question)
        return (struct time_limits){NEVER, NEVER, NEVER};
    struct time_limits limits = time_limits_now(engine->question, monotonic_ms());
    if (limits.move_ms == NEVER)
        limits.move_ms = engine->settings.think_ms;
    return limits;
}

static void enter(struct gomocup *engine, enum phase phase, int64_t timeout_ms)
{
    engine->phase = phase;
    engine->phase_began_ms = monotonic_ms();
    if (engine->question && !match_clocks_started(engine->question))
        timeout_ms = min64(timeout_ms, limits_now(engine).final_ms - FALLBACK_MS);
    if (phase == OFF || phase == IDLE)
        evtimer_del(engine->timer);
    else
        timer_set(engine->timer, timeout_ms);
}

/* For a step that has a fallback, which needs time too. */
static int64_t brief_wait_ms(const struct gomocup *engine, int64_t wait_ms)
{
    return min64(wait_ms, limits_now(engine).final_ms / 4);
}

static void kill_engine(struct gomocup *engine)
{
    child_kill(engine->child);
    engine->child = NULL;
    enter(engine, OFF, 0);
}

static void answer(struct gomocup *engine, const struct answer *answer)
{
    engine->question = NULL;
    engine->generic.answered(engine->generic.context, answer);
}

static void add_last_output(const struct gomocup *engine, struct problem *why)
{
    if (engine->last_error.text[0])
        problem_set(why, "%s; it said \"%s\"", why->text, engine->last_error.text);
    if (engine->last_stray.text[0])
        problem_set(why, "%s; its last other output was \"%s\"", why->text,
                    engine->last_stray.text);
}

static void fail(struct gomocup *engine, enum answer_kind kind, const char *what)
{
    engine->has_failed = true;
    engine->failure = (struct answer){.kind = kind};
    problem_set(&engine->failure.why, "%s", what);
    add_last_output(engine, &engine->failure.why);
    kill_engine(engine);
    advance(engine);
}

static void send_end(struct gomocup *engine)
{
    tell(engine, "END");
    enter(engine, ENDING, brief_wait_ms(engine, END_MS));
}

static void give_up_restart(struct gomocup *engine)
{
    engine->lacks_restart = true;
    send_end(engine);
}

/* It may take the stones and DONE for commands, so only a new process is sure to be in step. */
static void give_up_swap2(struct gomocup *engine)
{
    fputs("inarow: the engine doesn't know SWAP2BOARD, so the built-in one opens for it\n", stderr);
    engine->swap2 = SUPPORT_LACKING;
    engine->question = NULL;
    kill_engine(engine);
    advance(engine);
    answer(engine, &(struct answer){.kind = ANSWER_PASS});
}

/* It goes on to answer for a board without the stones, so only a new process is in step. */
static void try_other_swap2_form(struct gomocup *engine)
{
    bool had_owners = engine->swap2_form.has_owners;
    engine->swap2_form = (struct swap2_form){.has_owners = !had_owners, .is_settled = had_owners};
    kill_engine(engine);
    advance(engine);
}

static void become_ready(struct gomocup *engine)
{
    engine->knowledge = KNOWS_NOTHING;
    engine->last_error.text[0] = engine->last_stray.text[0] = '\0';
    game_start(&engine->known, engine->variant);
    enter(engine, IDLE, 0);
    advance(engine);
}

static void take_answer(struct gomocup *engine, const struct gomocup_reply *reply)
{
    struct answer given = gomocup_interpret(reply, engine->question);
    if (given.kind == ANSWER_FAULT) {
        fail(engine, ANSWER_FAULT, given.why.text);
        return;
    }
    if (engine->phase == SWAPPING) {
        engine->swap2 = SUPPORT_SHOWN;
        engine->swap2_form.is_settled |= engine->question->game.move_count > 0;
        engine->knowledge = KNOWS_OPENING;
    } else {
        engine->known = engine->question->game;
        game_play(&engine->known, given.actions[0].cell);
        engine->knowledge = KNOWS_GAME;
    }
    /* It may have turned down the rule, and be playing another. */
    if (engine->last_error.text[0] && !engine->has_shown_error) {
        fprintf(stderr, "inarow: the engine plays on after \"%s\"\n", engine->last_error.text);
        engine->has_shown_error = true;
    }
    enter(engine, IDLE, 0);
    answer(engine, &given);
}

/* ERROR doesn't end the wait: some engines complain of an earlier line, and then move. */
static void read_while_thinking(struct gomocup *engine, const struct gomocup_reply *reply)
{
    if (reply->kind == REPLY_POINTS || reply->kind == REPLY_SWAP)
        take_answer(engine, reply);
    else if (reply->kind == REPLY_SUGGEST)
        tell(engine, "PLAY %d,%d", reply->points[0].x, reply->points[0].y);
    else if (reply->kind == REPLY_UNKNOWN && engine->phase == SWAPPING &&
             engine->swap2 == SUPPORT_UNTRIED)
        give_up_swap2(engine);
    else if (reply->kind == REPLY_ERROR && engine->phase == SWAPPING &&
             !engine->swap2_form.is_settled && engine->question->game.move_count > 0)
        try_other_swap2_form(engine);
}

/* The cause may be the board or anything else, and only the engine's own words tell which. */
static void fail_to_start(struct gomocup *engine)
{
    struct problem what;
    problem_set(&what, "would not start a game (%dx%d)", engine->started.width,
                engine->started.height);
    fail(engine, ANSWER_REFUSAL, what.text);
}

static void on_line(void *context, const char *line, bool is_stderr)
{
    struct gomocup *engine = context;
    if (engine->settings.verbose)
        fprintf(stderr, "%c %s\n", is_stderr ? '!' : '<', line);
    struct gomocup_reply reply =
        is_stderr ? (struct gomocup_reply){.kind = REPLY_OTHER} : gomocup_read_reply(line);
    bool is_error = reply.kind == REPLY_ERROR || reply.kind == REPLY_UNKNOWN;
    if (is_error || reply.kind == REPLY_OTHER)
        problem_set(is_error ? &engine->last_error : &engine->last_stray, "%s", line);

    bool awaits_ok = engine->phase == STARTING || engine->phase == RESTARTING;
    if (engine->phase == MOVING || engine->phase == SWAPPING)
        read_while_thinking(engine, &reply);
    else if (awaits_ok && reply.kind == REPLY_OK)
        become_ready(engine);
    else if (engine->phase == STARTING && is_error)
        fail_to_start(engine);
    else if (engine->phase == RESTARTING && is_error)
        give_up_restart(engine);
}

/* An old engine may die of a command that it doesn't know, or ignore it. Neither is a fault. */
static void on_ended(void *context, const char *how)
{
    struct gomocup *engine = context;
    if (engine->phase == ENDING || engine->phase == RESTARTING) {
        engine->lacks_restart |= engine->phase == RESTARTING;
        kill_engine(engine);
        advance(engine);
    } else if (engine->phase == SWAPPING && engine->swap2 == SUPPORT_UNTRIED) {
        give_up_swap2(engine);
    } else {
        fail(engine, ANSWER_FAULT, how);
    }
}

static void on_timer(evutil_socket_t fd, short what, void *context)
{
    (void)fd, (void)what;
    struct gomocup *engine = context;
    struct problem how;
    problem_set(&how, "gave no %s in %.1f s", engine->phase == STARTING ? "OK to START" : "move",
                (double)(monotonic_ms() - engine->phase_began_ms) / 1000);
    if (engine->phase == OFF)
        answer(engine, &engine->failure);
    else if (engine->phase == RESTARTING)
        give_up_restart(engine);
    else
        on_ended(engine, how.text);
}

static void launch(struct gomocup *engine)
{
    static const struct child_handlers handlers = {.line = on_line, .ended = on_ended};
    struct problem problem;
    engine->last_error.text[0] = engine->last_stray.text[0] = '\0';
    engine->child = child_start(engine->base, engine->command, &handlers, engine, &problem);
    if (!engine->child) {
        fail(engine, ANSWER_FAULT, problem.text);
        return;
    }
    engine->started = engine->variant;
    if (engine->variant.width == engine->variant.height)
        tell(engine, "START %d", engine->variant.width);
    else
        tell(engine, "RECTSTART %d,%d", engine->variant.width, engine->variant.height);
    enter(engine, STARTING, TOLERANCES_TO_START * engine->settings.tolerance_ms);
}

static void restart(struct gomocup *engine)
{
    if (engine->lacks_restart) {
        send_end(engine);
        return;
    }
    tell(engine, "RESTART");
    enter(engine, RESTARTING, brief_wait_ms(engine, engine->settings.tolerance_ms));
}

/* Whether the game is what the engine knows, and one stone of the opponent's. */
static bool is_one_behind(const struct gomocup *engine, const struct game *game)
{
    const struct game *known = &engine->known;
    return engine->knowledge != KNOWS_OPENING && known->move_count + 1 == game->move_count &&
           game_leads_to(known, game);
}

static void write_terms(struct text *out, const struct gomocup *engine, const struct terms *terms)
{
    /* The protocol has no increment, but time_left shows it as it comes. */
    int32_t match_ms = terms->time.base_ms ? terms->time.base_ms : terms->time.increment_ms;
    text_addf(out, "INFO max_memory %d\nINFO timeout_match %" PRId32 "\n", MAX_MEMORY, match_ms);
    text_addf(out, "INFO game_type %d\nINFO rule %d\n%s", OPPONENT_IS_ENGINE,
              gomocup_rule_code(terms->variant.rule), engine->extra_info);
}

static void write_position(struct text *out, const struct gomocup *engine, const struct game *game)
{
    if (is_one_behind(engine, game)) {
        struct gomocup_point last =
            gomocup_point_of(game_move(game, game->move_count - 1), game->board.height);
        text_addf(out, "TURN %d,%d\n", last.x, last.y);
    } else if (game->move_count == 0) {
        text_add(out, "BEGIN\n");
    } else {
        gomocup_write_board(out, game);
    }
}

static void send_question(struct gomocup *engine)
{
    const struct match *match = engine->question;
    bool is_swap = gomocup_swap2_applies(match);
    if (engine->knowledge == KNOWS_GAME && (is_swap || !is_one_behind(engine, &match->game))) {
        restart(engine);
        return;
    }
    struct time_limits limits = limits_now(engine);
    struct time_info told = gomocup_time_info(limits, match->terms.time);
    int64_t timeout_ms = limits.move_ms + engine->settings.tolerance_ms;
    if (is_swap && engine->swap2 == SUPPORT_UNTRIED) {
        told.timeout_turn = brief_wait_ms(engine, told.timeout_turn);
        timeout_ms = min64(told.timeout_turn + engine->settings.tolerance_ms, limits.final_ms / 2);
    }

    struct text lines = {0};
    if (engine->knowledge == KNOWS_NOTHING)
        write_terms(&lines, engine, &match->terms);
    /* An engine that drops the first word after its move loses only a timeout_turn. */
    text_addf(&lines, "INFO timeout_turn %" PRId64 "\nINFO time_left %" PRId64 "\n",
              told.timeout_turn, told.time_left);
    if (is_swap)
        gomocup_write_swap2(&lines, &match->game, engine->swap2_form.has_owners);
    else
        write_position(&lines, engine, &match->game);
    tell(engine, "%s", lines.bytes);
    text_free(&lines);
    enter(engine, is_swap ? SWAPPING : MOVING, timeout_ms);
}

/* Takes the next step towards a ready engine, and then towards an answer. */
static void advance(struct gomocup *engine)
{
    if (engine->is_closing || (engine->phase != OFF && engine->phase != IDLE))
        return;
    if (engine->has_failed) {
        if (engine->question)
            timer_set(engine->timer, 0);
    } else if (engine->phase == OFF) {
        launch(engine);
    } else if (engine->started.width != engine->variant.width ||
               engine->started.height != engine->variant.height) {
        send_end(engine);
    } else if (engine->knowledge == KNOWS_OLD_GAME) {
        restart(engine);
    } else if (engine->question) {
        send_question(engine);
    }
}

static void new_game(struct bot_engine *generic, struct variant variant)
{
    struct gomocup *engine = gomocup_of(generic);
    engine->variant = variant;
    engine->has_failed = false;
    if (engine->knowledge != KNOWS_NOTHING)
        engine->knowledge = KNOWS_OLD_GAME;
    advance(engine);
}

/* The protocol can't tell an engine to keep to a part of the board. */
static bool is_confined(const struct match *match)
{
    return !zone_is_everywhere(match_turn(match).zone);
}

static bool ask(struct bot_engine *generic, const struct match *match)
{
    struct gomocup *engine = gomocup_of(generic);
    bool can_open = gomocup_swap2_applies(match) && engine->swap2 != SUPPORT_LACKING;
    if (is_confined(match) || (!match_turn(match).settled && !can_open))
        return false;
    engine->question = match;
    advance(engine);
    return true;
}

/* The protocol can't interrupt a search either. */
static void halt(struct bot_engine *generic, struct problem *why)
{
    struct gomocup *engine = gomocup_of(generic);
    add_last_output(engine, why);
    engine->question = NULL;
    kill_engine(engine);
}

static void release(struct bot_engine *generic)
{
    struct gomocup *engine = gomocup_of(generic);
    engine->question = NULL;
    engine->is_closing = true;
    if (engine->child)
        send_end(engine);
    while (engine->child)
        event_base_loop(engine->base, EVLOOP_ONCE);
    event_free(engine->timer);
    free(engine);
}

struct bot_engine *gomocup_engine_new(struct event_base *base, struct bot_engine_settings settings,
                                      const char *command, const char *extra_info)
{
    static const struct bot_engine_methods methods = {.can_play = gomocup_can_express,
                                                      .new_game = new_game,
                                                      .ask = ask,
                                                      .halt = halt,
                                                      .free = release};
    struct gomocup *engine = xcalloc(1, sizeof *engine);
    engine->generic.methods = &methods;
    engine->base = base;
    engine->settings = settings;
    engine->command = command;
    engine->extra_info = extra_info;
    engine->timer = must_have(evtimer_new(base, on_timer, engine));
    return &engine->generic;
}

bool gomocup_try(struct bot_engine *generic, struct variant variant, struct answer *failure)
{
    struct gomocup *engine = gomocup_of(generic);
    new_game(generic, variant);
    while (engine->phase == STARTING)
        event_base_loop(engine->base, EVLOOP_ONCE);
    *failure = engine->failure;
    return !engine->has_failed;
}
