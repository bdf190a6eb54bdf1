#include "server/operator/admin_games.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/wire/name.h"
#include "common/wire/words.h"
#include "server/games/lifecycle.h"
#include "server/loop/log.h"
#include "server/store/corrections.h"
#include "server/store/games.h"

struct ruling {
    struct job job;
    struct request request;
    struct server *server;
    admin_answer *answer;
    void *context;
    int64_t id; /* of the game; for a refund, of the last one seen */
    enum result result;
    struct stored_game game; /* as the job left it; its id is 0 if there is none */
    char name[NAME_SIZE];    /* the rest are for a refund */
    struct account account;
    struct refund_search search;
    int refunded;
};

PRINTF_LIKE(3, 4) static void finish(struct ruling *ruling, bool succeeded, const char *format, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&text, format, arguments);
    va_end(arguments);
    if (succeeded)
        log_info("admin: %s", text.bytes);
    text_add_char(&text, '\n');
    ruling->answer(ruling->context, succeeded, text.bytes);
    text_free(&text);
    game_info_free(&ruling->game.info);
    free(ruling);
}

static void fail_to_store(struct ruling *ruling)
{
    finish(ruling, false, "the database can't be written; see the server's log");
}

static void report_result(struct ruling *ruling, const char *done)
{
    finish(ruling, true, "%s game %" PRId64 ": %s", done, ruling->id, result_name(ruling->result));
}

/* A job may be run again. */
static void correct_if_finished(struct db *db, struct ruling *ruling, int64_t id)
{
    game_info_free(&ruling->game.info);
    if (!game_load(db, id, &ruling->game))
        ruling->game.match.id = 0;
    else if (match_is_over(&ruling->game.match))
        game_correct(db, &ruling->game, ruling->result);
}

static void decide(struct ruling *ruling);

static void finish_ending(struct request *request, const struct refusal *refusal)
{
    struct ruling *ruling = CONTAINER_OF(request, struct ruling, request);
    if (!refusal)
        report_result(ruling, "ended");
    else if (refusal->code == ERROR_GAME_OVER) /* just before */
        decide(ruling);
    else
        fail_to_store(ruling);
}

static void end_game(struct ruling *ruling, struct table *table)
{
    enum seat winner = match_seat_of(&table->match, result_winner(ruling->result));
    ruling->request = (struct request){
        .action = {.kind = ACTION_ADJUDICATE,
                   .verdict = winner == SEAT_NONE    ? ruling->result
                              : winner == SEAT_FIRST ? RESULT_O
                                                     : RESULT_X},
        .done = finish_ending,
    };
    table_submit(table, &ruling->request);
}

static void store_correction(struct job *job, struct db *db)
{
    struct ruling *ruling = CONTAINER_OF(job, struct ruling, job);
    correct_if_finished(db, ruling, ruling->id);
}

static void finish_correction(struct job *job, bool succeeded)
{
    struct ruling *ruling = CONTAINER_OF(job, struct ruling, job);
    struct server *server = ruling->server;
    if (!succeeded) {
        fail_to_store(ruling);
    } else if (!ruling->game.match.id) {
        finish(ruling, false, "there is no game %" PRId64, ruling->id);
    } else if (!match_is_over(&ruling->game.match)) {
        end_game(ruling, table_unpark(&server->tables, &ruling->game));
    } else {
        tournaments_note_result(server->tournaments, &ruling->game.match, true);
        report_result(ruling, "corrected");
    }
}

static void decide(struct ruling *ruling)
{
    struct table *table = table_by_number(&ruling->server->tables, ruling->id);
    if (table) {
        end_game(ruling, table);
        return;
    }
    ruling->job = (struct job){.run = store_correction, .done = finish_correction};
    store_write(ruling->server->store, &ruling->job);
}

static struct ruling *ruling_new(struct server *server, admin_answer *answer, void *context)
{
    struct ruling *ruling = xcalloc(1, sizeof *ruling);
    *ruling = (struct ruling){.server = server, .answer = answer, .context = context};
    return ruling;
}

void admin_result(struct server *server, char *words, admin_answer *answer, void *context)
{
    struct ruling *ruling = ruling_new(server, answer, context);
    const char *game = line_cut_word(&words);
    ruling->result = result_parse(line_cut_rest(words));
    if (game && number_parse(game, 1, INT64_MAX, &ruling->id) && ruling->result != RESULT_OPEN)
        decide(ruling);
    else
        finish(ruling, false, "result takes a game's number, and then o, x, draw or void");
}

/* One game to a commit, so that nobody's moves wait for long. */
static void store_refund(struct job *job, struct db *db)
{
    struct ruling *ruling = CONTAINER_OF(job, struct ruling, job);
    account_find(db, ruling->name, &ruling->account);
    if (!ruling->account.id)
        return;
    ruling->search = refund_search(db, ruling->account.id, ruling->id);
    if (ruling->search.is_due)
        correct_if_finished(db, ruling, ruling->search.last_seen);
}

static void refund_further(struct job *job, bool succeeded)
{
    struct ruling *ruling = CONTAINER_OF(job, struct ruling, job);
    if (!succeeded) {
        fail_to_store(ruling);
    } else if (!ruling->account.id) {
        finish(ruling, false, "%s has no account", ruling->name);
    } else if (!ruling->search.last_seen) {
        finish(ruling, true, "refunded %d", ruling->refunded);
    } else {
        ruling->refunded += ruling->search.is_due;
        ruling->id = ruling->search.last_seen;
        if (ruling->search.is_due)
            tournaments_note_result(ruling->server->tournaments, &ruling->game.match, true);
        if (server_is_stopping(ruling->server))
            finish(ruling, false, "the server is stopping; run refund again for the rest");
        else
            store_write(ruling->server->store, job);
    }
}

void admin_refund(struct server *server, char *words, admin_answer *answer, void *context)
{
    struct ruling *ruling = ruling_new(server, answer, context);
    struct refusal refusal;
    ruling->result = RESULT_VOID;
    ruling->job = (struct job){.run = store_refund, .done = refund_further};
    if (name_parse(words, ruling->name, &refusal))
        store_write(server->store, &ruling->job);
    else
        finish(ruling, false, "%s", refusal.why.text);
}
