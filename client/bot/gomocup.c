#include "client/bot/gomocup.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/bot/child.h"
#include "client/bot/dialect.h"
#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "common/engine/time_limits.h"

enum {
    END_MS = 1000,
    TOLERANCES_TO_START = 10,
    STAND_IN_MS = 5000, /* kept back from a first move, so that a hang can't void the game */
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

struct gomocup {
    struct mind mind;
    struct event_base *base;
    struct mind_settings settings;
    const char *command;
    const char *extra_info;
    struct event *timer;
    bool lacks_restart;
    enum support swap2;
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

static struct gomocup *gomocup_of(struct mind *mind)
{
    return CONTAINER_OF(mind, struct gomocup, mind);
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

static void set_timer(struct gomocup *engine, int64_t delay_ms)
{
    struct timeval delay = timeval_from_ms(delay_ms);
    evtimer_add(engine->timer, &delay);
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

static void enter(struct gomocup *engine, enum phase phase, int64_t patience_ms)
{
    engine->phase = phase;
    engine->phase_began_ms = monotonic_ms();
    if (engine->question && !match_both_acted(engine->question))
        patience_ms = min64(patience_ms, limits_now(engine).final_ms - STAND_IN_MS);
    if (phase == OFF || phase == IDLE)
        evtimer_del(engine->timer);
    else
        set_timer(engine, patience_ms);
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
    engine->mind.answered(engine->mind.context, answer);
}

static void add_last_words(const struct gomocup *engine, struct problem *why)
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
    add_last_words(engine, &engine->failure.why);
    kill_engine(engine);
    advance(engine);
}

static void retire(struct gomocup *engine)
{
    tell(engine, "END");
    enter(engine, ENDING, brief_wait_ms(engine, END_MS));
}

static void give_up_restart(struct gomocup *engine)
{
    engine->lacks_restart = true;
    retire(engine);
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

static void become_ready(struct gomocup *engine)
{
    engine->knowledge = KNOWS_NOTHING;
    engine->last_error.text[0] = engine->last_stray.text[0] = '\0';
    game_start(&engine->known, engine->variant);
    enter(engine, IDLE, 0);
    advance(engine);
}

static void take_answer(struct gomocup *engine, const struct remark *remark)
{
    struct answer given = dialect_interpret(remark, engine->question);
    if (given.kind == ANSWER_FAULT) {
        fail(engine, ANSWER_FAULT, given.why.text);
        return;
    }
    if (engine->phase == SWAPPING) {
        engine->swap2 = SUPPORT_SHOWN;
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
static void hear_while_thinking(struct gomocup *engine, const struct remark *remark)
{
    if (remark->kind == REMARK_POINTS || remark->kind == REMARK_SWAP)
        take_answer(engine, remark);
    else if (remark->kind == REMARK_SUGGEST)
        tell(engine, "PLAY %d,%d", remark->points[0].x, remark->points[0].y);
    else if (remark->kind == REMARK_UNKNOWN && engine->phase == SWAPPING &&
             engine->swap2 == SUPPORT_UNTRIED)
        give_up_swap2(engine);
}

static void refuse_board(struct gomocup *engine)
{
    struct problem what;
    problem_set(&what, "won't play on a %dx%d board", engine->started.width,
                engine->started.height);
    fail(engine, ANSWER_REFUSAL, what.text);
}

static void on_line(void *context, const char *line, bool is_stderr)
{
    struct gomocup *engine = context;
    if (engine->settings.verbose)
        fprintf(stderr, "%c %s\n", is_stderr ? '!' : '<', line);
    struct remark remark =
        is_stderr ? (struct remark){.kind = REMARK_NONSENSE} : dialect_read(line);
    bool is_error = remark.kind == REMARK_ERROR || remark.kind == REMARK_UNKNOWN;
    if (is_error || remark.kind == REMARK_NONSENSE)
        problem_set(is_error ? &engine->last_error : &engine->last_stray, "%s", line);

    bool awaits_ok = engine->phase == STARTING || engine->phase == RESTARTING;
    if (engine->phase == MOVING || engine->phase == SWAPPING)
        hear_while_thinking(engine, &remark);
    else if (awaits_ok && remark.kind == REMARK_OK)
        become_ready(engine);
    else if (engine->phase == STARTING && is_error)
        refuse_board(engine);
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
        retire(engine);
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
              dialect_rule_code(terms->variant.rule), engine->extra_info);
}

static void write_position(struct text *out, const struct gomocup *engine, const struct game *game)
{
    if (is_one_behind(engine, game)) {
        struct point last = dialect_point(&game->board, game_move(game, game->move_count - 1));
        text_addf(out, "TURN %d,%d\n", last.x, last.y);
    } else if (game->move_count == 0) {
        text_add(out, "BEGIN\n");
    } else {
        dialect_write_board(out, game);
    }
}

static void put_question(struct gomocup *engine)
{
    const struct match *match = engine->question;
    bool is_swap = dialect_swap2_applies(match);
    if (engine->knowledge == KNOWS_GAME && (is_swap || !is_one_behind(engine, &match->game))) {
        restart(engine);
        return;
    }
    struct time_limits limits = limits_now(engine);
    struct time_info told = dialect_time_info(limits, match->terms.time);
    int64_t patience_ms = limits.move_ms + engine->settings.tolerance_ms;
    if (is_swap && engine->swap2 == SUPPORT_UNTRIED) {
        told.timeout_turn = brief_wait_ms(engine, told.timeout_turn);
        patience_ms = min64(told.timeout_turn + engine->settings.tolerance_ms, limits.final_ms / 2);
    }

    struct text lines = {0};
    if (engine->knowledge == KNOWS_NOTHING)
        write_terms(&lines, engine, &match->terms);
    /* An engine that drops the first word after its move loses only a timeout_turn. */
    text_addf(&lines, "INFO timeout_turn %" PRId64 "\nINFO time_left %" PRId64 "\n",
              told.timeout_turn, told.time_left);
    if (is_swap)
        dialect_write_swap2(&lines, &match->game);
    else
        write_position(&lines, engine, &match->game);
    tell(engine, "%s", lines.bytes);
    text_free(&lines);
    enter(engine, is_swap ? SWAPPING : MOVING, patience_ms);
}

/* Takes the next step towards a ready engine, and then towards an answer. */
static void advance(struct gomocup *engine)
{
    if (engine->is_closing || (engine->phase != OFF && engine->phase != IDLE))
        return;
    if (engine->has_failed) {
        if (engine->question)
            set_timer(engine, 0);
    } else if (engine->phase == OFF) {
        launch(engine);
    } else if (engine->started.width != engine->variant.width ||
               engine->started.height != engine->variant.height) {
        retire(engine);
    } else if (engine->knowledge == KNOWS_OLD_GAME) {
        restart(engine);
    } else if (engine->question) {
        put_question(engine);
    }
}

static void new_game(struct mind *mind, struct variant variant)
{
    struct gomocup *engine = gomocup_of(mind);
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

static bool ask(struct mind *mind, const struct match *match)
{
    struct gomocup *engine = gomocup_of(mind);
    bool can_open = dialect_swap2_applies(match) && engine->swap2 != SUPPORT_LACKING;
    if (is_confined(match) || (!match_turn(match).settled && !can_open))
        return false;
    engine->question = match;
    advance(engine);
    return true;
}

/* The protocol can't interrupt a search either. */
static void halt(struct mind *mind, struct problem *why)
{
    struct gomocup *engine = gomocup_of(mind);
    add_last_words(engine, why);
    engine->question = NULL;
    kill_engine(engine);
}

static void release(struct mind *mind)
{
    struct gomocup *engine = gomocup_of(mind);
    engine->question = NULL;
    engine->is_closing = true;
    if (engine->child)
        retire(engine);
    while (engine->child)
        event_base_loop(engine->base, EVLOOP_ONCE);
    event_free(engine->timer);
    free(engine);
}

struct mind *gomocup_mind_new(struct event_base *base, struct mind_settings settings,
                              const char *command, const char *extra_info)
{
    static const struct mind_methods methods = {.can_play = dialect_can_express,
                                                .new_game = new_game,
                                                .ask = ask,
                                                .halt = halt,
                                                .free = release};
    struct gomocup *engine = xcalloc(1, sizeof *engine);
    engine->mind.methods = &methods;
    engine->base = base;
    engine->settings = settings;
    engine->command = command;
    engine->extra_info = extra_info;
    engine->timer = must_have(evtimer_new(base, on_timer, engine));
    return &engine->mind;
}

bool gomocup_try(struct mind *mind, struct variant variant, struct answer *failure)
{
    struct gomocup *engine = gomocup_of(mind);
    new_game(mind, variant);
    while (engine->phase == STARTING)
        event_base_loop(engine->base, EVLOOP_ONCE);
    *failure = engine->failure;
    return !engine->has_failed;
}
