/* help, ping, quit, strict, view */
#include "common/base/keyword.h"
#include "common/wire/unicode.h"
#include "server/commands/command.h"

static void write_terms_help(struct text *out)
{
    text_add(out, "# Rules:\n");
    for (const struct rule *rule = RULES; rule < RULES + RULE_COUNT; rule++)
        text_addf(out, "#   %-10s %s, on %dx%d\n", rule->name, rule->summary, rule->size,
                  rule->size);
    text_add(out, "# Terms:\n"
                  "#   room=WORD  meet a friend, who needs only: play room=WORD\n"
                  "#   vs=NAME    take that player's offer, or challenge them\n"
                  "#   bot=3      play the computer, at level 1 to 5\n"
                  "#   side=o     the side you want, o or x; o moves first\n"
                  "#   size=19    another board, N or WxH, from 3 to 26\n"
                  "#   k=4        how many in a row win, in tictactoe and gomoku\n"
                  "#   clock=5+3  minutes for the game, plus seconds for each move\n"
                  "#   permove=30 seconds for each move\n"
                  "#   rated=yes  needs an account and a clock\n");
    for (const struct opening *opening = OPENINGS + 1; opening < OPENINGS + OPENING_COUNT;
         opening++)
        text_addf(out, "#   opening=%s: %s\n", opening->name, opening->summary);
}

bool command_help(struct session *session, const struct line *line, struct refusal *refusal)
{
    const struct command *command = line->word_count ? command_find(line->words[0]) : NULL;
    if (line->word_count && !command)
        return refuse(refusal, ERROR_UNKNOWN_COMMAND,
                      "There is no command \"%s\"; help alone lists them.",
                      excerpt(line->words[0]).text);
    struct text help = {0};
    if (command) {
        text_addf(&help, "# %s %s\n#   %s\n", command->verb, command->usage, command->help);
        if (command->handler == command_play)
            write_terms_help(&help);
    } else {
        for (command = COMMANDS; command < COMMANDS + COMMAND_COUNT; command++)
            text_addf(&help, "# %-9s %s\n", command->verb, command->help);
        text_add(&help, "# help VERB shows what a command takes.\n");
    }
    player_send(&session->player, &help);
    text_free(&help);
    reply_ok(session);
    return true;
}

bool command_ping(struct session *session, const struct line *line, struct refusal *refusal)
{
    (void)line, (void)refusal;
    reply_ok(session);
    return true;
}

static void say_goodbye(struct session *session)
{
    reply_ok(session);
    session_end(session, "quit", "Thanks for playing.");
}

static void finish_quit(struct request *request, const struct refusal *refusal)
{
    struct session *session = request_session(request);
    if (session && refusal && refusal->code == ERROR_STORAGE)
        reply_error(session, refusal);
    else if (session) /* also if the game ended just before */
        say_goodbye(session);
}

bool command_quit(struct session *session, const struct line *line, struct refusal *refusal)
{
    (void)line, (void)refusal;
    if (player_is_playing(&session->player))
        session_act(session, (struct action){.kind = ACTION_RESIGN}, finish_quit);
    else
        say_goodbye(session);
    return true;
}

bool command_strict(struct session *session, const struct line *line, struct refusal *refusal)
{
    session->is_strict = true;
    return command_ping(session, line, refusal);
}

bool command_view(struct session *session, const struct line *line, struct refusal *refusal)
{
    static const char *const views[] = {
        [VIEW_PICTURE] = "picture", [VIEW_LINE] = "line", [VIEW_NONE] = "none"};
    int view = keyword_find(line->words[0], views, COUNT_OF(views));
    if (view < 0)
        return refuse_usage(session, refusal, "There is no such view.");
    session->player.view = (enum view)view;
    reply_ok(session);
    return true;
}
