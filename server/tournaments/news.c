#include "server/tournaments/news.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/wire/message.h"
#include "server/games/listeners.h"
#include "server/games/watch.h"
#include "server/users/allowance.h"

enum { CHANGED_INTERVAL_MS = 1000 };

static int64_t id_of(const struct tournament *tournament)
{
    return tournament->rows.info.id;
}

/* A line for a thousand players mustn't hold up anyone's move. This adds the LF. */
PRINTF_LIKE(2, 3) static void send_news(const struct client *client, const char *format, ...)
{
    struct text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&line, format, arguments);
    va_end(arguments);
    text_add_char(&line, '\n');
    client_send(client, &line, SEND_UNHURRIED);
    text_free(&line);
}

/* Whether a follower gets a line of that length. If so it is charged, as a watcher would be. */
static bool afford(const struct client *client, enum news news, size_t bytes)
{
    if (!client_keeps_up(client) || allowance_watching_ready_ms(client, news))
        return false;
    allowance_charge_watching(client, bytes);
    return true;
}

static bool is_following(const struct player *player, const struct tournament *tournament)
{
    const struct follow *follow = player->follows;
    while (follow && follow->tournament != tournament)
        follow = follow->next_of_player;
    return follow != NULL;
}

static void tell_of_end(const struct tournament *tournament, struct client *client)
{
    static const char *const hints[] = {
        [EARLY_NOT] = "is over",
        [EARLY_UNPAIRABLE] = "has ended early, as no further round can be paired",
        [EARLY_DESERTED] = "has ended early, as fewer than two players are left",
        [EARLY_ABANDONED] = "was called off by its organiser",
        [EARLY_LAPSED] = "was never begun, and has lapsed",
    };
    const struct tournament_info *info = &tournament->rows.info;
    send_news(client, "finished %" PRId64 "%s%s", info->id, info->early_end ? " reason=" : "",
              early_end_name(info->early_end));
    if (client->view == VIEW_PICTURE)
        send_news(client, "# %s %s; standings %" PRId64 " has the table.", info->title,
                  hints[info->early_end], info->id);
}

bool follow_add(struct player *player, struct tournament *tournament)
{
    if (!is_following(player, tournament)) {
        struct follow *follow;
        int count;
        LL_COUNT2(player->follows, follow, count, next_of_player);
        if (count == FOLLOWS_MAX)
            return false;
        follow = xcalloc(1, sizeof *follow);
        *follow = (struct follow){.tournament = tournament, .player = player};
        DL_APPEND(tournament->followers, follow);
        LL_PREPEND2(player->follows, follow, next_of_player);
    }
    if (tournament_is_over(tournament))
        tell_of_end(tournament, &player->client);
    return true;
}

void follow_remove(struct player *player, int64_t id)
{
    for (struct follow **link = &player->follows; *link;) {
        struct follow *follow = *link;
        if (id && id_of(follow->tournament) != id) {
            link = &follow->next_of_player;
            continue;
        }
        *link = follow->next_of_player;
        DL_DELETE(follow->tournament->followers, follow);
        tournament_wake(follow->tournament);
        free(follow);
    }
}

bool follows_unfinished(const struct player *player)
{
    const struct follow *follow = player->follows;
    while (follow && tournament_is_over(follow->tournament))
        follow = follow->next_of_player;
    return follow != NULL;
}

/* The timer runs for a while after each `changed`, and so spaces them out. */
static void send_changed(struct timer *timer)
{
    const struct tournament *tournament = CONTAINER_OF(timer, struct tournament, news_timer);
    bool was_owed = false;
    struct follow *follow;
    DL_FOREACH (tournament->followers, follow) {
        was_owed |= follow->is_behind;
        if (follow->is_behind && afford(&follow->player->client, NEWS_STATE, 0)) {
            follow->is_behind = false;
            send_news(&follow->player->client, "changed %" PRId64, id_of(tournament));
        }
    }
    if (was_owed)
        timer_set(timer, now_ms() + CHANGED_INTERVAL_MS);
}

void news_init(struct tournament *tournament)
{
    tournament->news_timer.fire = send_changed;
}

void news_of_change(struct tournament *tournament)
{
    struct follow *follow;
    DL_FOREACH (tournament->followers, follow)
        follow->is_behind = true;
    if (!tournament->news_timer.handle)
        send_changed(&tournament->news_timer);
}

void news_wake(const struct user *user)
{
    struct client *client;
    DL_FOREACH2 (user->clients, client, next_of_user)
        player_of(client)->changed(player_of(client));
}

/* Each client once, whether it is a player's, a follower's or the organiser's. */
static void tell_all(const struct tournament *tournament,
                     void (*tell)(const struct tournament *, struct client *))
{
    const struct tournament_info *info = &tournament->rows.info;
    struct client *client;
    for (int i = 0; i < tournament->rows.participant_count; i++)
        if (tournament->members[i])
            DL_FOREACH2 (tournament->members[i]->user->clients, client, next_of_user)
                tell(tournament, client);

    const struct follow *follow;
    DL_FOREACH (tournament->followers, follow)
        if (!membership_in(follow->player->client.user, info->id))
            tell(tournament, &follow->player->client);

    struct user *organiser =
        user_of_account(tournament->all->tables->users, info->organiser, info->organiser_name);
    if (!membership_in(organiser, info->id))
        DL_FOREACH2 (organiser->clients, client, next_of_user)
            if (!is_following(player_of(client), tournament))
                tell(tournament, client);
    user_release(&organiser);
}

static void tell_of_round(const struct tournament *tournament, struct client *client)
{
    const struct tournament_info *info = &tournament->rows.info;
    bool is_organiser = client->user->account == info->organiser;
    bool takes_part = is_organiser || membership_in(client->user, info->id);
    if (takes_part ? !client_keeps_up(client) : !afford(client, NEWS_EVENT, 0))
        return;
    send_news(client, "round %" PRId64 " %d", info->id, info->round);
    if (info->round == 1 && is_organiser && tournament_has_too_many_rounds(tournament))
        send_news(client,
                  "# Warning: %d rounds are too many for %d players. They may run out of "
                  "opponents, and it would then end early.",
                  info->rounds, info->players);
}

static void tell_of_forfeit(const struct tournament *tournament, const struct pairing *pairing,
                            bool has_won, const struct client *client)
{
    client_hint(client, "You %s round %d of %s by forfeit.", has_won ? "win" : "lose",
                pairing->round, tournament->rows.info.title);
}

static void tell_of_pairing(const struct tournament *tournament, const struct pairing *pairing,
                            struct client *client)
{
    const struct stored_tournament *rows = &tournament->rows;
    if (pairing->players[SEAT_SECOND] == NOBODY) {
        send_news(client, "unpaired %" PRId64 " %d", rows->info.id, pairing->round);
        client_hint(client, "You have no game in round %d of %s.", pairing->round,
                    rows->info.title);
        return;
    }
    bool is_forfeit = !pairing_is_pending(pairing);
    bool is_busy = !is_forfeit && !tournament_is_slow(tournament) &&
                   (player_is_playing(player_of(client)) || user_is_joining(client->user));
    struct text seconds = {0};
    decimal_write(&seconds, rows->info.noshow_ms, 1000);
    send_news(client, "paired %" PRId64 " %d o=%s x=%s noshow=%s%s", rows->info.id, pairing->round,
              rows->participants[pairing->players[SEAT_FIRST]].name,
              rows->participants[pairing->players[SEAT_SECOND]].name, seconds.bytes,
              is_forfeit ? " forfeit=yes"
              : is_busy  ? " busy=yes"
                         : "");
    if (is_forfeit)
        tell_of_forfeit(tournament, pairing, true, client);
    if (is_busy)
        client_hint(client,
                    "Round %d of %s has begun. End your game within %s seconds, or you forfeit it.",
                    pairing->round, rows->info.title, seconds.bytes);
    text_free(&seconds);
}

void news_of_round(const struct tournament *tournament)
{
    const struct stored_tournament *rows = &tournament->rows;
    tell_all(tournament, tell_of_round);
    for (int i = rows->pairing_count - 1; i >= 0 && rows->pairings[i].round == rows->info.round;
         i--) {
        const struct pairing *pairing = &rows->pairings[i];
        for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
            int number = pairing->players[seat];
            struct client *client;
            if (number != NOBODY && tournament->members[number])
                DL_FOREACH2 (tournament->members[number]->user->clients, client, next_of_user)
                    if (client_keeps_up(client))
                        tell_of_pairing(tournament, pairing, client);
        }
    }
}

void news_of_forfeit(const struct tournament *tournament, const struct pairing *pairing)
{
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++) {
        const struct membership *member = tournament->members[pairing->players[seat]];
        const struct client *client;
        if (member)
            DL_FOREACH2 (member->user->clients, client, next_of_user)
                tell_of_forfeit(tournament, pairing, pairing->outcomes[seat] == OUTCOME_FORFEIT_WIN,
                                client);
    }
}

void news_of_end(const struct tournament *tournament)
{
    tell_all(tournament, tell_of_end);
    const struct follow *follow;
    DL_FOREACH (tournament->followers, follow)
        follow->player->changed(follow->player);
}

void news_of_dropping(const struct tournament *tournament, const struct user *user,
                      const char *reason)
{
    const struct client *client;
    DL_FOREACH2 (user->clients, client, next_of_user) {
        send_news(client, "dropped %" PRId64 " %s", id_of(tournament), reason);
        client_hint(client, "You are out of %s.", tournament->rows.info.title);
    }
}

void news_of_game(struct tournament *tournament, const struct table *table)
{
    struct text line = {0};
    if (match_is_over(&table->match))
        message_write_over(&line, &table->match);
    else
        message_write_start(&line, &table->match, SEAT_NONE);
    text_add_char(&line, '\n');
    const struct follow *follow;
    DL_FOREACH (tournament->followers, follow) {
        const struct player *player = follow->player;
        bool has_heard = player_listens_at(player, table) ||
                         (match_is_over(&table->match) && watch_exists(player, table));
        if (!has_heard && afford(&player->client, NEWS_EVENT, line.length))
            client_send(&player->client, &line, SEND_UNHURRIED);
    }
    text_free(&line);
    news_of_change(tournament);
}
