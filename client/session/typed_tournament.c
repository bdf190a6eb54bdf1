/* The typed commands of tournaments. They are spelt as in the protocol. */
#include <inttypes.h>
#include <string.h>

#include "client/session/typed_command.h"
#include "common/base/number.h"

/* The one that is followed, or else the one that the player is in; or 0. */
static int64_t usual_tournament(const struct model *model)
{
    return model->tournament.id ? model->tournament.id : model->entry.tournament;
}

void run_entry(struct session *session, const struct typed_command *command, char *rest)
{
    const struct model *model = &session->model;
    struct game_request named = {0};
    struct problem problem;
    int64_t id = usual_tournament(model);
    const char *number = line_cut_word(&rest);
    const char *room = line_cut_rest(rest);
    if ((number && !number_parse(number + (number[0] == '#'), 1, INT64_MAX, &id)) || !id ||
        (room[0] && (!game_request_add(&named, room, &problem) || !named.asked.room[0]))) {
        complain(session, command);
        return;
    }
    if (!room[0] && id == model->tournament.id)
        memcpy(named.asked.room, model->tournament.room, ROOM_SIZE);
    if (strcmp(command->verb, "withdraw") == 0)
        session_withdraw(session, id);
    else if (strcmp(command->verb, "join") == 0)
        session_join(session, id, named.asked.room);
    else
        session_follow(session, id, named.asked.room);
}

void run_tournament_list(struct session *session, const struct typed_command *command, char *rest)
{
    const struct model *model = &session->model;
    const char *room = model->tournament.room;
    struct text words = {0};
    bool names_none = !rest[0] || rest[strcspn(rest, " =")] == '=';
    if (names_none && usual_tournament(model))
        text_addf(&words, "%" PRId64 "%s%s ", usual_tournament(model), room[0] ? " room=" : "",
                  room);
    text_add(&words, rest + (rest[0] == '#'));
    protocol_typed_list(session->protocol, list_kind_of(command->verb), text_string(&words));
    text_free(&words);
}

void run_make_tournament(struct session *session, const struct typed_command *command, char *rest)
{
    const char *field = strstr(rest, " room=");
    char room[ROOM_SIZE] = "";
    if (field) {
        field += strlen(" room=");
        memcpy(room, field, (size_t)min64(ROOM_SIZE - 1, (int64_t)strcspn(field, " \t")));
    }
    if (rest[0])
        session_make_tournament(session, rest, room);
    else
        complain(session, command);
}

void run_organise(struct session *session, const struct typed_command *command, char *rest)
{
    session_organise(session, command->verb, rest);
}
