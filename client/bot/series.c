#include "client/bot/series.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/files.h"
#include "common/record/from_match.h"
#include "common/wire/terms_text.h"
#include "common/wire/words.h"
#include "common/words/describe.h"

bool series_prepare(const struct series *series, struct problem *problem)
{
    if (!series->folder)
        return true;
    if (!make_folders(series->folder, problem))
        return false;
    char *inside = xasprintf("%s/.", series->folder);
    bool is_writable =
        access(inside, W_OK | X_OK) == 0 ||
        problem_set(problem, "cannot save records in %s: %s", series->folder, strerror(errno));
    free(inside);
    return is_writable;
}

int64_t series_played(const struct series *series)
{
    return series->wins + series->draws + series->losses;
}

bool series_is_complete(const struct series *series)
{
    return series->length > 0 && series_played(series) >= series->length;
}

static void print_line(struct text *line)
{
    puts(text_string(line));
    fflush(stdout);
    text_free(line);
}

static void write_place(struct text *out, const struct series *series)
{
    text_addf(out, "[%" PRId64, series_played(series) + 1);
    if (series->length > 0)
        text_addf(out, "/%" PRId64, series->length);
    text_add(out, "] ");
}

void series_announce(const struct series *series, const struct match *match)
{
    struct text line = {0};
    write_place(&line, series);
    text_addf(&line, "Game %" PRId64 ": %s (o) against %s (x),", match->id,
              match->names[match_seat_of(match, SIDE_O)],
              match->names[match_seat_of(match, SIDE_X)]);
    terms_write(&line, &match->terms);
    print_line(&line);
}

/* Another server's game may have the same number, so no file is ever replaced. */
static char *reserve_path(const struct series *series, enum record_format format, int64_t id,
                          mode_t *mode, struct problem *problem)
{
    static const char *const endings[] = {
        [RECORD_MOVES] = "txt", [RECORD_SGF] = "sgf", [RECORD_PSQ] = "psq"};
    for (int copy = 1;; copy++) {
        char suffix[16] = "";
        if (copy > 1)
            snprintf(suffix, sizeof suffix, "-%d", copy);
        char *path =
            xasprintf("%s/game-%" PRId64 "%s.%s", series->folder, id, suffix, endings[format]);
        int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (fd >= 0) {
            struct stat file;
            *mode = fstat(fd, &file) == 0 ? file.st_mode & 0666 : 0600;
            close(fd);
            return path;
        }
        bool is_taken = errno == EEXIST;
        problem_set(problem, "cannot write %s: %s", path, strerror(errno));
        free(path);
        if (!is_taken)
            return NULL;
    }
}

static void save(struct series *series, const struct match *match, time_t started)
{
    struct record record;
    struct text text = {0};
    struct problem problem;
    mode_t mode;
    record_from_match(&record, match, started);
    enum record_format format = series->format;
    if (!record_fits(&record, format, &problem)) {
        fprintf(stderr, "inarow: saving this game as SGF, since %s\n", problem.text);
        format = RECORD_SGF;
    }
    record_write(&text, &record, format);
    char *path = reserve_path(series, format, match->id, &mode, &problem);
    if (!path || !replace_file(path, text_string(&text), text.length, mode, &problem)) {
        fprintf(stderr, "inarow: %s. The record is:\n%s", problem.text, text_string(&text));
        series->lost_a_record = true;
        if (path)
            unlink(path);
    }
    free(path);
    text_free(&text);
}

void series_add(struct series *series, const struct match *match, enum seat you, time_t started)
{
    struct text line = {0};
    write_place(&line, series);
    describe_result(&line, match);
    if (match->result != RESULT_VOID) {
        bool drew = match->result == RESULT_DRAW;
        bool won = result_winner(match->result) == match_side_of(match, you);
        ++*(drew ? &series->draws : won ? &series->wins : &series->losses);
        elo_add(&series->scores, drew ? 0.5 : won);
        text_addf(&line, " %d moves; now +%" PRId64 " =%" PRId64 " -%" PRId64,
                  match->game.move_count, series->wins, series->draws, series->losses);
        if (series->folder)
            save(series, match, started);
    }
    print_line(&line);
}

static void write_count(struct text *out, int64_t count, const char *one, const char *many)
{
    text_addf(out, "%" PRId64 " %s", count, count == 1 ? one : many);
}

void series_write_summary(struct text *out, const struct series *series)
{
    if (series_played(series) == 0)
        return;
    struct elo_estimate elo = elo_estimate(series->scores);
    write_count(out, series->wins, "win, ", "wins, ");
    write_count(out, series->draws, "draw, ", "draws, ");
    write_count(out, series->losses, "loss", "losses");
    text_addf(out, ": %.1f%%\nElo difference: ", 100 * elo.share);
    if (isfinite(elo.difference))
        text_addf(out, "%+.0f +/- %.0f (95%%: %+.0f to %+.0f)\n", elo.difference,
                  (elo.high - elo.low) / 2, elo.low, elo.high);
    else if (elo.difference > 0)
        text_addf(out, "%+.0f or more (95%%; no upper bound, as every game was won)\n", elo.low);
    else
        text_addf(out, "%+.0f or less (95%%; no lower bound, as every game was lost)\n", elo.high);
}
