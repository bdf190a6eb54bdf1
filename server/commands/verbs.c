#include "server/commands/verbs.h"

#include "common/base/keyword.h"
#include "common/wire/unicode.h"
#include "server/commands/handlers.h"
#include "server/commands/session.h"

#define PAGE "[after=CURSOR] [limit=N]"

enum {
    IN_GAME = ABOUT_GAME | NEEDS_GAME,
    LIST = READS | OPTIONAL,
    SIGN_IN = OPTIONAL | BARE_WORDS | SECRET
};

static command_handler command_help;

/* clang-format off */
static const struct command COMMANDS[] = {
    {"move", "CELL [n=N]", 1, 1, IN_GAME | ACTS, command_act,
     "Place a stone. The cell alone, such as b2, does the same."},
    {"play", "[RULE] [TERM=VALUE...]", 0, LINE_MAX_WORDS, OWN_FIELDS, command_play,
     "Ask for a game. help play lists the rules and terms."},
    {"cancel", "[days] [days=ID]", 0, 1, ABOUT_GAME, command_cancel,
     "Stop waiting for a game, or withdraw your offer."},
    {"name", "NAME", 1, 1, BARE_WORDS, command_name,
     "Choose the name that others see."},
    {"board", "[GAME]", 0, 1, ABOUT_GAME | READS | SHOWS_GAME, command_board,
     "Show your game, or another."},
    {"choose", "o|x|more", 1, 1, IN_GAME | ACTS, command_act,
     "Take that side, where the opening lets you swap."},
    {"declare", "N", 1, 1, IN_GAME | ACTS, command_act,
     "In soosyrv8, say how many fifth stones are to be proposed."},
    {"propose", "CELL...", 1, LINE_MAX_WORDS, IN_GAME | ACTS, command_act,
     "Offer cells for renju's fifth stone, no two of them symmetric."},
    {"pick", "CELL", 1, 1, IN_GAME | ACTS, command_act,
     "Keep one of the proposed fifth stones."},
    {"pass", "", 0, 0, IN_GAME | ACTS, command_act,
     "In taraguchi10 and soosyrv8, place no stone. Two passes draw."},
    {"resign", "", 0, 0, IN_GAME, command_resign,
     "Give up the game."},
    {"draw", "", 0, 0, IN_GAME, command_offer,
     "Offer a draw, or accept one."},
    {"undo", "", 0, 0, IN_GAME, command_offer,
     "Ask to take your last move back, or allow it."},
    {"restart", "", 0, 0, IN_GAME, command_offer,
     "Ask to start the game afresh, or agree."},
    {"rematch", "", 0, 0, IN_GAME, command_offer,
     "Ask for another game with sides swapped, or agree."},
    {"decline", "[NAME]", 0, 1, ABOUT_GAME, command_decline,
     "Refuse an offer, or a challenge."},
    {"claim", "", 0, 0, IN_GAME, command_claim,
     "Call off a game whose opponent doesn't return or move."},
    {"resume", "TOKEN", 1, 1, FOR_ANYONE | BARE_WORDS, command_resume,
     "Take your seat back, with the token from the start line."},
    {"wait", "[turn|end|offer|all] [timeout=SECONDS]", 0, 1, ABOUT_GAME | OR_WATCHED | WAITS,
     command_wait,
     "Hold later commands until then."},
    {"queue", "CELL... [timeout=SECONDS]", 1, LINE_MAX_WORDS, ABOUT_GAME | WAITS, command_queue,
     "Play these cells, each when your turn comes."},
    {"strict", "", 0, 0, FOR_ANYONE, command_strict,
     "For scripts: quit at the first error."},
    {"view", "picture|line|none", 1, 1, FOR_ANYONE, command_view,
     "Choose how the board is shown after each move."},
    {"can", "WORD...", 0, LINE_MAX_WORDS, FOR_ANYONE | OWN_FIELDS, command_can,
     "For programs: name the newer rules and features that you understand."},
    {"watch", "GAME|NAME|room=WORD", 0, 1, READS | OPTIONAL, command_watch,
     "Follow a game, or each game of a player or a room."},
    {"unwatch", "[GAME|NAME|room=WORD]", 0, 1, READS, command_unwatch,
     "Stop following a game, or all of them."},
    {"say", "[game=GAME] TEXT", 0, 0, OPTIONAL | FREE_TEXT, command_say,
     "Chat in your game, or in one that you watch."},
    {"mute", "", 0, 0, ABOUT_GAME, command_mute,
     "Stop hearing chat, offers and challenges."},
    {"unmute", "", 0, 0, ABOUT_GAME, command_unmute,
     "Hear them again."},
    {"who", PAGE, 0, 0, LIST, command_who,
     "List who is here."},
    {"seeks", PAGE, 0, 0, LIST, command_seeks,
     "List who waits for a game; play vs=NAME takes one."},
    {"games", PAGE, 0, 0, LIST, command_games,
     "List the running games."},
    {"mine", "[token=TOKEN]", 0, 0, LIST | FOR_ANYONE, command_mine,
     "List your unfinished games, the most urgent first."},
    {"away", "[DAYS]", 0, 1, OPTIONAL, command_away,
     "Take days off from your slow games; away 0 ends that."},
    {"history", "[NAME] " PAGE, 0, 1, LIST, command_history,
     "List your finished games, someone else's, or a room's."},
    {"archive", "[since=DATE] " PAGE, 0, 0, LIST, command_archive,
     "List everyone's finished games."},
    {"score", "NAME [RULE]", 1, 2, LIST, command_score,
     "Your wins, losses and draws against a player."},
    {"top", "[RULE] " PAGE, 0, 1, LIST, command_top,
     "List the best ratings."},
    {"record", "GAME sgf|psq|moves", 2, 2, LIST, command_record,
     "Get a game as a file."},
    {"tournaments", "[T] " PAGE, 0, 1, LIST, command_tournaments,
     "List the tournaments."},
    {"join", "T", 1, 1, READS, command_tournament_act,
     "Enter a tournament; its games then start by themselves."},
    {"withdraw", "T", 1, 1, READS, command_tournament_act,
     "Leave a tournament."},
    {"standings", "T " PAGE, 1, 1, LIST, command_standings,
     "List a tournament's players, the leader first."},
    {"pairings", "T [round=N|all] " PAGE, 1, 1, LIST, command_pairings,
     "List a round's games and results."},
    {"follow", "T", 1, 1, LIST, command_follow,
     "Hear of a tournament's rounds and games."},
    {"unfollow", "[T]", 0, 1, READS, command_unfollow,
     "Stop following a tournament, or all of them."},
    {"export", "T sgf|trf|csv", 2, 2, LIST, command_export,
     "Get a tournament's games or results as a file."},
    {"tournament", "TITLE system=roundrobin|swiss [RULE] [TERM=VALUE...]", 1, LINE_MAX_WORDS,
     OWN_FIELDS, command_tournament,
     "Organise one. help tournament lists the terms."},
    {"begin", "T", 1, 1, READS, command_tournament_act,
     "Start your tournament."},
    {"award", "T ROUND NAME win|draw|loss|void", 4, 4, READS, command_award,
     "Set or correct a result in your tournament."},
    {"remove", "T NAME", 2, 2, READS, command_tournament_act,
     "Take a player out of your tournament."},
    {"abandon", "T", 1, 1, READS, command_tournament_act,
     "Call your tournament off."},
    {"register", "NAME PASSWORD", 2, 2, SIGN_IN, command_register,
     "Make an account, to keep a name and play rated games."},
    {"login", "NAME PASSWORD", 2, 2, SIGN_IN | FOR_ANYONE, command_login,
     "Sign in."},
    {"auth", "TOKEN", 1, 1, SIGN_IN | FOR_ANYONE, command_auth,
     "Sign in with a token from register or login."},
    {"password", "OLD NEW", 2, 2, SIGN_IN, command_password,
     "Change your password."},
    {"logout", "", 0, 0, 0, command_logout,
     "Sign out everywhere."},
    {"help", "[VERB]", 0, 1, FOR_ANYONE | READS, command_help,
     "List the commands, or explain one."},
    {"ping", "", 0, 0, FOR_ANYONE, command_ping,
     "Check that the server is there."},
    {"quit", "", 0, 0, FOR_ANYONE | ABOUT_GAME, command_quit,
     "Leave. A running game is resigned."},
};
/* clang-format on */

enum { COMMAND_COUNT = COUNT_OF(COMMANDS) };

const struct command *command_find(const char *verb)
{
    for (const struct command *command = COMMANDS; command < COMMANDS + COMMAND_COUNT; command++)
        if (keyword_is(verb, command->verb))
            return command;
    return NULL;
}

static void write_terms_help(struct text *out)
{
    text_add(out, "# Rules:\n");
    for (const struct rule *rule = RULES; rule < RULES + RULE_COUNT; rule++)
        text_addf(out, "#   %-10s %s, on %dx%d\n", rule->name, rule->summary, rule->width,
                  rule->height);
    text_add(out, "# Terms:\n"
                  "#   room=WORD  meet a friend, who needs only: play room=WORD\n"
                  "#   vs=NAME    take that player's offer, or challenge them\n"
                  "#   bot=3      play the computer, at level 1, 1.5, 2 and so on to 5\n"
                  "#   side=o     the side you want, o or x; o moves first\n"
                  "#   size=19    another board, N or WxH, from 3 to 26\n"
                  "#   k=4        how many in a row win, in tictactoe, gomoku and connect4\n"
                  "#   fouls=lose in renju, a foul is played and loses, and none is shown\n"
                  "#   clock=5+3  minutes for the game, plus seconds for each move\n"
                  "#   permove=30 seconds for each move\n"
                  "#   days=3     days for each move; needs an account, and you may leave\n"
                  "#   rated=yes  needs an account and a clock\n");
    for (const struct opening *opening = OPENINGS + 1; opening < OPENINGS + OPENING_COUNT;
         opening++)
        text_addf(out, "#   opening=%s: %s\n", opening->name, opening->summary);
}

static const char TOURNAMENT_TERMS_HELP[] =
    "# It needs a clock or days, and takes the terms of play but side, vs and bot. Also:\n"
    "#   rounds=5   of a Swiss\n"
    "#   cycles=2   how often the players of a round robin meet\n"
    "#   pause=10   seconds between rounds\n"
    "#   noshow=60  seconds to come to a game, and then for the first move\n"
    "#   starts=2026-03-06T19:30Z  when it begins by itself, in UTC\n";

static bool command_help(struct session *session, const struct line *line, struct refusal *refusal)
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
        if (command->handler == command_tournament)
            text_add(&help, TOURNAMENT_TERMS_HELP);
    } else {
        for (command = COMMANDS; command < COMMANDS + COMMAND_COUNT; command++)
            text_addf(&help, "# %-11s %s\n", command->verb, command->help);
        text_add(&help, "# help VERB shows what a command takes.\n");
    }
    client_send(&session->player.client, &help, SEND_NOW);
    text_free(&help);
    reply_ok(session);
    return true;
}
