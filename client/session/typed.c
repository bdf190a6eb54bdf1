#include "client/session/typed.h"

#include <stdio.h>
#include <string.h>

#include "client/session/draft.h"
#include "client/session/typed_command.h"
#include "common/base/keyword.h"
#include "common/rules/notation.h"
#include "common/wire/line.h"
#include "common/wire/name.h"
#include "common/wire/unicode.h"
#include "common/wire/words.h"

static void run_action(struct session *session, const struct typed_command *command, char *rest)
{
    if (rest[0])
        complain(session, command);
    else
        session_act(session,
                    (struct action){.kind = command->action, .offer = offer_parse(command->verb)});
}

static void run_undo(struct session *session, const struct typed_command *command, char *rest)
{
    if (rest[0] || model_their_offer(&session->model) == OFFER_UNDO || !draft_undo(session))
        run_action(session, command, rest);
}

static void run_cancel(struct session *session, const struct typed_command *command, char *rest)
{
    if (!cancel_stored_offer(session, rest))
        run_action(session, command, rest);
}

static void run_accept(struct session *session, const struct typed_command *command, char *rest)
{
    (void)command;
    struct model *model = &session->model;
    const struct open_offers *offers = &model->open_offers;
    struct open_offer stored;
    if (rest[0] && open_offers_find(offers, rest))
        session_take_offer(session, open_offers_find(offers, rest));
    else if (rest[0] && agenda_challenge(&model->agenda, rest, &stored))
        session_take_offer(session, &stored);
    else if (model_their_offer(model) != OFFER_NONE)
        session_offer(session, model_their_offer(model));
    else if (!rest[0] && offers->count > 0)
        session_take_offer(session, &offers->items[0]);
    else
        model_note(model, NOTE_ERROR, "There is no %soffer to accept.", rest[0] ? "such " : "");
}

static void run_decline(struct session *session, const struct typed_command *command, char *rest)
{
    const struct open_offer *challenge = open_offers_challenge(&session->model.open_offers);
    if (rest[0])
        session_decline_challenge(session, rest);
    else if (challenge && model_their_offer(&session->model) == OFFER_NONE)
        session_decline_challenge(session, challenge->request.opponent);
    else
        run_action(session, command, rest);
}

static void run_hint(struct session *session, const struct typed_command *command, char *rest)
{
    (void)command, (void)rest;
    session_hint(session);
}

static void run_save(struct session *session, const struct typed_command *command, char *rest)
{
    (void)command, (void)rest;
    session_save(session);
}

static void run_say(struct session *session, const struct typed_command *command, char *rest)
{
    if (rest[0])
        session_say(session, rest);
    else
        complain(session, command);
}

static void run_mute(struct session *session, const struct typed_command *command, char *rest)
{
    (void)rest;
    session_mute(session, strcmp(command->verb, "mute") == 0);
}

static void run_play(struct session *session, const struct typed_command *command, char *rest)
{
    (void)command;
    struct game_request request = {0};
    struct problem problem;
    bool good = !model_is_playing_live(&session->model) ||
                problem_set(&problem, "Finish this game first, or resign it.");
    for (const char *word; good && (word = line_cut_word(&rest));)
        good = game_request_add(&request, word, &problem);
    if (good && game_request_check(&request, &problem))
        session_seek(session, &request);
    else
        model_note(&session->model, NOTE_ERROR, "%s", problem.text);
}

static void run_list(struct session *session, const struct typed_command *command, char *rest)
{
    protocol_typed_list(session->protocol, list_kind_of(command->verb), rest);
}

static void run_sign_in(struct session *session, const struct typed_command *command, char *rest)
{
    const char *name = line_cut_word(&rest);
    if (name && (rest = line_cut_rest(rest))[0])
        session_sign_in(session, name, rest, strcmp(command->verb, "register") == 0);
    else
        complain(session, command);
}

static void run_sign_out(struct session *session, const struct typed_command *command, char *rest)
{
    (void)command, (void)rest;
    session_sign_out(session);
}

static void run_password(struct session *session, const struct typed_command *command, char *rest)
{
    const char *old = line_cut_word(&rest);
    if (old && (rest = line_cut_rest(rest))[0])
        session_change_password(session, old, rest);
    else
        complain(session, command);
}

static void run_name(struct session *session, const struct typed_command *command, char *rest)
{
    char name[NAME_SIZE];
    struct refusal refusal;
    if (!rest[0])
        complain(session, command);
    else if (name_parse(rest, name, &refusal))
        session_rename(session, name);
    else
        model_note(&session->model, NOTE_ERROR, "%s", refusal.why.text);
}

#define ACTS(kind) .run = run_action, .action = (kind)
#define ONLINE .needs_server = true

static const struct typed_command COMMANDS[] = {
    {"move", "CELL", "play there: b2, 1 to 9 on 3x3, d in connect4", run_move, TIMING_TURN,
     .outcome = TYPED_MOVE},
    {"choose", "choose o|x|more", "decide a swap opening", run_choose, TIMING_TURN,
     .outcome = TYPED_MOVE},
    {"swap", "swap, stay", "the same: take the other side, or keep yours", run_swap, TIMING_TURN,
     .outcome = TYPED_MOVE},
    {"stay", "stay", NULL, run_swap, TIMING_TURN, .outcome = TYPED_MOVE},
    {"declare", "declare N", "say how many fifth stones o proposes", run_declare, TIMING_TURN,
     .outcome = TYPED_MOVE},
    {"propose", "propose [CELL...]", "propose those, or the ones you chose", run_propose,
     TIMING_TURN, .outcome = TYPED_MOVE},
    {"pick", "pick CELL", "keep that proposed stone", run_pick, TIMING_TURN, .outcome = TYPED_MOVE},
    {"pass", "pass", "pass; two passes running draw", ACTS(ACTION_PASS), .timing = TIMING_TURN,
     .outcome = TYPED_MOVE},
    {"board", "board [on|off]", "show the board: now, at each turn, or only if asked",
     .timing = TIMING_GAME, .outcome = TYPED_BOARD},
    {"stones", "stones", "say where the stones are", .timing = TIMING_GAME,
     .outcome = TYPED_STONES},
    {"time", "time", "say what the clocks show", .timing = TIMING_GAME, .outcome = TYPED_TIME},
    {"undo", "undo", "take your last move back", run_undo, TIMING_GAME, .action = ACTION_OFFER},
    {"restart", "restart", "start this game again", ACTS(ACTION_OFFER), .timing = TIMING_GAME},
    {"draw", "draw", "offer a draw", ACTS(ACTION_OFFER), .timing = TIMING_GAME},
    {"resign", "resign", "give the game up", ACTS(ACTION_RESIGN), .timing = TIMING_GAME},
    {"rematch", "rematch", "play again, with the sides swapped", ACTS(ACTION_OFFER),
     .timing = TIMING_END},
    {"hint", "hint", "ask the computer, in a local game", run_hint, .timing = TIMING_TURN},
    {"save", "save", "write the game to an SGF file", run_save, .timing = TIMING_GAME},
    {"accept", "accept [NAME]", "agree to an offer, or play whoever waits", run_accept, TIMING_GAME,
     ONLINE},
    {"decline", "decline [NAME]", "refuse an offer, or a challenge", run_decline, ONLINE,
     .action = ACTION_DECLINE},
    {"cancel", "cancel [days[=ID]]", "withdraw your offer, or stored ones", run_cancel, ONLINE,
     .action = ACTION_WITHDRAW},
    {"claim", "claim", "call off an abandoned game", ACTS(ACTION_CLAIM), ONLINE},
    {"say", "say TEXT", "chat", run_say, TIMING_GAME, ONLINE},
    {"mute", "mute, unmute", "stop hearing your opponent, or hear again", run_mute, ONLINE},
    {"unmute", "unmute", NULL, run_mute, ONLINE},
    {"play", "play [TERM...]", "ask for another game", run_play, TIMING_ANY, ONLINE},
    {"who", "who, seeks, games", "list players, offers, or running games", run_list, ONLINE},
    {"seeks", "seeks", NULL, run_list, ONLINE},
    {"games", "games", NULL, run_list, ONLINE},
    {"top", "top, history", "list the best players, or finished games", run_list, ONLINE},
    {"history", "history", NULL, run_list, ONLINE},
    {"score", "score NAME", "your score against that player", run_list, ONLINE},
    {"mine", "mine", "list your unfinished games", run_list, ONLINE},
    {"open", "open GAME", "go to one of your slow games", run_open, ONLINE},
    {"next", "next", "go to the next in which it is your turn", run_next, ONLINE},
    {"away", "away [DAYS]", "hold your slow games' clocks; 0 ends it", run_away, ONLINE},
    {"tournaments", "tournaments", "list them", run_list, ONLINE},
    {"join", "join T [room=WORD]", "enter one; or follow, or withdraw", run_entry, ONLINE},
    {"follow", "follow T [room=WORD]", NULL, run_entry, ONLINE},
    {"withdraw", "withdraw [T]", NULL, run_entry, ONLINE},
    {"standings", "standings [T]", "list its standings; or pairings", run_tournament_list, ONLINE},
    {"pairings", "pairings [T]", NULL, run_tournament_list, ONLINE},
    {"tournament", "tournament TITLE system=swiss|roundrobin TERM...", "make one",
     run_make_tournament, ONLINE},
    {"begin", "begin T, abandon T", "start yours, or call it off", run_organise, ONLINE},
    {"abandon", "abandon T", NULL, run_organise, ONLINE},
    {"award", "award T ROUND NAME win|draw|loss|void", "set a result", run_organise, ONLINE},
    {"remove", "remove T NAME", "take a player out", run_organise, ONLINE},
    {"login", "login NAME", "sign in; the password is asked for", run_sign_in, ONLINE},
    {"register", "register NAME", "make an account", run_sign_in, ONLINE},
    {"password", "password", "change it; the old and new are asked for", run_password, ONLINE},
    {"name", "name NAME", "play under another name, as a guest", run_name, ONLINE},
    {"logout", "logout", "sign out everywhere", run_sign_out, ONLINE},
    {"help", "help", NULL, .outcome = TYPED_HELP},
    {"?", "?", NULL, .outcome = TYPED_HELP},
    {"quit", "quit", "leave; this resigns a running live game", .outcome = TYPED_QUIT},
    {"exit", "exit", NULL, .outcome = TYPED_QUIT},
};

static const struct typed_command *const MOVE = &COMMANDS[0];

static const struct typed_command *find(const char *verb)
{
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        if (keyword_is(verb, COMMANDS[i].verb))
            return &COMMANDS[i];
    return NULL;
}

static bool has_digit(const char *word)
{
    return strpbrk(word, "0123456789") != NULL;
}

static bool is_column(const char *word)
{
    return column_parse(word, &(struct cell){0});
}

enum typed_timing typed_timing(const char *first_word)
{
    const struct typed_command *command = find(first_word);
    return command                                          ? command->timing
           : has_digit(first_word) || is_column(first_word) ? TIMING_TURN
                                                            : TIMING_ANY;
}

enum typed_outcome typed_run(struct session *session, char *line)
{
    char whole[COMMAND_MAX_BYTES + 1];
    snprintf(whole, sizeof whole, "%s", line);
    char *verb = line_cut_word(&line);
    if (!verb || verb[0] == '#')
        return TYPED_DONE;
    char *rest = line_cut_rest(line);
    const struct typed_command *command = find(verb);
    bool has_columns = model_is_by_column(&session->model);
    bool starts_with_column = has_columns && (!verb[1] || verb[1] == ',');
    if (!command && (has_digit(verb) || (!verb[1] && has_digit(rest)) || starts_with_column)) {
        command = MOVE;
        rest = line_cut_rest(whole);
    }
    if (!command) {
        model_note(&session->model, NOTE_ERROR,
                   "\"%s\" is no cell and no command. Type a %s, or help.", excerpt(verb).text,
                   has_columns ? "column such as d" : "cell such as b2");
        return TYPED_DONE;
    }
    if (command->needs_server && !session->protocol)
        model_note(&session->model, NOTE_ERROR, "%s is for games on a server.", command->verb);
    else if (command->run)
        command->run(session, command, rest);
    if (command->outcome == TYPED_BOARD && (keyword_is(rest, "on") || keyword_is(rest, "off")))
        return keyword_is(rest, "on") ? TYPED_BOARD_ON : TYPED_BOARD_OFF;
    return command->outcome;
}

void typed_write_help(struct text *out, const struct session *session)
{
    for (const struct typed_command *command = COMMANDS; command < COMMANDS + COUNT_OF(COMMANDS);
         command++)
        if (command->help && (session->protocol || !command->needs_server) &&
            (command->run != run_hint || session->methods->hint))
            text_addf(out, "%-18s%s%s\n", command->usage, strlen(command->usage) > 18 ? ": " : " ",
                      command->help);
}
