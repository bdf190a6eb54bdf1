#include "client/ui/game_keys.h"

#include <inttypes.h>
#include <stdio.h>

#include "client/model/guide.h"
#include "client/session/draft.h"
#include "client/session/typed.h"
#include "client/ui/account_forms.h"
#include "client/ui/study_screen.h"
#include "common/base/keyword.h"
#include "common/record/from_match.h"

/* When a key has a meaning. */

static bool always(const struct model *model)
{
    (void)model;
    return true;
}

static bool is_local(const struct model *model)
{
    return model->connection == CONNECTION_LOCAL;
}

static bool has_game(const struct model *model)
{
    return model->has_game;
}

static bool is_over(const struct model *model)
{
    return model->has_game && match_is_over(&model->match);
}

static bool has_offer(const struct model *model)
{
    return model_their_offer(model) != OFFER_NONE;
}

static bool has_challenge(const struct model *model)
{
    return open_offers_challenge(&model->open_offers) != NULL;
}

static bool may_choose(const struct model *model)
{
    return model_your_turn(model).may_choose;
}

/* The other openings have no side to stay on until it is chosen. */
static bool may_swap_from(const struct model *model, enum side side)
{
    return may_choose(model) && model->match.game.opening->is_championship &&
           match_next(&model->match) == side;
}

static bool may_swap_from_o(const struct model *model)
{
    return may_swap_from(model, SIDE_O);
}

static bool may_swap_from_x(const struct model *model)
{
    return may_swap_from(model, SIDE_X);
}

static bool may_begin_draft(const struct model *model)
{
    return model_your_turn(model).propose_count && !model_is_drafting(model);
}

static bool has_chosen(const struct model *model)
{
    return model_is_drafting(model) && model->draft.chosen.count > 0;
}

static bool may_place_instead(const struct model *model)
{
    return model_is_drafting(model) && model_your_turn(model).may_move;
}

static bool may_pass(const struct model *model)
{
    return model_your_turn(model).may_pass;
}

static bool may_ask_more(const struct model *model)
{
    return may_choose(model) && match_turn(&model->match).may_ask_more;
}

static bool may_rematch(const struct model *model)
{
    return is_over(model) && model->you != SEAT_NONE && model->connection != CONNECTION_DOWN &&
           !model->match.terms.fixture.tournament;
}

static bool may_restart(const struct model *model)
{
    return model_is_playing(model) && !model->match.terms.rated &&
           !model->match.terms.fixture.tournament;
}

static bool may_undo(const struct model *model)
{
    return is_local(model) || may_restart(model);
}

static bool may_hint(const struct model *model)
{
    return is_local(model) && model_is_playing(model);
}

static bool may_talk(const struct model *model)
{
    return !is_local(model) && model->has_game;
}

static bool may_mute(const struct model *model)
{
    return may_talk(model) && model->you != SEAT_NONE;
}

static bool may_claim(const struct model *model)
{
    return model_is_playing(model) && model->match.adjourned &&
           model->match.after_grace != AFTER_GRACE_FORFEIT;
}

static bool may_sign_in(const struct model *model)
{
    return !is_local(model) && !model->has_game && model->must_sign_in;
}

static bool has_other_turn(const struct model *model)
{
    return !model_is_playing_live(model) && agenda_next_turn(&model->agenda, model->opened) != 0;
}

/* Whether leaving this game costs nothing, and leads to a list. */
static bool may_go_back(const struct model *model)
{
    return model_is_in_slow_game(model) || (model->tournament.id && !model_is_playing_live(model));
}

/* What the keys do, where a typed command doesn't say it all. */

/* An account that is on several devices can go on with its live game at another. */
static bool ask_about_quitting(struct game_screen *screen, const char *warning)
{
    const struct model *model = screen->model;
    struct key_bar keys = {0};
    key_bar_add(&keys, 'y', NULL, "quit");
    if (model_is_playing_live(model) && model->signed_in && model->features.devices)
        key_bar_add(&keys, 'l', NULL, "leave it to another device");
    key_bar_add(&keys, 'n', NULL, "no");
    int key = dialog_pick(screen->backdrop, "Quit?", warning, &keys);
    screen->session->has_stepped_out = key == 'l';
    return key == 'y' || key == 'l' || key == PRESS_INTERRUPT;
}

static void quit(struct game_screen *screen)
{
    const struct model *model = screen->model;
    struct text warning = {0};
    if (model_is_playing_live(model) && model->connection == CONNECTION_DOWN)
        text_add(&warning, "The game is unfinished. Start inarow again soon to return to it. ");
    else if (model_is_playing_live(model) && !is_local(model))
        text_add(&warning, match_is_binding(&model->match) ? "Quitting resigns this game. "
                                                           : "Quitting calls this game off. ");
    else if (model_is_playing(model) && model->would_be_lost)
        text_add(&warning, "This game is unfinished, and couldn't be kept. ");
    if (screen->options->warn_of_quitting)
        screen->options->warn_of_quitting(&warning, screen->options->context);

    screen->is_done = !warning.length || ask_about_quitting(screen, warning.bytes);
    if (screen->is_done && !screen->session->has_stepped_out)
        session_leave(screen->session);
    text_free(&warning);
}

static void resign(struct game_screen *screen)
{
    int64_t game_count = screen->model->game_count;
    const char *cost = match_is_binding(&screen->model->match)
                           ? "The game counts as lost."
                           : "It is so early that the game won't count.";
    if (dialog_ask(screen->backdrop, "Resign?", cost, "resign", false) &&
        game_count == screen->model->game_count)
        session_act(screen->session, (struct action){.kind = ACTION_RESIGN});
}

static void pass(struct game_screen *screen)
{
    const struct model *model = screen->model;
    const struct game *game = &model->match.game;
    int64_t turn_count = model->turn_count;
    const char *cost = game_act_at(game, game->act_count - 1).kind == ACT_PASS
                           ? "This is the second pass running, so the game ends in a draw."
                           : "If your opponent then passes too, the game is a draw.";
    if (dialog_ask(screen->backdrop, "Pass?", cost, "pass", false) &&
        turn_count == model->turn_count)
        session_act(screen->session, (struct action){.kind = ACTION_PASS});
}

static void abandon_draft(struct game_screen *screen)
{
    draft_abandon(screen->session);
}

static void take_one_back(struct game_screen *screen)
{
    draft_undo(screen->session);
}

static void review(struct game_screen *screen)
{
    struct record record;
    record_from_match(&record, &screen->model->match, time(NULL));
    study_screen_run_record(
        screen->session->base, &record,
        &(struct study_options){.analyses = true, .starts_at_end = true, .live = screen->model});
}

static void start_chat(struct game_screen *screen)
{
    screen->typing = TYPING_CHAT;
}

static void start_command(struct game_screen *screen)
{
    screen->typing = TYPING_COMMAND;
}

static void toggle_mute(struct game_screen *screen)
{
    session_mute(screen->session, !screen->model->muted);
}

static void toggle_bell(struct game_screen *screen)
{
    terminal_toggle_bell();
    session_note(screen->session, NOTE_NEWS,
                 terminal_bell_is_on() ? "The bell is on." : "The bell is off.");
}

static void sign_in(struct game_screen *screen)
{
    sign_in_run(screen->session, screen->backdrop, "", false);
}

static void accept_challenge(struct game_screen *screen)
{
    session_take_offer(screen->session, open_offers_challenge(&screen->model->open_offers));
}

static void decline_challenge(struct game_screen *screen)
{
    const struct open_offer *challenge = open_offers_challenge(&screen->model->open_offers);
    session_decline_challenge(screen->session, challenge->request.opponent);
}

/* A small screen shows only the latest line of chat, and cuts a long one. */
static void show_log(struct game_screen *screen)
{
    struct text text = {0};
    const struct note *note;
    for (int64_t i = screen->model->note_count - 1; (note = model_note_at(screen->model, i)); i--)
        if (note->kind != NOTE_PLAY)
            text_addf(&text, "%s\n", note->text);
    dialog_tell(screen->backdrop, "Newest first", text.length ? text.bytes : "Nothing yet.");
    text_free(&text);
}

static void show_keys(struct game_screen *screen);

/* The most pressing come first, as the row of keys shows as many as fit. */
static const struct binding {
    int key;
    const char *label; /* NULL for one that only `?` lists */
    const char *help;
    bool (*applies)(const struct model *model);
    const char *command;
    void (*run)(struct game_screen *screen);
} BINDINGS[] = {
    {PRESS_ENTER, "propose", "propose the chosen cells", model_draft_is_full, .command = "propose"},
    {PRESS_BACKSPACE, "take back", "take the last chosen cell back", has_chosen,
     .run = take_one_back},
    {'p', "one stone", "place one fifth stone after all", may_place_instead, .run = abandon_draft},
    {'1', "swap to o", "swap sides, and be o", may_swap_from_x, .command = "swap"},
    {'2', "stay x", "stay x, as playing on does", may_swap_from_x, .command = "stay"},
    {'1', "stay o", "stay o, as playing on does", may_swap_from_o, .command = "stay"},
    {'2', "swap to x", "swap sides, and be x", may_swap_from_o, .command = "swap"},
    {'p', "propose ten", "choose ten fifth stones", may_begin_draft, .command = "propose"},
    {'1', "take o", "take side o", may_choose, .command = "choose o"},
    {'2', "take x", "take side x", may_choose, .command = "choose x"},
    {'o', NULL, "take side o", may_choose, .command = "choose o"},
    {'x', NULL, "take side x", may_choose, .command = "choose x"},
    {'3', "more", "place two more stones", may_ask_more, .command = "choose more"},
    {'y', "accept", "accept the offer", has_offer, .command = "accept"},
    {'n', "decline", "decline the offer", has_offer, .command = "decline"},
    {'c', "claim", "call the game off", may_claim, .command = "claim"},
    {'a', "accept challenge", "accept the challenge", has_challenge, .run = accept_challenge},
    {'d', "decline", "decline the challenge", has_challenge, .run = decline_challenge},
    {'s', "sign in", "sign in", may_sign_in, .run = sign_in},
    {PRESS_TAB, "next game", "the next slow game at your turn", has_other_turn, .command = "next"},
    {'r', "rematch", "play again", may_rematch, .command = "rematch"},
    {'v', "review", "step through the game", is_over, .run = review},
    {'q', "back", "back to the list (or Esc)", may_go_back, .run = quit},
    {'q', "quit", "quit (or Esc, Ctrl-C)", always, .run = quit},
    {'u', "undo", "take your move back", may_undo, .command = "undo"},
    {'s', "hint", "suggest a move", may_hint, .command = "hint"},
    {'t', "talk", "say something", may_talk, .run = start_chat},
    {'p', "pass", "pass; two running draw", may_pass, .run = pass},
    {'r', "restart", "start this game again", may_restart, .command = "restart"},
    {'=', "draw", "offer a draw", model_is_playing, .command = "draw"},
    {'x', "resign", "resign", model_is_playing, .run = resign},
    {'w', NULL, "write an SGF file", has_game, .command = "save"},
    {'m', NULL, "mute or unmute", may_mute, .run = toggle_mute},
    {'+', NULL, "read chat and news", always, .run = show_log},
    {'*', NULL, "bell on or off", always, .run = toggle_bell},
    {':', NULL, "type a command", always, .run = start_command},
    {'?', "keys", "this list", always, .run = show_keys},
};

static const struct binding *find_binding(const struct model *model, int key)
{
    for (size_t i = 0; i < COUNT_OF(BINDINGS); i++)
        if (BINDINGS[i].key == key && BINDINGS[i].applies(model))
            return &BINDINGS[i];
    return NULL;
}

bool game_key_is_column(const struct model *model, int key)
{
    return model_is_playing(model) && key >= 'a' && key < 'a' + model->match.game.board.width;
}

bool game_key_is_move(const struct model *model, int key)
{
    return game_key_is_column(model, key) && model_is_by_column(model);
}

/* What must be typed for the key's other meaning. */
static int typed_as(const struct model *model, int key)
{
    return game_key_is_move(model, key) ? key - 'a' + 'A' : key;
}

/* NULL for a key that is a character. */
static const char *name_of(int key)
{
    return key == PRESS_TAB         ? "Tab"
           : key == PRESS_ENTER     ? "Enter"
           : key == PRESS_BACKSPACE ? "Bksp"
                                    : NULL;
}

static void label_key(char name[16], const struct model *model, int key)
{
    if (name_of(key))
        snprintf(name, 16, "%s", name_of(key));
    else
        snprintf(name, 16, "%c%s", typed_as(model, key),
                 game_key_is_column(model, key) ? glyph("↵", "+Enter") : "");
}

static void add_board_keys(struct text *out, const struct model *model)
{
    const struct board *board = &model->match.game.board;
    struct turn turn = model_your_turn(model);
    if (model_is_by_column(model))
        text_addf(out,
                  "arrows   choose a column\nEnter    drop a disc there (or click)\n"
                  "b Enter  the same, by its letter\n1 to %d   drop one at once\n",
                  board->width < 9 ? board->width : 9);
    else if (turn.may_declare)
        text_addf(out, "1 to %d   declare that many fifth stones\n", DECLARATION_MAX);
    else if (turn.may_pick)
        text_add(out, "arrows   go to the next proposed stone\nEnter    pick it (or click)\n"
                      "b2 Enter pick one by name\n");
    else if (model_is_drafting(model))
        text_add(out,
                 "arrows   move the cursor\nSpace    choose a cell, or take it back (or click)\n"
                 "b2 Enter the same, by name\n");
    else
        text_addf(out,
                  "arrows   move the cursor\nEnter    play there (or click)\n"
                  "b2 Enter play a cell by name\n%s",
                  board->width == 3 && board->height == 3 ? "1 to 9   play at once\n" : "");
}

static void add_legend(struct text *out, const struct game *game)
{
    text_add(out, "\n( ) or a spot: the last move\n");
    if (rule_has_gravity(game->variant.rule))
        text_addf(out, " %s where the disc will land    ? hint\n", glyph("▼", "v"));
    else
        text_add(out, "[ ] or blue: the cursor\n ! forbidden    ? hint\n");
    if (rule_has_captures(game->variant.rule))
        text_addf(out, " %s just captured\n", glyph("×", "%"));
    if (opening_guide(game))
        text_addf(out, " %s or grey: proposed    = symmetric to a chosen cell\n\n%s\n",
                  glyph("◆", "#"), opening_guide(game));
}

static void show_keys(struct game_screen *screen)
{
    const struct model *model = screen->model;
    struct text text = {0};
    if (model_is_playing(model))
        add_board_keys(&text, model);
    for (const struct binding *binding = BINDINGS; binding < BINDINGS + COUNT_OF(BINDINGS);
         binding++)
        if (name_of(binding->key) && binding->applies(model))
            text_addf(&text, "%-9s%s\n", name_of(binding->key), binding->help);
        else if (find_binding(model, binding->key) == binding)
            text_addf(&text, "%c %-7s%s\n", typed_as(model, binding->key),
                      game_key_is_column(model, binding->key) ? "Enter" : "", binding->help);
    if (model->has_game)
        add_legend(&text, &model->match.game);
    char title[48] = "Keys";
    if (model->has_game && !is_local(model))
        snprintf(title, sizeof title, "Keys, in game %" PRId64, model->match.id);
    dialog_tell(screen->backdrop, title, text.bytes);
    text_free(&text);
}

void game_keys_list(struct key_bar *keys, const struct model *model)
{
    for (int count = 1; model_your_turn(model).may_declare && count <= DECLARATION_MAX; count++)
        key_bar_add(keys, '0' + count, NULL, count < DECLARATION_MAX ? "" : "stones");
    for (const struct binding *binding = BINDINGS; binding < BINDINGS + COUNT_OF(BINDINGS);
         binding++) {
        char name[16];
        label_key(name, model, binding->key);
        if (binding->label && find_binding(model, binding->key) == binding)
            key_bar_add(keys, binding->key, name, binding->label);
    }
}

/* A password belongs in a form, where it doesn't show. False for any other command. */
static bool open_account_form(struct game_screen *screen, const char *command)
{
    char line[sizeof screen->editor.text];
    snprintf(line, sizeof line, "%s", command);
    char *rest = line;
    const char *verb = line_cut_word(&rest);
    const char *name = line_cut_word(&rest);
    if (!verb || is_local(screen->model) || line_cut_word(&rest))
        return false;
    if (keyword_is(verb, "password"))
        change_password_run(screen->session, screen->backdrop);
    else if (keyword_is(verb, "login") || keyword_is(verb, "register"))
        sign_in_run(screen->session, screen->backdrop, name ? name : "",
                    keyword_is(verb, "register"));
    else
        return false;
    return true;
}

void game_command_run(struct game_screen *screen, const char *command)
{
    char line[sizeof screen->editor.text];
    struct text help = {0};
    snprintf(line, sizeof line, "%s", command);
    if (keyword_is(line_cut_rest(line), "pass") && may_pass(screen->model)) {
        pass(screen);
        return;
    }
    if (keyword_is(line_cut_rest(line), "resign") && model_is_playing(screen->model)) {
        resign(screen);
        return;
    }
    if (open_account_form(screen, command))
        return;
    enum typed_outcome outcome = typed_run(screen->session, line);
    if (outcome == TYPED_QUIT) {
        quit(screen);
    } else if (outcome == TYPED_HELP) {
        typed_write_help(&help, screen->session);
        dialog_tell(screen->backdrop, "Commands", help.bytes);
        text_free(&help);
    }
}

bool game_key_run(struct game_screen *screen, int key)
{
    const struct binding *binding = find_binding(screen->model, key);
    if (binding && binding->run)
        binding->run(screen);
    else if (binding)
        game_command_run(screen, binding->command);
    return binding != NULL;
}
