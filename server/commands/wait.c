/* wait, queue */
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/keyword.h"
#include "common/base/number.h"
#include "common/rules/notation.h"
#include "common/wire/cell.h"
#include "common/wire/words.h"
#include "server/commands/checks.h"
#include "server/commands/handlers.h"
#include "server/games/watch.h"
#include "server/tournaments/news.h"
#include "server/users/allowance.h"

enum { PROBE_INTERVAL_MS = 2000, TIMEOUT_MAX_MS = 7 * 24 * 60 * 60 * 1000 };

enum awaited { AWAIT_TURN, AWAIT_END, AWAIT_OFFER, AWAIT_ALL, AWAIT_WATCHED_END };

struct waiting {
    struct waiter waiter;
    struct session *session;
    enum awaited awaited;
    int64_t watched_game; /* or 0 for any */
    int64_t past_game;    /* in hand and over, where it is a tournament's next that they wait for */
    bool is_moving;       /* a cell of the queue is with the table */
    int64_t timeout_ms;   /* or NEVER */
    int64_t gives_up_ms;
    int64_t probe_ms; /* the next one; 0 until the connection needs them */
    struct timer timer;
    char *next_cell;
    char cells[]; /* the queue's words, with spaces between */
};

static struct waiting *waiting_of(const struct session *session)
{
    return CONTAINER_OF(session->waiter, struct waiting, waiter);
}

static void abandon(struct waiter *waiter)
{
    struct waiting *waiting = CONTAINER_OF(waiter, struct waiting, waiter);
    waiting->session->waiter = NULL;
    timer_stop(&waiting->timer);
    free(waiting);
}

static void review(struct waiter *waiter);

static void fail(struct session *session, const struct refusal *refusal)
{
    abandon(session->waiter);
    reply_error(session, refusal);
}

static void succeed(struct session *session, const char *key, const char *value)
{
    abandon(session->waiter);
    if (key)
        reply_ok_with(session, " %s=%s", key, value);
    else
        reply_ok(session);
}

static void start_counting(struct waiting *waiting)
{
    waiting->gives_up_ms = waiting->timeout_ms == NEVER ? NEVER : now_ms() + waiting->timeout_ms;
}

static void finish_move(struct request *request, const struct refusal *refusal)
{
    struct session *session = request_session(request);
    if (!session)
        return;
    waiting_of(session)->is_moving = false;
    start_counting(waiting_of(session));
    /* If the game ended while the move was on its way, that is a result like any other. */
    if (refusal && refusal->code != ERROR_GAME_OVER)
        fail(session, refusal);
    else
        review(session->waiter);
}

static void take_turn(struct session *session)
{
    struct waiting *waiting = waiting_of(session);
    int64_t ready_ms =
        waiting->next_cell[0] ? allowance_take_queued_move(&session->player.client) : 0;
    if (ready_ms) {
        timer_set(&waiting->timer, ready_ms);
        return;
    }
    const char *word = line_cut_word(&waiting->next_cell);
    struct action action = {.kind = ACTION_MOVE};
    struct refusal refusal;
    if (!word) {
        succeed(session, NULL, NULL);
    } else if (!move_read(word, &player_table(&session->player)->match.game, &action.cell,
                          &refusal)) {
        fail(session, &refusal);
    } else {
        waiting->is_moving = true;
        session_act(session, action, finish_move);
    }
}

/* A script that has ended its input could be killed unnoticed, and leave its seek behind. */
static void probe_if_due(struct waiting *waiting, int64_t now)
{
    const struct player *player = &waiting->session->player;
    if (!conn_needs_probing(player->client.conn))
        waiting->probe_ms = 0;
    else if (!waiting->probe_ms) /* at once for a seek, which others can see and take */
        waiting->probe_ms = session_seek(waiting->session) ? now : now + PROBE_INTERVAL_MS;
    if (waiting->probe_ms && now >= waiting->probe_ms) {
        conn_probe(player->client.conn, waiting->awaited >= AWAIT_ALL
                                            ? "# Watching.\n"
                                            : "# Waiting for your opponent.\n");
        waiting->probe_ms = now + PROBE_INTERVAL_MS;
    }
}

static void keep_waiting(struct waiting *waiting)
{
    int64_t now = now_ms();
    if (now >= waiting->gives_up_ms) {
        struct refusal refusal;
        refuse(&refusal, ERROR_TIMEOUT, "Nothing came of waiting for %g seconds.",
               (double)waiting->timeout_ms / 1000);
        fail(waiting->session, &refusal);
        return;
    }
    probe_if_due(waiting, now);
    int64_t due_ms = min64(waiting->gives_up_ms, waiting->probe_ms ? waiting->probe_ms : NEVER);
    if (due_ms != NEVER && (!waiting->timer.handle || waiting->timer.due_ms != due_ms))
        timer_set(&waiting->timer, due_ms);
}

/* Returns false if the game in hand, which may be NULL, has not come to what is waited for. */
static bool conclude(struct session *session, const struct match *match)
{
    const struct player *player = &session->player;
    enum awaited awaited = waiting_of(session)->awaited;
    if (match && match->id == waiting_of(session)->past_game)
        match = NULL;
    if (!match && user_has_games_to_come(player->client.user))
        return false;
    if (!match || (player->rematch_fell_through && !player->picked)) {
        struct refusal refusal;
        refuse(&refusal, ERROR_NO_GAME, "%s",
               match ? "There will be no rematch; play finds a new opponent."
                     : "You have no game to wait for; type play to get one.");
        fail(session, &refusal);
    } else if (match_is_over(match)) {
        succeed(session, "result", result_name(match->result));
    } else if (awaited == AWAIT_OFFER && match->offers[seat_other(player_seat(player))]) {
        succeed(session, "offer", offer_name(match->offers[seat_other(player_seat(player))]));
    } else if (awaited == AWAIT_TURN && match_turn(match).seat == player_seat(player)) {
        /* Two queues play faster than most links can carry their drawings. */
        if (!conn_is_nearly_full(player->client.conn))
            take_turn(session);
    } else {
        return false;
    }
    return true;
}

static bool conclude_watching(struct session *session)
{
    const struct player *player = &session->player;
    if (waiting_of(session)->awaited == AWAIT_ALL) {
        bool is_done = !player->watches && !player->subscriptions && !follows_unfinished(player);
        if (is_done)
            succeed(session, NULL, NULL);
        return is_done;
    }
    struct watched_result *watched = watch_find_result(player, waiting_of(session)->watched_game);
    if (!watched)
        return false;
    watched->was_awaited = true;
    abandon(session->waiter);
    reply_ok_with(session, " result=%s game=%jd", result_name(watched->result),
                  (intmax_t)watched->game);
    return true;
}

static void review(struct waiter *waiter)
{
    struct waiting *waiting = CONTAINER_OF(waiter, struct waiting, waiter);
    struct session *session = waiting->session;
    const struct player *player = &session->player;
    if (waiting->is_moving)
        return;
    if (waiting->awaited >= AWAIT_ALL) {
        if (!conclude_watching(session))
            keep_waiting(waiting);
        return;
    }

    /* A restart's game is over before the next has begun, and that ends the wait like any end. */
    const struct match *match = player_table(player) ? &player_table(player)->match : NULL;
    bool restarting = match && match->reason == REASON_RESTART && player_is_joining(player);
    if ((!player->picked && session_is_waiting(session) && !restarting) ||
        !conclude(session, match))
        keep_waiting(waiting);
}

static void on_timer(struct timer *timer)
{
    review(&CONTAINER_OF(timer, struct waiting, timer)->waiter);
}

static int64_t past_game_of(const struct player *player)
{
    const struct match *match = player->table ? &player->table->match : NULL;
    if (!match || !match_is_over(match))
        return 0;
    return match->terms.fixture.tournament || user_has_games_to_come(player->client.user)
               ? match->id
               : 0;
}

/* Returns whether the line is about a game that they watch, and not about their own. */
static bool find_watched_game(const struct session *session, const struct line *line, int64_t *game)
{
    const struct player *player = &session->player;
    const char *named = line_field(line, "game");
    *game = 0;
    if (named)
        return !player->picked && number_parse(named, 1, INT64_MAX, game) &&
               watch_knows(player, *game) && (!player->table || player->table->match.id != *game);
    return !player->table && !session_is_waiting(session) &&
           !user_has_games_to_come(player->client.user) &&
           (player->watches || player->subscriptions || watch_find_result(player, 0));
}

static bool begin(struct session *session, const struct line *line, enum awaited awaited,
                  const char *cells, struct refusal *refusal)
{
    const char *timeout = line_field(line, "timeout");
    int64_t timeout_ms = NEVER;
    if (timeout && !decimal_parse(timeout, 1000, TIMEOUT_MAX_MS, &timeout_ms))
        return refuse_usage(session, refusal, "timeout= takes seconds, up to a week's worth.");

    int64_t watched_game;
    bool is_watcher = find_watched_game(session, line, &watched_game);
    if (is_watcher && awaited == AWAIT_END)
        awaited = AWAIT_WATCHED_END;
    else if (is_watcher && watched_game)
        return refuse(refusal, ERROR_STALE,
                      "You only watch that game; wait end holds for its end.");

    size_t size = strlen(cells) + 1;
    struct waiting *waiting = xcalloc(1, sizeof *waiting + size);
    *waiting =
        (struct waiting){.waiter = {review, abandon},
                         .session = session,
                         .awaited = awaited,
                         .watched_game = watched_game,
                         .past_game = line_field(line, "game") ? 0 : past_game_of(&session->player),
                         .timeout_ms = timeout_ms,
                         .timer.fire = on_timer};
    waiting->next_cell = memcpy(waiting->cells, cells, size);
    start_counting(waiting);
    session->waiter = &waiting->waiter;
    review(session->waiter);
    return true;
}

bool command_wait(struct session *session, const struct line *line, struct refusal *refusal)
{
    static const char *const words[] = {
        [AWAIT_TURN] = "turn", [AWAIT_END] = "end", [AWAIT_OFFER] = "offer", [AWAIT_ALL] = "all"};
    int awaited =
        line->word_count ? keyword_find(line->words[0], words, COUNT_OF(words)) : AWAIT_TURN;
    if (awaited < 0)
        return refuse_usage(session, refusal, "That can't be waited for.");
    return begin(session, line, (enum awaited)awaited, "", refusal);
}

bool command_queue(struct session *session, const struct line *line, struct refusal *refusal)
{
    /* The board may not be known yet, so check the spelling on the one that takes every form. */
    static const struct board smallest = {.width = BOARD_MIN, .height = BOARD_MIN};
    const struct table *table = player_table(&session->player);
    bool may_drop =
        !table || match_is_over(&table->match) || rule_has_gravity(table->match.terms.variant.rule);
    struct text cells = {0};
    bool valid = true;
    for (int i = 0; valid && i < line->word_count; i++) {
        struct cell cell;
        valid = (may_drop && column_parse(line->words[i], &cell)) ||
                cell_read(line->words[i], &smallest, &cell, refusal);
        text_addf(&cells, "%s ", line->words[i]);
    }
    valid = valid && begin(session, line, AWAIT_TURN, text_string(&cells), refusal);
    text_free(&cells);
    return valid;
}
