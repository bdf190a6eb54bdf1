#include "client/model/dialogue.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/base/number.h"
#include "common/base/version.h"
#include "common/rules/notation.h"
#include "common/wire/message.h"
#include "common/wire/terms_text.h"
#include "common/wire/unicode.h"
#include "common/wire/words.h"
#include "common/words/describe.h"

enum { MAX_NAME_ATTEMPTS = 50 };

void dialogue_free(struct dialogue *dialogue)
{
    text_free(&dialogue->outbox);
    listing_clear(&dialogue->page);
}

bool dialogue_is_idle(const struct dialogue *dialogue)
{
    return dialogue->errand_count == 0 && dialogue->stage != STAGE_GREETING;
}

bool dialogue_send(struct dialogue *dialogue, enum errand errand, const char *format, ...)
{
    struct text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&line, format, arguments);
    va_end(arguments);

    const char *fault = NULL;
    if (dialogue->stage == STAGE_GREETING)
        fault = "There is no connection just now, so that wasn't sent.";
    else if (dialogue->errand_count == DIALOGUE_MAX_UNANSWERED)
        fault = "The server hasn't caught up, so that wasn't sent.";
    else if (unicode_check(text_string(&line), line.length) != TEXT_CLEAN)
        fault = "That isn't plain UTF-8 text, so it wasn't sent.";

    if (!fault) {
        int slot = (dialogue->first_errand + dialogue->errand_count++) % DIALOGUE_MAX_UNANSWERED;
        dialogue->errands[slot] = errand;
        text_addf(&dialogue->outbox, "%s\n", text_string(&line));
    } else if (errand != ERRAND_QUIET) {
        model_note(dialogue->model, NOTE_ERROR, "%s", fault);
    }
    text_free(&line);
    return !fault;
}

static void give_up(struct dialogue *dialogue, const char *why)
{
    dialogue->model->connection = CONNECTION_ENDED;
    copy_safely(dialogue->model->failure.text, sizeof dialogue->model->failure.text, why);
}

/* The number makes it harmless to send a move that had already arrived. */
static void send_move(struct dialogue *dialogue)
{
    const struct action *move = &dialogue->sent_move;
    dialogue->model->move_is_sent =
        dialogue_send(dialogue, ERRAND_MOVE, "move %s n=%d game=%" PRId64,
                      cell_name(move->cell).text, move->number, dialogue->model->match.id);
}

/* Sends what the player came for. */
static void pursue(struct dialogue *dialogue)
{
    struct model *model = dialogue->model;
    model->move_is_sent = model->move_is_sent && model_is_playing(model);
    if (model->move_is_sent) {
        send_move(dialogue);
    } else if (model->seeking) {
        struct text command = {0};
        game_request_write(&command, &model->request);
        model->seeking = dialogue_send(dialogue, ERRAND_PLAY, "%s", command.bytes);
        text_free(&command);
    } else if (dialogue->watched) {
        dialogue_send(dialogue, ERRAND_WATCH, "watch %" PRId64 "%s%s", dialogue->watched,
                      dialogue->watched_room[0] ? " room=" : "", dialogue->watched_room);
    }
}

static bool ask_for_name(struct dialogue *dialogue)
{
    char variant[NAME_SIZE];
    name_variant(dialogue->wanted_name, ++dialogue->name_attempts, variant);
    const char *name = dialogue->name_attempts == 1 ? dialogue->wanted_name : variant;
    return dialogue->name_attempts <= MAX_NAME_ATTEMPTS &&
           dialogue_send(dialogue, ERRAND_NAME, "name %s", name);
}

/* Starts the next stage that has something to do. Its reply calls this again. */
static void advance(struct dialogue *dialogue)
{
    struct model *model = dialogue->model;
    for (bool waits = false; !waits && dialogue->stage != STAGE_READY;) {
        if (dialogue->stage == STAGE_ACCOUNT && model->must_sign_in) {
            model->connection = CONNECTION_UP;
            return;
        }
        switch (++dialogue->stage) {
        case STAGE_ACCOUNT:
            dialogue_send(dialogue, ERRAND_QUIET, "view none");
            waits = dialogue->account_token[0] &&
                    dialogue_send(dialogue, ERRAND_AUTH, "auth %s", dialogue->account_token);
            break;
        case STAGE_SEAT:
            waits = dialogue->seat_token[0] && !dialogue->is_seated &&
                    dialogue_send(dialogue, ERRAND_RESUME, "resume %s", dialogue->seat_token);
            break;
        case STAGE_NAME:
            waits = dialogue->wanted_name[0] && !dialogue->is_named && !dialogue->is_seated &&
                    ask_for_name(dialogue);
            break;
        case STAGE_GAME:
            if (model->connection == CONNECTION_DOWN)
                model_note(model, NOTE_NEWS, "Connected again.");
            model->connection = CONNECTION_UP;
            if (model_is_playing(model) && !dialogue->is_seated) {
                model_note(model, NOTE_ERROR, "The server no longer has your game.");
                model_drop_game(model);
            }
            if (model->muted)
                dialogue_send(dialogue, ERRAND_QUIET, "mute");
            pursue(dialogue);
            break;
        default:
            break;
        }
    }
}

void dialogue_disconnected(struct dialogue *dialogue)
{
    dialogue->stage = STAGE_GREETING;
    dialogue->is_seated = dialogue->is_named = false;
    dialogue->errand_count = dialogue->name_attempts = 0;
    text_clear(&dialogue->outbox);
    listing_clear(&dialogue->page);
}

static void take_field(const struct line *line, const char *key, char *into, size_t size)
{
    const char *value = line_field(line, key);
    if (value)
        copy_safely(into, size, value);
}

static void read_hello(struct dialogue *dialogue, const struct line *line)
{
    struct model *model = dialogue->model;
    int64_t version;
    if (strcmp(line->verb, "hello") != 0 || strcmp(line_word(line, 0), "inarow") != 0) {
        give_up(dialogue, "that is no inarow server");
    } else if (!number_parse(line_word(line, 1), PROTOCOL_VERSION, PROTOCOL_VERSION, &version)) {
        give_up(dialogue, "the server speaks another version of the protocol; upgrade inarow");
    } else {
        take_field(line, "name", model->name, sizeof model->name);
        model->signed_in = false;
        model->must_sign_in = line_field(line, "members") != NULL;
        advance(dialogue);
    }
}

static void read_game(struct dialogue *dialogue, const struct line *line, int64_t now_ms)
{
    struct model *model = dialogue->model;
    struct match match;
    enum seat you;
    if (!message_read_match(line, &match, &you, now_ms)) {
        give_up(dialogue, "the server sent a game that this inarow can't show; try a newer one");
        return;
    }
    if (you == SEAT_NONE && match.id != dialogue->watched)
        return;
    bool is_from_last_time = you != SEAT_NONE && !model->has_game &&
                             strcmp(line->verb, "state") == 0 && !dialogue->watched;
    if (is_from_last_time && match_is_over(&match)) {
        struct text result = {0};
        describe_result(&result, &match);
        model_note(model, NOTE_NEWS, "Your last game ended while you were away. %s", result.bytes);
        text_free(&result);
        dialogue->seat_token[0] = '\0';
        return;
    }
    model_set_game(model, &match, you);
    if (is_from_last_time)
        model_note(model, NOTE_NEWS, "You are back in your unfinished game.");
    if (model_is_playing(model)) {
        dialogue->is_seated = true;
        dialogue->has_one_aim = false;
        dialogue->watched = 0;
        take_field(line, "token", dialogue->seat_token, sizeof dialogue->seat_token);
    } else if (you != SEAT_NONE) {
        dialogue->seat_token[0] = '\0';
    }
}

static void read_event(struct dialogue *dialogue, const struct line *line, int64_t now_ms)
{
    struct model *model = dialogue->model;
    if (!model->has_game)
        return;
    struct match_event event;
    enum message_reading reading = message_read_event(line, &model->match, &event);
    if (reading == MESSAGE_OTHER)
        return;
    if (reading == MESSAGE_MALFORMED || !model_apply(model, &event, now_ms)) {
        dialogue_send(dialogue, ERRAND_QUIET, "board %" PRId64 "%s%s", model->match.id,
                      dialogue->watched_room[0] ? " room=" : "", dialogue->watched_room);
        return;
    }
    /* Once it is on the board, sending it again could replay it after an undo. */
    if (event.kind == EVENT_MOVED || event.kind == EVENT_UNDONE)
        model->move_is_sent = false;
    if (event.kind == EVENT_OVER && model->you != SEAT_NONE)
        dialogue->seat_token[0] = '\0';
}

static void read_out(struct model *model, const struct listing *page)
{
    for (int i = 0; i < page->count; i++)
        model_note(model, NOTE_NEWS, "%s: %s", page->items[i].title, page->items[i].detail);
    if (page->count == 0)
        model_note(model, NOTE_NEWS, "The list is empty.");
    if (page->more[0])
        model_note(model, NOTE_NEWS, "For more, add after=%s", page->more);
}

static void finish_page(struct dialogue *dialogue, enum errand errand, const struct line *line)
{
    struct listing *listing = &dialogue->model->listing;
    copy_safely(dialogue->page.verb, sizeof dialogue->page.verb, line_word(line, 0));
    take_field(line, "more", dialogue->page.more, sizeof dialogue->page.more);
    if (errand == ERRAND_READ_OUT)
        read_out(dialogue->model, &dialogue->page);
    if (errand != ERRAND_NEXT_PAGE)
        listing_clear(listing);
    listing_append(listing, &dialogue->page);
}

static void take_name(struct dialogue *dialogue)
{
    struct model *model = dialogue->model;
    if (dialogue->name_attempts == 1) {
        memcpy(model->name, dialogue->wanted_name, NAME_SIZE);
        return;
    }
    name_variant(dialogue->wanted_name, dialogue->name_attempts, model->name);
    model_note(model, NOTE_NEWS, "The name %s is taken, so you are %s.", dialogue->wanted_name,
               model->name);
}

static void succeed(struct dialogue *dialogue, enum errand errand, const struct line *line)
{
    struct model *model = dialogue->model;
    switch (errand) {
    case ERRAND_SIGN_IN:
    case ERRAND_AUTH:
        take_field(line, "token", dialogue->account_token, sizeof dialogue->account_token);
        take_field(line, "name", model->name, sizeof model->name);
        model->signed_in = dialogue->is_named = true;
        model->must_sign_in = false;
        if (errand == ERRAND_SIGN_IN)
            model_note(model, NOTE_NEWS, "You are signed in as %s.", model->name);
        advance(dialogue);
        break;
    case ERRAND_SIGN_OUT:
        take_field(line, "name", model->name, sizeof model->name);
        model->signed_in = dialogue->is_named = false;
        dialogue->account_token[0] = '\0';
        model_note(model, NOTE_NEWS, "You are signed out, on every machine.");
        break;
    case ERRAND_RESUME:
        take_field(line, "name", model->name, sizeof model->name);
        advance(dialogue);
        break;
    case ERRAND_NAME:
        take_name(dialogue);
        advance(dialogue);
        break;
    case ERRAND_MOVE:
        model->move_is_sent = false;
        break;
    case ERRAND_LIST:
    case ERRAND_NEXT_PAGE:
    case ERRAND_READ_OUT:
        finish_page(dialogue, errand, line);
        break;
    default:
        break;
    }
}

static void fall_through(struct dialogue *dialogue, const char *why)
{
    dialogue->model->seeking = false;
    dialogue->watched = 0;
    if (dialogue->has_one_aim)
        give_up(dialogue, why);
    else
        model_note(dialogue->model, NOTE_ERROR, "%s", why);
}

static void fail(struct dialogue *dialogue, enum errand errand, const struct line *line)
{
    struct model *model = dialogue->model;
    const char *code = line_word(line, 0);
    switch (errand) {
    case ERRAND_AUTH:
    case ERRAND_RESUME:
        /* A token is dropped only when the server says that it is no good. */
        if (strcmp(code, "denied") == 0 || strcmp(code, "not-found") == 0) {
            *(errand == ERRAND_AUTH ? dialogue->account_token : dialogue->seat_token) = '\0';
            if (errand == ERRAND_AUTH)
                model_note(model, NOTE_NEWS, "Your sign-in has lapsed.");
        } else {
            model_note(model, NOTE_ERROR, "%s", line->text);
        }
        advance(dialogue);
        break;
    case ERRAND_NAME:
        if (strcmp(code, "name-taken") == 0 && ask_for_name(dialogue))
            break;
        model_note(model, NOTE_ERROR, "%s You are %s.", line->text, model->name);
        advance(dialogue);
        break;
    case ERRAND_PLAY:
    case ERRAND_WATCH:
        fall_through(dialogue, line->text);
        break;
    case ERRAND_QUIET:
        break;
    default:
        model->move_is_sent = model->move_is_sent && errand != ERRAND_MOVE;
        listing_clear(&dialogue->page);
        model_note(model, NOTE_ERROR, "%s", line->text);
        break;
    }
}

static void read_reply(struct dialogue *dialogue, const struct line *line)
{
    if (dialogue->errand_count == 0)
        return;
    enum errand errand = dialogue->errands[dialogue->first_errand];
    dialogue->first_errand = (dialogue->first_errand + 1) % DIALOGUE_MAX_UNANSWERED;
    dialogue->errand_count--;
    if (strcmp(line->verb, "ok") == 0)
        succeed(dialogue, errand, line);
    else
        fail(dialogue, errand, line);
}

static void read_item(struct dialogue *dialogue, const struct line *line)
{
    listing_add(&dialogue->page, line);
}

static void read_said(struct dialogue *dialogue, const struct line *line)
{
    model_note(dialogue->model, NOTE_CHAT, "%s says: %s", line_word(line, 1), line->text);
}

static void read_notice(struct dialogue *dialogue, const struct line *line)
{
    model_note(dialogue->model, NOTE_CHAT, "The server's operator: %s", line->text);
}

static void read_challenge(struct dialogue *dialogue, const struct line *line)
{
    struct terms terms;
    struct text words = {0};
    if (terms_read(line, &terms))
        describe_terms(&words, &terms);
    model_note(dialogue->model, NOTE_NEWS, "%s challenges you%s%s.", line_word(line, 0),
               words.length ? " to " : "", text_string(&words));
    text_free(&words);
    dialogue->model->bell_count++;
}

static void read_cancelled(struct dialogue *dialogue, const struct line *line)
{
    const char *reason = line_word(line, 1);
    bool was_ours = strcmp(reason, "declined") == 0 ||
                    (strcmp(reason, "left") == 0 && dialogue->model->seeking &&
                     strcasecmp(dialogue->model->request.opponent, line_word(line, 0)) == 0);
    struct problem why;
    problem_set(&why, "%s %s.", line_word(line, 0),
                !was_ours                     ? "no longer challenges you"
                : strcmp(reason, "left") == 0 ? "has left"
                                              : "declines your challenge");
    if (was_ours)
        fall_through(dialogue, why.text);
    else
        model_note(dialogue->model, NOTE_NEWS, "%s", why.text);
}

void dialogue_read(struct dialogue *dialogue, char *string, int64_t now_ms)
{
    static const struct {
        const char *verb;
        void (*read)(struct dialogue *dialogue, const struct line *line);
    } readers[] = {
        {"ok", read_reply},
        {"err", read_reply},
        {"item", read_item},
        {"said", read_said},
        {"notice", read_notice},
        {"challenge", read_challenge},
        {"cancelled", read_cancelled},
    };
    struct line line;
    if (dialogue->model->connection == CONNECTION_ENDED || !line_split_message(string, &line) ||
        strcmp(line.verb, "#") == 0)
        return;
    dialogue->model->server_stopped =
        strcmp(line_word(&line, 0), "shutdown") == 0 && strcmp(line.verb, "bye") == 0;
    if (strcmp(line.verb, "bye") == 0)
        return;
    if (dialogue->stage == STAGE_GREETING) {
        read_hello(dialogue, &line);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(readers); i++) {
        if (strcmp(line.verb, readers[i].verb) == 0) {
            readers[i].read(dialogue, &line);
            return;
        }
    }
    if (strcmp(line.verb, "start") == 0 || strcmp(line.verb, "state") == 0)
        read_game(dialogue, &line, now_ms);
    else
        read_event(dialogue, &line, now_ms);
}

void dialogue_act(struct dialogue *dialogue, const struct action *action)
{
    static const char *const verbs[] = {
        [ACTION_CHOOSE] = "choose", [ACTION_DECLINE] = "decline", [ACTION_WITHDRAW] = "cancel",
        [ACTION_RESIGN] = "resign", [ACTION_CLAIM] = "claim",     [ACTION_TICK] = "ping",
    };
    struct model *model = dialogue->model;
    if (action->kind == ACTION_MOVE) {
        dialogue->sent_move = *action;
        dialogue->sent_move.number = model->match.game.move_count + 1;
        model->move_is_sent = true;
        if (dialogue->stage == STAGE_READY)
            send_move(dialogue);
    } else if (dialogue->stage != STAGE_READY) {
        model_note(model, NOTE_ERROR, "There is no connection just now, so that wasn't sent.");
    } else {
        bool chooses = action->kind == ACTION_CHOOSE;
        dialogue_send(
            dialogue, ERRAND_OTHER, "%s%s%s game=%" PRId64,
            action->kind == ACTION_OFFER ? offer_name(action->offer) : verbs[action->kind],
            chooses ? " " : "", chooses ? choice_name(action->choice) : "", model->match.id);
    }
}

void dialogue_leave(struct dialogue *dialogue)
{
    struct model *model = dialogue->model;
    if (model->seeking || model_your_offer(model) == OFFER_REMATCH)
        dialogue_send(dialogue, ERRAND_QUIET, "cancel");
    if (model_their_offer(model) == OFFER_REMATCH)
        dialogue_send(dialogue, ERRAND_QUIET, "decline");
    if (dialogue->watched)
        dialogue_send(dialogue, ERRAND_QUIET, "unwatch");
    if (model_is_playing(model) && dialogue_send(dialogue, ERRAND_QUIET, "resign"))
        dialogue->seat_token[0] = '\0';
    model->seeking = false;
    dialogue->watched = 0;
    dialogue->watched_room[0] = '\0';
    model_drop_game(model);
}

void dialogue_seek(struct dialogue *dialogue, const struct game_request *request)
{
    dialogue_leave(dialogue);
    dialogue->model->request = *request;
    dialogue->model->seeking = true;
    if (dialogue->stage == STAGE_READY)
        pursue(dialogue);
}

void dialogue_watch(struct dialogue *dialogue, int64_t game, const char *room)
{
    dialogue_leave(dialogue);
    dialogue->watched = game;
    snprintf(dialogue->watched_room, sizeof dialogue->watched_room, "%s", room);
    if (dialogue->stage == STAGE_READY)
        pursue(dialogue);
}
