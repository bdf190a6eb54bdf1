#include "tools/bench/paced.h"

#include <stdlib.h>
#include <sys/prctl.h>
#include <time.h>

#include "common/base/alloc.h"

enum { NS_A_MS = 1000 * 1000, NS_A_SECOND = 1000 * NS_A_MS };

static int64_t due_ns(const struct paced *paced, int64_t slot)
{
    return paced->first_due_ns +
           (slot - paced->first_slot) * paced->interval_ms * NS_A_MS / paced->games.count;
}

static void send_slot(struct paced *paced, int64_t slot, int64_t since_ns)
{
    int game = (int)(slot % paced->games.count);
    paced->sent_ns[game] = since_ns;
    games_send(&paced->games, game, (int)(slot / paced->games.count) + 1);
}

/* A move that had to wait for the one before it is timed from when it was due. */
static void on_turn(struct games *games, const struct client *client)
{
    struct paced *paced = CONTAINER_OF(games, struct paced, games);
    int game = client->index / 2;
    series_add(&paced->latencies_ms, (double)(client->arrived_ns - paced->sent_ns[game]) / NS_A_MS);
    paced->sent_ns[game] = 0;
    int64_t next = (int64_t)games->views[client->index].seen * games->count + game;
    if (next < paced->slots)
        send_slot(paced, next, due_ns(paced, next));
}

static void play_slot(struct paced *paced)
{
    int64_t due = due_ns(paced, paced->slots);
    clock_nanosleep(CLOCK_REALTIME, TIMER_ABSTIME,
                    &(struct timespec){due / NS_A_SECOND, due % NS_A_SECOND}, NULL);
    pool_turn(&paced->games.pool, 0);
    int64_t slot = paced->slots++, now = wall_ns();
    series_add(&paced->lateness_ms, (double)(now - due) / NS_A_MS);
    if (!paced->sent_ns[slot % paced->games.count])
        send_slot(paced, slot, now);
}

double paced_play(struct paced *paced, int duration_ms, const struct nuisance *storm)
{
    series_free(&paced->latencies_ms);
    series_free(&paced->lateness_ms);
    paced->first_slot = paced->slots;
    paced->first_due_ns = wall_ns();
    int64_t end_ns = paced->first_due_ns + (int64_t)duration_ms * NS_A_MS;
    int64_t last_slot = (int64_t)(SCRIPT_MOVES - 1) * paced->games.count;
    while (paced->slots < last_slot && due_ns(paced, paced->slots) < end_ns) {
        play_slot(paced);
        if (storm && nuisance_is_done(storm))
            break;
    }
    double elapsed_ms = (double)(wall_ns() - paced->first_due_ns) / NS_A_MS;
    games_settle(&paced->games);
    return elapsed_ms;
}

void paced_open(struct paced *paced, const struct subject *server, int games, int interval_ms)
{
    *paced = (struct paced){.interval_ms = interval_ms,
                            .sent_ns = xcalloc((size_t)games, sizeof *paced->sent_ns)};
    games_open(&paced->games, server, games, 0);
    paced->games.pool.is_timed = true;
    paced->games.on_turn = on_turn;
    games_seat(&paced->games);
    /* A wake-up is otherwise up to 50 us late. Servers mustn't inherit this. */
    prctl(PR_SET_TIMERSLACK, 1);
}

void paced_close(struct paced *paced)
{
    prctl(PR_SET_TIMERSLACK, 0);
    games_close(&paced->games);
    series_free(&paced->latencies_ms);
    series_free(&paced->lateness_ms);
    free(paced->sent_ns);
}
