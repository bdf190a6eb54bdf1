#include "server/commands/tournament_lookup.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/base/number.h"
#include "server/commands/checks.h"
#include "server/commands/stages.h"

struct lookup {
    struct tournament_query query;
    int64_t id;
    char room[ROOM_SIZE];
    bool is_on_disk;
    struct stored_tournament rows;
};

static void load(struct db *db, void *data)
{
    struct lookup *lookup = data;
    lookup->is_on_disk = tournament_load(db, lookup->id, &lookup->rows);
}

/* One in someone else's room gets the same words as one that never was. */
static bool use_if_visible(struct session *session, void *data, struct refusal *refusal)
{
    struct lookup *lookup = data;
    struct tournaments *all = session->server->tournaments;
    struct tournament *tournament = lookup->is_on_disk ? tournament_adopt(all, &lookup->rows)
                                                       : tournament_by_number(all, lookup->id);
    if (!tournament || !tournament_is_visible(tournament, session_user(session), lookup->room))
        return refuse(refusal, ERROR_NOT_FOUND,
                      "There is no tournament %" PRId64 "; for one in a room, add room=WORD.",
                      lookup->id);
    return lookup->query.use(session, tournament, &lookup->query, refusal);
}

static void clean_up(void *data)
{
    stored_tournament_free(&((struct lookup *)data)->rows);
}

bool tournament_number_read(const struct session *session, const char *word, int64_t *id,
                            struct refusal *refusal)
{
    return number_parse(word, 1, INT64_MAX, id) ||
           refuse_usage(session, refusal,
                        "A tournament is named by its number; tournaments lists them.");
}

bool tournament_look_up(struct session *session, const struct line *line,
                        const struct tournament_query *query, struct refusal *refusal)
{
    static const struct stage stages[] = {{.read = load}, {.loop = use_if_visible}, {0}};
    struct lookup lookup = {.query = *query};
    if (!tournament_number_read(session, line_word(line, 0), &lookup.id, refusal))
        return false;
    snprintf(lookup.room, sizeof lookup.room, "%s", room_named(line));
    if (tournament_by_number(session->server->tournaments, lookup.id))
        return use_if_visible(session, &lookup, refusal);
    return stages_run(session, stages, &lookup, sizeof lookup, clean_up);
}
