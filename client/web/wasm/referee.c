/*
 * Stands in for the server in games on one device, and speaks its lines as under `view line`.
 * docs/browser.md lists what it adds to them.
 */
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "client/web/wasm/exchange.h"
#include "common/base/keyword.h"
#include "common/base/number.h"
#include "common/match/local.h"
#include "common/record/from_match.h"
#include "common/wire/act_text.h"
#include "common/wire/message.h"
#include "common/wire/terms_text.h"
#include "common/wire/words.h"

static struct local_play play;

/* One command, and where its lines go. */
struct request {
    const struct line *line;
    int64_t now_ms;
    struct text *out;
    struct refusal *refusal;
};

/* Two people share the page, so neither is "you". */
static enum seat you(void)
{
    return play.has_computer ? play.now.first_player : SEAT_NONE;
}

static void write_state(const struct request *request)
{
    message_write_state(request->out, &play.now.match, you(), request->now_ms);
    text_add_char(request->out, '\n');
}

static void write_position(const struct request *request)
{
    write_state(request);
    message_write_board(request->out, &play.now.match);
    text_add_char(request->out, '\n');
}

/* After any change: what to store, who must act, and when a flag falls. */
static void write_prompts(const struct request *request)
{
    struct text *out = request->out;
    text_add(out, "save ");
    write_state(request);
    if (local_is_computers_turn(&play)) {
        text_add(out, "think\n");
    } else if (!match_is_over(&play.now.match)) {
        message_write_turn(out, &play.now.match);
        text_add_char(out, '\n');
    }
    if (local_deadline(&play) != NEVER)
        text_addf(out, "wake %" PRId64 "\n", local_deadline(&play) - request->now_ms);
}

static const char *field_or_empty(const struct line *line, const char *key)
{
    const char *value = line_field(line, key);
    return value ? value : "";
}

static bool is_term(const char *key)
{
    static const char *const others[] = {"name", "vs", "wins", "losses", "draws"};
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (keyword_is(key, others[i]))
            return false;
    return true;
}

static bool command_play(const struct request *request)
{
    const struct line *line = request->line;
    struct asked_terms asked = {0};
    struct terms terms;
    for (const struct field *field = line->fields; field < line->fields + line->field_count;
         field++)
        if (is_term(field->key) &&
            !local_terms_read(&asked, field->key, field->value, request->refusal))
            return false;
    if (!terms_settle(&asked, &terms, request->refusal))
        return false;

    struct match match;
    enum seat first = local_asked_seat(&asked);
    match_start(&match, &terms, request->now_ms);
    match.id = play.last_id + 1;
    snprintf(match.names[first], NAME_SIZE, "%s", field_or_empty(line, "name"));
    snprintf(match.names[seat_other(first)], NAME_SIZE, "%s", field_or_empty(line, "vs"));
    match.standing.wins[first] = field_number(line, "wins");
    match.standing.wins[seat_other(first)] = field_number(line, "losses");
    match.standing.draws = field_number(line, "draws");
    local_open(&play, &match, first, asked.bot_level > 0);
    write_position(request);
    write_prompts(request);
    return true;
}

/* Takes up the game of a `state` line that was saved. */
static bool command_state(const struct request *request)
{
    struct match match;
    enum seat person;
    if (!message_read_match(request->line, &match, &person, request->now_ms) || match.id < 1)
        return refuse(request->refusal, ERROR_NOT_FOUND, "The stored game can't be read.");
    local_open(&play, &match, person == SEAT_NONE ? SEAT_FIRST : person, person != SEAT_NONE);
    write_position(request);
    write_prompts(request);
    return true;
}

static bool command_board(const struct request *request)
{
    write_position(request);
    return true;
}

static bool command_record(const struct request *request)
{
    enum record_format format;
    if (!record_format_parse(request->line->text, &format))
        return refuse(request->refusal, ERROR_USAGE, "There is no such format.");
    struct record record;
    struct text file = {0};
    record_from_match(&record, &play.now.match, (time_t)(request->now_ms / 1000));
    struct problem problem;
    if (!record_fits(&record, format, &problem))
        return refuse(request->refusal, ERROR_USAGE, "Ask for sgf: %s.", problem.text);
    record_write(&file, &record, format);
    char *rest = file.bytes;
    for (const char *text; (text = strsep(&rest, "\n")) && rest;)
        text_addf(request->out, "record %" PRId64 " %s\n", play.now.match.id, text);
    text_free(&file);
    return true;
}

static bool read_action(const struct request *request, struct action *action)
{
    const char *verb = request->line->verb;
    *action = (struct action){.seat = local_person(&play), .offer = offer_parse(verb)};
    if (act_verb_parse(verb, &action->kind)) {
        /* The engine's decisions come as commands too. */
        action->seat = local_is_computers_turn(&play) ? seat_other(action->seat) : action->seat;
        return act_read(request->line, &play.now.match.game, action, request->refusal);
    }
    if (action->offer != OFFER_NONE)
        action->kind = ACTION_OFFER;
    else if (keyword_is(verb, "resign"))
        action->kind = ACTION_RESIGN;
    else if (keyword_is(verb, "tick"))
        action->kind = ACTION_TICK;
    else
        return refuse(request->refusal, ERROR_UNKNOWN_COMMAND, "There is no such command.");
    return true;
}

static bool command_act(const struct request *request)
{
    struct action action;
    struct local_change change;
    struct match replica = play.now.match;
    if (!read_action(request, &action) ||
        !local_act(&play, &action, request->now_ms, &change, request->refusal))
        return false;

    /* Each line is written from the match as its own event left it. */
    for (int i = 0; i < change.step.event_count; i++) {
        match_apply(&replica, &change.step.events[i], request->now_ms);
        message_write_event(request->out, &replica, &change.step.events[i], you());
        text_add_char(request->out, '\n');
    }
    /* An undo can change the score and the sides, which its own line doesn't carry. */
    if (change.is_other_game || action.offer == OFFER_UNDO)
        write_position(request);
    write_prompts(request);
    return true;
}

bool exchange_answer(const struct line *line, int64_t now_ms, struct text *out,
                     struct refusal *refusal)
{
    bool (*command)(const struct request *) = command_act;
    if (keyword_is(line->verb, "play"))
        command = command_play;
    else if (keyword_is(line->verb, "state"))
        command = command_state;
    else if (!play.now.match.id)
        return refuse(refusal, ERROR_NO_GAME, "There is no game.");
    else if (keyword_is(line->verb, "board"))
        command = command_board;
    else if (keyword_is(line->verb, "record"))
        command = command_record;

    if (!command(&(struct request){line, now_ms, out, refusal}))
        return false;
    text_addf(out, "ok %s\n", line->verb);
    return true;
}
