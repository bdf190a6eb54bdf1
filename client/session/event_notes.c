#include "client/session/event_notes.h"

#include <inttypes.h>
#include <string.h>

#include "client/model/fields.h"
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

static void note_days_off(struct model *model)
{
    struct text words = {0};
    describe_days_off(&words, &model->agenda);
    model_note(model, NOTE_NEWS, "%s", text_string(&words));
    text_free(&words);
}

/* The lobby lists them, so this is for the plain client alone. */
static void note_agenda(struct model *model)
{
    const struct listing *listing = &model->agenda.listing;
    for (int i = 0; i < listing->count; i++)
        if (listing->items[i].is_your_turn || listing->items[i].is_challenge)
            model_note(model, NOTE_PLAY, "%s: %s", listing->items[i].title,
                       listing->items[i].detail);
    if (agenda_count_turns(&model->agenda) > 0)
        model_note(model, NOTE_PLAY, "Type next to go to the most urgent game.");
}

static void note_slow_event(struct model *model, const struct protocol_event *event)
{
    model_note(model, NOTE_NEWS, "Game %" PRId64 ", against %s%s.", event->number, event->name,
               event->kind == PROTOCOL_SLOW_TURN         ? ": it is your turn"
               : event->kind == PROTOCOL_SLOW_GAME_BEGAN ? ", has begun"
                                                         : ", is over");
}

/* NOTE_PLAY is for what a tournament's screen shows by itself. */
static void note_acceptance(struct model *model, enum command command)
{
    if (command == COMMAND_JOIN)
        model_note(model, NOTE_PLAY,
                   "You are in tournament %" PRId64 ". Each game starts by itself.",
                   model->entry.tournament);
    else if (command == COMMAND_WITHDRAW)
        model_note(model, NOTE_PLAY, "You have withdrawn.");
    else if (command == COMMAND_MAKE_TOURNAMENT)
        model_note(model, NOTE_PLAY, "It is tournament %" PRId64 ".", model->tournament.id);
    else if (command == COMMAND_ORGANISE)
        model_note(model, NOTE_PLAY, "Done.");
    else if (command == COMMAND_OPEN && !model_expects_game(model))
        model_note(model, NOTE_ERROR, "That is no game of yours.");
    else if (command == COMMAND_CANCEL_STORED)
        model_note(model, NOTE_NEWS, "Withdrawn.");
    else if (command == COMMAND_DAYS_OFF)
        note_days_off(model);
    else if (command == COMMAND_SIGN_IN)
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
    if (event->command == COMMAND_CAN || event->command == COMMAND_PEEK ||
        event->command == COMMAND_QUIET || event->command == COMMAND_RESYNC ||
        ((event->command == COMMAND_RESUME || event->command == COMMAND_REENTER) && is_bad_token))
        return;
    /* Joining also follows and reads the lists, and all may be refused in the same words. */
    const struct note *last = model_note_at(model, model->note_count - 1);
    if ((event->command == COMMAND_FOLLOW || event->command == COMMAND_REFRESH) && last &&
        strcmp(last->text, event->text) == 0)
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
        if (event->number)
            model_note(model, NOTE_CHAT, "%s says, in game %" PRId64 ": %s", event->name,
                       event->number, event->text);
        else
            model_note(model, NOTE_CHAT, "%s says: %s", event->name, event->text);
        break;
    case PROTOCOL_AGENDA_KNOWN:
        note_agenda(model);
        break;
    case PROTOCOL_OFFER_STORED:
        model_note(model, NOTE_NEWS, "Your offer stands until %s, so you needn't stay.",
                   local_time_text(event->number).text);
        break;
    case PROTOCOL_STORED_CHALLENGE_DECLINED:
        model_note(model, NOTE_NEWS, "%s declines your challenge.", event->name);
        break;
    case PROTOCOL_SLOW_GAME_BEGAN:
    case PROTOCOL_SLOW_TURN:
    case PROTOCOL_SLOW_GAME_ENDED:
        note_slow_event(model, event);
        break;
    case PROTOCOL_PAIRED:
        model_note(model, NOTE_PLAY, "In the tournament's next game you play %s.", event->name);
        break;
    case PROTOCOL_PAIRED_WHILE_BUSY:
        model_note(
            model, NOTE_CHAT,
            "Your tournament game against %s is due. End this one within %s s, or you forfeit it.",
            event->name, event->text);
        break;
    case PROTOCOL_PAIRED_WITH_LEAVER:
        model_note(model, NOTE_PLAY,
                   "%s has left the tournament, so this round is yours by forfeit.", event->name);
        break;
    case PROTOCOL_UNPAIRED:
        model_note(model, NOTE_PLAY, "You have no game in this round of the tournament.");
        break;
    case PROTOCOL_TOO_MANY_ROUNDS:
        model_note(
            model, NOTE_ERROR,
            "That is many rounds for so few players. If they run out of opponents, it ends early.");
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
        model_note(model, ((const struct model *)model)->tournament.id ? NOTE_PLAY : NOTE_NEWS,
                   "The tournament is over.");
        break;
    case PROTOCOL_DROPPED:
        model_note(model, NOTE_NEWS, "You are out of the tournament: %s.",
                   strcmp(event->text, "removed") == 0 ? "its organiser has removed you"
                                                       : "you missed two rounds running");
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
