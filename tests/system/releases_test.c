/*
 * The two promises: what was released keeps working, and what it stored opens whole. Each test runs
 * for each commit in releases.txt, with the programs that make built from it.
 */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/wire/line.h"
#include "tests/support/system.h"
#include "tests/support/terminal.h"
#include "tests/system/stage.h"

SYSTEM_SUITE(releases);

/* Criterion copies these to another process, so they hold no pointers. */
struct release {
    char commit[41];
};

static struct criterion_test_params list_releases(void)
{
    static struct release releases[64];
    size_t count = 0;
    FILE *file = fopen("tests/system/releases.txt", "re");
    for (char line[256]; file && count < COUNT_OF(releases) && fgets(line, sizeof line, file);)
        count += sscanf(line, "%40[0-9a-f]", releases[count].commit) == 1;
    if (count == 0 || count == COUNT_OF(releases))
        abort();
    fclose(file);
    return cr_make_param_array(struct release, releases, count);
}

#define RELEASE_TEST(name)                                                                         \
    ParameterizedTestParameters(releases, name)                                                    \
    {                                                                                              \
        return list_releases();                                                                    \
    }                                                                                              \
    ParameterizedTest(const struct release *release, releases, name)

/* The path of one of the release's programs. Today's are called by their bare names. */
static const char *released(const struct release *release, const char *program)
{
    const char *path = format("build/releases/%s/%s", release->commit, program);
    if (access(path, X_OK) == 0)
        return path;
    if (run(NULL, "git cat-file -e %s", release->commit)->status == 0)
        fail("%s is missing; `make test-system` builds it", path);
    cr_skip_test("this copy has no git history back to %.7s", release->commit);
    return NULL;
}

static struct server *start_server(const char *program, const char *flags)
{
    struct server *server = server_new(format("--grace 600 %s", flags));
    server->program = program;
    server_launch(server);
    return server;
}

struct pair {
    const char *client;
    struct server *server;
};

static const char *command(struct pair pair, const char *subcommand)
{
    return format("exec %s %s %s --pin %s", pair.client, subcommand, pair.server->address,
                  pair.server->pin);
}

static void pipe_a_match(struct pair pair)
{
    struct process *ann = process_start("%s --strict", command(pair, "pipe"));
    process_write(ann, "name ann\nplay tictactoe room=piped side=o\nqueue a1 b2 c3\n");
    process_close_input(ann);
    struct process *bob =
        run("name bob\nplay room=piped\nqueue a2 a3\n", "%s --strict", command(pair, "pipe"));
    expect_text(expect_status(ann, 0)->out, "...\nover 1 o line ...\nok queue result=o...");
    expect_text(expect_status(bob, 0)->out, "...\nover 1 o line ...\nok queue result=o...");
    expect_status(run("nonsense\n", "%s --strict", command(pair, "pipe")), 1);
}

/* A swap2 opening on a clock, chat, an undo, and a server that is killed in the middle. */
static void play_in_plain_lines(struct pair pair)
{
    struct stage *stage = stage_new(pair.server);
    PLAY(stage, "dan joins\n"
                "dan: play gomoku opening=swap2 clock=60+1 room=plain");
    struct process *cat = process_start("%s --name cat room=plain", command(pair, "play"));
    process_write(cat, "choose o\n");
    PLAY(stage, "dan<< start 2 ... token=$dan\n"
                "dan: queue h8 h9 i8\n"
                "dan: a1\n"
                "dan: undo");
    process_await_out(cat, "dan asks to take a move back...");
    process_write(cat, "undo\nsay go on\n");
    PLAY(stage, "dan<< undone 2 3 ...\n"
                "dan<< said 2 cat go on\n"
                "dan: a2\n"
                "server crashes\n"
                "dan: resume $dan\n"
                "dan: say back again");
    process_write(cat, "j8\nk8\nl8\n");
    PLAY(stage, "dan: queue a3 a4 -> ok queue result=o");
    expect_text(expect_status(cat, 0)->out, "...cat (o) wins with 5 in a row...");
}

static void play_on_the_screen(struct pair pair)
{
    struct stage *stage = stage_new(pair.server);
    PLAY(stage, "fay joins\n"
                "fay: play caro size=9 side=x clock=60+0");
    struct pty *eve = pty_start(80, 24, "%s --name eve", command(pair, "lobby"));
    pty_await(eve, "fay...caro");
    pty_step(eve, "\r", "Your turn");
    pty_type(eve, "\r");
    PLAY(stage, "fay: wait\n"
                "fay: a1\n"
                "fay: draw");
    pty_await(eve, "a1...fay offers a draw");
    pty_type(eve, "y");
    PLAY(stage, "fay<< over 3 draw agreed ...");
    expect_text(expect_status(run(NULL, "%s 3", command(pair, "watch")), 0)->out,
                "...eve...fay...");
}

static void seat_two_bots(struct pair pair)
{
    const char *bot = format("%s room=bots --games 2 --level 1", command(pair, "bot"));
    struct process *first = process_start("%s renju size=9 opening=swap2 clock=60+1", bot);
    process_await_err(first, "...waiting for an opponent");
    const char *report = expect_status(run(NULL, "%s", bot), 0)->out;
    expect_text(report, "[1/2] Game 4...[2/2] Game 5...");
    CHECK(!strstr(report, "resigned"));
    expect_status(first, 0);
}

static void play_in_every_way(const char *client, const char *server)
{
    struct pair pair = {client, start_server(server, "")};
    pipe_a_match(pair);
    play_in_plain_lines(pair);
    play_on_the_screen(pair);
    seat_two_bots(pair);
}

/* It replays the rules, so it must be kept out of every game that it doesn't know. */
RELEASE_TEST(its_client_is_seated_in_no_game_of_newer_rules)
{
    static const char *const newer[] = {"pente", "connect4", "renju opening=taraguchi10",
                                        "renju opening=soosyrv8", "renju fouls=lose"};
    struct pair pair = {released(release, "inarow"), start_server("inarowd", "--rate 0")};
    struct stage *stage = stage_new(pair.server);
    PLAY(stage, "ann joins\n"
                "ann: name ann");
    for (size_t i = 0; i < COUNT_OF(newer); i++) {
        PLAY(stage, format("ann: play %s room=first", newer[i]));
        static const char *const ways[] = {"room=first", "vs=ann room=first"};
        for (size_t way = 0; way < COUNT_OF(ways); way++) {
            struct process *old = run("", "%s %s", command(pair, "play"), ways[way]);
            CHECK(old->status != 0);
            expect_text(format("%s%s", old->out, old->err), "...older client...");
        }
        PLAY(stage, "ann: cancel");
    }

    struct process *old = process_start("%s --name old room=second", command(pair, "play"));
    process_await_out(old, "...aiting...");
    PLAY(stage, "eve joins\n"
                "eve: can all");
    for (size_t i = 0; i < COUNT_OF(newer); i++)
        PLAY(stage, format("eve: play %s room=second -> err terms old may have...", newer[i]));
    process_write(old, "b2\n");
    PLAY(stage, "eve: play tictactoe side=x room=second\n"
                "eve: wait\n"
                "eve: a1\n"
                "eve: resign");
    expect_text(expect_status(old, 0)->out, "...Game 1...old (o) wins...");
}

RELEASE_TEST(its_client_does_not_find_the_seat_that_todays_left_under_newer_rules)
{
    struct pair today = {"inarow", start_server("inarowd", "")};
    struct pair old = {released(release, "inarow"), today.server};
    struct stage *stage = stage_new(today.server);
    PLAY(stage, "ann joins\n"
                "ann: play fouls=lose side=x room=den");
    struct process *first = process_start("%s room=den", command(today, "play"));
    process_write(first, "h8\n");
    PLAY(stage, "ann<< moved 1 1 o h8 ...");
    process_await_out(first, "...plays o at h8...");
    process_signal(first, SIGKILL);
    PLAY(stage, "ann<< gone 1 o ...");

    struct process *second = process_start("%s", command(old, "play"));
    process_await_out(second, "...waiting for an opponent...");
    process_signal(second, SIGKILL);
    process_await_out(process_start("%s room=den", command(today, "play")), "...You are back...");
}

RELEASE_TEST(its_client_plays_on_todays_server)
{
    play_in_every_way(released(release, "inarow"), "inarowd");
}

RELEASE_TEST(todays_client_plays_on_its_server)
{
    play_in_every_way("inarow", released(release, "inarowd"));
}

RELEASE_TEST(todays_client_says_what_its_server_lacks)
{
    struct pair pair = {"inarow", start_server(released(release, "inarowd"), "")};
    expect_status(run("register ann swordfish\n", "%s", command(pair, "lobby")), 0);
    struct pty *ann = pty_start(80, 24, "%s", command(pair, "lobby"));
    pty_await(ann, "ann, signed in");
    expect_text(expect_status(run(NULL, "%s", command(pair, "turns")), 1)->err,
                "...has no slow games\n");
    static const char *const newer[][2] = {{"pente", "rule pente"},
                                           {"renju opening=soosyrv8", "opening soosyrv8"},
                                           {"renju fouls=lose", "term fouls"}};
    for (size_t i = 0; i < COUNT_OF(newer); i++)
        expect_text(expect_status(run("", "%s %s", command(pair, "play"), newer[i][0]), 1)->err,
                    format("...an older inarowd, which has no %s...", newer[i][1]));
    pty_step(ann, "6", "This server has no slow games");
    pty_step(ann, "7", "This server has no tournaments");
    pty_type(ann, "q");
    pty_expect_exit(ann, 0);
}

/* Fails unless each line of `before` is also one of `now`. */
static void expect_lines_kept(const char *before, const char *now)
{
    CHECK(*before);
    char *lines = format("%s", before);
    for (const char *line; (line = strsep(&lines, "\n")) && *line;)
        expect_text(format("\n%s", now), format("...\n%s\n...", line));
}

static const char *flags_of(const char *program, const char *subcommand)
{
    const char *help = expect_status(run(NULL, "%s %s --help", program, subcommand), 0)->out;
    return run(help, "echo --help; grep -oE -e '--[a-z][a-z-]*'")->out;
}

RELEASE_TEST(its_flags_are_all_still_there)
{
    const char *server = released(release, "inarowd"), *client = released(release, "inarow");
    expect_lines_kept(flags_of(server, ""), flags_of("inarowd", ""));
    expect_lines_kept(flags_of(server, "admin"), flags_of("inarowd", "admin"));
    char *names = format("%s", run(NULL, "%s --help | awk '/^  [a-z]/ {print $1}'", client)->out);
    CHECK(*names);
    for (const char *name; (name = strsep(&names, "\n")) && *name;) {
        set_context(name);
        expect_lines_kept(flags_of(client, name), flags_of("inarow", name));
    }
}

/* Each series with its labels, and each type. */
static const char *metrics_of(const char *program)
{
    struct server *server = start_server(program, "--metrics 127.0.0.1:0");
    const char *url = strstr(server_await_log(server, "... metrics on http://..."), "http://");
    return run("GET /metrics HTTP/1.0\r\n\r\n",
               "ncat --no-shutdown 127.0.0.1 %ld | awk '/^# TYPE/; /^inarow/ {print $1}'",
               strtol(strrchr(url, ':') + 1, NULL, 10))
        ->out;
}

RELEASE_TEST(its_metrics_are_all_still_there)
{
    expect_lines_kept(metrics_of(released(release, "inarowd")), metrics_of("inarowd"));
}

/* What is said about finished games, scores and ratings, which no restart may alter. */
static const char *ask_about_the_past(struct server *server)
{
    struct peer *peer = peer_connect(server);
    peer_send(peer, "name yan\nview line\nhistory\nhistory ann\nhistory room=den\nscore Zoë\n"
                    "top renju\nboard 1\nboard 2 room=den\nboard 3\nboard 4\nrecord 1 moves\n"
                    "record 3 sgf\nquit");
    const char *answers = "";
    for (const char *line; !text_matches(line = peer_read(peer), "bye ...");) {
        CHECK(!text_matches(line, "err ..."));
        answers = format("%s%s\n", answers, line);
    }
    return answers;
}

/* A later release may add lines and fields, so the old words need only be there, in order. */
static void expect_same_answers(const char *before, const char *now)
{
    char *old_lines = format("%s", before), *new_lines = format("%s", now);
    for (char *old; (old = strsep(&old_lines, "\n")) && *old;) {
        const char *shown = format("%s", old), *pattern = "";
        for (const char *word; (word = line_cut_word(&old));)
            pattern = format("%s %s ...", pattern, word);
        for (bool is_found = false; !is_found;) {
            char *line = strsep(&new_lines, "\n");
            if (!line)
                fail("the release said: %s\nbut today's server says:\n%s", shown, now);
            const char *spaced = "";
            for (const char *word; (word = line_cut_word(&line));)
                spaced = format("%s %s ", spaced, word);
            is_found = text_matches(spaced, pattern);
        }
    }
}

RELEASE_TEST(todays_server_opens_the_folder_that_it_left_when_killed)
{
    struct server *server = start_server(released(release, "inarowd"), "");
    const char *pin = server->pin;
    struct stage *stage = stage_new(server);
    expect_status(run(NULL, "%s admin --data %s ban mallory", server->program, server->data), 0);
    PLAY(stage, "# Four games that end.\n"
                "zoe: name Zoë\n"
                "game zoe yan\n"
                "moves zoe yan a1 a2 b2 a3 c3\n"
                "game zoe yan gomoku room=den\n"
                "moves zoe yan h8 h9\n"
                "zoe: draw\n"
                "yan: draw\n"
                "ann: register ann correct-horse -> ok register name=ann token=$key\n"
                "bob: register bob battery-staple\n"
                "game ann bob renju clock=5+3 rated=yes");
    bool ann_is_o = strcmp(peer_field(stage_peer(stage, "ann"), "you"), "o") == 0; /* by lot */
    PLAY(stage, ann_is_o ? "moves ann bob h8 h9" : "moves bob ann h8 h9");
    PLAY(stage, "bob: resign\n"
                "game zoe yan connect6 size=9x7\n"
                "moves zoe yan e4 a1\n"
                "yan: quit\n"
                "yan<< bye ...\n"
                "yan is closed");
    const char *past = ask_about_the_past(server);

    PLAY(stage, "# Four that don't: a swap, an undo and an offer; an opening in the middle; an\n"
                "# account against the computer; and a room game with no move yet.\n"
                "game cat dan gomoku opening=swap2 clock=600+5\n"
                "moves cat cat h8 h9 j10\n"
                "dan: choose more\n"
                "moves dan dan a1 a2\n"
                "cat: choose x\n"
                "moves cat dan b1 b2\n"
                "dan: undo\n"
                "cat: undo\n"
                "dan: c3\n"
                "dan: draw\n"
                "game eve fay standard opening=swap\n"
                "moves eve eve h8 i9\n"
                "ann: play connect6 bot=1 side=o\n"
                "ann: queue j10\n"
                "game gus hal caro permove=600 room=attic");
    const char *clocks = peer_field(stage_peer(stage, "dan"), "time");

    server->program = "inarowd";
    PLAY(stage, "server crashes");
    expect_text(server->pin, pin);
    expect_same_answers(past, ask_about_the_past(server));
    PLAY(
        stage,
        format("cat> resume $cat\n"
               "cat< state 5 rule=gomoku ... opening=swap2 clock=600+5 ...o=dan x=cat you=x next=x "
               "...time=%s ...choices=more,x ...offer=o:draw ...moves=h8,h9,j10,a1,a2,b1,c3",
               clocks));
    PLAY(stage, "dan: resume $dan -> ok resume name=dan...\n"
                "cat> draw\n"
                "dan<< over 5 draw agreed ...\n"
                "eve: resume $eve\n"
                "fay: resume $fay\n"
                "eve: j10\n"
                "fay<< turn 6 4 do=move,choose stone=x options=o,x...\n"
                "fay: choose o\n"
                "ann> auth $key\n"
                "ann< state 7 rule=connect6 ... o=ann x=computer you=o ... moves=j10,...,...\n"
                "ann<< ok auth name=ann...\n"
                "ann: resign\n"
                "ivy: watch 8 -> err not-found ...\n"
                "gus: resume $gus\n"
                "hal: resume $hal\n"
                "gus: h8\n"
                "ivy: name mallory -> err denied ...\n"
                "ivy: name bob -> err name-taken ...\n"
                "ivy: login bob correct-horse -> err denied ...\n"
                "ivy: login bob battery-staple\n"
                "ivy> play bot=1\n"
                "ivy< start 9 ...");
}

RELEASE_TEST(todays_client_opens_its_files)
{
    const char *old = released(release, "inarow");
    struct server *server = start_server("inarowd", "");
    struct pty *ann = pty_start(80, 24, "exec %s", old);
    pty_await(ann, "Play online");
    pty_step(ann, format("1%s\r", server->address), "Trust this server?");
    pty_step(ann, "y", "ann, guest");
    pty_step(ann, "s\t\016swordfish\rswordfish\r", "ann, signed in");
    pty_type(ann, "qq");
    pty_expect_exit(ann, 0);

    expect_status(run("1 4 2 5 3\n", "%s local --name Zoë vs=yan", old), 0);
    struct stage *stage = stage_new(server);
    PLAY(stage, "bob joins\nbob: play room=den side=x");
    struct pty *cat =
        pty_start(80, 24, "exec %s play %s room=den --name cat", old, server->address);
    pty_await(cat, "Your turn");
    pty_step(cat, "*", "The bell is off");
    pty_type(cat, "5");
    PLAY(stage, "bob: wait\nbob: a1");
    pty_await(cat, "a1...Your turn");
    pty_signal(cat, SIGKILL);
    pty_expect_exit(cat, 128 + SIGKILL);

    /* scores */
    expect_status(run("1 4 2 5 3\n", "inarow local --name yan vs=Zoë"), 0);
    expect_text(run(NULL, "inarow score")->out, "tictactoe  yan 1, zoë 1, drawn 0\n");

    /* known_hosts, the seat and the settings */
    cat = pty_start(80, 24, "exec inarow play %s room=den --name cat", server->address);
    pty_await(cat, "b2...a1...Your turn");
    pty_step(cat, "*", "The bell is on");

    /* history, servers and the token */
    ann = pty_start(80, 24, "exec inarow");
    pty_await(ann, "Play online");
    pty_step(ann, "5", "Zoë - yan...Zoë won");
    pty_step(ann, "q", "Play online");
    pty_step(ann, "1", server->address);
    pty_step(ann, "\r", "ann, signed in");
}
