/*
 * The client's reader of a server's lines. Whatever they are, the model must stay a game that
 * replays through the rules, and nothing that is shown or sent may hold a control character.
 * A line that starts with '!' is something that the player does, or that happens to the link.
 */
#include <stdlib.h>
#include <string.h>

#include "client/protocol/protocol.h"
#include "client/session/event_notes.h"
#include "client/session/typed.h"
#include "client/ui/game_scene.h"
#include "common/base/alloc.h"
#include "common/wire/picture.h"
#include "common/wire/unicode.h"
#include "common/words/describe.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void insist(bool condition)
{
    if (!condition)
        abort();
}

static void insist_on_clean(const char *text)
{
    insist(unicode_check(text, strlen(text)) == TEXT_CLEAN);
}

static void on_note(void *context, const struct note *note)
{
    (void)context;
    insist_on_clean(note->text);
}

static void check_game(const struct model *model, int64_t now_ms)
{
    const struct match *match = &model->match;
    struct match replayed;
    match_start(&replayed, &match->terms, 0);
    struct cell_list moves;
    game_moves(&match->game, &moves);
    insist(match_restore(&replayed, moves.cells, moves.count, game_choices(&match->game)));
    insist(memcmp(replayed.game.board.stones, match->game.board.stones,
                  sizeof replayed.game.board.stones) == 0);

    struct scene scene = {0};
    insist(game_scene_fill(&scene, model, now_ms) > 0);
    describe_score(&scene.status, match);
    insist_on_clean(text_string(&scene.status));
    picture_write(&scene.terms, &match->game, "");
    text_free(&scene.status);
    text_free(&scene.terms);
}

static void check(struct session *session, int64_t now_ms)
{
    const struct model *model = &session->model;
    struct text *outbox = &session->protocol->outbox;
    insist_on_clean(model->name);
    insist_on_clean(model->failure.text);
    for (char *rest = outbox->bytes, *line; (line = strsep(&rest, "\n"));)
        insist_on_clean(line);
    text_clear(outbox);
    if (model->listing.count > 0) {
        insist_on_clean(model->listing.items[model->listing.count - 1].title);
        insist_on_clean(model->listing.items[model->listing.count - 1].detail);
    }
    if (model->has_game)
        check_game(model, now_ms);
}

static void act(struct session *session, const struct action *action)
{
    protocol_act(session->protocol, action);
}

static void interfere(struct session *session, char *what)
{
    if (strcmp(what, "drop") == 0)
        protocol_disconnected(session->protocol);
    else if (strcmp(what, "watch") == 0)
        protocol_watch(session->protocol, 1, "");
    else if (!strcasestr(what, "save")) /* that one writes a file */
        typed_run(session, what);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const struct session_methods methods = {.act = act};
    struct session *session = xcalloc(1, sizeof *session);
    struct protocol protocol = {.model = &session->model,
                                .handler = note_protocol_event,
                                .context = &session->model,
                                .wanted_name = "ann"};
    session->methods = &methods;
    session->protocol = &protocol;
    session->model.connection = CONNECTION_STARTING;
    session->model.on_note = on_note;
    protocol_seek(&protocol, &(struct game_request){0});

    char *input = must_have(strndup((const char *)data, size));
    int64_t now_ms = 0;
    for (char *rest = input, *line; (line = strsep(&rest, "\n")); now_ms += 700) {
        if (line[0] == '!')
            interfere(session, line + 1);
        else
            protocol_read(&protocol, line, now_ms);
        check(session, now_ms);
    }
    free(input);
    protocol_free(&protocol);
    model_free(&session->model);
    free(session);
    return 0;
}
