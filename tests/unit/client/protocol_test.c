/* The client's model and its half of the protocol, with no socket and no terminal. */
#include <string.h>

#include "client/protocol/protocol.h"
#include "client/session/event_notes.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"

SUITE(client_protocol);

#define HELLO "hello inarow 1 name=guest1\nok view\n"
#define CAN "can others days devices fouls connect4 pente taraguchi10 soosyrv8\n"
#define GAME "1 rule=tictactoe size=3x3 k=3 o=ann x=bob you=o score=0-0-0 "

static struct model model;
static struct protocol protocol = {
    .model = &model, .handler = note_protocol_event, .context = &model, .wanted_name = "ann"};

/* Reads the server's lines, and checks what the client has sent since the last call. */
static void exchange(const char *heard, const char *sent)
{
    for (char *rest = format("%s", heard), *line; (line = strsep(&rest, "\n"));)
        protocol_read(&protocol, line, 0);
    expect_text(text_string(&protocol.outbox), sent);
    text_clear(&protocol.outbox);
}

static const char *last_note(void)
{
    return model_note_at(&model, model.note_count - 1)->text;
}

static void sit_down(void)
{
    protocol_seek(&protocol, &(struct game_request){0});
    exchange(HELLO "ok name\nstart " GAME "token=secret\nok play", "view none\nname ann\nplay\n");
}

static void play(int col, int row)
{
    protocol_act(&protocol, &(struct action){.kind = ACTION_MOVE, .cell = cell_at(col, row)});
}

Test(client_protocol, draws_a_move_only_once_confirmed_and_repeats_it_by_number)
{
    sit_down();
    play(1, 1);
    exchange("", "move b2 n=1 game=1\n");
    expect_number(model.match.game.move_count, 0);

    protocol_disconnected(&protocol);
    exchange(HELLO, "view none\nresume secret\n");
    exchange("state " GAME "moves=b2,a1\nok resume name=ann", "move b2 n=1 game=1\n");
    exchange("ok move", "");
    CHECK(model_is_your_turn(&model) && !model.move_is_sent && model.match.game.move_count == 2);
}

Test(client_protocol, never_repeats_a_move_that_was_seen_and_taken_back)
{
    sit_down();
    play(1, 1);
    exchange("moved 1 1 o b2 next=x\nundone 1 0 next=o", "move b2 n=1 game=1\n");
    protocol_disconnected(&protocol);
    exchange(HELLO "state " GAME "moves=\nok resume name=ann", "view none\nresume secret\n");
}

Test(client_protocol, asks_for_the_state_when_out_of_step_and_bears_what_is_new)
{
    sit_down();
    exchange("weather 1 rain\nmoved 2 1 o a1 next=x\noffer 1 x tea\n# hi", "");
    exchange("moved 1 2 x a1 next=o", "board 1\n");
    exchange("state " GAME "colour=red moves=b2,a1\nok board", "");
    expect_number(model.match.game.move_count, 2);
}

Test(client_protocol, goes_on_to_a_new_game_when_the_saved_one_has_ended)
{
    strcpy(protocol.account_token, "old");
    strcpy(protocol.seat_token, "seat");
    protocol_seek(&protocol, &(struct game_request){0});
    exchange(HELLO "err denied No.", "view none\nauth old\nresume seat\n");
    exchange("state " GAME "result=x reason=left moves=b2,a1\nover 1 x left score=0-1-0\nok resume",
             "name ann\n");
    expect_text(last_note(), "...bob (x) wins: ann left.");
    exchange("err name-taken No.\nerr name-taken No.\nok name", "name ann2\nname ann3\nplay\n");
    CHECK(!protocol.account_token[0] && !protocol.seat_token[0] && !model.has_game);
    expect_text(model.name, "ann3");
}

Test(client_protocol, keeps_its_seat_when_it_leaves_during_an_outage)
{
    sit_down();
    protocol_disconnected(&protocol);
    protocol_leave(&protocol);
    expect_text(protocol.seat_token, "secret");
}

Test(client_protocol, takes_no_control_characters_from_a_server)
{
    sit_down();
    exchange("said 1 b\033ob \033]0;title\a \xc2\x9b"
             "2J \xff",
             "");
    expect_text(last_note(), "b\uFFFDob says: \uFFFD]0;title\uFFFD \uFFFD2J \uFFFD");
    protocol_disconnected(&protocol);
    exchange("220 mail ready", "");
    CHECK(model.connection == CONNECTION_ENDED);
}

Test(client_protocol, tries_a_step_again_when_the_refusal_is_passing)
{
    strcpy(protocol.account_token, "key");
    exchange(HELLO "err rate Too fast.", "view none\nauth key\n");
    CHECK(!protocol_is_idle(&protocol));
    expect_number(protocol_deadline(&protocol), PROTOCOL_RETRY_MS);
    protocol_tick(&protocol, PROTOCOL_RETRY_MS - 1);
    exchange("", "");
    protocol_tick(&protocol, PROTOCOL_RETRY_MS);
    exchange("ok auth name=Ann", "auth key\n");
    CHECK(model.signed_in && protocol_is_idle(&protocol) && protocol_deadline(&protocol) == NEVER);
}

static int count_retries_of_name(void)
{
    int count = 0;
    exchange(HELLO "err storage Broken.", "view none\nname ann\n");
    for (; count < 100 && protocol_deadline(&protocol) != NEVER; count++) {
        protocol_tick(&protocol, PROTOCOL_RETRY_MS);
        exchange("err storage Broken.", "name ann\n");
    }
    return count;
}

Test(client_protocol, stops_trying_for_a_person)
{
    expect_number(count_retries_of_name(), 10);
    expect_text(last_note(), "Broken. You are guest1.");
    CHECK(model.connection == CONNECTION_UP);
}

Test(client_protocol, never_stops_trying_for_a_bot)
{
    protocol.is_unattended = true;
    expect_number(count_retries_of_name(), 100);
}

Test(client_protocol, runs_out_of_names_at_last)
{
    exchange(HELLO, "view none\nname ann\n");
    for (int number = 2; number <= 100; number++)
        exchange("err name-taken No.", format("name ann%d\n", number));
    exchange("err name-taken No.", "");
    expect_text(last_note(), "No. You are guest1.");
}

Test(client_protocol, learns_the_end_of_a_game_that_has_no_token)
{
    strcpy(protocol.account_token, "key");
    exchange(HELLO "state " GAME "moves=b2,a1\nok auth name=ann", "view none\nauth key\n");
    expect_text(last_note(), "You are back in your unfinished game.");
    protocol_disconnected(&protocol);
    exchange(HELLO "ok auth name=ann", "view none\nauth key\nboard 1\n");
    exchange("state 1 rule=tictactoe size=3x3 k=3 o=ann x=bob score=0-1-0 result=x reason=left "
             "moves=b2,a1\nok board",
             "");
    expect_text(last_note(), "bob (x) wins: ann left.");
    CHECK(model.has_game && model.you == SEAT_FIRST && protocol_is_idle(&protocol));
}

Test(client_protocol, lets_go_of_a_game_that_the_server_has_lost)
{
    sit_down();
    exchange("moved 1 2 x a1 next=o\nerr not-found No.", "board 1\n");
    CHECK(!model.has_game);
    expect_text(last_note(), "The server no longer has your game.");
}

Test(client_protocol, waits_for_a_member_to_sign_in_and_then_seeks)
{
    protocol_seek(&protocol, &(struct game_request){0});
    exchange("hello inarow 1 name=guest1 members=only\nok view", "view none\n");
    CHECK(model.must_sign_in && model.connection == CONNECTION_UP);
    protocol_sign_in(&protocol, "ann", "swordfish", false);
    exchange("ok login name=ann token=key", "login ann swordfish\nplay\n");
    expect_text(protocol.account_token, "key");
}

Test(client_protocol, watches_and_mutes_again_after_an_outage)
{
    protocol_watch(&protocol, 7, "club");
    exchange(HELLO "ok name\nok watch", "view none\nname ann\nwatch 7 room=club\n");
    protocol_mute(&protocol, true);
    protocol_disconnected(&protocol);
    exchange(HELLO "ok name", "view none\nname ann\nmute\nwatch 7 room=club\n");
}

Test(client_protocol, tells_our_challenge_from_theirs)
{
    protocol_seek(&protocol, &(struct game_request){.opponent = "Bob"});
    exchange(HELLO "ok name\nok play\ncancelled eve left", "view none\nname ann\nplay vs=Bob\n");
    expect_text(last_note(), "eve no longer challenges you.");
    CHECK(model.seeking);
    exchange("cancelled bob left", "");
    expect_text(last_note(), "bob has left.");
    CHECK(!model.seeking);
}

Test(client_protocol, joins_the_pages_of_a_list)
{
    exchange(HELLO "ok name", "view none\nname ann\n");
    protocol_list(&protocol, LIST_PLAYERS, NULL, "");
    exchange("item player name=ann status=idle\nok who more=1", "who  limit=100\n");
    protocol_list(&protocol, LIST_PLAYERS, NULL, model.listing.more);
    exchange("item player name=bob status=idle\nok who", "who  limit=100 after=1\n");
    CHECK(model.listing.kind == LIST_PLAYERS && model.listing.count == 2 && !model.listing.more[0]);
    expect_text(model.listing.items[1].name, "bob");
}

Test(client_protocol, sends_no_second_line_inside_a_text_nor_more_than_it_can_match_up)
{
    sit_down();
    protocol_say(&protocol, "hi\nresign");
    exchange("", "");
    for (int i = 0; i <= PROTOCOL_MAX_UNANSWERED; i++)
        protocol_say(&protocol, "hi");
    CHECK(protocol.outbox.length == PROTOCOL_MAX_UNANSWERED * strlen("say game=1 hi\n"));
    expect_text(last_note(), "The server hasn't caught up...");
}

#define SLOW_GAME                                                                                  \
    "7 rule=tictactoe size=3x3 k=3 days=3 o=ann x=bob you=o score=0-0-0 time=9000,9000 "
#define OWN_GAME(id, turn)                                                                         \
    "item game game=" #id " rule=caro size=15x15 k=5 days=3 o=ann x=bob you=o turn=" #turn "\n"

static void sign_in_with_slow_games(void)
{
    protocol.is_for_person = true;
    strcpy(protocol.account_token, "key");
    exchange(HELLO "ok can has=others,days,devices\nok auth name=ann",
             "view none\n" CAN "auth key\nmine\n");
    exchange(OWN_GAME(7, yes) OWN_GAME(8, yes) OWN_GAME(9, no) "ok mine\nok seeks\nok away left=30",
             "seeks ...\naway\n");
}

static void free_all(void)
{
    protocol_free(&protocol);
    model_free(&model);
}

Test(client_protocol, goes_round_the_slow_games_at_its_turn, .fini = free_all)
{
    sign_in_with_slow_games();
    expect_number(agenda_next_turn(&model.agenda, 0), 7);
    expect_number(agenda_next_turn(&model.agenda, 7), 8);
    expect_number(agenda_next_turn(&model.agenda, 8), 7);
    expect_number(agenda_next_turn(&model.agenda, 9), 7);
    protocol_open(&protocol, 7);
    exchange("state " SLOW_GAME "moves=\nok board", "board 7\n");
    CHECK(model_is_your_turn(&model));
    protocol_leave(&protocol);
    exchange("", "");
}

Test(client_protocol, keeps_slow_games_out_of_a_live_one, .fini = free_all)
{
    sign_in_with_slow_games();
    exchange("start " GAME, "");
    int64_t bells = model.bell_count;
    exchange("state " SLOW_GAME "moves=\nmoved 9 2 x a1 next=o\nturn 9 3\nsaid 9 bob hi", "");
    expect_text(last_note(), "bob says, in game 9: hi");
    CHECK(model.match.id == 1 && model.bell_count == bells &&
          protocol_deadline(&protocol) == NEVER);

    exchange("over 1 o resign score=1-0-0", "");
    protocol_tick(&protocol, protocol_deadline(&protocol));
    exchange("", "mine\n");
}

Test(client_protocol, goes_on_waiting_when_a_stored_challenge_is_declined, .fini = free_all)
{
    sign_in_with_slow_games();
    protocol_seek(&protocol, &(struct game_request){.opponent = "bob"});
    exchange("ok play\ncancelled bob declined id=4", "play vs=bob\n");
    CHECK(model.seeking);
}

Test(client_protocol, shows_a_tournament_only_whole_and_reads_it_again_after_a_refusal,
     .fini = free_all)
{
    protocol_follow(&protocol, 3, "den");
    exchange(HELLO "ok name\nok follow",
             "view none\nname ann\nfollow 3 room=den\ntournaments 3 room=den limit=100\n");
    exchange("item tournament title=Cup status=running round=1\nok tournaments\n"
             "item standing rank=1 name=ann\nok standings more=1",
             "standings ...\nstandings 3 room=den limit=100 after=1\n");
    exchange("changed 3\nitem standing rank=2 name=bob\nok standings",
             "pairings 3 room=den round=all limit=100\n");
    CHECK(!model.tournament.is_known);
    exchange("item pairing round=1 o=bob x=ann\nitem pairing round=1 bye=late\nok pairings", "");
    CHECK(model.tournament.row_count == 2 && model.tournament.pairing_count == 1);

    for (int attempt = 0; attempt < 2; attempt++) {
        CHECK(protocol_deadline(&protocol) > 0 && protocol_deadline(&protocol) != NEVER);
        protocol_tick(&protocol, protocol_deadline(&protocol));
        exchange("err rate Too fast.", "tournaments 3 ...\n");
    }
    expect_text(model.tournament.summary.title, "Cup");
}

Test(client_protocol, never_joins_again_for_an_account_that_may_have_withdrawn_elsewhere,
     .fini = free_all)
{
    sign_in_with_slow_games();
    protocol_join(&protocol, 3, "");
    exchange("ok join token=entry", "join 3\n");
    protocol_disconnected(&protocol);
    exchange(HELLO "ok can has=devices\nok auth name=ann", "view none\n" CAN "auth key\n");
}

#define RENJU "1 rule=renju size=15x15 k=5 opening=soosyrv8 o=ann x=bob score=0-0-0 "
#define FOUR_STONES "moves=h8,h9,h7,h6 choices=x"

Test(client_protocol, sends_an_act_of_the_opening_again_only_if_it_never_arrived)
{
    protocol_seek(&protocol, &(struct game_request){0});
    exchange(HELLO "ok name\nstate " RENJU "you=x token=secret " FOUR_STONES "\nok play",
             "view none\nname ann\nplay\n");
    protocol_disconnected(&protocol);
    protocol_act(&protocol, &(struct action){.kind = ACTION_DECLARE, .declared = 2});
    exchange(HELLO "state " RENJU "you=x " FOUR_STONES "\nok resume",
             "view none\nresume secret\ndeclare 2 game=1\n");

    protocol_disconnected(&protocol);
    exchange(HELLO "state " RENJU "you=x " FOUR_STONES " declared=2\nok resume",
             "view none\nresume secret\n");
    CHECK(!model.move_is_sent && model.match.game.progress.declared == 2);
}

#define SLOW_RENJU                                                                                 \
    "state 7 rule=renju size=15x15 k=5 opening=soosyrv8 days=3 o=ann x=bob you=o score=0-0-0 "     \
    "time=9000,9000 choices=x,o declared=1 proposed=a1 moves=h8,h9,h7,h6,a1,a3"

Test(client_protocol, never_passes_twice_for_one_pass_in_a_slow_game, .fini = free_all)
{
    sign_in_with_slow_games();
    protocol_open(&protocol, 7);
    exchange(SLOW_RENJU "\nok board", "board 7\n");
    protocol_act(&protocol, &(struct action){.kind = ACTION_PASS});
    exchange("", "pass game=7\n");
    static const struct {
        const char *state, *sent;
    } returns[] = {{SLOW_RENJU, "pass game=7\n"}, {SLOW_RENJU ",a5 passes=6", ""}};
    for (size_t i = 0; i < COUNT_OF(returns); i++) {
        protocol_disconnected(&protocol);
        exchange(HELLO "ok can has=devices\nok auth name=ann",
                 "view none\n" CAN "auth key\nboard 7\n");
        exchange(format("%s\nok board", returns[i].state), returns[i].sent);
    }
    CHECK(model_is_your_turn(&model) && !model.move_is_sent);
}
