#include "client/session/event_notes.h"

#include "common/wire/unicode.h"
#include "common/words/describe.h"

bool request_has_failed(const struct protocol_event *event, struct problem *why)
{
    bool was_request = event->command == COMMAND_PLAY || event->command == COMMAND_WATCH;
    if (event->kind == PROTOCOL_REFUSED && was_request)
        problem_set(why, "%s", event->text);
    else if (event->kind == PROTOCOL_CHALLENGE_DECLINED)
        problem_set(why, "%s declines your challenge.", event->name);
    else if (event->kind == PROTOCOL_CHALLENGED_LEFT)
        problem_set(why, "%s has left.", event->name);
    else
        return false;
    copy_safely(why->text, sizeof why->text, why->text);
    return true;
}

static void note_listing(struct model *model)
{
    const struct listing *listing = &model->listing;
    for (int i = 0; i < listing->count; i++)
        model_note(model, NOTE_NEWS, "%s: %s", listing->items[i].title, listing->items[i].detail);
    if (listing->count == 0 && listing->rule)
        model_note(model, NOTE_NEWS, "Nobody has a rating at %s yet.", listing->rule->name);
    else if (listing->count == 0)
        model_note(model, NOTE_NEWS, "The list is empty.");
    if (listing->more[0])
        model_note(model, NOTE_NEWS, "For more, add after=%s", listing->more);
}

static void note_acceptance(struct model *model, enum command command)
{
    if (command == COMMAND_SIGN_IN)
        model_note(model, NOTE_NEWS, "You are signed in as %s.", model->name);
    else if (command == COMMAND_SIGN_OUT)
        model_note(model, NOTE_NEWS, "You are signed out, on every machine.");
    else if (command == COMMAND_PASSWORD)
        model_note(model, NOTE_NEWS,
                   "Your password is changed, and other machines are signed out.");
    else if (command == COMMAND_RENAME)
        model_note(model, NOTE_NEWS, "You are now %s.", model->name);
    else if (command == COMMAND_TYPED_LIST)
        note_listing(model);
}

static void note_failure(struct model *model, const struct protocol_event *event)
{
    bool was_refused = event->kind == PROTOCOL_REFUSED;
    bool is_bad_token = was_refused && protocol_refuses_token(event);
    if (event->command == COMMAND_QUIET || event->command == COMMAND_RESYNC ||
        ((event->command == COMMAND_RESUME || event->command == COMMAND_REENTER) && is_bad_token))
        return;
    if (event->command == COMMAND_AUTH && is_bad_token)
        model_note(model, NOTE_NEWS, "Your sign-in has lapsed.");
    else if (event->command == COMMAND_NAME && was_refused)
        model_note(model, NOTE_ERROR, "%s You are %s.", event->text, model->name);
    else
        model_note(model, NOTE_ERROR, "%s", event->text);
}

/* A screen lists the offer with its key, so what to type is for the plain client alone. */
static void note_open_offer(struct model *model, const struct open_offer *offer)
{
    const char *name = offer->request.opponent;
    struct text words = {0};
    describe_open_offer(&words, offer);
    model_note(model, offer->is_challenge ? NOTE_NEWS : NOTE_PLAY, "%s.", words.bytes);
    model_note(model, NOTE_PLAY, "Type accept %s to play.", name);
    text_free(&words);
}

void note_protocol_event(void *model, const struct protocol_event *event)
{
    struct text words = {0};
    struct problem why;
    switch (event->kind) {
    case PROTOCOL_GREETED:
    case PROTOCOL_GAME: /* the model has told of these two, as it does in a local game */
    case PROTOCOL_MATCH_EVENT:
        break;
    case PROTOCOL_RECONNECTED:
        model_note(model, NOTE_NEWS, "Connected again.");
        break;
    case PROTOCOL_ACCEPTED:
        note_acceptance(model, event->command);
        break;
    case PROTOCOL_REFUSED:
    case PROTOCOL_NOT_SENT:
        note_failure(model, event);
        break;
    case PROTOCOL_NAME_TAKEN:
        model_note(model, NOTE_NEWS, "The name %s is taken, so you are %s.", event->name,
                   ((const struct model *)model)->name);
        break;
    case PROTOCOL_GAME_RESUMED:
        model_note(model, NOTE_NEWS, "You are back in your unfinished game.");
        break;
    case PROTOCOL_GAME_MISSED:
        describe_result(&words, event->match);
        model_note(model, NOTE_NEWS, "Your last game ended while you were away. %s", words.bytes);
        break;
    case PROTOCOL_GAME_LOST:
        model_note(model, NOTE_ERROR, "The server no longer has your game.");
        break;
    case PROTOCOL_CHAT:
        model_note(model, NOTE_CHAT, "%s says: %s", event->name, event->text);
        break;
    case PROTOCOL_NOTICE:
        model_note(model, NOTE_CHAT, "The server's operator: %s", event->text);
        break;
    case PROTOCOL_CHALLENGED:
    case PROTOCOL_OTHER_WAITS:
        if (event->offer)
            note_open_offer(model, event->offer);
        else
            model_note(model, NOTE_NEWS, "%s challenges you to a game that this inarow can't play.",
                       event->name);
        break;
    case PROTOCOL_TOURNAMENT_ENDED:
        model_note(model, NOTE_NEWS, "The tournament is over.");
        break;
    case PROTOCOL_DROPPED:
        model_note(model, NOTE_NEWS, "You are out of the tournament.");
        break;
    case PROTOCOL_CHALLENGE_ENDED:
        model_note(model, NOTE_NEWS, "%s no longer challenges you.", event->name);
        break;
    case PROTOCOL_CHALLENGE_DECLINED:
    case PROTOCOL_CHALLENGED_LEFT:
        request_has_failed(event, &why);
        model_note(model, NOTE_ERROR, "%s", why.text);
        break;
    }
    text_free(&words);
}
