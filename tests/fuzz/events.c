/*
 * The client's reader of a server's lines. Whatever they are, the model must stay a game that
 * replays through the rules, and nothing that is shown or sent may hold a control character.
 * A line that starts with '!' is something that the player does, or that happens to the link.
 */
#include "client/protocol/protocol.h"
#include "client/session/event_notes.h"
#include "client/session/typed.h"
#include "client/ui/game_scene.h"
#include "common/wire/picture.h"
#include "common/words/describe.h"
#include "tests/fuzz/fuzz.h"

static void on_note(void *context, const struct note *note)
{
    (void)context;
    require(is_clean(note->text));
}

static void check_scene(const struct model *model, int64_t now_ms)
{
    struct scene scene = {0};
    require(game_scene_fill(&scene, model, now_ms) > 0);
    describe_score(&scene.status, &model->match);
    require(is_clean(text_string(&scene.status)));
    text_free(&scene.status);
    text_free(&scene.terms);
}

/*
 * This is slow, so it is done only at the end. Every earlier state is the end of a shorter input.
 */
static void check_game(const struct match *match)
{
    struct match replayed;
    match_start(&replayed, &match->terms, 0);
    struct cell_list moves;
    game_moves(&match->game, &moves);
    require(match_restore(&replayed, moves.cells, moves.count, game_choices(&match->game)));
    require(memcmp(replayed.game.board.stones, match->game.board.stones,
                   sizeof replayed.game.board.stones) == 0);
    struct text picture = {0};
    picture_write(&picture, &match->game, "");
    text_free(&picture);
}

static void check(struct session *session, int64_t now_ms)
{
    const struct model *model = &session->model;
    struct text *outbox = &session->protocol->outbox;
    require(is_clean(model->name));
    require(is_clean(model->failure.text));
    for (char *rest = outbox->bytes, *line; (line = strsep(&rest, "\n"));)
        require(is_clean(line));
    text_clear(outbox);
    if (model->listing.count > 0) {
        require(is_clean(model->listing.items[model->listing.count - 1].title));
        require(is_clean(model->listing.items[model->listing.count - 1].detail));
    }
    for (int i = 0; i < model->agenda.listing.count; i++)
        require(is_clean(model->agenda.listing.items[i].title) &&
                is_clean(model->agenda.listing.items[i].detail));
    struct text words = {0};
    describe_prospects(&words, &model->tournament, model->name);
    describe_days_off(&words, &model->agenda);
    require(is_clean(text_string(&words)));
    text_free(&words);
    if (model->has_game)
        check_scene(model, now_ms);
}

static void act(struct session *session, const struct action *action)
{
    protocol_act(session->protocol, action);
}

static void interfere(struct session *session, char *what)
{
    if (strcmp(what, "drop") == 0)
        protocol_disconnected(session->protocol);
    else if (strcmp(what, "person") == 0)
        session->protocol->is_for_person = true;
    else if (strcmp(what, "watch") == 0)
        protocol_watch(session->protocol, 1, "");
    else if (!strcasestr(what, "save")) /* that one writes a file */
        typed_run(session, what);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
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

    char *input = input_text(bytes, length);
    int64_t now_ms = 0;
    for (char *rest = input, *line; (line = strsep(&rest, "\n")); now_ms += 700) {
        if (line[0] == '!')
            interfere(session, line + 1);
        else
            protocol_read(&protocol, line, now_ms);
        session_play_queued(session);
        check(session, now_ms);
    }
    if (session->model.has_game)
        check_game(&session->model.match);
    free(input);
    protocol_free(&protocol);
    model_free(&session->model);
    free(session);
    return 0;
}
