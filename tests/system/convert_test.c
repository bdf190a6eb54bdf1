/* `inarow convert` from a shell. The formats themselves are tested in tests/unit/common/. */
#include "tests/support/system.h"

SYSTEM_SUITE(convert);

#define SEEDS "tests/fuzz/seeds/record/"

static void expect_record(const char *command, const char *record, const char *notes)
{
    const struct process *process = expect_status(run(NULL, "%s", command), 0);
    expect_text(process->out, record);
    expect_text(process->err, notes);
}

static void expect_refusal(const char *arguments, int status, const char *message)
{
    const struct process *process =
        expect_status(run(NULL, "echo h8 h8 | inarow convert %s", arguments), status);
    expect_text(process->out, "");
    expect_text(process->err, message);
}

Test(convert, records_pass_through_every_format)
{
    expect_record("inarow convert " SEEDS "league.psq --to moves", "h8 i9 l3\n", "");
    expect_record("inarow convert --to=SGF " SEEDS "league.psq | inarow convert - --to psq",
                  "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,0\n12,13,0\nann\n\"8,8\"\n-1\n0,caro\n",
                  "");
    expect_record("echo a1 g6 | inarow convert - --rule Gomoku --size 7x6 --k 4 --to psq",
                  "Piskvorky 7x6, 11:11, 0\n1,6,0\n7,1,0\n-1\n0,gomoku k=4\n", "");
    expect_record("inarow convert " SEEDS "utf-16.txt --to moves", "h8 s19\n",
                  "inarow: ...utf-16.txt: note: no board size is given; read as 19x19...");
}

Test(convert, six_in_a_row_does_not_win_under_gomocups_rule_9)
{
    const char *moves = ";B[aa];W[ac];B[ba];W[ae];B[ca];W[ag];B[ea];W[ai];B[fa];W[ak];B[da];W[am])";
    expect_record(
        format(
            "echo '(;GM[4]SZ[15]RU[9]%s' | inarow convert - --to psq | inarow convert - --to sgf",
            moves),
        "...RU[caro-exact]...B[da]...W[am])\n", "");
    expect_status(run(NULL, "echo '(;GM[4]SZ[15]RU[8]%s' | inarow convert - --to sgf", moves), 1);
}

Test(convert, a_failure_names_its_cause_and_writes_no_record)
{
    expect_refusal("- --to sgf", 1,
                   "inarow: standard input: line 1, column 4: move 2 is on h8, which is taken\n");
    expect_refusal("nonesuch --to sgf", 1, "inarow: nonesuch: No such file...");
    expect_refusal("docs --to sgf", 1, "inarow: docs: Is a directory\n");
    expect_refusal("/dev/zero --to sgf", 1, "inarow: /dev/zero: line 1: a NUL byte...");
    expect_refusal(SEEDS "league.psq --to sgf >/dev/full", 1, "inarow: cannot write...");
}

#define THREE_GAMES "printf '(;SZ[15];B[hh])(;GM[4]SZ[15];B[aa];W[aa])(;SZ[15];B[ii])' | "

Test(convert, a_collection_gives_its_first_game_or_any_or_all)
{
    expect_record("inarow convert " SEEDS "openings.txt --to moves", "h8 i9 g7\n",
                  "...note: only the first game is read; the file has 3 games...");
    expect_record("inarow convert " SEEDS "openings.txt --game 3 --to moves", "m12 l11 m10\n", "");
    expect_record(
        "inarow convert " SEEDS "renjunet.rif --all --to sgf | inarow convert - --all "
        "--to psq | inarow convert - --all --to moves | inarow convert - --all --to moves",
        "h8 h9 h10 i9 g9 i11 j8\nh8 i9 j10 g7 g9 f10\n",
        "...note, for 2 games in all: the opening's swaps...");
    expect_refusal("- --game 2 --to sgf", 1, "...: there is no game 2; the file has 1\n");

    const struct process *all =
        expect_status(run(NULL, "%s", THREE_GAMES "inarow convert - --all --to moves"), 1);
    expect_text(all->out, "h8\ni7\n");
    expect_text(all->err, "inarow: standard input: game 1: note: the file doesn't say GM[4]...\n"
                          "inarow: standard input: game 2: line 1, column 36: move 2 is on a15...\n"
                          "inarow: standard input: note, for 2 games in all: the file doesn't...\n"
                          "inarow: standard input: 1 of 3 games could not be converted\n");
}

Test(convert, only_sgf_keeps_a_tree)
{
    expect_record("inarow convert " SEEDS "renlib.lib --to sgf",
                  "...C[root]\n;B[hh]...(;W[ig]MA[ig]))\n", "");
    expect_record("inarow convert " SEEDS "gbk.sgf --charset big5 --to sgf", "...PB[窪源]...", "");
    const struct process *process =
        expect_status(run(NULL, "echo '(;GM[4]SZ[9]AW[aa])' | inarow convert - --to psq"), 1);
    expect_text(process->out, "");
    expect_text(process->err, "...cannot hold a set-up position...; --to sgf can\n");
}

#define SWAPPED "'(;GM[4]SZ[15]RU[gomoku]ON[swap];B[hh];W[hg];B[hf];SIDE[B];W[ig])'"

Test(convert, what_only_sgf_can_hold_is_left_out_with_a_note)
{
    expect_record("echo " SWAPPED " | inarow convert - --to moves", "h8 h9 h10 i9\n",
                  "...: note: the opening's swaps and offers are left out; --to sgf keeps them\n");
    expect_record("echo " SWAPPED SWAPPED " | inarow convert - --all --to psq", "Piskvorky...",
                  "...: note, for 2 games in all: the opening's swaps and offers are left out...");
    expect_record("echo " SWAPPED " | inarow convert - --to sgf", "...SIDE[B]...", "");
}

Test(convert, wrong_usage_says_what_would_be_right)
{
    expect_record("inarow convert --help", "usage: inarow convert FILE...", "");
    expect_refusal("--to sgf", 2, "inarow convert: name one file...");
    expect_refusal("a b --to sgf", 2, "inarow convert: name one file...");
    expect_refusal("a --to pgn", 2, "inarow convert: say --to moves...");
    expect_refusal("a --to", 2, "inarow convert: --to needs a value...");
    expect_refusal("a --from sgf", 2, "inarow convert: there is no option --from...");
    expect_refusal("a --rule go", 2, "inarow convert: --rule must be one of tictactoe,...");
    expect_refusal("a --size 15x27", 2, "inarow convert: --size must be like 15...");
    expect_refusal("a --game 0", 2, "inarow convert: --game must be a game's number...");
    expect_refusal("a --game 1 --all --to sgf", 2, "inarow convert: say --game or --all...");
    expect_refusal("a --charset klingon", 2, "inarow convert: --charset must be one that...");
    expect_refusal("a --k 2", 2, "inarow convert: --k must be from 3...");
}
