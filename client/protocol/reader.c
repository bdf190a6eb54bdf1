#include <string.h>

#include "client/base/names.h"
#include "client/model/fields.h"
#include "client/protocol/commands.h"
#include "client/protocol/handshake.h"
#include "client/protocol/outbox.h"
#include "client/protocol/refresh.h"
#include "client/protocol/slow.h"
#include "client/protocol/tournament.h"
#include "common/base/number.h"
#include "common/base/version.h"
#include "common/wire/message.h"
#include "common/wire/unicode.h"

/* After this many a person is told, and the handshake goes on without that step. */
enum { MOST_RETRIES = 10 };

static void tell_kind(const struct protocol *protocol, enum protocol_event_kind kind)
{
    protocol_tell(protocol, (struct protocol_event){.kind = kind});
}

static void give_up(struct model *model, const char *why)
{
    model->connection = CONNECTION_ENDED;
    problem_set(&model->failure, "%s", why);
}

static void take_field(const struct line *line, const char *key, char *into, size_t size)
{
    const char *value = line_field(line, key);
    if (value)
        copy_safely(into, size, value);
}

static void read_hello(struct protocol *protocol, const struct line *line)
{
    struct model *model = protocol->model;
    int64_t version;
    if (strcmp(line->verb, "hello") != 0 || strcmp(line_word(line, 0), "inarow") != 0) {
        give_up(model, "that is no inarow server");
    } else if (!number_parse(line_word(line, 1), PROTOCOL_VERSION, PROTOCOL_VERSION, &version)) {
        give_up(model, "the server speaks another version of the protocol; upgrade inarow");
    } else {
        take_field(line, "name", model->name, sizeof model->name);
        model->signed_in = false;
        model->must_sign_in = line_field(line, "members") != NULL;
        tell_kind(protocol, PROTOCOL_GREETED);
        handshake_start(protocol);
    }
}

static void keep_live_board(struct model *model, const struct match *match)
{
    for (int i = 0; i < VIEW_MAX_BOARDS; i++)
        if (model->boards[i].game == match->id)
            model->boards[i] = (struct live_board){match->id, true, *match};
}

/* A `start` or a `state`. */
static void read_game(struct protocol *protocol, const struct line *line, int64_t now_ms)
{
    struct model *model = protocol->model;
    struct match match;
    enum seat you;
    if (!message_read_match(line, &match, &you, now_ms)) {
        give_up(model, "the server sent a game that this inarow can't show; try a newer one");
        return;
    }
    /* The server may not know us for a player of a game that has ended. */
    if (you == SEAT_NONE && match_is_over(&match) && model->has_game && match.id == model->match.id)
        you = model->you;
    if (outbox_awaited(protocol) == COMMAND_PEEK)
        keep_live_board(model, &match);
    if (you == SEAT_NONE && match.id != model->watched)
        return;
    if (you != SEAT_NONE && match.terms.time.is_slow && match.id != model->watched) {
        slow_read_game(protocol, &match, you);
        return;
    }
    /* A tournament's next game may start while the last one's result is being asked for. */
    if (match_is_over(&match) && match.id != model->match.id && model_is_playing(model) &&
        protocol->current.is_seated)
        return;

    bool is_from_earlier_run = you != SEAT_NONE && !model->has_game && !model->watched &&
                               !model->opened && strcmp(line->verb, "state") == 0;
    if (you != SEAT_NONE && match_is_over(&match))
        protocol->seat_token[0] = '\0';
    if (is_from_earlier_run && match_is_over(&match)) {
        protocol_tell(protocol, (struct protocol_event){PROTOCOL_GAME_MISSED, .match = &match});
        return;
    }
    model_set_game(model, &match, you);
    if (model_is_playing_live(model)) {
        if (match.terms.fixture.tournament)
            tournament_game_began(protocol);
        protocol->current.is_seated = true;
        model->watched = model->opened = 0;
        take_field(line, "token", protocol->seat_token, sizeof protocol->seat_token);
    }
    tell_kind(protocol, PROTOCOL_GAME);
    if (is_from_earlier_run)
        tell_kind(protocol, PROTOCOL_GAME_RESUMED);
}

static void read_match_event(struct protocol *protocol, const struct line *line, int64_t now_ms)
{
    struct model *model = protocol->model;
    struct match_event event;
    enum message_reading reading =
        model->has_game ? message_read_event(line, &model->match, &event) : MESSAGE_OTHER;
    if (reading == MESSAGE_OTHER)
        return;
    if (reading == MESSAGE_MALFORMED || !model_apply(model, &event, now_ms)) {
        send_state_request(protocol, COMMAND_RESYNC);
        return;
    }
    /* Once it is on the board, sending it again could replay it after an undo. */
    bool is_implied = event.kind == EVENT_CHOSE && protocol->sent_act.kind != ACTION_CHOOSE;
    if ((event_is_act(&event) && !is_implied) || event.kind == EVENT_UNDONE)
        model->move_is_sent = false;
    if (event.kind == EVENT_OVER && model->you != SEAT_NONE)
        protocol->seat_token[0] = '\0';
    protocol_tell(protocol, (struct protocol_event){PROTOCOL_MATCH_EVENT, .match_event = &event});
}

static void finish_page(struct protocol *protocol, enum command command, const struct line *line)
{
    protocol->page.kind = list_kind_of(line_word(line, 0));
    protocol->page.rule = line_field(line, "rule") ? rule_find(line_field(line, "rule")) : NULL;
    take_field(line, "more", protocol->page.more, sizeof protocol->page.more);
    if (command != COMMAND_NEXT_PAGE)
        listing_clear(&protocol->model->listing);
    listing_append(&protocol->model->listing, &protocol->page);
}

static bool is_of_handshake(enum command command)
{
    return command == COMMAND_AUTH || command == COMMAND_REENTER || command == COMMAND_RESUME ||
           command == COMMAND_NAME;
}

static void read_ok(struct protocol *protocol, const struct line *line, int64_t now_ms)
{
    struct model *model = protocol->model;
    enum command command = outbox_take_answered(protocol);
    switch (command) {
    case COMMAND_NONE:
        return;
    case COMMAND_SIGN_IN:
    case COMMAND_AUTH:
        take_field(line, "token", protocol->account_token, sizeof protocol->account_token);
        take_field(line, "name", model->name, sizeof model->name);
        model->signed_in = true;
        model->must_sign_in = false;
        protocol->current.refresh.has_agenda = protocol->current.refresh.has_tournament = false;
        model->sign_in_count += command == COMMAND_SIGN_IN;
        break;
    case COMMAND_PASSWORD:
        take_field(line, "token", protocol->account_token, sizeof protocol->account_token);
        protocol->seat_token[0] = '\0'; /* revoked with the rest; signing in finds the seat */
        model->sign_in_count++;
        break;
    case COMMAND_RENAME:
        memcpy(model->name, protocol->asked_name, NAME_SIZE);
        memcpy(protocol->wanted_name, protocol->asked_name, NAME_SIZE);
        break;
    case COMMAND_SIGN_OUT:
        take_field(line, "name", model->name, sizeof model->name);
        model->signed_in = false;
        protocol->account_token[0] = '\0';
        agenda_clear(&model->agenda);
        protocol_forget_entry(protocol);
        break;
    case COMMAND_RESUME:
        take_field(line, "name", model->name, sizeof model->name);
        break;
    case COMMAND_PLAY: /* what came before it was about an earlier wait */
        open_offers_keep_challenges(&model->open_offers);
        slow_play_accepted(protocol, line);
        break;
    case COMMAND_REMATCH:
        slow_play_accepted(protocol, line);
        break;
    case COMMAND_CAN:
        model->features = server_features_read(field_text(line, "has"));
        break;
    case COMMAND_DAYS_OFF:
        agenda_read_days_off(&model->agenda, line);
        protocol->current.refresh.has_agenda = false;
        if (model->opened) /* its clock has changed */
            send_pending_request(protocol);
        break;
    case COMMAND_CANCEL_STORED:
    case COMMAND_DECLINE:
        protocol->current.refresh.has_agenda = false;
        break;
    case COMMAND_OPEN:
        if (!model->has_game && !outbox_awaits(protocol, COMMAND_OPEN))
            model->opened = 0;
        send_pending_act(protocol);
        break;
    case COMMAND_REFRESH:
        refresh_accepted(protocol, line, now_ms);
        return;
    case COMMAND_JOIN:
    case COMMAND_REENTER:
    case COMMAND_WITHDRAW:
    case COMMAND_MAKE_TOURNAMENT:
    case COMMAND_ORGANISE:
        take_field(line, "name", model->name, sizeof model->name);
        tournament_accepted(protocol, command, line);
        break;
    case COMMAND_MOVE:
        model->move_is_sent = false;
        break;
    case COMMAND_LIST:
    case COMMAND_NEXT_PAGE:
    case COMMAND_TYPED_LIST:
        finish_page(protocol, command, line);
        break;
    default:
        break;
    }
    protocol->current.retry_count = 0;
    protocol_tell(protocol, (struct protocol_event){PROTOCOL_ACCEPTED, .command = command});
    if (is_of_handshake(command) || command == COMMAND_SIGN_IN)
        handshake_accepted(protocol, command);
}

static enum error_code error_code_of(const char *word)
{
    enum error_code code = 0;
    while (code < ERROR_CODE_COUNT && strcmp(word, error_name(code)) != 0)
        code++;
    return code;
}

/* Only what the protocol sent by itself: whether to ask again for the rest is the owner's call. */
static bool plan_retry(struct protocol *protocol, const struct protocol_event *refusal,
                       int64_t now_ms)
{
    struct protocol_link_state *current = &protocol->current;
    bool is_own = is_of_handshake(refusal->command) ||
                  (refusal->command == COMMAND_RESYNC && current->stage == STAGE_READY);
    if (!is_own || !protocol_refusal_is_passing(refusal) ||
        (!protocol->is_unattended && ++current->retry_count > MOST_RETRIES))
        return false;
    current->retry = refusal->command;
    current->retry_ms = now_ms + PROTOCOL_RETRY_MS;
    return true;
}

static int64_t retry_deadline(const struct protocol *protocol)
{
    return protocol->current.retry == COMMAND_NONE ? NEVER : protocol->current.retry_ms;
}

int64_t protocol_deadline(const struct protocol *protocol)
{
    return min64(retry_deadline(protocol), refresh_deadline(protocol));
}

void protocol_tick(struct protocol *protocol, int64_t now_ms)
{
    enum command command = protocol->current.retry;
    refresh_if_due(protocol, now_ms);
    if (now_ms < retry_deadline(protocol))
        return;
    protocol->current.retry = COMMAND_NONE;
    if (command != COMMAND_RESYNC)
        handshake_retry(protocol);
    else if (protocol->model->has_game)
        send_state_request(protocol, COMMAND_RESYNC);
}

static void read_error(struct protocol *protocol, const struct line *line, int64_t now_ms)
{
    struct model *model = protocol->model;
    enum command command = outbox_take_answered(protocol);
    struct protocol_event refusal = {PROTOCOL_REFUSED, command, error_code_of(line_word(line, 0)),
                                     .text = line->text};
    listing_clear(&protocol->page);
    if (command == COMMAND_NONE || plan_retry(protocol, &refusal, now_ms))
        return;
    if (command == COMMAND_MOVE)
        model->move_is_sent = false;
    if (command == COMMAND_CAN)
        model->features = (struct server_features){0};
    struct problem lack;
    if (command == COMMAND_PLAY && protocol->is_for_person &&
        !server_features_cover(&model->features, &model->request.asked, &lack))
        refusal.text = lack.text;
    if (command == COMMAND_PLAY || command == COMMAND_WATCH) {
        model->seeking = false;
        model->watched = 0;
    }
    if (command == COMMAND_OPEN && model->opened && !outbox_awaits(protocol, COMMAND_OPEN)) {
        model->opened = 0;
        model_drop_game(model);
    }
    if (command == COMMAND_FOLLOW && !outbox_awaits(protocol, COMMAND_FOLLOW))
        tournament_view_clear(&model->tournament);
    if (command == COMMAND_REFRESH) {
        refresh_refused(protocol, &refusal, now_ms);
    } else if (is_of_handshake(command)) {
        handshake_refused(protocol, &refusal);
    } else if (command == COMMAND_RESYNC && refusal.code == ERROR_NOT_FOUND &&
               model_is_playing(model)) {
        model_drop_game(model);
        tell_kind(protocol, PROTOCOL_GAME_LOST);
    } else {
        protocol_tell(protocol, refusal);
    }
}

static void read_challenge(struct protocol *protocol, const struct line *line)
{
    struct open_offer offer;
    bool is_read = open_offer_read(line, &offer);
    if (is_read)
        open_offers_add(&protocol->model->open_offers, &offer);
    protocol->model->bell_count++;
    protocol->current.refresh.has_agenda &= !line_field(line, "days");
    protocol_tell(protocol, (struct protocol_event){PROTOCOL_CHALLENGED, .name = line_word(line, 0),
                                                    .offer = is_read ? &offer : NULL});
}

static void read_other(struct protocol *protocol, const struct line *line)
{
    struct open_offer offer;
    if (!protocol->model->seeking || !open_offer_read(line, &offer))
        return;
    open_offers_add(&protocol->model->open_offers, &offer);
    if (line_field(line, "new"))
        protocol_tell(protocol, (struct protocol_event){PROTOCOL_OTHER_WAITS, .offer = &offer});
}

/* The same line ends a challenge of ours and one to us. */
static void read_cancelled(struct protocol *protocol, const struct line *line)
{
    struct model *model = protocol->model;
    const char *name = line_word(line, 0);
    const char *reason = line_word(line, 1);
    enum protocol_event_kind kind = PROTOCOL_CHALLENGE_ENDED;
    bool is_stored = line_field(line, "id") != NULL;
    protocol->current.refresh.has_agenda &= !is_stored;
    if (is_stored && strcmp(reason, "declined") == 0) {
        protocol_tell(protocol,
                      (struct protocol_event){PROTOCOL_STORED_CHALLENGE_DECLINED, .name = name});
        return;
    }
    if (strcmp(reason, "declined") == 0)
        kind = PROTOCOL_CHALLENGE_DECLINED;
    else if (strcmp(reason, "left") == 0 && model->seeking &&
             names_are_same(model->request.opponent, name))
        kind = PROTOCOL_CHALLENGED_LEFT;
    if (kind != PROTOCOL_CHALLENGE_ENDED)
        model->seeking = false;
    else
        open_offers_remove(&model->open_offers, name);
    if (!model->seeking)
        open_offers_keep_challenges(&model->open_offers);
    protocol_tell(protocol, (struct protocol_event){kind, .name = name});
}

static void read_chat(struct protocol *protocol, const struct line *line)
{
    const struct model *model = protocol->model;
    int64_t game;
    if (!number_parse(line_word(line, 0), 1, INT64_MAX, &game) ||
        (model->has_game && game == model->match.id))
        game = 0;
    protocol_tell(protocol, (struct protocol_event){PROTOCOL_CHAT, .name = line_word(line, 1),
                                                    .text = line->text, .number = game});
}

void protocol_read(struct protocol *protocol, char *string, int64_t now_ms)
{
    struct model *model = protocol->model;
    struct line line;
    if (model->connection == CONNECTION_ENDED || !line_split_message(string, &line) ||
        strcmp(line.verb, "#") == 0)
        return;
    const char *verb = line.verb;
    model->server_stopped =
        strcmp(verb, "bye") == 0 && strcmp(line_word(&line, 0), "shutdown") == 0;
    if (strcmp(verb, "bye") == 0)
        return; /* the link decides what follows */

    slow_read_event(protocol, &line);
    if (protocol->current.stage == STAGE_GREETING)
        read_hello(protocol, &line);
    else if (strcmp(verb, "ok") == 0)
        read_ok(protocol, &line, now_ms);
    else if (strcmp(verb, "err") == 0)
        read_error(protocol, &line, now_ms);
    else if (strcmp(verb, "item") == 0 && outbox_awaited(protocol) == COMMAND_REFRESH)
        refresh_read_item(protocol, &line);
    else if (strcmp(verb, "item") == 0)
        listing_add(&protocol->page, &line);
    else if (strcmp(verb, "said") == 0)
        read_chat(protocol, &line);
    else if (strcmp(verb, "notice") == 0)
        protocol_tell(protocol, (struct protocol_event){PROTOCOL_NOTICE, .text = line.text});
    else if (strcmp(verb, "challenge") == 0)
        read_challenge(protocol, &line);
    else if (strcmp(verb, "others") == 0)
        open_offers_keep_challenges(&model->open_offers);
    else if (strcmp(verb, "other") == 0)
        read_other(protocol, &line);
    else if (strcmp(verb, "cancelled") == 0)
        read_cancelled(protocol, &line);
    else if (strcmp(verb, "start") == 0 || strcmp(verb, "state") == 0)
        read_game(protocol, &line, now_ms);
    else if (!tournament_read_line(protocol, &line))
        read_match_event(protocol, &line, now_ms);
    refresh_if_due(protocol, now_ms);
}
