#include "server/play/player.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/wire/name.h"
#include "server/net/conn.h"
#include "server/play/audience.h"
#include "server/play/lobby.h"
#include "server/play/seat.h"
#include "server/play/table.h"

void player_join(struct player *player, struct hall *hall, struct conn *conn,
                 const struct player_handler *handler)
{
    *player = (struct player){
        .hall = hall, .handler = handler, .conn = conn, .number = hall_new_guest_number(hall)};
    player_become_guest(player, player->number);
    DL_APPEND(hall->players, player);
}

static void drop_identity(struct player *player)
{
    if (player->identity)
        player->identity->player = NULL;
    identity_release(player->hall, &player->identity);
}

void player_leave(struct player *player)
{
    lobby_forget(player, "left");
    audience_unwatch(player, NULL);
    if (player->joining)
        player->joining->players[player->joining->players[SEAT_FIRST] != player] = NULL;
    player->joining = NULL;
    seat_leave(player);
    drop_identity(player);
    DL_DELETE(player->hall->players, player);
    player->conn = NULL;
}

void player_assume(struct player *player, struct identity *identity)
{
    identity_hold(identity);
    struct player *other = identity->player;
    if (other && other != player)
        other->handler->dismiss(other, "replaced", "Another connection has taken your place.");
    drop_identity(player);
    player->identity = identity;
    identity->player = player;
}

void player_become_guest(struct player *player, int64_t number)
{
    char name[32];
    snprintf(name, sizeof name, GUEST_PREFIX "%" PRId64, number);
    player_assume(player, identity_new(player->hall, name, 0));
}

bool player_is_playing(const struct player *player)
{
    return player->table && !match_is_over(&player->table->match);
}

bool player_awaits_rematch(const struct player *player)
{
    return player->table && player->table->match.offers[player->seat] == OFFER_REMATCH;
}

bool player_is_waiting(const struct player *player)
{
    return player->seek || player->joining || player_awaits_rematch(player);
}

void player_send(const struct player *player, const struct text *lines)
{
    if (player->conn && lines->length > 0)
        conn_send(player->conn, lines->bytes, lines->length, SEND_NOW);
}

PRINTF_LIKE(3, 0)
static void send_line(const struct player *player, const char *prefix, const char *format,
                      va_list arguments)
{
    struct text line = {0};
    text_add(&line, prefix);
    text_vaddf(&line, format, arguments);
    text_add_char(&line, '\n');
    player_send(player, &line);
    text_free(&line);
}

void player_sendf(const struct player *player, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    send_line(player, "", format, arguments);
    va_end(arguments);
}

void player_hint(const struct player *player, const char *format, ...)
{
    if (player->view != VIEW_PICTURE)
        return;
    va_list arguments;
    va_start(arguments, format);
    send_line(player, "# ", format, arguments);
    va_end(arguments);
}

bool player_has_room(const struct player *player)
{
    return player->conn && !conn_is_congested(player->conn);
}
