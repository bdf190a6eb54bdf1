#include "tools/bench/games.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "tools/bench/archive.h"

/* Enough to keep both ends busy, and too few to overflow a listening queue. */
enum { HANDSHAKES_AT_ONCE = 32 };

/* Pairs of stones alternate along a row, and each row starts with the other side. */
struct cell scripted_cell(int number)
{
    int side = (number - 1) % 2;
    int row = (number - 1) / SCRIPT_BOARD;
    int nth = (number - 1) % SCRIPT_BOARD / 2;
    return cell_at(nth / 2 * 4 + nth % 2 + (side + row) % 2 * 2, row);
}

const char *greeting_of(enum server_kind kind)
{
    return is_inarowd(kind) ? "hello " : is_relay(kind) ? "OK" : WEBSOCKET_OPENED;
}

static void ask_for_game(const struct games *games, struct client *client, int room)
{
    char side = "ox"[client->index % 2];
    struct text lines = {0};
    text_add(&lines, "view none\n");
    if (client->index / 2 < games->rated_count)
        text_addf(&lines, "auth " ARCHIVED_TOKEN_FORMAT "\nplay rated=yes", client->index);
    else
        text_addf(&lines, "name %c%d\nplay side=%c", side, room, side);
    if (games->clock)
        text_addf(&lines, " clock=%s", games->clock);
    client_sendf(client, "%s rule=gomoku size=%d room=g%d\n", lines.bytes, SCRIPT_BOARD, room);
    text_free(&lines);
}

static void join(struct games *games, struct client *client)
{
    int room = games->first_room + client->index / 2;
    switch (games->pool.server->kind) {
    case INAROWD:
    case BASELINE:
        ask_for_game(games, client, room);
        client_await(client, "start ");
        break;
    case REDIS:
        client_sendf(client, "HELLO 3\r\nSUBSCRIBE g%05d\r\n", room);
        client_await(client, "subscribe");
        break;
    case NATS:
        client_sendf(client, "CONNECT {\"verbose\":false}\r\nSUB g%05d 1\r\nPING\r\n", room);
        client_await(client, "PONG");
        break;
    default:
        client_await(client, greeting_of(games->pool.server->kind));
    }
}

static void watch(struct games *games, struct client *client)
{
    games->views[client->index].game_id = games->views[0].game_id;
    client_sendf(client, "view none\nwatch %" PRId64 " room=g%d\n", games->views[0].game_id,
                 games->first_room);
    client_await(client, "ok watch");
}

void games_seat(struct games *games)
{
    for (int i = 0; i < games->pool.size; i++) {
        pool_settle(&games->pool, i == 2 * games->count ? 0 : HANDSHAKES_AT_ONCE);
        client_connect(&games->pool.clients[i]);
        (i < 2 * games->count ? join : watch)(games, &games->pool.clients[i]);
    }
    pool_settle(&games->pool, 0);
}

/* The servers that only pass a move on are given its number too. */
void games_send(struct games *games, int game, int number)
{
    enum server_kind kind = games->pool.server->kind;
    struct cell cell = scripted_cell(number);
    int room = games->first_room + game;
    char move[32], framed[128];
    int length =
        is_inarowd(kind)
            ? snprintf(move, sizeof move, "move %c%d", 'a' + cell.col, cell.row + 1)
            : snprintf(move, sizeof move, "move %d %c%d", number, 'a' + cell.col, cell.row + 1);
    if (kind == REDIS)
        snprintf(framed, sizeof framed, "*3\r\n$7\r\nPUBLISH\r\n$6\r\ng%05d\r\n$%d\r\n%s\r\n", room,
                 length, move);
    else if (kind == NATS)
        snprintf(framed, sizeof framed, "PUB g%05d %d\r\n%s\r\n", room, length, move);
    else
        snprintf(framed, sizeof framed, "%s\n", move);
    int first = 2 * game;
    client_send(&games->pool.clients[first + (number - 1 + games->views[first].is_swapped) % 2],
                framed);
    games->undelivered += games->pool.size / games->count;
}

static bool skip_char(const char **cursor, int expected)
{
    return *(*cursor)++ == expected;
}

static bool skip_number(const char **cursor, int64_t expected)
{
    int64_t number;
    return number_scan(cursor, INT64_MAX, &number) && number == expected;
}

/* Reads "GAME N SIDE CELL" from inarowd, and "N CELL" from the others. */
static bool is_next_move(const struct view *view, enum server_kind kind, const char *rest)
{
    int number = view->seen + 1;
    struct cell cell = scripted_cell(number);
    return (!is_inarowd(kind) || (skip_number(&rest, view->game_id) && skip_char(&rest, ' '))) &&
           skip_number(&rest, number) && skip_char(&rest, ' ') &&
           (!is_inarowd(kind) || (skip_char(&rest, "xo"[number % 2]) && skip_char(&rest, ' '))) &&
           skip_char(&rest, 'a' + cell.col) && skip_number(&rest, cell.row + 1);
}

static void note_start(const struct client *client, struct view *view, const char *rest)
{
    const char *token = strstr(rest, " token=");
    if (!number_scan(&rest, INT64_MAX, &view->game_id) || !token ||
        sscanf(token, " token=%63s", view->token) != 1)
        client_fail(client, "cannot read start %s", rest);
    view->is_swapped = !strstr(rest, client->index % 2 ? " you=x" : " you=o");
}

static void on_line(struct client *client, const char *line)
{
    struct games *games = CONTAINER_OF(client->pool, struct games, pool);
    struct view *view = &games->views[client->index];
    enum server_kind kind = games->pool.server->kind;
    const char *rest = after_prefix(line, is_inarowd(kind) ? "moved " : "move ");
    if (!rest) {
        if ((rest = after_prefix(line, "start ")))
            note_start(client, view, rest);
        else if (games->on_other_line)
            games->on_other_line(games, client, line);
        return;
    }
    if (!is_next_move(view, kind, rest))
        client_fail(client, "expected move %d, but got: %s", view->seen + 1, line);
    view->seen++;
    games->delivered++;
    games->undelivered--;
    games->shared += view->last_record == client->pool->records;
    view->last_record = client->pool->records;

    if (client->index >= 2 * games->count ||
        view->seen % 2 != (client->index + view->is_swapped) % 2)
        return;
    if (games->on_turn)
        games->on_turn(games, client);
    if (view->seen < games->last_move)
        games_send(games, client->index / 2, view->seen + 1);
}

void games_open(struct games *games, const struct subject *server, int count, int watchers)
{
    int size = 2 * count + watchers;
    *games = (struct games){.count = count, .views = xcalloc((size_t)size, sizeof *games->views)};
    pool_open(&games->pool, server, size);
    games->pool.on_line = on_line;
}

void games_close(struct games *games)
{
    pool_close(&games->pool);
    free(games->views);
}

static _Noreturn void report_missing(const struct games *games)
{
    int laggard = 0;
    for (int i = 0; i < games->pool.size; i++)
        if (games->views[i].seen < games->views[laggard].seen)
            laggard = i;
    client_fail(&games->pool.clients[laggard], "got only %d moves; %" PRId64 " are missing in all",
                games->views[laggard].seen, games->undelivered);
}

void games_settle(struct games *games)
{
    for (int64_t since_ms = monotonic_ms(); games->undelivered > 0;) {
        int64_t before = games->delivered;
        pool_turn(&games->pool, PATIENCE_MS);
        if (games->delivered > before)
            since_ms = monotonic_ms();
        else if (monotonic_ms() - since_ms >= PATIENCE_MS)
            report_missing(games);
    }
}

void games_play(struct games *games, int moves)
{
    int played = games->views[0].seen;
    games->last_move = played + moves;
    for (int game = 0; game < games->count; game++)
        games_send(games, game, played + 1);
    games_settle(games);
}
