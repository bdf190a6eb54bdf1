/* export: a tournament as a file. That can be megabytes, so it goes as fast as it is read. */
#include <inttypes.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/keyword.h"
#include "common/tournament/report.h"
#include "server/commands/checks.h"
#include "server/commands/handlers.h"
#include "server/commands/tournament_lookup.h"
#include "server/loop/stopwatch.h"
#include "server/store/archive.h"
#include "server/users/allowance.h"

enum export_format { EXPORT_SGF, EXPORT_TRF, EXPORT_CSV };

/* Everyone's moves wait while the store reads. */
enum { GAMES_A_JOB = 8 };

struct download {
    struct waiter waiter;
    struct session *session;
    int64_t id;
    int64_t *games; /* those to write as SGF */
    int game_count;
    int games_written;
    struct job job;
    bool is_reading; /* then the store's thread has the text */
    int64_t slow_us;
    struct text text;
    size_t sent;
};

static void download_free(struct download *download)
{
    text_free(&download->text);
    free(download->games);
    free(download);
}

static void abandon(struct waiter *waiter)
{
    struct download *download = CONTAINER_OF(waiter, struct download, waiter);
    download->session->waiter = NULL;
    if (!download->is_reading)
        download_free(download);
}

static void send_line(struct download *download)
{
    const char *line = download->text.bytes + download->sent;
    int length = (int)strcspn(line, "\n");
    client_sendf(&download->session->player.client, "record %" PRId64 " %.*s", download->id, length,
                 line);
    download->sent += (size_t)length + 1;
}

static void review(struct waiter *waiter)
{
    struct download *download = CONTAINER_OF(waiter, struct download, waiter);
    struct session *session = download->session;
    if (download->is_reading || server_is_stopping(session->server))
        return;
    while (download->sent < download->text.length && client_keeps_up(&session->player.client))
        send_line(download);
    if (download->sent < download->text.length)
        return;
    if (download->games_written == download->game_count) {
        abandon(waiter);
        reply_ok(session);
        return;
    }
    text_clear(&download->text);
    download->sent = 0;
    download->is_reading = true;
    session_hold(session);
    store_read(session->server->store, &download->job);
}

static void read_games(struct job *job, struct db *db)
{
    struct download *download = CONTAINER_OF(job, struct download, job);
    struct stopwatch stopwatch = stopwatch_start();
    for (int i = 0; i < GAMES_A_JOB && download->games_written < download->game_count; i++)
        archive_write_sgf(db, download->games[download->games_written++], &download->text);
    download->slow_us = stopwatch_slow_us(stopwatch);
}

/* Releasing the session wakes it, and that reviews the download. */
static void finish_reading(struct job *job, bool succeeded)
{
    struct download *download = CONTAINER_OF(job, struct download, job);
    struct session *session = download->session;
    download->is_reading = false;
    if (!session_release(session)) {
        download_free(download);
        return;
    }
    allowance_charge_work(&session->player.client, download->slow_us);
    if (!succeeded) {
        struct refusal refusal;
        refuse_storage(&refusal);
        abandon(&download->waiter);
        reply_error(session, &refusal);
    }
}

static void list_games(struct download *download, const struct stored_tournament *rows)
{
    download->games = xcalloc((size_t)rows->pairing_count, sizeof *download->games);
    for (int i = 0; i < rows->pairing_count; i++)
        if (rows->pairings[i].game && !pairing_is_pending(&rows->pairings[i]))
            download->games[download->game_count++] = rows->pairings[i].game;
}

static void write_report(struct text *out, const struct tournament *tournament,
                         enum export_format format)
{
    const struct stored_tournament *rows = &tournament->rows;
    struct crosstable table = tournament_crosstable(tournament);
    struct report_player *players = xcalloc((size_t)table.players, sizeof *players);
    int count = 0;
    for (int i = 0; i < table.players; i++)
        if (rows->info.began_s || rows->participants[i].status == PARTICIPANT_IN)
            players[count++] =
                (struct report_player){rows->participants[i].name, rows->participants[i].rating};
    table.players = count; /* fewer only before the start, when the table is empty */
    const struct report report = {.title = rows->info.title,
                                  .began = (time_t)rows->info.began_s,
                                  .ended = (time_t)rows->info.closed_s,
                                  .planned_rounds = rows->info.rounds,
                                  .table = &table,
                                  .players = players};
    (format == EXPORT_TRF ? report_write_trf : report_write_csv)(out, &report);
    free(players);
    crosstable_free(&table);
}

static bool start_download(struct session *session, struct tournament *tournament,
                           struct tournament_query *query, struct refusal *refusal)
{
    (void)refusal;
    struct download *download = xcalloc(1, sizeof *download);
    *download = (struct download){.waiter = {review, abandon},
                                  .session = session,
                                  .id = tournament->rows.info.id,
                                  .job = {.run = read_games, .done = finish_reading}};
    if (query->choice == EXPORT_SGF)
        list_games(download, &tournament->rows);
    else
        write_report(&download->text, tournament, (enum export_format)query->choice);
    session->waiter = &download->waiter;
    review(session->waiter);
    return true;
}

bool command_export(struct session *session, const struct line *line, struct refusal *refusal)
{
    static const char *const formats[] = {
        [EXPORT_SGF] = "sgf", [EXPORT_TRF] = "trf", [EXPORT_CSV] = "csv"};
    struct tournament_query query = {
        .use = start_download, .choice = keyword_find(line->words[1], formats, COUNT_OF(formats))};
    if (query.choice < 0)
        return refuse_usage(session, refusal, "There is no such format.");
    return tournament_look_up(session, line, &query, refusal);
}
