#include "server/computer/computer.h"

#include <sodium.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/engine/task.h"
#include "common/platform/processors.h"
#include "server/games/tables.h"
#include "server/loop/worker.h"

enum { MAX_THREADS = 4, ENGINE_BYTES = 16 * 1024 * 1024, LOWEST_PRIORITY = 19 };

/* No new game is begun while this many wait for a move, or an address has that many running. */
enum { MAX_WAITING = 128, MAX_FOR_AN_ADDRESS = 40 };

/* A search gets a second, shared out among the games that are waiting for one. */
enum { THINK_MS = 1000, MIN_THINK_MS = 20, RETRY_MS = 1000 };

/* The computer at one table. */
struct computer_seat {
    struct agent agent;
    struct computer *computer;
    struct table *table;
    enum seat seat;
    struct address_record *address; /* held while the game counts among its computer games */
    bool has_request;
    bool has_decided; /* and will act on it once the table is idle, unless an offer came first */
    struct action decision;
    struct request request;
    struct engine_thread *thread;      /* while one is searching for it */
    struct computer_seat *prev, *next; /* while it waits for one; prev is NULL otherwise */
};

struct engine_thread {
    struct task task;
    struct computer *computer;
    struct worker *worker;
    struct computer_seat *seat; /* NULL if the answer is no longer wanted */
    struct engine_task search;
};

struct computer {
    struct observer observer;
    struct computer_seat *waiting;
    int waiting_count;
    bool stopped;
    int thread_count;
    struct engine_thread threads[MAX_THREADS];
};

static bool is_busy(const struct engine_thread *thread)
{
    return worker_backlog(thread->worker) > 0;
}

static void stop_waiting(struct computer_seat *seat)
{
    DL_DELETE(seat->computer->waiting, seat);
    seat->prev = NULL;
    seat->computer->waiting_count--;
}

static void begin_search(struct engine_thread *thread, struct computer_seat *seat)
{
    const struct search_options options = {
        .level = seat->table->info.bot_levels[seat->seat],
        .seed = randombytes_random(),
        .max_ms = max64(MIN_THINK_MS, THINK_MS / (1 + thread->computer->waiting_count)),
    };
    thread->seat = seat;
    seat->thread = thread;
    engine_task_prepare(&thread->search, &seat->table->match, options, now_ms());
    worker_submit(thread->worker, &thread->task);
}

/* Gives each free thread the game that has waited longest. */
static void dispatch(struct computer *computer)
{
    for (int i = 0; i < computer->thread_count && computer->waiting && !computer->stopped; i++) {
        struct computer_seat *seat = computer->waiting;
        if (!is_busy(&computer->threads[i])) {
            stop_waiting(seat);
            begin_search(&computer->threads[i], seat);
        }
    }
}

static void run_search(struct task *task)
{
    engine_task_run(&CONTAINER_OF(task, struct engine_thread, task)->search);
}

static void finish_search(struct task *task)
{
    struct engine_thread *thread = CONTAINER_OF(task, struct engine_thread, task);
    struct computer_seat *seat = thread->seat;
    thread->seat = NULL;
    if (seat) {
        seat->thread = NULL;
        seat->has_decided = true;
        seat->decision = engine_task_action(&thread->search);
        table_wake(seat->table);
    }
    dispatch(thread->computer);
}

static void cancel_search(struct computer_seat *seat)
{
    seat->has_decided = false;
    if (seat->prev)
        stop_waiting(seat);
    if (seat->thread) {
        engine_task_cancel(&seat->thread->search);
        seat->thread->seat = NULL;
        seat->thread = NULL;
    }
}

static void finish_request(struct request *request, const struct refusal *refusal)
{
    struct computer_seat *seat = CONTAINER_OF(request, struct computer_seat, request);
    seat->has_request = false;
    if (refusal && refusal->code == ERROR_STORAGE)
        seat->table->retry_ms = now_ms() + RETRY_MS;
    table_wake(seat->table);
}

static void act(struct computer_seat *seat, struct action action)
{
    action.seat = seat->seat;
    seat->has_request = true;
    seat->request = (struct request){.action = action, .done = finish_request};
    table_submit(seat->table, &seat->request);
}

/* A game counts for as long as it can make the engine search. */
static void count_for_address(struct computer_seat *seat, bool counts)
{
    if (seat->address)
        seat->address->computer_games--;
    address_record_release(&seat->table->tables->users->addresses, &seat->address);
    struct address_record *address = seat->table->seats[seat_other(seat->seat)].address;
    if (counts && address) {
        seat->address = address_record_hold(address);
        address->computer_games++;
    }
}

/* Answers an offer, or starts or stops a search, as the idle table now stands. */
static void consider(struct agent *agent)
{
    struct computer_seat *seat = CONTAINER_OF(agent, struct computer_seat, agent);
    const struct match *match = &seat->table->match;
    const struct player *person = seat->table->seats[seat_other(seat->seat)].players;
    enum offer offer = person ? match->offers[person->seat] : OFFER_NONE;
    count_for_address(seat, !match_is_over(match) && !match->adjourned);
    if (seat->has_request)
        return;
    if (offer != OFFER_NONE) {
        cancel_search(seat);
        bool agrees = offer != OFFER_DRAW && !player_is_joining(person);
        act(seat, (struct action){.kind = agrees ? ACTION_OFFER : ACTION_DECLINE, .offer = offer});
    } else if (match_turn(match).seat != seat->seat || match->adjourned) {
        cancel_search(seat);
    } else if (seat->has_decided) {
        seat->has_decided = false;
        act(seat, seat->decision);
    } else if (!seat->thread && !seat->prev) {
        DL_APPEND(seat->computer->waiting, seat);
        seat->computer->waiting_count++;
        dispatch(seat->computer);
    }
}

static void leave(struct agent *agent)
{
    struct computer_seat *seat = CONTAINER_OF(agent, struct computer_seat, agent);
    cancel_search(seat);
    count_for_address(seat, false);
    free(seat);
}

static void sit_down(struct observer *observer, struct table *table)
{
    for (enum seat index = SEAT_FIRST; index <= SEAT_SECOND; index++) {
        if (!table->info.bot_levels[index])
            continue;
        struct computer_seat *seat = xcalloc(1, sizeof *seat);
        *seat = (struct computer_seat){
            .agent = {consider, leave},
            .computer = CONTAINER_OF(observer, struct computer, observer),
            .table = table,
            .seat = index,
        };
        table->seats[index].agent = &seat->agent;
        count_for_address(seat, table->state == TABLE_RUNNING);
    }
}

bool computer_owes_answer(const struct player *player)
{
    const struct table *table = player->table;
    return table && table->seats[seat_other(player->seat)].agent &&
           table->match.offers[player->seat] != OFFER_NONE && table->retry_ms <= now_ms();
}

static bool admit(const struct observer *observer, const struct applicant *applicant,
                  struct refusal *refusal)
{
    const struct client *client = &applicant->player->client;
    bool is_restart = player_is_playing(applicant->player);
    if (!applicant->against_computer || is_restart)
        return true;
    if (client->user->users->limits.rate &&
        client->address->computer_games + client->address->starting_games >= MAX_FOR_AN_ADDRESS)
        return refuse(refusal, ERROR_BUSY,
                      "Your address has %d games against the computer; finish one first.",
                      MAX_FOR_AN_ADDRESS);
    return CONTAINER_OF(observer, struct computer, observer)->waiting_count < MAX_WAITING ||
           refuse(refusal, ERROR_BUSY, "The computer has too many games just now; try again soon.");
}

struct computer *computer_new(struct tables *tables)
{
    struct computer *computer = xcalloc(1, sizeof *computer);
    computer->observer = (struct observer){.admit = admit, .opened = sit_down};
    tables_observe(tables, &computer->observer);
    /* One core is left for the loop. */
    computer->thread_count = (int)max64(1, min64(MAX_THREADS, processor_count() - 1));
    for (int i = 0; i < computer->thread_count; i++) {
        struct engine_thread *thread = &computer->threads[i];
        thread->task = (struct task){.run = run_search, .done = finish_search};
        thread->computer = computer;
        thread->search.memory_bytes = ENGINE_BYTES;
        /* Now, as a worker needs a descriptor and there may be none left later. */
        thread->worker = worker_new("engine", LOWEST_PRIORITY);
    }
    return computer;
}

void computer_stop(struct computer *computer)
{
    computer->stopped = true;
    for (int i = 0; i < computer->thread_count; i++)
        engine_task_cancel(&computer->threads[i].search);
}

bool computer_is_idle(const struct computer *computer)
{
    for (int i = 0; i < computer->thread_count; i++)
        if (is_busy(&computer->threads[i]))
            return false;
    return true;
}

void computer_free(struct computer *computer)
{
    for (int i = 0; i < computer->thread_count; i++) {
        worker_free(computer->threads[i].worker);
        engine_task_free(&computer->threads[i].search);
    }
    free(computer);
}
