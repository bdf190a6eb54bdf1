#include "client/protocol/tournament.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "client/model/fields.h"
#include "client/protocol/outbox.h"
#include "common/base/number.h"
#include "common/wire/unicode.h"

static bool send_about(struct protocol *protocol, enum command command, const char *verb,
                       int64_t number, const char *room)
{
    return outbox_send(protocol, command, "%s %" PRId64 "%s%s", verb, number,
                       room[0] ? " room=" : "", room);
}

void send_entry(struct protocol *protocol)
{
    const struct entry *entry = &protocol->model->entry;
    /* Joining again could undo a withdrawal at another device. */
    protocol->current.is_entered |=
        protocol->is_for_person && protocol->model->signed_in && entry->was_granted;
    if (entry->tournament && !protocol->current.is_entered)
        send_about(protocol, COMMAND_JOIN, "join", entry->tournament, entry->room);
}

void send_follow(struct protocol *protocol)
{
    const struct tournament_view *view = &protocol->model->tournament;
    if (view->id)
        send_about(protocol, COMMAND_FOLLOW, "follow", view->id, view->room);
}

void protocol_join(struct protocol *protocol, int64_t tournament, const char *room)
{
    struct entry *entry = &protocol->model->entry;
    protocol->current.is_entered &= entry->tournament == tournament && !protocol->is_for_person;
    entry->was_granted = false;
    entry->tournament = tournament;
    snprintf(entry->room, sizeof entry->room, "%s", room);
    if (protocol_is_ready(protocol))
        send_entry(protocol);
}

void protocol_forget_entry(struct protocol *protocol)
{
    protocol->model->entry = (struct entry){0};
    protocol->entry_token[0] = '\0';
    protocol->current.is_entered = false;
}

void protocol_withdraw(struct protocol *protocol)
{
    if (protocol->model->entry.tournament && protocol_is_ready(protocol))
        send_about(protocol, COMMAND_QUIET, "withdraw", protocol->model->entry.tournament, "");
    protocol_forget_entry(protocol);
}

void protocol_withdraw_from(struct protocol *protocol, int64_t tournament)
{
    if (send_about(protocol, COMMAND_WITHDRAW, "withdraw", tournament, "") &&
        protocol->model->entry.tournament == tournament)
        protocol_forget_entry(protocol);
}

void protocol_follow(struct protocol *protocol, int64_t tournament, const char *room)
{
    struct tournament_view *view = &protocol->model->tournament;
    if (view->id == tournament)
        return;
    if (view->id && protocol_is_ready(protocol))
        outbox_send(protocol, COMMAND_QUIET, "unfollow");
    tournament_view_clear(view);
    view->id = tournament;
    snprintf(view->room, sizeof view->room, "%s", room);
    protocol->current.refresh.has_tournament = false;
    if (protocol_is_ready(protocol))
        send_follow(protocol);
}

void protocol_organise(struct protocol *protocol, const char *verb, const char *words)
{
    outbox_send(protocol, COMMAND_ORGANISE, "%s %s", verb, words);
}

void protocol_make_tournament(struct protocol *protocol, const char *words, const char *room)
{
    if (outbox_send(protocol, COMMAND_MAKE_TOURNAMENT, "tournament %s", words))
        snprintf(protocol->made_room, sizeof protocol->made_room, "%s", room);
}

void protocol_peek(struct protocol *protocol, const int64_t games[], int count)
{
    struct model *model = protocol->model;
    for (int i = 0; i < count && i < VIEW_MAX_BOARDS; i++) {
        if (model->boards[i].game != games[i])
            model->boards[i] = (struct live_board){.game = games[i]};
        send_about(protocol, COMMAND_PEEK, "board", games[i], model->tournament.room);
    }
}

/* A person who plays in a tournament looks at it between their games. */
static void follow_own(struct protocol *protocol, int64_t tournament)
{
    const struct entry *entry = &protocol->model->entry;
    if (protocol->is_for_person)
        protocol_follow(protocol, tournament, entry->tournament == tournament ? entry->room : "");
}

void tournament_game_began(struct protocol *protocol)
{
    if (protocol->model->watched)
        outbox_send(protocol, COMMAND_QUIET, "unwatch");
    follow_own(protocol, protocol->model->match.terms.fixture.tournament);
}

/* A token from an earlier run may be all that we know of a tournament. */
static void reenter(struct protocol *protocol, const struct line *line)
{
    struct model *model = protocol->model;
    int64_t tournament = field_number(line, "tournament");
    if (!model->entry.tournament)
        model->entry.tournament = tournament;
    protocol->current.is_entered = !tournament || tournament == model->entry.tournament;
    if (!model->tournament.id && model->connection == CONNECTION_STARTING)
        follow_own(protocol, model->entry.tournament);
}

void tournament_accepted(struct protocol *protocol, enum command command, const struct line *line)
{
    if (command == COMMAND_JOIN) {
        copy_safely(protocol->entry_token, TOKEN_SIZE, field_text(line, "token"));
        protocol->model->entry.was_granted = protocol->current.is_entered = true;
    } else if (command == COMMAND_REENTER) {
        reenter(protocol, line);
    } else if (command == COMMAND_MAKE_TOURNAMENT) {
        protocol_follow(protocol, field_number(line, "tournament"), protocol->made_room);
    } else if (line_field(line, "warning")) {
        protocol_tell(protocol, (struct protocol_event){.kind = PROTOCOL_TOO_MANY_ROUNDS});
    }
    protocol->current.refresh.has_tournament = false;
    protocol->current.refresh.due_ms = 0;
}

static void read_paired(struct protocol *protocol, const struct line *line)
{
    bool opens = strcmp(field_text(line, "o"), protocol->model->name) == 0;
    enum protocol_event_kind kind = field_is_yes(line, "forfeit") ? PROTOCOL_PAIRED_WITH_LEAVER
                                    : field_is_yes(line, "busy")  ? PROTOCOL_PAIRED_WHILE_BUSY
                                                                  : PROTOCOL_PAIRED;
    protocol->model->bell_count += kind == PROTOCOL_PAIRED_WHILE_BUSY;
    protocol_tell(protocol,
                  (struct protocol_event){kind, .name = field_text(line, opens ? "x" : "o"),
                                          .text = field_text(line, "noshow")});
}

bool tournament_read_line(struct protocol *protocol, const struct line *line)
{
    const struct model *model = protocol->model;
    const char *verb = line->verb;
    bool is_finished = strcmp(verb, "finished") == 0;
    int64_t tournament;
    if (!number_parse(line_word(line, 0), 1, INT64_MAX, &tournament))
        return false;

    if (strcmp(verb, "paired") == 0) {
        read_paired(protocol, line);
    } else if (strcmp(verb, "unpaired") == 0) {
        protocol_tell(protocol, (struct protocol_event){.kind = PROTOCOL_UNPAIRED});
    } else if (!is_finished && strcmp(verb, "dropped") != 0) {
        if (strcmp(verb, "changed") != 0 && strcmp(verb, "round") != 0)
            return false;
    } else if (tournament == model->entry.tournament) {
        protocol_forget_entry(protocol);
        protocol_tell(protocol,
                      (struct protocol_event){
                          is_finished ? PROTOCOL_TOURNAMENT_ENDED : PROTOCOL_DROPPED,
                          .text = is_finished ? field_text(line, "reason") : line_word(line, 1)});
    }
    if (tournament == model->tournament.id)
        protocol->current.refresh.has_tournament = false;
    return true;
}
