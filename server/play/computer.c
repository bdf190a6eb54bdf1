#include "server/play/computer.h"

#include <sodium.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "common/engine/engine.h"
#include "server/loop/worker.h"

enum { MAX_THINKERS = 4, ENGINE_BYTES = 16 * 1024 * 1024, LOWEST_PRIORITY = 19 };

/* A search gets a second, shared out among the games that are waiting for one. */
enum { THINK_MS = 1000, MIN_THINK_MS = 20, RETRY_MS = 1000 };

/* The computer's seat at one table. */
struct bot {
    struct table *table;
    enum seat seat;
    bool has_request;
    bool has_decided; /* and will act on it once the table is idle, unless an offer came first */
    struct action decision;
    struct request request;
    struct thinker *thinker; /* while it is being thought for */
    struct bot *prev, *next; /* while it waits for that; prev is NULL otherwise */
};

/* A thread with an engine. It works on copies, as the game may move on or end meanwhile. */
struct thinker {
    struct task task;
    struct computer *computer;
    struct worker *worker;
    struct bot *bot; /* NULL if the answer is no longer wanted */
    atomic_bool should_stop;

    struct engine *engine;
    struct game game;
    struct engine_request request;
    struct engine_decision decision;
    int64_t started_ms;
};

struct computer {
    struct bot *waiting;
    int waiting_count;
    bool stopped;
    int thinker_count;
    struct thinker thinkers[MAX_THINKERS];
};

static int64_t elapsed_ms(void *thinker)
{
    return monotonic_ms() - ((struct thinker *)thinker)->started_ms;
}

static bool should_stop(void *thinker)
{
    return atomic_load(&((struct thinker *)thinker)->should_stop);
}

static void think(struct task *task)
{
    struct thinker *thinker = CONTAINER_OF(task, struct thinker, task);
    if (!thinker->engine)
        thinker->engine = engine_new(ENGINE_BYTES);
    thinker->decision = engine_decide(thinker->engine, &thinker->request);
}

static void finish_request(struct request *request, const struct refusal *refusal)
{
    struct bot *bot = CONTAINER_OF(request, struct bot, request);
    bot->has_request = false;
    if (refusal && refusal->code == ERROR_STORAGE)
        bot->table->retry_ms = now_ms() + RETRY_MS;
    table_wake(bot->table);
}

static void act(struct bot *bot, struct action action)
{
    action.seat = bot->seat;
    bot->has_request = true;
    bot->request = (struct request){.action = action, .done = finish_request};
    table_submit(bot->table, &bot->request);
}

static int64_t budget_ms(const struct bot *bot, int others_waiting)
{
    const struct match *match = &bot->table->match;
    int64_t share_ms = max64(MIN_THINK_MS, THINK_MS / (1 + others_waiting));
    if (!time_is_limited(match->terms.time))
        return share_ms;
    return min64(share_ms, engine_budget_ms((struct engine_clock){
                               .left_ms = time_has_bank(match->terms.time)
                                              ? match_time_left(match, bot->seat, now_ms())
                                              : ENGINE_NO_LIMIT,
                               .increment_ms = match->terms.time.increment_ms,
                               .per_move_ms = match_time_to_act(match, now_ms()) / 2,
                               .move_count = match->game.move_count,
                           }));
}

static void stop_waiting(struct computer *computer, struct bot *bot)
{
    DL_DELETE(computer->waiting, bot);
    bot->prev = NULL;
    computer->waiting_count--;
}

static void begin_thinking(struct thinker *thinker, struct bot *bot)
{
    const struct match *match = &bot->table->match;
    thinker->bot = bot;
    bot->thinker = thinker;
    atomic_store(&thinker->should_stop, false);
    thinker->game = match->game;
    thinker->started_ms = monotonic_ms();
    thinker->request = (struct engine_request){
        .game = &thinker->game,
        .level = bot->table->booking.bot_levels[bot->seat],
        .seed = randombytes_random(),
        .budget_ms = budget_ms(bot, thinker->computer->waiting_count),
        .elapsed_ms = elapsed_ms,
        .should_stop = should_stop,
        .context = thinker,
    };
    worker_submit(thinker->worker, &thinker->task);
}

static bool is_busy(const struct thinker *thinker)
{
    return worker_backlog(thinker->worker) > 0;
}

static void dispatch(struct computer *computer)
{
    for (int i = 0; i < computer->thinker_count && computer->waiting && !computer->stopped; i++) {
        struct bot *bot = computer->waiting;
        if (!is_busy(&computer->thinkers[i])) {
            stop_waiting(computer, bot);
            begin_thinking(&computer->thinkers[i], bot);
        }
    }
}

static void finish_thinking(struct task *task)
{
    struct thinker *thinker = CONTAINER_OF(task, struct thinker, task);
    struct bot *bot = thinker->bot;
    thinker->bot = NULL;
    if (bot) {
        bot->thinker = NULL;
        bot->has_decided = true;
        bot->decision =
            (struct action){.kind = thinker->decision.is_choice ? ACTION_CHOOSE : ACTION_MOVE,
                            .cell = thinker->decision.cell,
                            .choice = thinker->decision.choice};
        table_wake(bot->table);
    }
    dispatch(thinker->computer);
}

static void abandon_thinking(struct bot *bot)
{
    bot->has_decided = false;
    if (bot->prev)
        stop_waiting(bot->table->hall->computer, bot);
    if (bot->thinker) {
        atomic_store(&bot->thinker->should_stop, true);
        bot->thinker->bot = NULL;
        bot->thinker = NULL;
    }
}

void computer_consider(struct table *table)
{
    struct computer *computer = table->hall->computer;
    struct bot *bot = table->bot;
    const struct match *match = &table->match;
    enum seat person = seat_other(bot->seat);
    enum offer offer = table->players[person] ? match->offers[person] : OFFER_NONE;
    if (bot->has_request)
        return;

    if (offer != OFFER_NONE) {
        abandon_thinking(bot);
        bool agrees = offer != OFFER_DRAW && !table->players[person]->joining;
        act(bot, (struct action){.kind = agrees ? ACTION_OFFER : ACTION_DECLINE, .offer = offer});
    } else if (match_turn(match).seat != bot->seat || match->adjourned) {
        abandon_thinking(bot);
    } else if (bot->has_decided) {
        bot->has_decided = false;
        act(bot, bot->decision);
    } else if (!bot->thinker && !bot->prev) {
        DL_APPEND(computer->waiting, bot);
        computer->waiting_count++;
        dispatch(computer);
    }
}

bool computer_owes_answer(const struct player *player)
{
    const struct table *table = player->table;
    return table && table->bot && table->match.offers[player->seat] != OFFER_NONE &&
           table->retry_ms <= now_ms();
}

void computer_sit(struct table *table)
{
    const uint8_t *levels = table->booking.bot_levels;
    if (!levels[SEAT_FIRST] && !levels[SEAT_SECOND])
        return;
    table->bot = xcalloc(1, sizeof *table->bot);
    *table->bot =
        (struct bot){.table = table, .seat = levels[SEAT_FIRST] ? SEAT_FIRST : SEAT_SECOND};
}

void computer_leave(struct table *table)
{
    if (table->bot)
        abandon_thinking(table->bot);
    free(table->bot);
    table->bot = NULL;
}

bool computer_check_room(const struct computer *computer, struct refusal *refusal)
{
    return computer->waiting_count < COMPUTER_MAX_WAITING ||
           refuse(refusal, ERROR_BUSY, "The computer has too many games just now; try again soon.");
}

struct computer *computer_new(void)
{
    struct computer *computer = xcalloc(1, sizeof *computer);
    /* One core is left for the loop. */
    computer->thinker_count = (int)max64(1, min64(MAX_THINKERS, sysconf(_SC_NPROCESSORS_ONLN) - 1));
    for (int i = 0; i < computer->thinker_count; i++) {
        computer->thinkers[i].task = (struct task){.run = think, .done = finish_thinking};
        computer->thinkers[i].computer = computer;
        /* Now, as a worker needs a descriptor and there may be none left later. */
        computer->thinkers[i].worker = worker_new("engine", LOWEST_PRIORITY);
    }
    return computer;
}

void computer_stop(struct computer *computer)
{
    computer->stopped = true;
    for (int i = 0; i < computer->thinker_count; i++)
        atomic_store(&computer->thinkers[i].should_stop, true);
}

bool computer_is_idle(const struct computer *computer)
{
    for (int i = 0; i < computer->thinker_count; i++)
        if (is_busy(&computer->thinkers[i]))
            return false;
    return true;
}

void computer_free(struct computer *computer)
{
    for (int i = 0; i < computer->thinker_count; i++) {
        worker_free(computer->thinkers[i].worker);
        if (computer->thinkers[i].engine)
            engine_free(computer->thinkers[i].engine);
    }
    free(computer);
}
