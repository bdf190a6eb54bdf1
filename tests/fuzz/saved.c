/*
 * The readers of the client's files. The input is the content of every one of them at once.
 * Reading gives rows or a reason, and storing a row loses no other.
 */
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <unistd.h>

#include "client/saved/history.h"
#include "client/saved/last_choices.h"
#include "client/saved/puzzles.h"
#include "client/saved/recent_servers.h"
#include "client/saved/scores.h"
#include "client/saved/settings.h"
#include "client/saved/tokens.h"
#include "client/saved/unfinished.h"
#include "client/session/destination.h"
#include "common/record/from_match.h"
#include "tests/fuzz/fuzz.h"

#define SERVER "example.org:7335"

static const struct saved_file KNOWN_HOSTS = {XDG_CONFIG, "known_hosts", .name = "known_hosts"};

static char *home;
static int content; /* the file that all the others are links to */

/* In place of the C library's: waiting for the disk would take nearly all of the time. */
int fsync(int fd)
{
    (void)fd;
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_home(void)
{
    nftw(home, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

static void link_to_content(const char *name)
{
    char *target = xasprintf("%s/content", home);
    char *path = must_have(saved_path(XDG_STATE, name, &(struct problem){0}));
    unlink(path);
    require(symlink(target, path) == 0);
    free(path);
    free(target);
}

static void make_home(void)
{
    const char *parent = getenv("TMPDIR");
    home = xasprintf("%s/inarow-fuzz-XXXXXX", parent && parent[0] == '/' ? parent : "/tmp");
    require(mkdtemp(home));
    atexit(remove_home);
    setenv("XDG_CONFIG_HOME", home, 1);
    setenv("XDG_DATA_HOME", home, 1);
    setenv("XDG_STATE_HOME", home, 1);
    char *path = xasprintf("%s/content", home);
    content = open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    free(path);
    static const char *const NAMES[] = {"known_hosts", "settings",   "scores",  "history",
                                        "servers",     "unfinished", "choices", "puzzles"};
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        link_to_content(NAMES[i]);
    link_to_content("tokens/" SERVER);
}

static void check_score(void *context, const struct pairing *pairing,
                        const struct standing *standing)
{
    (void)context;
    require(pairing->rule[0] && pairing->names[0][0] && pairing->names[1][0]);
    require(standing->wins[0] >= 0 && standing->wins[1] >= 0 && standing->draws >= 0);
}

static void read_scores(void)
{
    struct problem problem = {""};
    struct pairing pairing = {"tictactoe", {"Zoë", "ann"}};
    struct standing standing;
    if (scores_read(&pairing, &standing, &problem))
        check_score(NULL, &pairing, &standing);
    else
        require(problem.text[0]);
    require(scores_each(check_score, NULL, &problem) || problem.text[0]);
}

static void read_history(void)
{
    struct saved_rows history;
    struct problem problem = {""};
    require(history_read(&history, &problem) || problem.text[0]);
    for (int i = 0; i < history.count; i++) {
        struct match match;
        struct record record;
        time_t ended;
        if (!history_parse(history.rows[i], &match, &ended, &(enum seat){0}))
            continue;
        record_from_match(&record, &match, ended);
        require(match_is_over(&match) && record.game.move_count == match.game.move_count);
        require(is_clean(record.names[SIDE_O]));
        require(is_clean(record.names[SIDE_X]));
        require(is_clean(record.date));
    }
    saved_rows_free(&history);
}

static void read_puzzles(void)
{
    struct puzzle_list list;
    struct problem problem = {""};
    require(puzzle_list_read(&list, true, &problem) || problem.text[0]);
    for (int i = 0; i < list.count; i++)
        require(has_legal_stone(&list.entries[i].puzzle.game));
    puzzle_list_free(&list);
}

static void check_unfinished(void *context, const struct unfinished_game *game)
{
    (void)context;
    require(!match_is_over(&game->match) && game->first_player != SEAT_NONE);
    require(is_clean(game->match.names[SEAT_FIRST]) && is_clean(game->match.names[SEAT_SECOND]));
}

static void read_choice(void)
{
    char name[16] = "";
    last_choice_read("name", name, sizeof name);
    require(is_clean(name));
}

static void read_servers(void)
{
    struct saved_rows servers;
    recent_servers_read(&servers);
    for (int i = 0; i < servers.count; i++) {
        struct destination destination;
        struct problem problem = {""};
        if (destination_parse(servers.rows[i], &destination, &problem))
            require(is_clean(target_name(&destination.target).text));
        else
            require(problem.text[0]);
    }
    saved_rows_free(&servers);
}

/* What it holds is sent to the server, so it must stay within its line. */
static void read_token(void)
{
    struct target target = {0};
    struct saved_token held;
    struct problem problem = {""};
    require(target_set_address(&target, SERVER, &problem));
    require(saved_token_take_account(&held, &target, "", &problem) || problem.text[0]);
    require(is_clean(held.owner));
    require(is_clean(held.room));
    require(is_clean(held.token));
    saved_token_release(&held);
}

/* A file that can't be read must not be replaced. */
static void store_a_row(void)
{
    struct saved_rows before, after;
    struct problem problem;
    bool is_readable = saved_rows_read(&KNOWN_HOSTS, &before, &problem);
    require(saved_rows_store(&KNOWN_HOSTS, SERVER, "system", &problem) == is_readable);
    require(saved_rows_read(&KNOWN_HOSTS, &after, &problem) == is_readable);
    if (is_readable) {
        saved_rows_set(&before, SERVER, "system");
        require(after.count == before.count);
        for (int i = 0; i < after.count; i++)
            require(strcmp(after.rows[i], before.rows[i]) == 0);
        link_to_content(KNOWN_HOSTS.name);
    }
    saved_rows_free(&before);
    saved_rows_free(&after);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    if (!home)
        make_home();
    require(pwrite(content, bytes, length, 0) == (ssize_t)length &&
            ftruncate(content, (off_t)length) == 0);
    setting_is_on(SETTING_BELL);
    read_choice();
    unfinished_each(check_unfinished, NULL, &(struct problem){0});
    read_scores();
    read_history();
    read_puzzles();
    read_servers();
    read_token();
    if (length % 4 == 0) /* it is slower than all the rest */
        store_a_row();
    return 0;
}
