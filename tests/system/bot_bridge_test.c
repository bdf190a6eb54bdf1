/* inarow bot, with the scripted engines of engines/ and a real server. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "tests/support/system.h"

SYSTEM_SUITE(bot_bridge);

/* No engine that is meant to answer is ever late. */
#define PATIENT " --tolerance 40"
#define ENGINE(script) " --engine 'exec tests/system/engines/" script "'"

static struct process *bot(const struct server *server, const char *words)
{
    return process_start("exec inarow bot %s --pin %s" PATIENT " %s", server->address, server->pin,
                         words);
}

static struct process *waiting_bot(const struct server *server, const char *words)
{
    struct process *process = bot(server, words);
    process_await_err(process, "inarow: waiting for an opponent");
    return process;
}

/* The subject starts as o. Two engines that fill their rows win a game each. */
static struct process *against_plain(const struct server *server, const char *words)
{
    struct process *subject = waiting_bot(server, format("room=r --games 2 %s", words));
    struct process *plain = bot(server, "room=r --games 2" ENGINE("plain.sh 12"));
    expect_status(subject, 0);
    expect_status(plain, 0);
    return subject;
}

struct trial {
    const char *words;
    const char *out, *err;
};

static void run_trials(const struct trial *trials, size_t count)
{
    struct server *server = server_start("");
    for (size_t i = 0; i < count; i++) {
        set_context(trials[i].words);
        struct process *subject = against_plain(server, trials[i].words);
        expect_text(subject->err, trials[i].err);
        expect_text(subject->out, trials[i].out);
        CHECK(!strpbrk(subject->err, "\033\007\377\r"));
    }
}

#define EVEN "...with 5 in a row...with 5 in a row...\n1 win, 0 draws, 1 loss: 50.0%\n..."
#define RESIGNED_TWICE "...resigned...resigned...\n0 wins, 0 draws, 2 losses: 0.0%\n..."
#define STARTED_AGAIN "...> RESTART\n...> START 15\n..."
#define OPENED_FOR "...doesn't know SWAP2BOARD...> BOARD\n..."

Test(bot_bridge, bears_quirks_of_speech)
{
    static const struct trial trials[] = {
        {"gomoku --verbose --info a=b" ENGINE("plain.sh"), EVEN,
         "> START 15\n< OK\n...> INFO rule 0\n> INFO a b\n> INFO timeout_turn 1000\n"
         "> INFO time_left 2147483647\n> BEGIN\n< 0,0\n...> INFO time_left 2147483647\n"
         "> TURN 0,12\n< 1,0\n...> RESTART\n< OK\n...> TURN 0,12\n...> END\n"},
        {"standard size=9x16 --verbose" ENGINE("chatty.sh"), EVEN,
         "> RECTSTART 9,16\n...> INFO rule 1\n..."},
        {"gomoku" ENGINE("bare-cr.sh"), EVEN, "..."},
        {"gomoku --verbose" ENGINE("control-bytes.sh"), EVEN, "...< MESSAGE ... depth 3\n..."},
        {"gomoku --tolerance 2 clock=9+0" ENGINE("drops-a-word.sh"), EVEN,
         "...plays on after \"ERROR Unknown command: timeout_turn ..."},
        {"gomoku" ENGINE("suggests.sh"), EVEN, "..."},
        {"gomoku --think 0.01" ENGINE("overshoots.sh"), EVEN, "..."},
        {"caro" ENGINE("odd-rules.sh"), EVEN, "...plays on after \"ERROR unknown rule 8\"\n"},
        {"caro --info rule=0" ENGINE("odd-rules.sh"), EVEN, "inarow: waiting for an opponent\n"},
    };
    run_trials(trials, COUNT_OF(trials));
}

Test(bot_bridge, starts_a_program_in_its_own_folder)
{
    const char *link = format("%s/a link", scratch_folder());
    expect_status(run(NULL, "ln -s \"$PWD/tests/system/engines/needs-a-file.sh\" '%s'", link), 0);
    const struct trial trials[] = {
        {"gomoku --engine tests/system/engines/needs-a-file.sh", EVEN, "..."},
        {format("gomoku --engine '%s'", link), EVEN, "..."},
    };
    run_trials(trials, COUNT_OF(trials));
}

Test(bot_bridge, does_without_restart)
{
    static const struct trial trials[] = {
        {"gomoku --verbose" ENGINE("says-unknown.sh"), EVEN,
         "...> RESTART\n< UNKNOWN\n> END\n> START 15\n..."},
        {"gomoku --verbose" ENGINE("says-error.sh"), EVEN, STARTED_AGAIN},
        {"gomoku --verbose" ENGINE("brittle.sh"), EVEN, STARTED_AGAIN},
        {"gomoku --verbose --tolerance 2 clock=9+0" ENGINE("silent.sh"), EVEN, STARTED_AGAIN},
    };
    run_trials(trials, COUNT_OF(trials));
}

Test(bot_bridge, a_failed_engine_loses_and_the_series_goes_on)
{
    const struct trial trials[] = {
        {"gomoku" ENGINE("crashes.sh"), RESIGNED_TWICE,
         "...game 1 is lost: the engine was killed by signal 9 (...\"out of stack\"\n"
         "...game 2 is lost: the engine was killed by signal 9 ..."},
        {format("gomoku side=x" ENGINE("exits-once.sh 0 %s/once"), scratch_folder()),
         "...resigned...with 5 in a row...1 win, 0 draws, 1 loss...",
         "...the engine exited with status 3; it said \"ERROR no book\"\n"},
        {"renju" ENGINE("recites.sh 5,7 6,7 7,5 7,6 7,7"), "...resigned...",
         "...illegal move: double-three: h8 is a foul for o in renju\n..."},
        {"gomoku" ENGINE("recites.sh 3,3 3,3"), RESIGNED_TWICE, "...d12 is taken by o\n..."},
        {"gomoku" ENGINE("recites.sh 263,0"), RESIGNED_TWICE,
         "...263,0, which is off the board..."},
    };
    run_trials(trials, COUNT_OF(trials));
}

Test(bot_bridge, a_hung_engine_loses)
{
    struct server *server = server_start("");
    static const char *const cases[][2] = {
        {ENGINE("hangs.sh"), "...lost: the engine gave no move in ... s\n"},
        {"permove=0.1" ENGINE("floods.sh"), "...lost: the engine gave no move in ... s\n"},
        {"side=x" ENGINE("refuses-late.sh"), "...gave no move in ..."},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct process *process =
            bot(server, format("bot=1 --think 0.1 --tolerance 1 %s", cases[i][0]));
        expect_text(expect_status(process, 0)->err, cases[i][1]);
        expect_text(process->out, "...0 wins, 0 draws, 1 loss...");
    }
}

/* The person is x, and the bot has played a15. */
static struct peer *join(struct server *server)
{
    struct peer *ann = peer_named(server, "ann");
    peer_ok(ann, "play room=r");
    peer_skip_to(ann, "moved ... 1 o a15 ...");
    return ann;
}

Test(bot_bridge, a_loss_on_time_shows_the_last_error)
{
    struct server *server = server_start("");
    struct process *process = waiting_bot(
        server,
        "gomoku room=r permove=2 --engine \"exec tests/system/engines/recites.sh 0,0 ERROR:busy\"");
    peer_ok(join(server), "h8");
    expect_text(expect_status(process, 0)->out, "...ran out of time...");
    expect_text(process->err, "...no move before its time ran out; it said \"ERROR:busy\"\n");
}

Test(bot_bridge, plays_swap2_through_the_engine)
{
    static const struct {
        const char *second, *first, *moves;
    } cases[] = {
        {"SWAP", "", "h8 i8 j6 a15 a3 "},
        {"3,3", "", "h8 i8 j6 d12 a15 a3 "},
        {"\"3,3 4,4\"", "SWAP", "h8 i8 j6 d12 e11 a3 a15 "},
        {"\"3,3 4,4\"", "5,5", "h8 i8 j6 d12 e11 f10 a3 a15 "},
    };
    struct server *server = server_start("");
    const char *folder = scratch_folder();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct process *first = waiting_bot(
            server,
            format("gomoku opening=swap2 room=r --save %s --format moves" ENGINE("swap2.sh 0 - %s"),
                   folder, cases[i].first));
        expect_status(bot(server, format("room=r" ENGINE("swap2.sh 12 %s"), cases[i].second)), 0);
        expect_status(first, 0);
        expect_text(read_file(format("%s/game-%zu.txt", folder, i + 1), NULL),
                    format("%s...", cases[i].moves));
    }
}

static void expect_opening(struct server *server, const char *words, const char *err)
{
    set_context(words);
    struct process *subject = waiting_bot(server, format("gomoku room=r --verbose %s", words));
    expect_status(bot(server, "room=r" ENGINE("swap2.sh 14 SWAP")), 0);
    expect_text(expect_status(subject, 0)->err, err);
    expect_text(subject->out, "...with 5 in a row...");
}

Test(bot_bridge, opens_for_an_engine_that_cannot)
{
    struct server *server = server_start("");
    expect_opening(server, "opening=swap2 --think 0.01" ENGINE("says-unknown.sh"), OPENED_FOR);
    expect_opening(server, "opening=swap side=x --think 0.01" ENGINE("brittle.sh"), OPENED_FOR);
    expect_opening(server, "opening=swap side=x --think 0.01" ENGINE("swap2.sh 0 \"3,3 4,4\""),
                   "...< 3,3 4,4\n= ...> BOARD\n...");
    expect_opening(server, "opening=pro --think 0.01" ENGINE("plain.sh"),
                   "...> BOARD\n> 7,7,1\n> 0,14,2\n> ...,1\n> 1,14,2\n> DONE\n...");
    expect_opening(server, "opening=longpro side=x" ENGINE("plain.sh"), "...> TURN 7,7\n...");
}

Test(bot_bridge, lists_the_owners_for_an_engine_that_wants_them_in_swap2board)
{
    struct server *server = server_start("");
    expect_opening(server, "opening=swap2 side=x" ENGINE("wants-owners.sh"),
                   "...> 9,9\n> DONE\n< ERROR ...> START 15\n...> SWAP2BOARD\n> 7,7,2\n> 8,7,1\n> "
                   "9,9,2\n> DONE\n< SWAP\n...");
    expect_opening(server, "opening=swap2 side=x" ENGINE("grumbles.sh"),
                   "...> 9,9\n...> 9,9,2\n...> 9,9\n> DONE\n< ERROR no opening book\n< SWAP\n...");
}

Test(bot_bridge, does_not_wait_for_ever_on_swap2board)
{
    struct server *server = server_start("");
    static const char *const engines[] = {ENGINE("silent.sh"), ENGINE("says-error.sh")};
    for (size_t i = 0; i < COUNT_OF(engines); i++) {
        struct process *process =
            waiting_bot(server, format("gomoku opening=swap2 room=r --think 0.01 --tolerance 1 %s",
                                       engines[i]));
        struct peer *person = peer_connect(server);
        peer_ok(person, "play room=r");
        peer_skip_to(person, "turn ... 4 do=move,choose ...");
        peer_ok(person, "choose x");
        peer_ok(person, "quit");
        expect_text(expect_status(process, 0)->err, "...doesn't know SWAP2BOARD...");
    }
}

Test(bot_bridge, a_match_ends_with_the_shorter_series)
{
    struct server *server = server_start("");
    const char *folder = format("%s/new/records", scratch_folder());
    const char *longer =
        format("gomoku room=r --games 9 --save %s --engine 'pbrain-inarow --level 3'", folder);
    const char *shorter = format("room=r --games 3 --level 1 --save %s", folder);
    struct process *first = waiting_bot(server, longer);
    expect_status(bot(server, shorter), 0);
    expect_text(expect_status(first, 0)->out,
                "[1/9] Game 1: inarow (o) against level1-bot (x), rule=gomoku size=15x15 k=5\n..."
                "[2/9] Game 2: level1-bot (o) against inarow (x)...[3/9] Game 3: inarow (o)..."
                "\nElo difference: ...");
    expect_text(first->err, "...level1-bot wants no further game, so the series ends here\n");
    expect_text(run(NULL, "cd %s && LC_ALL=C ls", folder)->out,
                "game-1-2.sgf\ngame-1.sgf\ngame-2-2.sgf\ngame-2.sgf\ngame-3-2.sgf\ngame-3.sgf\n");
    expect_text(read_file(format("%s/game-2.sgf", folder), NULL), "(;...PB[level1-bot]...");

    first = waiting_bot(server, "room=r --games 2 --think 20 --level 5");
    struct process *second = bot(server, "room=r --games 0 --think 20");
    expect_text(expect_status(first, 0)->out, "...0 wins, 2 draws, 0 losses: 50.0%\n...");
    expect_text(expect_status(second, 0)->out, "...level5-bot2 (o)...0 wins, 2 draws, 0 losses...");
}

Test(bot_bridge, the_built_in_engine_plays_the_computer_at_any_rule)
{
    struct server *server = server_start("");
    struct process *process = bot(server, "connect6 size=9 bot=1 clock=9+1 --level 2 --games 2");
    expect_text(expect_status(process, 0)->out,
                "...[2/2] Game 2: computer (o)...Elo difference...");
}

Test(bot_bridge, answers_offers_and_follows_an_undo)
{
    struct server *server = server_start("");
    struct process *process =
        waiting_bot(server, "gomoku room=r --games 2 --verbose" ENGINE("plain.sh"));
    struct peer *ann = join(server);
    peer_ok(ann, "draw");
    peer_expect(ann, "declined 1 o draw");
    peer_ok(ann, "queue h8");
    peer_ok(ann, "undo");
    peer_expect(ann, "undone 1 1 next=x");
    peer_ok(ann, "queue b15");
    peer_ok(ann, "restart");
    peer_expect(ann, "over 1 void restart ...");
    peer_skip_to(ann, "moved 2 1 o a15 next=x");
    peer_ok(ann, "queue h8");
    peer_ok(ann, "resign");
    peer_skip_to(ann, "offer 2 o rematch");
    peer_ok(ann, "decline");
    expect_text(expect_status(process, 0)->out, "...starts again...\n1 win, 0 draws, 0 losses...");
    expect_text(process->err, "...> RESTART\n...> BOARD\n> 0,0,1\n> 1,0,2\n> DONE\n< 2,0\n...");
}

Test(bot_bridge, in_the_open_lobby_it_takes_one_opponent_after_another)
{
    struct server *server = server_start("");
    struct process *process = waiting_bot(server, "--games 0" ENGINE("plain.sh"));
    for (int game = 1; game <= 2; game++) {
        struct peer *person = peer_connect(server);
        peer_ok(person, "play gomoku side=x");
        peer_ok(person, "queue h8");
        peer_ok(person, "quit");
    }
    process_await_out(process, "[2] ...resigned...");
    process_signal(process, SIGTERM);
    expect_text(expect_status(process, 0)->out, "...2 wins, 0 draws, 0 losses: 100.0%\n...");
}

Test(bot_bridge, turns_down_challenges_and_takes_no_for_an_answer)
{
    struct server *server = server_start("");
    waiting_bot(server, "room=r --name robot");
    struct peer *ann = peer_named(server, "ann");
    peer_ok(ann, "play vs=robot");
    peer_expect(ann, "cancelled robot declined");

    struct process *process = waiting_bot(server, "vs=ann --name suitor");
    peer_ok(ann, "decline suitor");
    expect_text(expect_status(process, 1)->err, "...ann wants no further game...");
}

static int64_t last_time_left(const struct process *process)
{
    const char *last = NULL;
    for (const char *at = process->err; (at = strstr(at, "time_left ")); at++)
        last = at;
    CHECK(last);
    return strtoll(last + strlen("time_left "), NULL, 10);
}

Test(bot_bridge, plays_on_after_the_server_is_killed)
{
    struct server *server = server_start("");
    const char *gate = scratch_file("gate", "");
    struct process *process = waiting_bot(
        server, format("gomoku room=r clock=10+100 --verbose" ENGINE("gated.sh 0 %s"), gate));
    struct peer *ann = join(server);
    const char *token = peer_field(ann, "token");
    peer_ok(ann, "h8");
    process_await_err(process, "> TURN 7,7");

    /* The engine finds its move while there is no server to send it to. */
    server_kill(server);
    process_await_err(process, "...connecting again");
    write_file(gate, "", 0);
    process_await_err(process, "< 1,0");
    server_launch(server);
    ann = peer_connect(server);
    peer_ok(ann, "resume %s", token);
    peer_ok(ann, "wait");
    peer_ok(ann, "i8");
    process_await_err(process, "> TURN 8,7");
    CHECK(last_time_left(process) > 600000 && last_time_left(process) < 700000);
    peer_ok(ann, "resign");
    expect_text(expect_status(process, 0)->out, "...ann resigned. 4 moves; now +1 =0 -0\n...");
}

Test(bot_bridge, a_series_survives_a_restart_between_games)
{
    struct server *server = server_start("");
    struct process *process = waiting_bot(server, "gomoku room=r --games 2" ENGINE("plain.sh"));
    struct peer *ann = join(server);
    peer_ok(ann, "queue h8");
    peer_ok(ann, "resign");
    peer_skip_to(ann, "offer 1 o rematch");
    server_kill(server);
    server_launch(server);
    ann = peer_named(server, "ann");
    peer_ok(ann, "play room=r");
    peer_ok(ann, "queue h8");
    peer_ok(ann, "resign");
    expect_text(expect_status(process, 0)->out, "...ann (o) against plain (x)...2 wins...");
}

Test(bot_bridge, plays_rated_games_under_an_account)
{
    struct server *server = server_start("");
    struct peer *ann = peer_connect(server);
    peer_ok(ann, "register robot correct-horse");
    const char *token = peer_field(ann, "token");
    peer_ok(ann, "quit");
    const char *words = "gomoku room=r rated=yes clock=9+0 --verbose --engine "
                        "'echo \"token=$INAROW_TOKEN.\" >&2; exec tests/system/engines/plain.sh'";
    expect_text(expect_status(bot(server, words), 1)->err, "...need an account...signs in\n...");

    setenv("INAROW_TOKEN", token, 1);
    struct process *process = waiting_bot(server, words);
    ann = peer_connect(server);
    peer_ok(ann, "register ann correct-horse");
    peer_ok(ann, "play room=r rated=yes");
    peer_ok(ann, "queue h8");
    peer_ok(ann, "resign");
    expect_text(expect_status(process, 0)->out, "...rated=yes\n...robot (...) wins...");
    expect_text(process->err, "...! token=.\n...");
}

Test(bot_bridge, uses_the_saved_sign_in_only_under_its_name)
{
    struct server *server = server_start("");
    struct peer *ann = peer_connect(server);
    peer_ok(ann, "register ann correct-horse");
    const char *saved = format("# inarow token 1\nname ann\ntoken %s\n", peer_field(ann, "token"));
    expect_status(run(saved,
                      "mkdir -p $XDG_STATE_HOME/inarow/tokens && cd $XDG_STATE_HOME && "
                      "cat >inarow/tokens/%s",
                      server->address),
                  0);
    waiting_bot(server, "room=a");
    peer_expect_nothing(ann);
    waiting_bot(server, "room=b --name ann rated=yes");
    peer_expect(ann, "bye replaced ...");
}

/* A zombie has ended too: it only waits for a parent that may never come. */
static bool is_running(long pid)
{
    FILE *file = fopen(format("/proc/%ld/stat", pid), "r");
    char state = 'Z';
    if (file && fscanf(file, "%*d %*s %c", &state) != 1)
        state = 'Z';
    if (file)
        fclose(file);
    return state != 'Z';
}

Test(bot_bridge, leaves_no_process_behind)
{
    struct server *server = server_start("");
    static const int signals[] = {SIGINT, SIGHUP, SIGKILL};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        const char *list = scratch_file("ids", "");
        struct process *process =
            waiting_bot(server, format("room=r%zu" ENGINE("lingers.sh 0 %s"), i, list));
        char *rest;
        long engine = strtol(read_file(list, NULL), &rest, 10);
        long its_child = strtol(rest, NULL, 10);
        CHECK(is_running(engine) && is_running(its_child));
        process_signal(process, signals[i]);
        expect_status(process, signals[i] == SIGKILL ? 128 + SIGKILL : 1);
        for (struct patience patience = {0}; is_running(engine) || is_running(its_child);)
            if (!be_patient(&patience))
                fail("signal %d left a process behind", signals[i]);
    }
}

Test(bot_bridge, refuses_before_play)
{
    static const struct {
        const char *words;
        int status;
        const char *err;
    } cases[] = {
        {"connect6 --engine x", 2, "...one stone a turn, so it can't play connect6..."},
        {"connect4 k=5 --engine x", 2, "...no falling stones, so it can't play connect4..."},
        {"pente --engine x", 2, "...no captures, so it can't play pente..."},
        {"renju opening=soosyrv8 --engine x", 2, "...can't play soosyrv8; --level plays..."},
        {"opening=taraguchi10 --engine x", 2, "...can't play taraguchi10..."},
        {"room=r opening=taraguchi10 --engine x", 2, "...can't play taraguchi10..."},
        {"days=1 --engine x", 2, "...days= is for 'inarow play'..."},
        {"tictactoe --engine x", 2, "...five in a row, not tictactoe with 3..."},
        {"room=r k=4 --engine x", 2, "...five in a row, not gomoku with 4..."},
        {"--engine x --level 2", 2, "...not both..."},
        {"--level 6", 2, "...from 1 to 5..."},
        {"--think soon", 2, "...takes seconds..."},
        {"--engine x --info rule", 2, "...KEY=VALUE..."},
        {"--save Makefile", 1, "...Makefile..."},
        {"--engine ./no-such-engine", 1, "...exited with status 127...not found..."},
        {"--engine 'sleep 170' --tolerance 0.01", 1, "...gave no OK to START in ..."},
        {ENGINE("only-20.sh"), 1,
         "...would not start a game (15x15); it said \"ERROR only 20\"\n..."},
        {ENGINE("needs-a-file.sh"), 1, "...it said \"ERROR no weights\"\n...'cd FOLDER && ..."},
    };
    struct server *server = server_start("");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_context(cases[i].words);
        struct process *process = expect_status(bot(server, cases[i].words), cases[i].status);
        expect_text(process->err, cases[i].err);
        expect_text(process->out, "");
    }
}

Test(bot_bridge, calls_off_a_game_on_terms_that_the_engine_cannot_play)
{
    static const char *const cases[][2] = {
        {"connect6", "...can't play connect6..."},
        {"gomoku size=19", "...would not start a game (19x19)..."}};
    struct server *server = server_start("");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct process *process = waiting_bot(server, "room=r" ENGINE("only-20.sh"));
        struct peer *person = peer_connect(server);
        peer_ok(person, "play room=r %s", cases[i][0]);
        peer_skip_to(person, "over ... void aborted ...");
        expect_text(expect_status(process, 1)->err, cases[i][1]);
    }
}

static const char *const NEWER_GAMES[][2] = {
    {"connect4", "connect4"},
    {"pente size=9", "pente"},
    {"renju opening=taraguchi10", "taraguchi10"},
    {"renju opening=soosyrv8 fouls=lose", "soosyrv8"},
};

/* The second bot names no terms, so only its `can` lets it in. */
Test(bot_bridge, the_built_in_engine_plays_the_newer_games)
{
    struct server *server = server_start("");
    for (size_t i = 0; i < COUNT_OF(NEWER_GAMES); i++) {
        const char *terms = NEWER_GAMES[i][0];
        set_context(terms);
        struct process *first = waiting_bot(server, format("%s room=r --level 2 --games 2", terms));
        struct process *second = bot(server, "room=r --level 3 --games 2");
        expect_text(expect_status(first, 0)->err, "inarow: waiting for an opponent\n");
        expect_text(expect_status(second, 0)->err, "");
        expect_text(second->out, format("...%s...[2/2]...Elo difference...", NEWER_GAMES[i][1]));
        CHECK(!strstr(second->out, "resigned") && !strstr(second->out, "foul."));

        struct process *third = bot(server, format("%s bot=1 --level 2", terms));
        expect_text(expect_status(third, 0)->out, "...computer...Elo difference...");
    }
}

Test(bot_bridge, a_gomocup_engine_is_kept_out_of_the_newer_games)
{
    struct server *server = server_start("");
    struct peer *ann = peer_connect(server);
    peer_ok(ann, "register ann horse-battery");
    for (size_t i = 0; i < COUNT_OF(NEWER_GAMES); i++) {
        const char *terms = NEWER_GAMES[i][0];
        const char *why = format("...a Gomocup engine ...can't play %s;...", NEWER_GAMES[i][1]);
        set_context(terms);
        peer_ok(ann, "play room=r %s", terms);
        expect_text(expect_status(bot(server, "room=r" ENGINE("plain.sh")), 1)->err, why);
        peer_ok(ann, "cancel");
        peer_ok(ann, "play %s", terms);
        expect_text(expect_status(bot(server, "vs=ann" ENGINE("plain.sh")), 1)->err, why);
        peer_ok(ann, "cancel");

        peer_ok(ann, "tournament cup system=swiss clock=5+0 %s", terms);
        const char *entry = format("--tournament %zu" ENGINE("plain.sh"), i + 1);
        expect_text(expect_status(bot(server, entry), 1)->err,
                    format("inarow: not joining%s", why));
        peer_ok(ann, "abandon %zu", i + 1);
    }

    waiting_bot(server, "room=w" ENGINE("plain.sh"));
    peer_send(ann, "play room=w pente");
    peer_skip_to(ann, "err terms ...");
}

Test(bot_bridge, under_fouls_lose_a_gomocup_engine_plays_and_may_foul)
{
    struct server *server = server_start("");
    struct process *subject =
        waiting_bot(server, "room=r" ENGINE("recites.sh 5,7 6,7 7,5 7,6 7,7"));
    struct process *other = bot(server, "room=r renju fouls=lose" ENGINE("plain.sh 12"));
    expect_text(expect_status(subject, 0)->out, "...foul...0 wins, 0 draws, 1 loss...");
    expect_status(other, 0);
}

Test(bot_bridge, stays_out_of_a_slow_tournament)
{
    struct server *server = server_start("");
    struct peer *ann = peer_connect(server);
    peer_ok(ann, "register ann horse-battery");
    peer_ok(ann, "tournament cup system=swiss gomoku days=1");
    expect_text(expect_status(bot(server, "--tournament 1"), 1)->err,
                "inarow: not joining tournament 1: a bot plays no slow games\n");
}
