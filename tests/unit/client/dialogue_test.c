/* The client's model and its half of the protocol, with no socket and no terminal. */
#include <string.h>

#include "client/model/dialogue.h"
#include "client/session/destination.h"
#include "client/ui/board_layout.h"
#include "common/words/describe.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"

SUITE(client_model);

#define HELLO "hello inarow 1 name=guest1\nok view\n"
#define GAME "1 rule=tictactoe size=3x3 k=3 o=ann x=bob you=o score=0-0-0 "

static struct model model;
static struct dialogue dialogue = {.model = &model, .wanted_name = "ann"};

/* Reads the server's lines, and checks what the client has sent since the last call. */
static void exchange(const char *heard, const char *sent)
{
    for (char *rest = format("%s", heard), *line; (line = strsep(&rest, "\n"));)
        dialogue_read(&dialogue, line, 0);
    expect_text(text_string(&dialogue.outbox), sent);
    text_clear(&dialogue.outbox);
}

static const char *last_note(void)
{
    return model_note_at(&model, model.note_count - 1)->text;
}

static void sit_down(void)
{
    dialogue_seek(&dialogue, &(struct game_request){0});
    exchange(HELLO "ok name\nstart " GAME "token=secret\nok play", "view none\nname ann\nplay\n");
}

static void play(int col, int row)
{
    dialogue_act(&dialogue, &(struct action){.kind = ACTION_MOVE, .cell = cell_at(col, row)});
}

Test(client_model, draws_a_move_only_once_confirmed_and_repeats_it_by_number)
{
    sit_down();
    play(1, 1);
    exchange("", "move b2 n=1 game=1\n");
    expect_number(model.match.game.move_count, 0);

    dialogue_disconnected(&dialogue);
    exchange(HELLO, "view none\nresume secret\n");
    exchange("state " GAME "moves=b2,a1\nok resume name=ann", "move b2 n=1 game=1\n");
    exchange("ok move", "");
    CHECK(model_is_your_turn(&model) && !model.move_is_sent && model.match.game.move_count == 2);
}

Test(client_model, never_repeats_a_move_that_was_seen_and_taken_back)
{
    sit_down();
    play(1, 1);
    exchange("moved 1 1 o b2 next=x\nundone 1 0 next=o", "move b2 n=1 game=1\n");
    dialogue_disconnected(&dialogue);
    exchange(HELLO "state " GAME "moves=\nok resume name=ann", "view none\nresume secret\n");
}

Test(client_model, asks_for_the_state_when_out_of_step_and_bears_what_is_new)
{
    sit_down();
    exchange("weather 1 rain\nmoved 2 1 o a1 next=x\noffer 1 x tea\n# hi", "");
    exchange("moved 1 2 x a1 next=o", "board 1\n");
    exchange("state " GAME "colour=red moves=b2,a1\nok board", "");
    expect_number(model.match.game.move_count, 2);
}

Test(client_model, goes_on_to_a_new_game_when_the_saved_one_has_ended)
{
    strcpy(dialogue.account_token, "old");
    strcpy(dialogue.seat_token, "seat");
    dialogue_seek(&dialogue, &(struct game_request){0});
    exchange(HELLO "err denied No.", "view none\nauth old\nresume seat\n");
    exchange("state " GAME "result=x reason=left moves=b2,a1\nover 1 x left score=0-1-0\nok resume",
             "name ann\n");
    expect_text(last_note(), "...bob (x) wins: ann left.");
    exchange("err name-taken No.\nerr name-taken No.\nok name", "name ann2\nname ann3\nplay\n");
    CHECK(!dialogue.account_token[0] && !dialogue.seat_token[0] && !model.has_game);
    expect_text(model.name, "ann3");
}

Test(client_model, keeps_its_seat_when_it_leaves_during_an_outage)
{
    sit_down();
    dialogue_disconnected(&dialogue);
    dialogue_leave(&dialogue);
    expect_text(dialogue.seat_token, "secret");
}

Test(client_model, takes_no_control_characters_from_a_server)
{
    sit_down();
    exchange("said 1 b\033ob \033]0;title\a \xc2\x9b"
             "2J \xff",
             "");
    expect_text(last_note(), "b\uFFFDob says: \uFFFD]0;title\uFFFD \uFFFD2J \uFFFD");
    dialogue_disconnected(&dialogue);
    exchange("220 mail ready", "");
    CHECK(model.connection == CONNECTION_ENDED);
}

Test(client_model, shortens_a_name_to_number_it)
{
    char name[NAME_SIZE];
    name_variant("ééééééééééééééééééé9", 12, name);
    expect_text(name, "éééééééééééééééééé12");
}

Test(client_model, shows_clocks)
{
    expect_text(clock_face(9999).text, "0:09.9");
    expect_text(clock_face(299999).text, "4:59");
    expect_text(clock_face(3600000).text, "1:00:00");
}

Test(client_model, reads_a_pasted_invitation)
{
    struct destination read;
    struct problem problem;
    const char *pin = "sha256//iSOD5fxn1TZ2dl29bah15m2/o6imIsuV16pPSSB3QK4=";
    CHECK(destination_parse(format(" $ inarow play '[::1]:70' --pin \\%s room=Ab", pin), &read,
                            &problem));
    expect_text(target_name(&read.target).text, "[::1]:70");
    expect_text(read.target.pin.text, pin);
    expect_text(read.request.asked.room, "Ab");
    CHECK(destination_parse("Example.ORG", &read, &problem) && !read.names_game);
    expect_text(target_name(&read.target).text, "example.org:7335");
    CHECK(!destination_parse("host --pin sha256//short", &read, &problem));
}

static void check_layout(struct variant variant, struct area room, struct cell focus)
{
    struct board_layout layout = {0};
    struct cell hit;
    board_layout_fit(&layout, variant, true, room, focus);
    CHECK(layout.area.x + layout.area.width <= room.width);
    CHECK(layout.area.y + layout.area.height <= room.height);
    CHECK(board_layout_shows(&layout, focus));
    struct area cell = board_layout_cell(&layout, focus);
    CHECK(board_layout_hit(&layout, cell.y + cell.height - 1, cell.x + cell.width - 1, &hit));
    CHECK(cell_equal(hit, focus));

    bool could_fit = room.width >= BOARD_GUTTER + 2 * variant.width && room.height > variant.height;
    CHECK(could_fit == (layout.cols == variant.width && layout.rows == variant.height));
}

Test(client_model, fits_every_board_in_every_room)
{
    for (int rule = 0; rule < 2; rule++)
        for (int size = BOARD_MIN; size <= BOARD_MAX; size++)
            for (int width = 5; width < 200; width += 7)
                for (int height = 2; height < 70; height += 3)
                    check_layout((struct variant){&RULES[rule], (uint8_t)size,
                                                  (uint8_t)(BOARD_MAX + 3 - size), 3},
                                 (struct area){0, 0, height, width},
                                 cell_at(width % size, height % (BOARD_MAX + 3 - size)));
}
