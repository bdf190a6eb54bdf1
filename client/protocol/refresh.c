#include "client/protocol/refresh.h"

#include <inttypes.h>
#include <string.h>

#include "client/model/fields.h"
#include "client/protocol/outbox.h"

/* A long reading earns a long rest, so that a large tournament stays within the server's rate. */
enum { REST_PER_PAGE_MS = 100, REST_AFTER_REFUSAL_MS = 2000, MOST_PAGES = 400 };

static void end_reading(struct protocol *protocol)
{
    listing_clear(&protocol->agenda_draft);
    tournament_view_clear(&protocol->tournament_draft);
    protocol->current.refresh.step = REFRESH_NONE;
}

/* The first step of the reading that is wanted. A live game isn't disturbed by any. */
static enum refresh_step wanted_step(const struct protocol *protocol)
{
    const struct model *model = protocol->model;
    const struct refresh *refresh = &protocol->current.refresh;
    if (protocol->current.stage != STAGE_READY || refresh->step != REFRESH_NONE ||
        model_is_playing_live(model))
        return REFRESH_NONE;
    if (model->tournament.id && !refresh->has_tournament)
        return REFRESH_SUMMARY;
    return model_has_slow_games(model) && !refresh->has_agenda ? REFRESH_GAMES : REFRESH_NONE;
}

int64_t refresh_deadline(const struct protocol *protocol)
{
    return wanted_step(protocol) == REFRESH_NONE ? NEVER : protocol->current.refresh.due_ms;
}

static void send_step(struct protocol *protocol, enum refresh_step step, const char *cursor)
{
    /* Any room's list has one's own offers and challenges, without the many public ones. */
    static const char *const commands[] = {
        [REFRESH_GAMES] = "mine",          [REFRESH_OFFERS] = "seeks room=yours",
        [REFRESH_DAYS_OFF] = "away",       [REFRESH_SUMMARY] = "tournaments",
        [REFRESH_STANDINGS] = "standings", [REFRESH_PAIRINGS] = "pairings",
    };
    const struct tournament_view *draft = &protocol->tournament_draft;
    struct text line = {0};
    text_add(&line, commands[step]);
    if (step >= REFRESH_SUMMARY)
        text_addf(&line, " %" PRId64 "%s%s", draft->id, draft->room[0] ? " room=" : "",
                  draft->room);
    if (step == REFRESH_PAIRINGS)
        text_add(&line, " round=all");
    if (step != REFRESH_GAMES && step != REFRESH_DAYS_OFF)
        text_addf(&line, " limit=%d%s%s", LISTING_PAGE_ITEMS, cursor[0] ? " after=" : "", cursor);
    protocol->current.refresh.step = step;
    protocol->current.refresh.pages++;
    if (!outbox_send(protocol, COMMAND_REFRESH, "%s", line.bytes))
        end_reading(protocol);
    text_free(&line);
}

void refresh_if_due(struct protocol *protocol, int64_t now_ms)
{
    struct refresh *refresh = &protocol->current.refresh;
    const struct tournament_view *view = &protocol->model->tournament;
    enum refresh_step step = wanted_step(protocol);
    if (step == REFRESH_NONE || now_ms < refresh->due_ms)
        return;
    /* Marked now, so that a change during the reading brings another. */
    *(step == REFRESH_SUMMARY ? &refresh->has_tournament : &refresh->has_agenda) = true;
    refresh->pages = 0;
    protocol->tournament_draft.id = view->id;
    memcpy(protocol->tournament_draft.room, view->room, ROOM_SIZE);
    send_step(protocol, step, "");
}

void protocol_refresh_agenda(struct protocol *protocol, int64_t now_ms)
{
    protocol->current.refresh.has_agenda = false;
    refresh_if_due(protocol, now_ms);
}

void refresh_read_item(struct protocol *protocol, const struct line *line)
{
    enum refresh_step step = protocol->current.refresh.step;
    if (step >= REFRESH_SUMMARY)
        tournament_view_add(&protocol->tournament_draft, line);
    else if (step == REFRESH_GAMES || line_field(line, "yours") || line_field(line, "challenge"))
        listing_add(&protocol->agenda_draft, line);
}

/* An account may have joined or withdrawn elsewhere. A slow tournament needs no presence. */
static void match_entry(struct protocol *protocol)
{
    const struct tournament_view *draft = &protocol->tournament_draft;
    struct entry *entry = &protocol->model->entry;
    bool is_needed =
        draft->summary.has_joined && !draft->summary.is_slow && !draft->summary.is_over;
    if (is_needed && !entry->tournament) {
        entry->tournament = draft->id;
        memcpy(entry->room, draft->room, ROOM_SIZE);
        entry->was_granted = protocol->current.is_entered = true;
    } else if (!is_needed && entry->tournament == draft->id && protocol->current.is_entered) {
        protocol_forget_entry(protocol);
    }
}

static void finish(struct protocol *protocol, int64_t now_ms)
{
    struct model *model = protocol->model;
    struct refresh *refresh = &protocol->current.refresh;
    bool is_first_agenda = false;
    if (refresh->step < REFRESH_SUMMARY && model->signed_in) {
        is_first_agenda = model->agenda.listing.kind == LIST_NONE;
        agenda_set(&model->agenda, &protocol->agenda_draft);
    } else if (refresh->step >= REFRESH_SUMMARY &&
               protocol->tournament_draft.id == model->tournament.id) {
        tournament_view_clear(&model->tournament);
        model->tournament = protocol->tournament_draft;
        model->tournament.is_known = true;
        protocol->tournament_draft = (struct tournament_view){0};
    }
    refresh->due_ms = now_ms + (int64_t)refresh->pages * REST_PER_PAGE_MS;
    end_reading(protocol);
    if (is_first_agenda)
        protocol_tell(protocol, (struct protocol_event){.kind = PROTOCOL_AGENDA_KNOWN});
}

void refresh_accepted(struct protocol *protocol, const struct line *line, int64_t now_ms)
{
    struct agenda *agenda = &protocol->model->agenda;
    const struct refresh *refresh = &protocol->current.refresh;
    enum refresh_step step = refresh->step;
    if (step == REFRESH_SUMMARY)
        match_entry(protocol);
    if (step == REFRESH_DAYS_OFF)
        agenda_read_days_off(agenda, line);

    if (line_field(line, "more") && refresh->pages < MOST_PAGES)
        send_step(protocol, step, field_text(line, "more"));
    else if (step == REFRESH_DAYS_OFF || step == REFRESH_PAIRINGS)
        finish(protocol, now_ms);
    else
        send_step(protocol, step + 1, "");
}

void refresh_refused(struct protocol *protocol, const struct protocol_event *refusal,
                     int64_t now_ms)
{
    struct refresh *refresh = &protocol->current.refresh;
    if (protocol_refusal_is_passing(refusal)) {
        *(refresh->step >= REFRESH_SUMMARY ? &refresh->has_tournament : &refresh->has_agenda) =
            false;
        refresh->due_ms = now_ms + REST_AFTER_REFUSAL_MS;
    } else {
        protocol_tell(protocol, *refusal);
    }
    end_reading(protocol);
}
