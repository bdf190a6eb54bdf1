/* resume */
#include "common/wire/name.h"
#include "server/access/ban.h"
#include "server/access/token.h"
#include "server/commands/command.h"
#include "server/commands/errand.h"
#include "server/play/audience.h"
#include "server/play/parking.h"
#include "server/play/seat.h"

struct comeback {
    struct errand errand;
    int64_t id;
    struct token_hash token;
    char name[NAME_SIZE];   /* the seat's, if the game is unfinished */
    struct account account; /* that has that name now */
    bool is_stored;         /* finished or parked */
    struct stored_game game;
};

static enum seat seat_of_token(const struct booking *booking, const struct token_hash *token)
{
    for (enum seat seat = SEAT_FIRST; seat <= SEAT_SECOND; seat++)
        if (token_hash_equal(&booking->tokens[seat], token))
            return seat;
    return SEAT_NONE;
}

static bool refuse_token(struct refusal *refusal)
{
    return refuse(refusal, ERROR_NOT_FOUND,
                  "No game has that token; copy it whole from the game's start line.");
}

/* NULL if the seat's name has passed to someone else, or is a guest's where guests can't play. */
static struct identity *identity_for(const struct comeback *comeback, const struct table *table,
                                     enum seat seat)
{
    const struct player *player = &comeback->errand.session->player;
    int64_t account = player_key_account(table->booking.players[seat]);
    if (account != comeback->account.id || (!account && player->hall->settings.members_only))
        return NULL;
    struct identity *identity = identity_find(player->hall, comeback->name);
    if (!identity || identity->account != account)
        return identity_new(player->hall, comeback->name, account);
    bool is_seats = account || identity == table->kept_names[seat] ||
                    identity == player->identity ||
                    (identity->player && identity->player == table->players[seat]);
    return is_seats ? identity : NULL;
}

static bool take_seat(const struct comeback *comeback, struct table *table, struct refusal *refusal)
{
    struct session *session = comeback->errand.session;
    struct player *player = &session->player;
    enum seat seat = seat_of_token(&table->booking, &comeback->token);
    if (seat == SEAT_NONE)
        return refuse_token(refusal);
    if ((player->table != table || player->seat != seat) &&
        !check_unengaged(player, "take another seat", refusal))
        return false;
    if (ban_covers_name(player->hall->bans, comeback->name))
        return refuse(refusal, ERROR_DENIED, "%s is banned from this server.", comeback->name);
    int64_t account = player_key_account(table->booking.players[seat]);
    if (player->hall->settings.members_only && !player->identity->account &&
        (!account || account != comeback->account.id))
        return refuse(refusal, ERROR_DENIED, "This server is for members; sign in first.");

    struct identity *identity = identity_for(comeback, table, seat);
    if (identity)
        identity_hold(identity);
    seat_return(player, table, seat);
    if (identity)
        player_assume(player, identity);
    identity_release(player->hall, &identity);
    reply_ok_with(session, " name=%s", player->identity->name);
    return true;
}

static bool show_result(struct comeback *comeback, struct refusal *refusal)
{
    struct session *session = comeback->errand.session;
    struct player *player = &session->player;
    enum seat seat = seat_of_token(&comeback->game.booking, &comeback->token);
    if (seat == SEAT_NONE)
        return refuse_token(refusal);
    /* With the game in hand, `wait` and a repeated last move answer as they would have. */
    bool in_hand = player->table && player->table->match.id == comeback->id;
    if (in_hand || player_is_playing(player) || player_is_waiting(player))
        audience_send_state(player, &comeback->game.match, seat);
    else
        seat_return(player, table_recover(player->hall, &comeback->game), seat);
    reply_ok(session);
    return true;
}

static void look_up(struct errand *errand, struct db *db)
{
    struct comeback *comeback = (struct comeback *)errand;
    comeback->is_stored = game_load(db, comeback->id, &comeback->game);
    if (game_find_seat_name(db, comeback->id, &comeback->token, comeback->name))
        account_find(db, comeback->name, &comeback->account);
}

static bool come_back(struct errand *errand, struct refusal *refusal)
{
    struct comeback *comeback = (struct comeback *)errand;
    struct hall *hall = errand->session->player.hall;
    if (!comeback->name[0])
        return comeback->is_stored && match_is_over(&comeback->game.match)
                   ? show_result(comeback, refusal)
                   : refuse_token(refusal);
    struct table *table = comeback->is_stored ? parking_retrieve(hall, &comeback->game)
                                              : table_by_number(hall, comeback->id);
    return table ? take_seat(comeback, table, refusal) : refuse_token(refusal);
}

static void clean_up(struct errand *errand)
{
    booking_free(&((struct comeback *)errand)->game.booking);
}

bool command_resume(struct session *session, const struct line *line, struct refusal *refusal)
{
    int64_t id = token_game(line->words[0]);
    if (!id)
        return refuse_token(refusal);
    struct comeback *comeback = errand_new(session, sizeof *comeback);
    comeback->errand.clean_up = clean_up;
    comeback->id = id;
    comeback->token = token_hash(line->words[0]);
    errand_read(&comeback->errand, look_up, come_back);
    return true;
}
