/*
 * The bridge's reader of a Gomocup engine's lines. Whatever they are, each question gets exactly
 * one answer, its stones are on the board, and nothing unsafe is shown or sent.
 * A line that starts with '!' is something that the bridge does, or that happens to the process.
 */
#include "client/bot/gomocup.h"

#include "client/bot/child.h"
#include "common/base/monotonic.h"
#include "common/rules/notation.h"
#include "common/wire/terms_text.h"
#include "tests/fuzz/fuzz.h"

/* A silent engine costs at most RESTART, END, START and a failure's report. */
enum { MOST_TIME_OUTS = 4 };

/* In place of client/bot/child.c: the engine's process is the input. */
struct child {
    const struct child_handlers *handlers;
    void *context;
};

static struct child *running;

struct child *child_start(struct event_base *base, const char *command,
                          const struct child_handlers *handlers, void *context,
                          struct problem *problem)
{
    (void)base, (void)command, (void)problem;
    require(!running);
    running = xcalloc(1, sizeof *running);
    *running = (struct child){handlers, context};
    return running;
}

void child_write(struct child *child, const char *bytes, size_t length)
{
    require(child && child == running && length > 2 && bytes[length - 1] == '\n');
    for (size_t i = 0; i < length; i++)
        require((bytes[i] >= ' ' && bytes[i] <= '~') || bytes[i] == '\r' || bytes[i] == '\n');
}

void child_kill(struct child *child)
{
    require(child == running);
    free(child);
    running = NULL;
}

struct bridge {
    struct event_base *base;
    struct bot_engine *engine;
    struct match match;
    bool is_asking;
};

static void act(struct bridge *bridge, struct action action)
{
    action.seat = match_turn(&bridge->match).seat;
    if (action.seat != SEAT_NONE)
        match_step(&bridge->match, &action, monotonic_ms(), &(struct step){0},
                   &(struct refusal){0});
}

static void on_answer(void *context, const struct answer *answer)
{
    struct bridge *bridge = context;
    require(bridge->is_asking);
    bridge->is_asking = false;
    require(is_clean(answer->why.text));
    if (answer->kind != ANSWER_ACTIONS)
        return;
    require(answer->action_count > 0 && answer->action_count <= ANSWER_MAX_ACTIONS);
    for (int i = 0; i < answer->action_count; i++) {
        struct action action = answer->actions[i];
        require(action.kind == ACTION_CHOOSE ||
                board_contains(&bridge->match.game.board, action.cell));
        act(bridge, action);
    }
}

static int find_timer(const struct event_base *base, const struct event *event, void *found)
{
    (void)base;
    if (!evtimer_pending(event, NULL))
        return 0;
    *(const struct event **)found = event;
    return 1;
}

/* False if nothing was being waited for. */
static bool time_out(struct bridge *bridge)
{
    struct event *timer = NULL;
    if (event_base_foreach_event(bridge->base, find_timer, &timer) != 1)
        return false;
    evtimer_del(timer);
    event_get_callback(timer)(-1, EV_TIMEOUT, event_get_callback_arg(timer));
    return true;
}

static void halt(struct bridge *bridge)
{
    struct problem why = {""};
    bridge->engine->methods->halt(bridge->engine, &why);
    bridge->is_asking = false;
    require(is_clean(why.text));
}

static void start_game(struct bridge *bridge, char *words)
{
    struct asked_terms asked = {.rule = rule_find("gomoku")};
    struct terms terms;
    struct refusal refusal;
    for (const char *word; (word = line_cut_word(&words));)
        if (!asked_terms_read_word(&asked, word, &refusal))
            return;
    if (!terms_settle(&asked, &terms, &refusal) ||
        !bridge->engine->methods->can_play(terms.variant, terms.opening, &refusal.why))
        return;
    match_start(&bridge->match, &terms, monotonic_ms());
    bridge->engine->methods->new_game(bridge->engine, terms.variant);
}

/* While a question is open, the position stands still. */
static void change_position(struct bridge *bridge, const char *verb, char *rest)
{
    struct cell cell;
    if (strcmp(verb, "new") == 0)
        start_game(bridge, rest);
    else if (strcmp(verb, "more") == 0)
        act(bridge, (struct action){.kind = ACTION_CHOOSE, .choice = CHOICE_MORE});
    else if (strcmp(verb, "ask") == 0 && !match_is_over(&bridge->match))
        bridge->is_asking = bridge->engine->methods->ask(bridge->engine, &bridge->match);
    else if (cell_scan(&verb, &cell))
        act(bridge, (struct action){.kind = ACTION_MOVE, .cell = cell});
}

static void interfere(struct bridge *bridge, char *rest)
{
    const char *verb = line_cut_word(&rest);
    if (!verb)
        return;
    if (strcmp(verb, "time") == 0)
        time_out(bridge);
    else if (strcmp(verb, "halt") == 0)
        halt(bridge);
    else if (strcmp(verb, "exit") == 0 && running)
        running->handlers->ended(running->context, "exited with status 1");
    else if (!bridge->is_asking)
        change_position(bridge, verb, rest);
}

/* Lines that start with '2>' are from its standard error. */
static void hear(const char *line)
{
    struct text safe = {0};
    text_add_safe(&safe, line, strnlen(line, CHILD_MAX_LINE));
    if (running && safe.length > 0)
        running->handlers->line(running->context, safe.bytes, strncmp(line, "2>", 2) == 0);
    text_free(&safe);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static struct event_base *base;
    base = base ? base : must_have(event_base_new());
    struct bot_engine_settings settings = {.think_ms = 1000, .tolerance_ms = 3000};
    struct bridge bridge = {.base = base, .engine = gomocup_engine_new(base, settings, "", "")};
    bridge.engine->answered = on_answer;
    bridge.engine->context = &bridge;
    start_game(&bridge, (char[]){""});

    char *input = input_text(bytes, length);
    for (char *rest = input, *line; (line = strsep(&rest, "\r\n"));) {
        if (line[0] == '!')
            interfere(&bridge, line + 1);
        else
            hear(line);
    }
    free(input);

    for (int waits = 0; bridge.is_asking; waits++)
        require(waits < MOST_TIME_OUTS && time_out(&bridge));
    halt(&bridge);
    bridge.engine->methods->free(bridge.engine);
    return 0;
}
