#include "tests/unit/common/table.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/keyword.h"
#include "common/rules/notation.h"
#include "common/wire/act_text.h"
#include "common/wire/message.h"
#include "common/wire/terms_text.h"
#include "common/wire/words.h"
#include "tests/support/check.h"

struct asked_terms asked_from(const char *words)
{
    struct asked_terms asked = {0};
    struct refusal refusal;
    char *cursor = format("%s", words);
    for (char *word; (word = line_cut_word(&cursor));)
        if (!asked_terms_read_word(&asked, word, &refusal))
            fail("%s: %s", words, refusal.why.text);
    return asked;
}

static const struct line *split(const char *string)
{
    static struct line line;
    CHECK(line_split_message(format("%s", string), &line));
    return &line;
}

static const char *state_of(const struct match *match, int64_t now_ms)
{
    struct text state = {0};
    message_write_state(&state, match, SEAT_FIRST, now_ms);
    return keep(state.bytes);
}

static void read_match(const char *string, struct match *match, int64_t now_ms)
{
    enum seat you;
    if (!message_read_match(split(string), match, &you, now_ms) || you != SEAT_FIRST)
        fail("can't read: %s", string);
}

struct table *table_open(const char *terms)
{
    struct table *table = keep(xcalloc(1, sizeof *table));
    struct asked_terms asked = asked_from(terms);
    struct terms settled;
    struct refusal refusal;
    CHECK(terms_settle(&asked, &settled, &refusal));
    table->now_ms = 5000000;
    match_start(&table->match, &settled, table->now_ms);
    table->match.id = 1;
    strcpy(table->match.names[SEAT_FIRST], "ann");
    strcpy(table->match.names[SEAT_SECOND], "bob");

    struct text start = {0};
    message_write_start(&start, &table->match, SEAT_FIRST);
    read_match(keep(start.bytes), &table->replica, table->now_ms);
    return table;
}

/* Applies the event as the server would once it is stored, and passes its line to the replica. */
static const char *announce(struct table *table, const struct match_event *event)
{
    CHECK(match_apply(&table->match, event, table->now_ms));
    struct text line = {0};
    message_write_event(&line, &table->match, event, SEAT_FIRST);
    struct match_event heard;
    if (message_read_event(split(keep(line.bytes)), &table->replica, &heard) != MESSAGE_EVENT ||
        !match_apply(&table->replica, &heard, table->now_ms))
        fail("the replica can't follow: %s", line.bytes);
    return line.bytes;
}

static const char *error_line(const struct refusal *refusal)
{
    return format("err %s %s", error_name(refusal->code), refusal->why.text);
}

static const char *step(struct table *table, struct action action)
{
    struct match trial = table->match;
    struct step step;
    struct refusal refusal;
    if (!match_step(&trial, &action, table->now_ms, &step, &refusal)) {
        expect_text(state_of(&trial, table->now_ms), state_of(&table->match, table->now_ms));
        return error_line(&refusal);
    }
    const char *lines = "";
    for (int i = 0; i < step.event_count; i++)
        lines = format("%s%s%s", lines, i ? " | " : "", announce(table, &step.events[i]));
    expect_text(state_of(&table->match, table->now_ms), state_of(&trial, table->now_ms));
    table->next_game = step.next_game;
    return lines;
}

static bool read_action(const struct match *match, char *verb, char *rest, struct action *action,
                        struct refusal *refusal)
{
    static const char *const verbs[] = {[ACTION_DECLINE] = "decline",
                                        [ACTION_WITHDRAW] = "cancel",
                                        [ACTION_RESIGN] = "resign",
                                        [ACTION_CLAIM] = "claim"};
    static struct line line;
    *action = (struct action){.kind = ACTION_OFFER, .offer = offer_parse(verb)};
    int kind = keyword_find(verb, verbs, COUNT_OF(verbs));
    if (kind >= 0)
        action->kind = kind;
    if (kind >= 0 || action->offer != OFFER_NONE)
        return true;
    line_begin(&line, verb);
    if (!act_verb_parse(verb, &action->kind)) {
        action->kind = ACTION_MOVE;
        action->number = atoi(rest);
        line_add(&line, verb);
    }
    for (char *word; (word = line_cut_word(&rest));)
        line_add(&line, word);
    return act_read(&line, &match->game, action, refusal);
}

static const char *act(struct table *table, enum seat seat, char *words)
{
    char *verb = line_cut_word(&words);
    if (strcmp(verb, "gone") == 0)
        return announce(table, &(struct match_event){
                                   .kind = EVENT_GONE, .seat = seat, .gone = {60000, atoi(words)}});
    if (strcmp(verb, "back") == 0) {
        struct match_event back = match_return_event(&table->match, seat, 60000, table->now_ms);
        return announce(table, &back);
    }
    if (strcmp(verb, "state") == 0)
        return state_of(&table->match, table->now_ms);
    if (strcmp(verb, "lag") == 0) {
        table->match.clock.lag_ms[seat] = atoi(words);
        return "";
    }
    if (strcmp(verb, "turn") == 0) {
        struct text turn = {0};
        CHECK(match_turn(&table->match).seat == seat);
        message_write_turn(&turn, &table->match);
        return keep(turn.bytes);
    }
    struct action action;
    struct refusal refusal;
    if (!read_action(&table->match, verb, words, &action, &refusal))
        return error_line(&refusal);
    action.seat = seat;
    return step(table, action);
}

static const char *obey(struct table *table, const char *command)
{
    if (command[0] == '+') {
        table->now_ms += atoi(command);
        return step(table, (struct action){.kind = ACTION_TICK});
    }
    if (strcmp(command, "reboot") == 0) {
        match_restore_adjourned(&table->match, (bool[]){true, true}, table->now_ms, true);
        table->replica = table->match;
        return "";
    }
    if (text_matches(command, "...stall"))
        return announce(table, &(struct match_event){.kind = command[0] == 'u' ? EVENT_UNSTALLED
                                                                               : EVENT_STALLED});
    return act(table, command[0] == 'a' ? SEAT_FIRST : SEAT_SECOND, format("%s", command + 4));
}

const char *table_do(struct table *table, const char *command)
{
    const char *outcome = obey(table, command);
    const char *state = state_of(&table->match, table->now_ms);
    struct match newcomer;
    read_match(state, &newcomer, table->now_ms);
    expect_text(state_of(&newcomer, table->now_ms), state);

    /* Only the server knows when a line fell silent; the others learn it from `back`. */
    struct match replica = table->replica;
    if (table->match.adjourned)
        replica.clock = table->match.clock;
    if (strcmp(state_of(&replica, table->now_ms), state) != 0)
        fail("after `%s`\n  the match: %s\nthe replica: %s", command, state,
             state_of(&replica, table->now_ms));
    return outcome;
}

struct table *table_play(const char *terms, const char *script)
{
    struct table *table = table_open(terms);
    char *command = format("%s", script);
    for (char *end; (end = strchr(command, ';')); command = end + 1) {
        *end = '\0';
        char *arrow = strstr(command, "->");
        if (arrow)
            *arrow = '\0';
        const char *outcome = table_do(table, line_cut_rest(command));
        const char *pattern = arrow ? line_cut_rest(arrow + 2) : "no error";
        if (arrow ? !text_matches(outcome, pattern) : text_matches(outcome, "err ..."))
            fail("under `%s`, at `%s`\nexpected: %s\n     got: %s", terms, command, pattern,
                 outcome);
    }
    expect_text(command, "");
    return table;
}
