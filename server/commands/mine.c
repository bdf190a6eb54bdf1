/* mine, away */
#include <inttypes.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/base/utc.h"
#include "common/rules/notation.h"
#include "common/wire/terms_text.h"
#include "common/wire/words.h"
#include "server/commands/checks.h"
#include "server/commands/handlers.h"
#include "server/commands/stages.h"
#include "server/games/away.h"
#include "server/store/slow_games.h"
#include "server/users/allowance.h"
#include "server/users/token.h"

struct own_games {
    bool by_token; /* which shows an account's games without taking its place */
    struct token_hash token;
    struct account account;
    size_t count;
    struct slow_summary *list;
};

/* `deadline_s` is 0 for a game with no clock. */
static void write_item(struct text *out, const struct slow_summary *summary, int64_t deadline_s)
{
    const struct game_summary *game = &summary->game;
    text_addf(out, "item game game=%" PRId64, game->id);
    terms_write(out, &game->terms);
    text_addf(out, " o=%s x=%s moves=%d turn=%s", game->names[SIDE_O], game->names[SIDE_X],
              game->move_count, summary->is_their_turn ? "yes" : "no");
    if (deadline_s)
        text_addf(out, " deadline=%s", utc_text(deadline_s).text);
    text_addf(out, " you=%s", side_name(summary->seat == game->seat_of_o ? SIDE_O : SIDE_X));
    if (summary->offer != OFFER_NONE)
        text_addf(out, " offer=%s", offer_name(summary->offer));
    if (summary->unread)
        text_addf(out, " unread=%d", summary->unread);
    text_add_char(out, '\n');
}

static void write_live_item(struct text *out, const struct match *match, enum seat seat)
{
    struct slow_summary summary = {
        .game = {match->id, match->terms, .seat_of_o = match_seat_of(match, SIDE_O),
                 .move_count = match->game.move_count},
        .seat = seat,
        .is_their_turn = match_turn(match).seat == seat,
        .offer = match->offers[seat_other(seat)],
    };
    memcpy(summary.game.names[SIDE_O], match->names[match_seat_of(match, SIDE_O)], NAME_SIZE);
    memcpy(summary.game.names[SIDE_X], match->names[match_seat_of(match, SIDE_X)], NAME_SIZE);
    int64_t left_ms = match_time_to_act(match, now_ms());
    write_item(out, &summary, left_ms == NEVER ? 0 : wall_seconds() + left_ms / 1000);
}

static void load(struct db *db, void *data)
{
    struct own_games *games = data;
    if (games->by_token)
        account_find_by_token(db, &games->token, &games->account);
    games->list = slow_games_list(db, games->account.id, &games->count);
}

static bool reply(struct session *session, void *data, struct refusal *refusal)
{
    const struct own_games *games = data;
    const struct player *player = &session->player;
    if (games->by_token && !games->account.id)
        return refuse(refusal, ERROR_DENIED,
                      "That token is unknown or revoked; sign in with login.");
    if (games->by_token && !check_not_banned(session, games->account.name, refusal))
        return false;
    const struct user *user = user_find_account(&session->server->users, games->account.id);
    const struct table_seat *live = user ? user_running_seat(user) : NULL;
    struct text items = {0};
    if (live)
        write_live_item(&items, &live->table->match, live->index);
    else if (!games->by_token && player_is_playing(player))
        write_live_item(&items, &player->table->match, player->seat);
    for (const struct slow_summary *each = games->list; each < games->list + games->count; each++)
        write_item(&items, each,
                   slow_clock_date(&session->server->tables.slow_clock, each->deadline_ms));
    client_send(&player->client, &items, SEND_NOW);
    text_free(&items);
    reply_ok(session);
    return true;
}

static void clean_up(void *data)
{
    free(((struct own_games *)data)->list);
}

bool command_mine(struct session *session, const struct line *line, struct refusal *refusal)
{
    static const struct stage stages[] = {{.read = load}, {.loop = reply}, {0}};
    const char *token = line_field(line, "token");
    if (token && !check_confidential(session, refusal))
        return false;
    struct own_games games = {.by_token = token != NULL,
                              .token = token_hash(token ? token : ""),
                              .account.id = token ? 0 : session_user(session)->account};
    return stages_run(session, stages, &games, sizeof games, clean_up);
}

struct away_command {
    struct away_request request;
    struct session *session; /* held */
};

static void finish_away(struct away_request *request, const struct refusal *refusal)
{
    struct away_command *command = CONTAINER_OF(request, struct away_command, request);
    bool is_there = session_release(command->session);
    if (is_there && refusal)
        reply_error(command->session, refusal);
    else if (is_there)
        reply_ok_with(command->session, " left=%g%s%s", away_days(request->left_ms),
                      request->until_s ? " until=" : "",
                      request->until_s ? utc_text(request->until_s).text : "");
    free(command);
}

bool command_away(struct session *session, const struct line *line, struct refusal *refusal)
{
    int64_t wanted_ms = -1;
    if (!check_signed_in(session, refusal))
        return false;
    if (line->word_count &&
        !decimal_parse(line->words[0], SLOW_DAY_MS, INT64_C(366) * SLOW_DAY_MS, &wanted_ms))
        return refuse_usage(session, refusal, "That is no number of days.");
    /* It changes the clock in each of their games, which their opponents are told of. */
    if (wanted_ms >= 0 && !allowance_take_offer(&session->player.client, refusal))
        return false;
    struct away_command *command = xcalloc(1, sizeof *command);
    *command = (struct away_command){
        {session_user(session)->account, wanted_ms, .done = finish_away}, session};
    session_hold(session);
    away_submit(&session->server->tables, &command->request);
    return true;
}
