#include "client/saved/unfinished.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "common/wire/message.h"
#include "common/wire/name.h"
#include "common/wire/terms_text.h"

enum { LAST_NUMBER = 100000 };

static const struct saved_file UNFINISHED = {XDG_DATA, "unfinished", "unfinished",
                                             UNFINISHED_GAMES_KEPT};

struct row_key {
    char text[24];
};

static struct row_key key_of(int64_t number)
{
    struct row_key key;
    snprintf(key.text, sizeof key.text, "%" PRId64, number);
    return key;
}

/* Game N is locked by byte N of one file. */
static int open_locks(struct problem *problem)
{
    char *path = saved_path(XDG_DATA, "unfinished.lock", problem);
    int fd = path ? open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600) : -1;
    if (path && fd < 0)
        problem_set(problem, "cannot write %s: %s", path, strerror(errno));
    free(path);
    return fd;
}

/* On a file system with no locks, every game counts as free. */
static bool set_lock(int fd, int64_t number, short type)
{
    struct flock lock = {.l_type = type, .l_whence = SEEK_SET, .l_start = number, .l_len = 1};
    return fcntl(fd, F_SETLK, &lock) == 0 || (errno != EACCES && errno != EAGAIN);
}

static bool is_locked(int fd, int64_t number)
{
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = number, .l_len = 1};
    return fd >= 0 && fcntl(fd, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

static bool scan_number(const char **row, int64_t most, int64_t *number)
{
    return number_scan(row, most, number) && *(*row)++ == ' ';
}

static bool scan_level(const char **row, enum level *level)
{
    char word[sizeof "2.5"];
    size_t length = strcspn(*row, " ");
    if (length >= sizeof word || (*row)[length] != ' ')
        return false;
    snprintf(word, sizeof word, "%.*s", (int)length, *row);
    *row += length + 1;
    *level = LEVEL_NONE;
    return strcmp(word, "0") == 0 || level_parse(word, level);
}

static bool has_valid_names(const struct match *match)
{
    char name[NAME_SIZE];
    struct refusal unused;
    return name_parse(match->names[0], name, &unused) && name_parse(match->names[1], name, &unused);
}

bool unfinished_parse(const char *row, struct unfinished_game *game, int64_t now_ms)
{
    int64_t seconds;
    struct asked_terms asked = {0};
    if (!scan_number(&row, LAST_NUMBER, &game->number) || game->number == 0 ||
        !scan_number(&row, LAST_SECOND_OF_9999, &seconds) || !scan_level(&row, &asked.bot_level))
        return false;
    game->saved = (time_t)seconds;

    char *state = xstrdup(row);
    struct line line;
    struct match *match = &game->match;
    bool parsed = line_split_message(state, &line) && line_field(&line, "moves") &&
                  message_read_match(&line, match, &game->first_player, now_ms);
    const char *think = parsed ? line_field(&line, "think") : NULL;
    parsed = parsed && (!think || local_terms_read(&asked, "think", think, &(struct refusal){0}));
    asked.bot_adapts = parsed && asked.bot_level && line_field(&line, "adapts");
    game->computer = local_asked_computer(&asked);
    free(state);
    return parsed && game->first_player != SEAT_NONE && match_turn(match).seat != SEAT_NONE &&
           match->id > 0 && match->id < INT32_MAX && !match->terms.rated && !match->clock.stopped &&
           !match->gone[0] && !match->gone[1] && has_valid_names(match);
}

bool unfinished_each(void (*visit)(void *context, const struct unfinished_game *game),
                     void *context, struct problem *problem)
{
    struct saved_rows saved;
    bool read = saved_rows_read(&UNFINISHED, &saved, problem);
    bool good = read;
    int locks = read && saved.count > 0 ? open_locks(&(struct problem){0}) : -1;
    for (int i = saved.count - 1; read && i >= 0; i--) {
        struct unfinished_game game;
        if (saved.rows[i][0] == '#')
            continue;
        if (!unfinished_parse(saved.rows[i], &game, 0))
            good = problem_set(problem,
                               "a line of %s is damaged, or from a newer inarow; mend or "
                               "remove it",
                               saved.path);
        else if (!is_locked(locks, game.number))
            visit(context, &game);
    }
    if (locks >= 0)
        close(locks);
    saved_rows_free(&saved);
    return good;
}

static void keep_first_number(void *context, const struct unfinished_game *game)
{
    int64_t *number = context;
    *number = *number ? *number : game->number;
}

int64_t unfinished_newest(struct problem *problem)
{
    int64_t number = 0;
    unfinished_each(keep_first_number, &number, problem);
    return number;
}

void unfinished_release(struct unfinished_hold *hold)
{
    if (hold->number)
        close(hold->lock_fd);
    hold->number = 0;
}

static bool hold_number(struct unfinished_hold *hold, int64_t number, struct problem *problem)
{
    hold->lock_fd = open_locks(problem);
    if (hold->lock_fd < 0)
        return false;
    hold->number = number;
    if (set_lock(hold->lock_fd, number, F_WRLCK))
        return true;
    unfinished_release(hold);
    return problem_set(problem, "another inarow is playing that game");
}

static bool read_game(int64_t number, struct unfinished_game *game, struct problem *problem)
{
    struct saved_rows saved;
    bool read = saved_rows_read(&UNFINISHED, &saved, problem);
    bool found = false;
    for (int i = saved.count - 1; read && !found && i >= 0; i--)
        found = unfinished_parse(saved.rows[i], game, monotonic_ms()) && game->number == number;
    saved_rows_free(&saved);
    return found || (read && problem_set(problem, "that game has been finished meanwhile"));
}

bool unfinished_take(struct unfinished_hold *hold, int64_t number, struct unfinished_game *game,
                     struct problem *problem)
{
    if (hold_number(hold, number, problem) && read_game(number, game, problem))
        return true;
    unfinished_release(hold);
    return false;
}

struct update {
    struct unfinished_hold *hold;
    const char *value;
    struct problem *problem;
};

/* A new game takes the first number that is neither in the file nor held. */
static void write_row(struct saved_rows *saved, void *context)
{
    struct update *update = context;
    struct unfinished_hold *hold = update->hold;
    for (int64_t number = 1; !hold->number && number <= 10 * (int64_t)UNFINISHED_GAMES_KEPT;
         number++)
        if (!saved_rows_get(saved, key_of(number).text))
            hold_number(hold, number, update->problem);
    if (hold->number)
        saved_rows_set(saved, key_of(hold->number).text, update->value);
}

bool unfinished_store(struct unfinished_hold *hold, const struct unfinished_game *game,
                      struct problem *problem)
{
    if (!game && !hold->number)
        return true;
    struct text value = {0};
    if (game) {
        text_addf(&value, "%lld %s ", (long long)game->saved, level_name(game->computer.level));
        message_write_state(&value, &game->match, game->first_player, monotonic_ms());
        if (game->computer.think_ms != LOCAL_THINKING_MS) {
            text_add(&value, " think=");
            decimal_write(&value, game->computer.think_ms, 1000);
        }
        if (game->computer.adapts)
            text_add(&value, " adapts=yes");
    }
    struct update update = {hold, value.bytes, problem};
    bool stored = saved_rows_update(&UNFINISHED, write_row, &update, problem) && hold->number;
    text_free(&value);
    if (stored && !game)
        unfinished_release(hold);
    return stored;
}

bool unfinished_remove(int64_t number, struct problem *problem)
{
    struct unfinished_hold hold = {0};
    bool removed = hold_number(&hold, number, problem) && unfinished_store(&hold, NULL, problem);
    unfinished_release(&hold);
    return removed;
}
