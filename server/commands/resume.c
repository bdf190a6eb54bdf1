/* resume */
#include "server/commands/checks.h"
#include "server/commands/handlers.h"
#include "server/commands/stages.h"
#include "server/commands/take_over.h"
#include "server/games/audience.h"
#include "server/games/lifecycle.h"
#include "server/games/seat.h"
#include "server/store/games.h"
#include "server/users/token.h"

struct resume_request {
    int64_t id;
    struct token_hash token;
    char name[NAME_SIZE];   /* the seat's, if the game is unfinished and the token still works */
    struct account account; /* that has that name now */
    bool is_on_disk;        /* finished or parked */
    struct stored_game game;
};

static enum seat seat_of_token(const struct game_info *info, const struct token_hash *token)
{
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        if (token_hash_equal(&info->tokens[seat], token))
            return seat;
    return SEAT_NONE;
}

static bool refuse_token(struct refusal *refusal)
{
    return refuse(refusal, ERROR_NOT_FOUND,
                  "No game has that token; copy it whole from the game's start line.");
}

/*
 * Whom the session becomes; the caller holds it. That is the seat's own user, unless its name has
 * passed to someone else, or is a guest's where guests can't play. Then the session stays who it
 * is.
 */
static struct user *user_for(const struct session *session, const struct resume_request *request,
                             const struct table_seat *seat)
{
    struct users *users = &session->server->users;
    int64_t account = table_seat_account(seat);
    if (account != request->account.id || (!account && session->server->settings.members_only))
        return user_hold(session_user(session));
    if (account)
        return user_of_account(users, account, request->name);
    struct user *holder = user_find(users, request->name);
    if (!holder || holder->account)
        return user_new_guest(users, request->name);
    return user_hold(holder == seat->user ? holder : session_user(session));
}

static bool take_seat(struct session *session, const struct resume_request *request,
                      struct table *table, struct refusal *refusal)
{
    const struct player *player = &session->player;
    enum seat index = seat_of_token(&table->info, &request->token);
    if (index == SEAT_NONE)
        return refuse_token(refusal);
    struct table_seat *seat = &table->seats[index];
    bool has_it_already = player->table == table && player->seat == index;
    if ((!has_it_already && !check_idle(session, "take another seat", refusal)) ||
        !check_not_banned(session, request->name, refusal))
        return false;
    int64_t account = table_seat_account(seat);
    if (account && !check_confidential(session, refusal))
        return false;
    if (session->server->settings.members_only && !session_user(session)->account &&
        (!account || account != request->account.id))
        return refuse(refusal, ERROR_DENIED, "This server is for members; sign in first.");

    struct user *user = user_for(session, request, seat);
    /* The token shows that its holder was seated here. `inarow` hides it from older versions. */
    session->player.client.features |= features_of_terms(&table->match.terms);
    bool took_over = take_over(session, user, seat, refusal);
    user_release(&user);
    if (took_over)
        reply_ok_with(session, " name=%s", session_user(session)->name);
    return took_over;
}

static bool show_result(struct session *session, struct resume_request *request,
                        struct refusal *refusal)
{
    struct player *player = &session->player;
    enum seat seat = seat_of_token(&request->game.info, &request->token);
    if (seat == SEAT_NONE)
        return refuse_token(refusal);
    if (player_key_account(request->game.info.player_keys[seat]) &&
        !check_confidential(session, refusal))
        return false;
    player->client.features |= features_of_terms(&request->game.match.terms);
    /* With the game in hand, `wait` and a repeated last move answer as they would have. */
    bool in_hand = player->table && player->table->match.id == request->id;
    if (in_hand || player_is_playing(player) || session_is_waiting(session))
        audience_send_state(player, &request->game.match, seat);
    else
        seat_return(
            player,
            &table_load(&session->server->tables, &request->game, SAVED_FINISHED)->seats[seat]);
    reply_ok(session);
    return true;
}

/* Even for a game that is in memory, as only the database knows of a token that was revoked. */
static void look_up(struct db *db, void *data)
{
    struct resume_request *request = data;
    request->is_on_disk = game_load(db, request->id, &request->game);
    if (game_find_seat_name(db, request->id, &request->token, request->name))
        account_find(db, request->name, &request->account);
}

static bool resume(struct session *session, void *data, struct refusal *refusal)
{
    struct resume_request *request = data;
    struct tables *tables = &session->server->tables;
    if (!request->name[0])
        return request->is_on_disk && match_is_over(&request->game.match)
                   ? show_result(session, request, refusal)
                   : refuse_token(refusal);
    struct table *table = request->is_on_disk ? table_unpark(tables, &request->game)
                                              : table_by_number(tables, request->id);
    return table ? take_seat(session, request, table, refusal) : refuse_token(refusal);
}

static void clean_up(void *data)
{
    game_info_free(&((struct resume_request *)data)->game.info);
}

/* With the token from `join`. */

struct entry_request {
    int64_t tournament;
    struct token_hash token;
    bool is_valid;
    struct participant participant;
    bool has_parked_game; /* of an account, which must not come back without it */
    struct stored_game parked_game;
};

static void look_up_entry(struct db *db, void *data)
{
    struct entry_request *request = data;
    request->is_valid =
        entry_token_find(db, request->tournament, &request->token, &request->participant);
    int64_t account = request->is_valid ? request->participant.account : 0;
    game_info_free(&request->parked_game.info);
    request->has_parked_game = account && game_load_parked_of(db, account, &request->parked_game);
}

static bool resume_entry(struct session *session, void *data, struct refusal *refusal)
{
    struct entry_request *request = data;
    const struct tournament *tournament =
        tournament_by_number(session->server->tournaments, request->tournament);
    const struct participant *participant =
        tournament && request->is_valid ? participant_by_name(tournament, request->participant.name)
                                        : NULL;
    const struct membership *member = participant ? tournament->members[participant->number] : NULL;
    if (!member)
        return refuse(refusal, ERROR_NOT_FOUND,
                      "That token leads nowhere: the tournament is over, or you are out of it.");
    struct user *user = member->user;
    if ((user != session_user(session) && !check_idle(session, "take another seat", refusal)) ||
        !check_not_banned(session, user->name, refusal) ||
        (user->account && !check_confidential(session, refusal)))
        return false;
    if (!user->account && session->server->settings.members_only)
        return refuse(refusal, ERROR_DENIED, "This server is for members; sign in first.");
    if (request->has_parked_game)
        table_unpark(&session->server->tables, &request->parked_game);
    session->player.client.features |= features_of_terms(&tournament->rows.info.terms);
    if (!take_over(session, user, user_running_seat(user), refusal))
        return false;
    reply_ok_with(session, " name=%s tournament=%jd", user->name, (intmax_t)request->tournament);
    return true;
}

static void clean_up_entry(void *data)
{
    game_info_free(&((struct entry_request *)data)->parked_game.info);
}

bool command_resume(struct session *session, const struct line *line, struct refusal *refusal)
{
    static const struct stage stages[] = {{.read = look_up}, {.loop = resume}, {0}};
    static const struct stage entry_stages[] = {
        {.read = look_up_entry}, {.loop = resume_entry}, {0}};
    struct entry_request entry = {.tournament = token_tournament(line->words[0]),
                                  .token = token_hash(line->words[0])};
    if (entry.tournament)
        return stages_run(session, entry_stages, &entry, sizeof entry, clean_up_entry);
    struct resume_request request = {.id = token_game(line->words[0]),
                                     .token = token_hash(line->words[0])};
    return request.id ? stages_run(session, stages, &request, sizeof request, clean_up)
                      : refuse_token(refusal);
}
