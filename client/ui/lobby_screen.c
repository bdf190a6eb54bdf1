#include "client/ui/lobby_screen.h"

#include <stdio.h>
#include <string.h>

#include "client/base/names.h"
#include "client/ui/account_forms.h"
#include "client/ui/game_scene.h"
#include "client/ui/game_screen.h"
#include "client/ui/list_view.h"
#include "client/ui/setup.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"

/* The server doesn't announce new offers and games, so the lists that change are polled. */
enum { REFRESH_MS = 3000 };

enum tab { TAB_OFFERS, TAB_GAMES, TAB_PLAYERS, TAB_TOP, TAB_HISTORY, TAB_COUNT };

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
};

static const char KEYS_HELP[] = "1 to 5  open a list\n"
                                "arrows  move among them\n"
                                "Enter   play, watch, challenge\n"
                                "n       offer a new game\n"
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
};

static const struct listing *listing_of(const struct lobby *lobby)
{
    static const struct listing none;
    const struct listing *listing = &lobby->model->listing;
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
        lobby->refresh_ms = TABS[lobby->tab].changes ? now_ms + REFRESH_MS : NEVER;
    }
    return lobby->refresh_ms == NEVER || lobby->refresh_ms <= now_ms ? NEVER
                                                                     : lobby->refresh_ms - now_ms;
}

static void draw_heading(const struct lobby *lobby, struct area page)
{
    const struct model *model = lobby->model;
    char you[NAME_SIZE + 16];
    snprintf(you, sizeof you, "%s, %s", model->name, model->signed_in ? "signed in" : "guest");
    int width = (int)min64(canvas_measure(you), page.width / 2);
    canvas_fit(page.y, page.x, page.width - width - 1, STYLE(INK_PLAIN, .bold = true),
               lobby->server_name);
    canvas_fit(page.y, page.x + page.width - width, width, STYLE(INK_FAINT), you);

    int x = page.x;
    for (enum tab tab = 0; tab < TAB_COUNT; tab++) {
        char title[32];
        bool is_open = tab == lobby->tab;
        snprintf(title, sizeof title, " %s ", TABS[tab].title);
        width = canvas_put(
            page.y + 2, x,
            STYLE(is_open ? INK_ACCENT : INK_PLAIN, .bold = is_open, .reverse = is_open), title);
        canvas_hotspot((struct area){page.y + 2, x, 1, width}, '1' + (int)tab);
        x += width;
    }
    canvas_fill((struct area){page.y + 3, page.x, 1, page.width}, STYLE(INK_FAINT),
                glyph("─", "-"));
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

/* The selected challenger, or else the one who has waited longest; or NULL. */
static const struct open_offer *challenger(const struct lobby *lobby)
{
    const struct open_offers *offers = &lobby->model->open_offers;
    const struct list_item *item = selected_item(lobby);
    const struct open_offer *selected = item ? open_offers_find(offers, item->name) : NULL;
    return selected ? selected : open_offers_challenge(offers);
}

static void draw_keys(const struct lobby *lobby, struct area page)
{
    const struct list_item *item = selected_item(lobby);
    struct key_bar keys = {0};
    if (item && TABS[lobby->tab].action)
        key_bar_add(&keys, PRESS_ENTER, "Enter", TABS[lobby->tab].action);
    if (challenger(lobby)) {
        key_bar_add(&keys, 'a', NULL, "accept");
        key_bar_add(&keys, 'd', NULL, "decline");
    }
    if (lobby->tab == TAB_TOP)
        key_bar_add(&keys, 'r', NULL, "rule");
    key_bar_add(&keys, 'n', NULL, "new game");
    key_bar_add(&keys, 's', NULL, lobby->model->signed_in ? "sign out" : "sign in");
    if (lobby->model->signed_in)
        key_bar_add(&keys, 'p', NULL, "password");
    else
        key_bar_add(&keys, 'c', NULL, "name");
    key_bar_add(&keys, PRESS_RIGHT, glyph("←→", "<>"), "lists");
    key_bar_add(&keys, 'q', NULL, "leave");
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

static int64_t draw(void *context)
{
    struct lobby *lobby = context;
    const struct model *model = lobby->model;
    int64_t change_ms = NEVER;
    struct area page = page_area(canvas_clear());
    const struct listing *listing = listing_of(lobby);
    draw_heading(lobby, page);
    list_view_draw(&lobby->view, listing, (struct area){4, page.x, page.height - 7, page.width},
                   model->must_sign_in          ? "This server is for members. Press s to sign in."
                   : listing->kind != LIST_NONE ? TABS[lobby->tab].if_empty
                                                : "");
    struct area message = {page.height - 3, page.x, 2, page.width};
    const struct note *note = latest_notice(model, lobby->notes_read);
    if (model->connection == CONNECTION_DOWN) {
        struct text outage = {0};
        change_ms = describe_outage(&outage, model, monotonic_ms());
        canvas_wrap(message, true, STYLE(INK_ALARM, .bold = true), outage.bytes);
        text_free(&outage);
    } else if (note) {
        canvas_wrap(message, true, STYLE(note->kind == NOTE_ERROR ? INK_ALARM : INK_ACCENT),
                    note->text);
    }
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
                          .may_rate = lobby->model->signed_in};
    if (!setup_run(backdrop_of(lobby), &setup) || model_is_playing(lobby->model))
        return;
    memcpy(setup.request.opponent, name, sizeof name);
    session_seek(lobby->session, &setup.request);
}

static void pick(struct lobby *lobby, const struct list_item *item)
{
    struct game_request request = {.asked.rated = item->is_rated};
    memcpy(request.opponent, item->name, sizeof request.opponent);
    if (lobby->tab == TAB_OFFERS)
        session_seek(lobby->session, &request);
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

static void open_tab(struct lobby *lobby, int tab)
{
    lobby->tab = (enum tab)((tab + TAB_COUNT) % TAB_COUNT);
    lobby->view = (struct list_view){0};
    lobby->refresh_ms = 0;
    session_clear_list(lobby->session);
}

static void handle(struct lobby *lobby, struct press press)
{
    const struct listing *listing = listing_of(lobby);
    lobby->notes_read = lobby->model->note_count;
    if (press.key == PRESS_RIGHT || press.key == PRESS_TAB) {
        open_tab(lobby, (int)lobby->tab + 1);
    } else if (press.key == PRESS_LEFT || press.key == PRESS_BACK_TAB) {
        open_tab(lobby, (int)lobby->tab - 1);
    } else if (press.key >= '1' && press.key < '1' + TAB_COUNT) {
        open_tab(lobby, press.key - '1');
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
    } else if (press.key == 'a' && challenger(lobby)) {
        session_take_offer(lobby->session, challenger(lobby));
    } else if (press.key == 'd' && challenger(lobby)) {
        session_decline_challenge(lobby->session, challenger(lobby)->request.opponent);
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
    game_screen_run(lobby->session, &(struct game_screen_options){.is_from_lobby = true});
    /* What was said in a game stays there, but why there was none is news here. */
    if (model->game_count != game_count)
        lobby->notes_read = model->note_count;
    lobby->bell_count = model->bell_count;
    open_tab(lobby, (int)lobby->tab);
}

void lobby_screen_run(struct session *session, const char *server_name)
{
    const struct model *model = &session->model;
    struct lobby lobby = {.session = session, .model = model, .server_name = server_name};
    while (!terminal_is_gone() && model->connection != CONNECTION_ENDED) {
        if (model->has_game || model->seeking || model->watched) {
            show_game(&lobby);
            continue;
        }
        struct press press = terminal_wait(backdrop_refresh(backdrop_of(&lobby)));
        if (press_is_exit(press) || press.key == 'q')
            break;
        if (press.key != PRESS_NONE)
            handle(&lobby, press);
    }
}
