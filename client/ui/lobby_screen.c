#include "client/ui/lobby_screen.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "client/base/names.h"
#include "client/ui/account_forms.h"
#include "client/ui/days_off_form.h"
#include "client/ui/game_screen.h"
#include "client/ui/list_view.h"
#include "client/ui/page.h"
#include "client/ui/setup.h"
#include "client/ui/tournament_screen.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"

/* The server doesn't announce new offers and games, so the lists that change are polled. It does
 * announce changes to slow games, so only their time left gets old. */
enum { REFRESH_MS = 3000, AGENDA_REFRESH_MS = 30000 };

enum tab {
    TAB_OFFERS,
    TAB_GAMES,
    TAB_PLAYERS,
    TAB_TOP,
    TAB_HISTORY,
    TAB_YOURS,
    TAB_TOURNAMENTS,
    TAB_COUNT
};

static const struct {
    const char *title;
    const char *action; /* of Enter */
    const char *if_empty;
    enum list_kind list;
    bool changes;
} TABS[TAB_COUNT] = {
    {"Offers", "play", "Nobody is waiting. Press n to offer a game.", LIST_SEEKS, true},
    {"Games", "watch", "No game is being played.", LIST_GAMES, true},
    {"Who", "challenge", "Nobody is here.", LIST_PLAYERS, true},
    {"Top", NULL, "Nobody has a rating under this rule yet. Press r for another.", LIST_TOP, false},
    {"Past", "look", "You have finished no game here yet.", LIST_HISTORY, false},
    {"Yours", "play", "You have no slow game. Press n, and set its pace.", LIST_MINE, true},
    {"Tournaments", "open", "There is none yet. Press n to make one.", LIST_TOURNAMENTS, true},
};

static const char KEYS_HELP[] = "1 to 7  open a list\n"
                                "arrows  move among them\n"
                                "Enter   play, watch, challenge\n"
                                "n       offer a game, or make a tournament\n"
                                "o       days off, from slow games\n"
                                "a, d    accept or decline a challenge\n"
                                "r       another rule's top\n"
                                "s       sign in, or out\n"
                                "p       change your password\n"
                                "c       change your name, as a guest\n"
                                "q       leave\n";

struct lobby {
    struct session *session;
    const struct model *model;
    const char *server_name;
    enum tab tab;
    const struct rule *rule; /* of the leaderboard; NULL until the server or the player picks one */
    struct list_view view;
    int64_t refresh_ms; /* when the list is next due */
    int64_t notes_read;
    int64_t bell_count;
    bool may_turn_to_agenda;
    struct tournament_place tournament;
};

static const struct listing *listing_of(const struct lobby *lobby)
{
    static const struct listing none;
    const struct listing *listing =
        lobby->tab == TAB_YOURS ? &lobby->model->agenda.listing : &lobby->model->listing;
    return listing->kind == TABS[lobby->tab].list ? listing : &none;
}

/* A server that doesn't name the rule has listed the first. */
static const struct rule *top_rule(const struct lobby *lobby)
{
    const struct rule *listed = listing_of(lobby)->rule;
    return lobby->rule ? lobby->rule : listed ? listed : &RULES[0];
}

static void fetch(struct lobby *lobby, const char *cursor)
{
    if (lobby->tab == TAB_YOURS)
        session_refresh_agenda(lobby->session);
    else if (lobby->tab != TAB_TOURNAMENTS || lobby->model->features.tournaments)
        session_fetch_list(lobby->session, TABS[lobby->tab].list,
                           lobby->tab == TAB_TOP ? lobby->rule : NULL, cursor);
}

static bool can_ask(const struct lobby *lobby)
{
    return lobby->model->connection == CONNECTION_UP && !lobby->model->must_sign_in &&
           session_is_idle(lobby->session);
}

/* Returns the time until it has more to do. */
static int64_t keep_list_fresh(struct lobby *lobby, int64_t now_ms)
{
    if (!can_ask(lobby))
        return NEVER;
    /* Someone who has paged on is not pulled back. */
    if (now_ms >= lobby->refresh_ms && lobby->view.selected < LISTING_PAGE_ITEMS - 1) {
        fetch(lobby, "");
        lobby->refresh_ms =
            TABS[lobby->tab].changes
                ? now_ms + (lobby->tab == TAB_YOURS ? AGENDA_REFRESH_MS : REFRESH_MS)
                : NEVER;
    }
    return lobby->refresh_ms == NEVER || lobby->refresh_ms <= now_ms ? NEVER
                                                                     : lobby->refresh_ms - now_ms;
}

static void draw_heading(const struct lobby *lobby, struct area page)
{
    const char *titles[TAB_COUNT];
    char yours[32];
    int turns = agenda_count_turns(&lobby->model->agenda);
    for (enum tab tab = 0; tab < TAB_COUNT; tab++)
        titles[tab] = TABS[tab].title;
    snprintf(yours, sizeof yours, "%s (%d)", titles[TAB_YOURS], turns);
    if (turns > 0)
        titles[TAB_YOURS] = yours;
    page_draw_title(page, lobby->server_name, lobby->model);
    page_draw_tabs(page, titles, TAB_COUNT, (int)lobby->tab);
    if (lobby->tab == TAB_YOURS && turns > 0) {
        char title[64];
        snprintf(title, sizeof title, " Your turn in %d game%s ", turns, turns == 1 ? "" : "s");
        canvas_centre(page.y + 3, page, STYLE(INK_PLAIN, .bold = true), title);
    }
    if (lobby->tab == TAB_TOP && listing_of(lobby)->kind == LIST_TOP) {
        char title[64];
        snprintf(title, sizeof title, " Ratings at %s ", top_rule(lobby)->name);
        canvas_centre(page.y + 3, page, STYLE(INK_PLAIN, .bold = true), title);
    }
}

static const struct list_item *selected_item(const struct lobby *lobby)
{
    const struct listing *listing = listing_of(lobby);
    return lobby->view.selected < listing->count ? &listing->items[lobby->view.selected] : NULL;
}

/* The selected challenger, or else the one who has waited longest. False if there is none. */
static bool find_challenge(const struct lobby *lobby, struct open_offer *offer)
{
    const struct open_offers *offers = &lobby->model->open_offers;
    const struct list_item *item = selected_item(lobby);
    if (item && item->is_challenge && item->stored_offer) {
        *offer = (struct open_offer){.request.asked = item->asked, .is_challenge = true};
        memcpy(offer->request.opponent, item->name, NAME_SIZE);
        return true;
    }
    const struct open_offer *found = item ? open_offers_find(offers, item->name) : NULL;
    if (!found)
        found = open_offers_challenge(offers);
    if (found)
        *offer = *found;
    return found != NULL;
}

static void draw_keys(const struct lobby *lobby, struct area page)
{
    const struct list_item *item = selected_item(lobby);
    struct key_bar keys = {0};
    if (item && TABS[lobby->tab].action)
        key_bar_add(&keys, PRESS_ENTER, "Enter",
                    item->is_yours ? "withdraw" : TABS[lobby->tab].action);
    if (find_challenge(lobby, &(struct open_offer){0})) {
        key_bar_add(&keys, 'a', NULL, "accept");
        key_bar_add(&keys, 'd', NULL, "decline");
    }
    if (lobby->tab == TAB_YOURS && model_has_slow_games(lobby->model))
        key_bar_add(&keys, 'o', NULL, "days off");
    if (lobby->tab == TAB_TOP)
        key_bar_add(&keys, 'r', NULL, "rule");
    key_bar_add(&keys, 'n', NULL, lobby->tab == TAB_TOURNAMENTS ? "new tournament" : "new game");
    key_bar_add(&keys, 's', NULL, lobby->model->signed_in ? "sign out" : "sign in");
    if (lobby->model->signed_in)
        key_bar_add(&keys, 'p', NULL, "password");
    else
        key_bar_add(&keys, 'c', NULL, "name");
    key_bar_add(&keys, 'q', NULL, "leave");
    key_bar_add(&keys, PRESS_RIGHT, glyph("←→", "<>"), "lists");
    key_bar_add(&keys, '?', NULL, "keys");
    key_bar_draw(&keys, page.y + page.height - 1, page);
}

static int64_t update(void *context)
{
    struct lobby *lobby = context;
    if (lobby->model->bell_count != lobby->bell_count) {
        terminal_ring();
        lobby->refresh_ms = 0;
    }
    lobby->bell_count = lobby->model->bell_count;
    int64_t due_ms = keep_list_fresh(lobby, monotonic_ms());
    session_flush(lobby->session);
    return due_ms;
}

static const char *words_if_empty(const struct lobby *lobby)
{
    const struct model *model = lobby->model;
    if (model->must_sign_in)
        return "This server is for members. Press s to sign in.";
    if (lobby->tab == TAB_TOURNAMENTS && !model->features.tournaments)
        return "This server has no tournaments.";
    if (lobby->tab == TAB_YOURS && !model_has_slow_games(model))
        return model->features.slow_games ? "Slow games need an account. Press s to sign in."
                                          : "This server has no slow games.";
    return listing_of(lobby)->kind != LIST_NONE ? TABS[lobby->tab].if_empty : "";
}

static int64_t draw(void *context)
{
    struct lobby *lobby = context;
    const struct model *model = lobby->model;
    struct area page = page_area(canvas_clear());
    draw_heading(lobby, page);
    list_view_draw(&lobby->view, listing_of(lobby),
                   (struct area){4, page.x, page.height - 7, page.width}, words_if_empty(lobby));
    struct text reminder = {0};
    if (model->entry.tournament)
        text_addf(&reminder, "You are in tournament %" PRId64 ". Its games start by themselves.",
                  model->entry.tournament);
    else if (model->agenda.away_until_s)
        describe_days_off(&reminder, &model->agenda);
    int64_t change_ms = page_draw_message(page, model, lobby->notes_read, text_string(&reminder));
    text_free(&reminder);
    draw_keys(lobby, page);
    return change_ms;
}

static struct backdrop backdrop_of(struct lobby *lobby)
{
    return (struct backdrop){draw, lobby, update};
}

/* `opponent` is empty for an offer to anyone. */
static void offer_game(struct lobby *lobby, const char *opponent)
{
    char name[NAME_SIZE];
    char title[NAME_SIZE + 16];
    snprintf(name, sizeof name, "%s", opponent); /* the list may change under the box */
    snprintf(title, sizeof title, name[0] ? "Challenge %s" : "New game%s", name);
    struct setup setup = {name[0] ? SETUP_CHALLENGE : SETUP_ONLINE, title,
                          .may_rate = lobby->model->signed_in,
                          .may_be_slow = model_has_slow_games(lobby->model)};
    if (!setup_run(backdrop_of(lobby), &setup) || model_is_playing_live(lobby->model))
        return;
    memcpy(setup.request.opponent, name, sizeof name);
    session_seek(lobby->session, &setup.request);
}

static void make_tournament(struct lobby *lobby)
{
    if (!lobby->model->signed_in) {
        session_note(lobby->session, NOTE_ERROR,
                     "An organiser needs an account. Press s to sign in.");
        return;
    }
    struct setup setup = {SETUP_TOURNAMENT, "New tournament", .may_rate = true,
                          .may_be_slow = model_has_slow_games(lobby->model)};
    if (setup_run(backdrop_of(lobby), &setup))
        session_make_tournament(lobby->session, setup.tournament.bytes, setup.request.asked.room);
    text_free(&setup.tournament);
}

static void withdraw_offer(struct lobby *lobby, struct list_item item)
{
    if (dialog_ask(backdrop_of(lobby), "Withdraw this offer?", item.detail, "withdraw", false))
        session_cancel_stored(lobby->session, item.stored_offer);
    lobby->refresh_ms = 0;
}

static void pick(struct lobby *lobby, const struct list_item *item)
{
    struct game_request request = {.asked = item->asked};
    request.asked.rated = item->is_rated;
    memcpy(request.opponent, item->name, sizeof request.opponent);
    if (item->is_yours)
        withdraw_offer(lobby, *item);
    else if (lobby->tab == TAB_OFFERS || item->stored_offer)
        session_seek(lobby->session, &request);
    else if (lobby->tab == TAB_TOURNAMENTS)
        session_follow(lobby->session, item->tournament, "");
    else if (agenda_find(&lobby->model->agenda, item->game))
        session_open(lobby->session, item->game);
    else if (item->game)
        session_watch(lobby->session, item->game, "");
    else if (lobby->tab == TAB_PLAYERS && names_are_same(item->name, lobby->model->name))
        session_note(lobby->session, NOTE_ERROR, "That is you.");
    else if (lobby->tab == TAB_PLAYERS)
        offer_game(lobby, item->name);
}

static void sign_in_or_out(struct lobby *lobby)
{
    if (!lobby->model->signed_in)
        sign_in_run(lobby->session, backdrop_of(lobby), "", false);
    else if (dialog_ask(backdrop_of(lobby), "Sign out?", "This signs you out on every machine.",
                        "sign out", false))
        session_sign_out(lobby->session);
}

static void open_tab(struct lobby *lobby, enum tab tab)
{
    lobby->tab = tab;
    lobby->view = (struct list_view){0};
    lobby->refresh_ms = 0;
    session_clear_list(lobby->session);
}

static void handle(struct lobby *lobby, struct press press)
{
    const struct listing *listing = listing_of(lobby);
    int tab = page_tab_after(press, TAB_COUNT, (int)lobby->tab);
    struct open_offer challenge;
    lobby->notes_read = lobby->model->note_count;
    lobby->may_turn_to_agenda = press.key == 's';
    if (tab >= 0) {
        open_tab(lobby, (enum tab)tab);
    } else if (press.key == 'o' && model_has_slow_games(lobby->model)) {
        days_off_run(lobby->session, backdrop_of(lobby));
    } else if (press.key == 'n' && lobby->tab == TAB_TOURNAMENTS) {
        make_tournament(lobby);
    } else if (press.key == 'r' && lobby->tab == TAB_TOP) {
        lobby->rule = &RULES[(top_rule(lobby) - RULES + 1) % RULE_COUNT];
        open_tab(lobby, TAB_TOP);
    } else if (press.key == '?') {
        dialog_tell(backdrop_of(lobby), "Keys", KEYS_HELP);
    } else if (press.key == 'n') {
        offer_game(lobby, "");
    } else if (press.key == 's') {
        sign_in_or_out(lobby);
    } else if (press.key == 'p' && lobby->model->signed_in) {
        change_password_run(lobby->session, backdrop_of(lobby));
    } else if (press.key == 'c' && !lobby->model->signed_in) {
        change_name_run(lobby->session, backdrop_of(lobby));
    } else if (press.key == 'a' && find_challenge(lobby, &challenge)) {
        session_take_offer(lobby->session, &challenge);
    } else if (press.key == 'd' && find_challenge(lobby, &challenge)) {
        session_decline_challenge(lobby->session, challenge.request.opponent);
        lobby->refresh_ms = 0;
    } else if (list_view_press(&lobby->view, listing, press)) {
        pick(lobby, selected_item(lobby));
    } else if (listing->more[0] && lobby->view.selected == listing->count - 1 && can_ask(lobby)) {
        fetch(lobby, listing->more);
    }
}

static void show_game(struct lobby *lobby)
{
    const struct model *model = lobby->model;
    int64_t game_count = model->has_game ? -1 : model->game_count;
    bool was_slow = model->opened || (model->seeking && model->request.asked.time.is_slow);
    int64_t notes_read =
        game_screen_run(lobby->session, &(struct game_screen_options){.is_from_lobby = true});
    /* What was said in a game stays there, but why there was none is news here. */
    if (model->game_count != game_count)
        lobby->notes_read = notes_read_but_for_error(model, notes_read);
    lobby->bell_count = model->bell_count;
    open_tab(lobby, was_slow && model_has_slow_games(model) ? TAB_YOURS : lobby->tab);
}

static void show_tournament(struct lobby *lobby)
{
    tournament_screen_run(lobby->session, &lobby->tournament);
    lobby->notes_read = lobby->tournament.notes_read;
    lobby->bell_count = lobby->model->bell_count;
    if (!lobby->model->tournament.id)
        lobby->tournament.tab = 0;
    open_tab(lobby, TAB_TOURNAMENTS);
}

/* A player who has just come, or signed in, is shown the slow games that they have. */
static void turn_to_agenda(struct lobby *lobby)
{
    const struct listing *agenda = &lobby->model->agenda.listing;
    if (!lobby->may_turn_to_agenda || agenda->kind == LIST_NONE)
        return;
    lobby->may_turn_to_agenda = false;
    if (agenda->count > 0)
        open_tab(lobby, TAB_YOURS);
}

static bool agrees_to_leave(struct lobby *lobby)
{
    int64_t tournament = lobby->model->entry.tournament;
    if (!tournament)
        return true;
    struct key_bar keys = {0};
    key_bar_add(&keys, 'w', NULL, "withdraw");
    key_bar_add(&keys, 'l', NULL, "leave for now");
    key_bar_add(&keys, 'n', NULL, "stay");
    int key = dialog_pick(backdrop_of(lobby), "Leave?",
                          "You are in a tournament. Unless you withdraw, you forfeit each game "
                          "that you aren't back for.",
                          &keys);
    if (key == 'w') {
        session_withdraw(lobby->session, tournament);
        session_await_replies(lobby->session);
    }
    return key == 'w' || key == 'l' || key == PRESS_INTERRUPT;
}

void lobby_screen_run(struct session *session, const char *server_name, enum lobby_start start)
{
    const struct model *model = &session->model;
    struct lobby lobby = {.session = session,
                          .model = model,
                          .server_name = server_name,
                          .tab = start == LOBBY_AT_TOURNAMENTS  ? TAB_TOURNAMENTS
                                 : start == LOBBY_AT_SLOW_GAMES ? TAB_YOURS
                                                                : TAB_OFFERS,
                          .may_turn_to_agenda = start == LOBBY_AS_USUAL};
    while (!terminal_is_gone() && model->connection != CONNECTION_ENDED &&
           !session->has_stepped_out) {
        turn_to_agenda(&lobby);
        if (model_expects_game(model)) {
            show_game(&lobby);
        } else if (model->tournament.id) {
            lobby.tournament.notes_read = lobby.notes_read;
            show_tournament(&lobby);
        } else {
            struct press press = terminal_wait(backdrop_refresh(backdrop_of(&lobby)));
            bool is_exit = press_is_exit(press) || press.key == 'q';
            if (is_exit && agrees_to_leave(&lobby))
                break;
            if (!is_exit && press.key != PRESS_NONE)
                handle(&lobby, press);
        }
    }
}
