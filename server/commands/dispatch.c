#include "server/commands/dispatch.h"

#include <inttypes.h>
#include <string.h>

#include "common/base/keyword.h"
#include "common/base/number.h"
#include "common/base/utf8.h"
#include "common/rules/notation.h"
#include "common/wire/terms_text.h"
#include "common/wire/unicode.h"
#include "server/commands/checks.h"
#include "server/commands/handlers.h"
#include "server/commands/pick.h"
#include "server/commands/verbs.h"
#include "server/games/watch.h"
#include "server/loop/stopwatch.h"
#include "server/users/allowance.h"

/* A new connection may have inherited an empty allowance, so its first commands are only slowed. */
enum { NEVER_REFUSED = 10 };

/* Enough for a slip or two. Any more in one turn are commands like others. */
enum { URGENT_ATTEMPTS = 3 };

/* Those of the turn that is under way in the game in hand. */
static struct attempts *attempts_of(struct session *session)
{
    const struct match *match = &session->player.table->match;
    if (session->attempts.game != match->id || session->attempts.act != match->game.act_count)
        session->attempts = (struct attempts){.game = match->id, .act = match->game.act_count};
    return &session->attempts;
}

static enum line_kind kind_of(struct session *session)
{
    const struct command *command = session->command;
    const struct player *player = &session->player;
    if (command && command->flags & ACTS && player_is_playing(player) &&
        match_turn(&player->table->match).seat == player->seat &&
        attempts_of(session)->count < URGENT_ATTEMPTS)
        return LINE_MOVE;
    return command && command->flags & WAITS ? LINE_WAIT : LINE_COMMAND;
}

/*
 * A connection may be a player's who is coming back, with their clock running. So what it says to
 * get to its seat doesn't wait for the debts that it has inherited from its address.
 */
static bool is_opening_line(struct session *session, enum line_kind kind)
{
    enum { BUDGET = 80, COMMENT = 1, SETTING = 2, LOOKUP = 20 };
    const struct command *command = session->command;
    if (session->has_opened)
        return false;
    if (kind == LINE_SKIPPED)
        session->opening_cost += COMMENT;
    else if (command && (command->flags & FOR_ANYONE || command->handler == command_name ||
                         command->handler == command_mute))
        session->opening_cost +=
            command->flags & SECRET || command->handler == command_resume ? LOOKUP : SETTING;
    else
        session->has_opened = true;
    session->has_opened |= session->opening_cost > BUDGET;
    return !session->has_opened;
}

/* Returns 0, or when to try again. */
static int64_t take_line(struct session *session, enum line_kind kind)
{
    int64_t ready_ms = allowance_take_line(&session->player.client, kind);
    session->attempts.count += kind == LINE_MOVE && !ready_ms;
    return is_opening_line(session, kind) ? 0 : ready_ms;
}

/* Whether a line's first word has the shape of a cell, and so stands for `move`. */
static bool is_bare_move(const char *word)
{
    bool has_column = (*word | 0x20) >= 'a' && (*word | 0x20) <= 'z';
    const char *row = word + has_column;
    return *row && !row[strspn(row, "0123456789")];
}

/* A letter alone is a column where stones fall. A slow game's rule isn't known at this point. */
static bool is_bare_column(const struct session *session, const char *word, const char *rest)
{
    const struct table *table = session->player.table;
    return column_parse(word, &(struct cell){0}) &&
           ((table && rule_has_gravity(table->match.terms.variant.rule)) || strstr(rest, "game="));
}

static bool takes_key(const struct command *command, const char *key)
{
    if ((command->flags & ABOUT_GAME && keyword_is(key, "game")) ||
        (command->flags & READS && keyword_is(key, "room")) || command->flags & OWN_FIELDS)
        return true;
    size_t length = strlen(key);
    for (const char *at = command->usage; (at = strchr(at, '[')); at++)
        if (length > 0 && strncasecmp(at + 1, key, length) == 0 && at[length + 1] == '=')
            return true;
    return false;
}

static bool check_fields(const struct session *session, const struct line *line,
                         struct refusal *refusal)
{
    for (const struct field *field = line->fields; field < line->fields + line->field_count;
         field++) {
        const char *fault = !takes_key(session->command, field->key)       ? "isn't known here"
                            : line_field(line, field->key) != field->value ? "is given twice"
                                                                           : NULL;
        if (fault) {
            struct problem why;
            problem_set(&why, "The key \"%s\" %s.", excerpt(field->key).text, fault);
            return refuse_usage(session, refusal, why.text);
        }
    }
    const char *room = session->command->flags & READS ? line_field(line, "room") : NULL;
    return !room || room_check(room, refusal);
}

static bool split(const struct session *session, char *rest, struct line *line,
                  struct refusal *refusal)
{
    const struct command *command = session->command;
    if (command->flags & FREE_TEXT) {
        rest = line_cut_rest(rest);
        if (strncasecmp(rest, "game=", strlen("game=")) == 0)
            line_add(line, line_cut_word(&rest));
        line->text = line_cut_rest(rest);
        return true;
    }
    for (char *word; (word = line_cut_word(&rest));) {
        if (command->flags & BARE_WORDS)
            line->words[line->word_count++] = word;
        else if (!line_add(line, word))
            return refuse_usage(session, refusal, "There are too many fields.");
    }
    if (line->word_count < command->min_words || line->word_count > command->max_words)
        return refuse_usage(session, refusal,
                            line->word_count < command->min_words ? "Something is missing."
                                                                  : "There are too many words.");
    return check_fields(session, line, refusal);
}

static bool check_game(const struct session *session, const struct line *line,
                       struct refusal *refusal)
{
    const struct player *player = &session->player;
    unsigned flags = session->command->flags;
    const char *named = flags & ABOUT_GAME ? line_field(line, "game") : NULL;
    int64_t id;
    if (player->picked)
        return true;
    if (named && !number_parse(named, 0, INT64_MAX, &id))
        return refuse(refusal, ERROR_USAGE, "game= takes a game's number, as in game=7.");
    if (named && flags & OR_WATCHED && watch_knows(player, id))
        return true;
    if (named && (!player->table || player->table->match.id != id))
        return refuse(refusal, ERROR_STALE, "Game %" PRId64 " isn't your game in hand.", id);
    if (flags & NEEDS_GAME && !player->table)
        return refuse(refusal, ERROR_NO_GAME, "%s",
                      session_seek(session)
                          ? "Your game hasn't started; wait holds until it is your turn."
                      : session_user(session)->account
                          ? "You have no game; type play to get one, or add game= for a slow one."
                          : "You have no game; type play to get one.");
    return true;
}

static bool parse(const struct session *session, char *verb, char *rest, struct line *line,
                  struct refusal *refusal)
{
    line_begin(line, session->command->verb);
    if (!keyword_is(verb, session->command->verb)) /* a cell or a column alone */
        line_add(line, verb);
    return split(session, rest, line, refusal);
}

static bool run(struct session *session, const struct line *line, struct refusal *refusal)
{
    return check_game(session, line, refusal) && session->command->handler(session, line, refusal);
}

static bool run_picked(struct session *session, char *text, struct refusal *refusal)
{
    struct line line;
    char *verb = line_cut_word(&text);
    return parse(session, verb, text, &line, refusal) && run(session, &line, refusal);
}

/* `text` is the whole line, of which `verb` and `rest` are a copy. */
static bool call_handler(struct session *session, const char *text, char *verb, char *rest,
                         struct refusal *refusal)
{
    const struct command *command = session->command;
    if (!command)
        return refuse(refusal, ERROR_UNKNOWN_COMMAND,
                      "There is no command \"%s\"; type help for the list.", excerpt(verb).text);
    if (session->server->settings.members_only && !session_user(session)->account &&
        !(command->flags & FOR_ANYONE))
        return refuse(refusal, ERROR_DENIED,
                      "This server is for members; type login NAME PASSWORD.");
    if (command->flags & SECRET && !check_confidential(session, refusal))
        return false;

    struct line line;
    if (!parse(session, verb, rest, &line, refusal))
        return false;
    int64_t slow_game = pick_wanted(session, &line);
    return slow_game ? pick_then(session, slow_game, text, run_picked)
                     : run(session, &line, refusal);
}

static bool check_encoding(const char *text, size_t length, struct refusal *refusal)
{
    enum text_fault fault = unicode_check(text, length);
    if (fault == TEXT_NOT_UTF8)
        return refuse(refusal, ERROR_ENCODING, "That line isn't UTF-8; save or send it as UTF-8.");
    if (fault == TEXT_HAS_CONTROL)
        return refuse(refusal, ERROR_ENCODING,
                      "That line holds a control character; send plain UTF-8 text, with lines "
                      "that end in LF or CRLF.");
    return true;
}

/* The error comes at once, and then the pause, or a flood of refused lines would be free. */
static void refuse_and_pause(struct session *session, const struct refusal *refusal,
                             int64_t until_ms)
{
    reply_error(session, refusal);
    if (until_ms && !session->fatal_error)
        session_pause(session, until_ms);
}

static void refuse_line(struct session *session, const struct refusal *refusal)
{
    refuse_and_pause(session, refusal, allowance_take_line(&session->player.client, LINE_COMMAND));
}

void dispatch_long_line(struct session *session)
{
    struct refusal refusal;
    refuse(&refusal, ERROR_TOO_LONG, "A line may hold at most %d bytes; that one was skipped.",
           COMMAND_MAX_BYTES);
    refuse_line(session, &refusal);
}

bool dispatch_line(struct session *session, const char *text, size_t length)
{
    const char *end = text + length;
    text += utf8_mark_length(text);
    text += strspn(text, " \t");
    length = (size_t)(end - text);
    const struct client *client = &session->player.client;
    if (length == 0 || text[0] == '#') {
        int64_t ready_ms = take_line(session, LINE_SKIPPED);
        if (ready_ms)
            session_pause(session, ready_ms);
        return true;
    }
    struct refusal refusal;
    if (!check_encoding(text, length, &refusal)) {
        refuse_line(session, &refusal);
        return true;
    }

    char copy[COMMAND_MAX_BYTES + 1];
    char *rest = memcpy(copy, text, length + 1);
    char *verb = line_cut_word(&rest);
    session->command =
        command_find(is_bare_move(verb) || is_bare_column(session, verb, rest) ? "move" : verb);

    int64_t ready_ms = session->is_repeating ? 0 : take_line(session, kind_of(session));
    if (ready_ms && session->command && session->command->flags & OPTIONAL &&
        session->commands_run >= NEVER_REFUSED) {
        refuse(&refusal, ERROR_RATE, "You are sending too fast; try again in a moment.");
        refuse_and_pause(session, &refusal, ready_ms);
        return true;
    }
    if (ready_ms) {
        session_pause(session, ready_ms);
        return false;
    }

    session->commands_run++;
    /* A move only joins its table's queue, and the table charges for what it takes. */
    bool is_timed = !session->command || !(session->command->flags & (ACTS | WAITS));
    struct stopwatch stopwatch = is_timed ? stopwatch_start() : (struct stopwatch){0};
    if (!call_handler(session, text, verb, rest, &refusal))
        reply_error(session, &refusal);
    if (is_timed && client->conn)
        allowance_charge_work(client, stopwatch_slow_us(stopwatch));
    return !session->is_paused;
}
