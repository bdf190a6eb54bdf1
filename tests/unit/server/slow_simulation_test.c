/*
 * Accounts on two devices each play slow games for weeks, through restarts, days off, full disks
 * and jumps of the calendar. No time passes while a command runs, so the books can be exact;
 * simulation_test.c has the races.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "common/base/number.h"
#include "common/base/utc.h"
#include "common/rules/notation.h"
#include "common/wire/message.h"
#include "tests/fake/witness.h"
#include "tests/support/suite.h"
#include "tests/unit/server/simulation.h"
#include "tests/unit/server/slow_books.h"

SUITE(slow_simulation);

enum { DEVICES = 2 * SLOW_ACCOUNTS, STEPS = 1000, DEFAULT_SEEDS = 3 };
enum { SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

struct device {
    struct conn *conn;
    int64_t account;
    int unanswered;
    int64_t asked_away_ms;
    bool has_view; /* it has had `mine`, and has kept up since */
    struct {
        bool is_open;
        int moves;
    } view[SLOW_BOOKS];
};

static struct {
    struct server *server;
    bool disk_is_full;
    int64_t last_game;
    struct device devices[DEVICES];
} sim;

static int64_t number_in(const char *text)
{
    int64_t number;
    REQUIRE(text && number_parse(text, 0, SLOW_BOOKS - 1, &number));
    return number;
}

PRINTF_LIKE(2, 3) static void command(struct device *device, const char *format, ...)
{
    struct text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&line, format, arguments);
    va_end(arguments);
    text_add_char(&line, '\n');
    device->unanswered++;
    fake_conn_write(device->conn, line.bytes, line.length);
    text_free(&line);
}

/* The date goes by the calendar as it is now. */
static void take_item(struct device *device, const struct line *line)
{
    int64_t id = number_in(line_field(line, "game"));
    const struct slow_book *book = &slow_books[id];
    device->view[id].is_open = true;
    device->view[id].moves = (int)number_in(line_field(line, "moves"));
    REQUIRE(slow_book_is_open(book));
    REQUIRE((strcmp(line_field(line, "turn"), "yes") == 0) ==
            (book->accounts[match_turn(&book->match).seat] == device->account));
    int64_t date_s = wall_seconds() + slow_book_time_to_deadline(book) / SECOND;
    REQUIRE(book->excused_ms || strcmp(line_field(line, "deadline"), utc_text(date_s).text) == 0);
}

static void take_line(struct device *device, const struct line *line)
{
    bool is_ok = strcmp(line->verb, "ok") == 0, is_start = strcmp(line->verb, "start") == 0;
    if (is_ok || strcmp(line->verb, "err") == 0) {
        REQUIRE(device->unanswered-- > 0);
        if (is_ok && strcmp(line->words[0], "away") == 0)
            slow_books_note_away(device->account, device->asked_away_ms);
    } else if (strcmp(line->verb, "item") == 0 && strcmp(line->words[0], "game") == 0) {
        take_item(device, line);
    } else if (is_start || strcmp(line->verb, "over") == 0) {
        int64_t id = number_in(line->words[0]);
        device->view[id].is_open = is_start;
        sim.last_game = max64(sim.last_game, id);
    } else if (strcmp(line->verb, "moved") == 0 || strcmp(line->verb, "undone") == 0) {
        int64_t id = number_in(line->words[0]);
        device->view[id].moves = (int)number_in(line->words[1]);
        /* A take-back and a move at once leave a row of the same length, and yet a new turn. */
        if (strcmp(line->verb, "undone") == 0)
            slow_books[id].position_bytes = -1;
    }
}

static void check_view(const struct device *device)
{
    for (int64_t id = 1; id <= sim.last_game; id++) {
        const struct slow_book *book = &slow_books[id];
        bool is_theirs =
            book->accounts[0] == device->account || book->accounts[1] == device->account;
        REQUIRE(device->view[id].is_open == (is_theirs && slow_book_is_open(book)));
        REQUIRE(!device->view[id].is_open || device->view[id].moves == book->match.game.move_count);
    }
}

static bool is_reading(const struct device *device)
{
    return device->conn && device->conn->owner && !device->conn->is_congested;
}

static void settle(bool after_commands)
{
    world_settle();
    for (struct device *device = sim.devices; device < sim.devices + DEVICES; device++) {
        struct line line;
        for (char *text; device->conn && (text = fake_conn_read(device->conn));) {
            REQUIRE(line_split_message(text, &line));
            take_line(device, &line);
        }
        REQUIRE(device->unanswered == 0);
    }
    slow_books_audit(sim.server, after_commands);
    for (const struct device *device = sim.devices; device < sim.devices + DEVICES; device++)
        if (is_reading(device) && device->has_view)
            check_view(device);
}

static void ask_for_mine(struct device *device)
{
    memset(device->view, 0, sizeof device->view);
    command(device, "mine");
    device->has_view = true;
    settle(true);
}

static void connect_device(struct device *device, const char *verb)
{
    if (device->conn)
        fake_conn_free(device->conn);
    device->conn = fake_conn_open(sim.server, "192.0.2.1");
    device->has_view = false;
    command(device, "view none");
    command(device, "can days devices pente soosyrv8");
    command(device, "%s player%" PRId64 " password1", verb, device->account);
    settle(true);
    if (sim.disk_is_full) /* signing in stores a token */
        fake_conn_drop(device->conn);
    else
        ask_for_mine(device);
}

/*
 * Stops at each timer, and at each deadline in the books. Most of a long wait is leapt over, as the
 * server's ticks of each minute would take all of the test's time.
 */
static void pass_time(int64_t duration_ms)
{
    int64_t end_ms = now_ms() + duration_ms;
    while (now_ms() < end_ms) {
        int64_t from_ms = now_ms();
        int64_t stretch_ms = min64(end_ms - from_ms, slow_books_time_to_next_deadline());
        if (stretch_ms > 2 * MINUTE && !sim.server->tables.slow)
            fake_timer_leap(stretch_ms - 1 - below(2 * SECOND));
        fake_timer_step(from_ms + stretch_ms);
        do
            world_settle();
        while (fake_timer_step(now_ms()));
        slow_books_charge(now_ms() - from_ms);
        settle(false);
    }
}

static const char *any_terms(void)
{
    return ONE_OF("days=1", "days=1", "days=0.5 rated=yes", "gomoku size=5 k=4 days=3",
                  "gomoku size=5 k=4 opening=swap2 days=2", "gomoku size=6 days=14",
                  "pente size=5 days=2", "opening=soosyrv8 days=3");
}

/* Usually one that waits for them. */
static const struct slow_book *any_game(const struct device *device)
{
    int count = (int)sim.last_game + 1, first = below(count);
    bool must_wait = below(4);
    for (int i = 0; i < count; i++) {
        const struct slow_book *book = &slow_books[(first + i) % count];
        if (device->view[book->match.id].is_open &&
            (!must_wait || book->accounts[match_turn(&book->match).seat] == device->account))
            return book;
    }
    return NULL;
}

static void act_in_game(struct device *device, const struct match *match)
{
    if (below(4) == 0)
        command(device, "%s game=%" PRId64,
                ONE_OF("undo", "undo", "undo", "draw", "restart", "decline", "resign", "claim"),
                match->id);
    else
        command(device, "%s game=%" PRId64, any_act(match), match->id);
}

static void act_in_tournament(struct device *device)
{
    int64_t id = sim.server->tournaments->last_id;
    const struct tournament *tournament = tournament_by_number(sim.server->tournaments, id);
    if (!tournament || tournament_is_over(tournament))
        command(device, "tournament cup system=%s days=1", ONE_OF("swiss", "roundrobin"));
    else if (below(30) == 0)
        command(device, "%s %" PRId64, ONE_OF("withdraw", "abandon"), id);
    else
        command(device, "%s %" PRId64, tournament->rows.participant_count < 3 ? "join" : "begin",
                id);
}

static void act(struct device *device)
{
    const struct slow_book *book = any_game(device);
    int dice = below(100);
    if (dice < 6) {
        int quarters = below(3) ? below(12) : 0;
        device->asked_away_ms = (int64_t)quarters * (DAY / 4);
        command(device, "away %g", quarters / 4.0);
    } else if (dice < 18) {
        act_in_tournament(device);
    } else if (dice < 21) {
        command(device, "%s game=%d", ONE_OF("rematch", "say"), 1 + below((int)sim.last_game + 1));
    } else if (dice < 24) {
        command(device, "play %s vs=player%d", any_terms(), 1 + below(SLOW_ACCOUNTS));
    } else if (dice < 26) {
        command(device, "%s", ONE_OF("cancel days", "decline player1", "seeks"));
    } else if (book && dice < 95) {
        act_in_game(device, &book->match);
    } else {
        command(device, "play %s", any_terms());
    }
}

/* Both devices at once, so that they race for the last place. */
static void ask_for_too_many(struct device pair[2])
{
    for (int i = 0; i < 104; i++)
        if (is_reading(&pair[i % 2]))
            command(&pair[i % 2], "play days=7 room=den%d", i);
    settle(true);
    check_slow_quotas();
}

static void set_disk_full(bool full)
{
    world_set_disk_full(sim.disk_is_full = full);
    slow_books_note_disk(full);
}

static void restart(void)
{
    set_disk_full(false);
    sim.server = world_restart((int64_t)below(40) * DAY + below(DAY));
    settle(false);
}

static void use_device(struct device *device)
{
    int dice = below(100);
    if (!device->conn->owner) {
        connect_device(device, "login");
    } else if (device->conn->is_congested) {
        fake_conn_set_congested(device->conn, false);
        ask_for_mine(device);
    } else if (dice < 3) {
        fake_conn_drop(device->conn);
    } else if (dice < 5) {
        fake_conn_set_congested(device->conn, true);
    } else if (dice < 12) {
        ask_for_mine(device);
    } else {
        struct device *other = &sim.devices[below(DEVICES)];
        act(device);
        /* Of two that take days off at once, the replies don't show which was later. */
        if (is_reading(other) && other->account != device->account)
            act(other);
        settle(true);
        check_slow_quotas();
    }
}

static void step(void)
{
    int dice = below(1000);
    if (dice < 8)
        restart();
    else if (dice < 20)
        fake_wall_offset_s += (below(801) - 400) * (int64_t)(DAY / SECOND) + below(1000);
    else if (dice < 28)
        set_disk_full(true);
    else if (dice < 150 && sim.disk_is_full)
        set_disk_full(false);
    else if (dice < 210 && sim.disk_is_full)
        pass_time(sim.server->tables.slow ? below(20 * SECOND) : below(DAY / 2));
    else if (dice < 90)
        pass_time(below(3) ? below(DAY) : below(5 * SECOND));
    else
        use_device(&sim.devices[below(DEVICES)]);
}

/* Left alone, every game and offer comes to an end. */
static void check_all_ends(void)
{
    set_disk_full(false);
    for (int i = 0; i < DEVICES; i++)
        fake_conn_drop(sim.devices[i].conn);
    pass_time(20 * (int64_t)DAY);
    fake_wall_offset_s += 10000 * (int64_t)(DAY / SECOND); /* offers go by the calendar */
    for (int i = 0; i <= SLOW_ACCOUNTS; i++)               /* a hundred lapse each minute */
        pass_time(MINUTE);
    REQUIRE(world_query("SELECT count(*) FROM slow_games") == 0);
    REQUIRE(world_query("SELECT count(*) FROM offers") == 0);
    REQUIRE(!sim.server->tables.slow);
}

static void simulate(uint64_t seed)
{
    memset(&sim, 0, sizeof sim);
    slow_books_reset();
    fake_wall_offset_s = 0;
    sim.server = world_open(&(struct server_settings){.games.grace_ms = MINUTE}, seed);
    for (int i = 0; i < DEVICES; i++) {
        sim.devices[i].account = 1 + i / 2;
        connect_device(&sim.devices[i], i % 2 ? "login" : "register");
    }
    if (seed % 3 == 0)
        ask_for_too_many(sim.devices);
    for (int i = 0; i < STEPS; i++)
        step();
    check_all_ends();
    world_close();
    for (int i = 0; i < DEVICES; i++)
        fake_conn_free(sim.devices[i].conn);
}

Test(slow_simulation, time_runs_out_exactly_when_it_should_and_all_devices_see_it)
{
    simulate_seeds(DEFAULT_SEEDS, simulate);
    const struct slow_books_seen *seen = &slow_books_seen;
    cr_assert(seen->timeouts > 20 && seen->timeouts_after_days_off > 5 &&
              seen->tournament_timeouts > 0 && seen->stalls > 0 && seen->full_accounts > 0);
}
