#include "client/ui/setup.h"

#include <stdio.h>
#include <string.h>

#include "common/base/macros.h"

enum { LABEL_WIDTH = 11, BOX_WIDTH = 44, NOTE_ROWS = 3, MAX_CHOICES = 12 };

enum row {
    ROW_RULE,
    ROW_SIZE,
    ROW_K,
    ROW_OPENING,
    ROW_CLOCK,
    ROW_SIDE,
    ROW_LEVEL,
    ROW_OPPONENT,
    ROW_RATED,
    ROW_ROOM,
    ROW_COUNT
};

/* Each choice is what is shown and the term that it adds, if any. */
static const struct row_choices {
    const char *label;
    struct {
        const char *shown;
        const char *term;
    } choices[MAX_CHOICES];
} ROWS[ROW_COUNT] = {
    [ROW_RULE] = {.label = "Rule"},
    [ROW_SIZE] = {"Board",
                  {{"usual", NULL},
                   {"4x4", "size=4"},
                   {"5x5", "size=5"},
                   {"7x6", "size=7x6"},
                   {"9x9", "size=9"},
                   {"11x11", "size=11"},
                   {"13x13", "size=13"},
                   {"15x15", "size=15"},
                   {"19x19", "size=19"},
                   {"26x26", "size=26"}}},
    [ROW_K] = {"In a row",
               {{"usual", NULL}, {"3", "k=3"}, {"4", "k=4"}, {"5", "k=5"}, {"6", "k=6"}}},
    [ROW_OPENING] = {.label = "Opening"},
    [ROW_CLOCK] = {"Clock",
                   {{"none", NULL},
                    {"1 min", "clock=1+0"},
                    {"3 min + 2 s", "clock=3+2"},
                    {"5 min + 3 s", "clock=5+3"},
                    {"10 min + 5 s", "clock=10+5"},
                    {"30 min + 10 s", "clock=30+10"},
                    {"10 s a move", "permove=10"},
                    {"30 s a move", "permove=30"}}},
    [ROW_SIDE] = {"Your side", {{"either", NULL}, {"o, first", "side=o"}, {"x, second", "side=x"}}},
    [ROW_LEVEL] = {"Level",
                   {{"1, a child's", "bot=1"},
                    {"2, easy", "bot=2"},
                    {"3, fair", "bot=3"},
                    {"4, strong", "bot=4"},
                    {"5, its best", "bot=5"}}},
    [ROW_OPPONENT] = {"Opponent",
                      {{"a person", NULL},
                       {"computer 1", "bot=1"},
                       {"computer 2", "bot=2"},
                       {"computer 3", "bot=3"},
                       {"computer 4", "bot=4"},
                       {"computer 5", "bot=5"}}},
    [ROW_RATED] = {"Rated", {{"no", NULL}, {"yes", "rated=yes"}}},
    [ROW_ROOM] = {.label = "Room"},
};

/* What was picked last time, in this run. */
static int picked[ROW_COUNT] = {[ROW_LEVEL] = 1};

struct setup {
    enum setup_kind kind;
    bool may_rate;
    int count;
    enum row rows[ROW_COUNT];
    int focus;
    struct editor room;
};

static int choice_count(enum row row)
{
    int count = row == ROW_RULE ? RULE_COUNT : row == ROW_OPENING ? OPENING_COUNT : 0;
    while (ROWS[row].choices[count].shown)
        count++;
    return count;
}

static bool has_row(const struct setup *setup, enum row row)
{
    switch (row) {
    case ROW_K:
        return RULES[picked[ROW_RULE]].k_is_free;
    case ROW_SIDE:
        return setup->kind != SETUP_TWO_PLAYERS;
    case ROW_LEVEL:
        return setup->kind == SETUP_COMPUTER;
    case ROW_OPPONENT:
    case ROW_ROOM:
        return setup->kind == SETUP_ONLINE;
    case ROW_RATED:
        return setup->may_rate;
    default:
        return true;
    }
}

static void list_rows(struct setup *setup)
{
    setup->count = 0;
    for (enum row row = 0; row < ROW_COUNT; row++)
        if (has_row(setup, row))
            setup->rows[setup->count++] = row;
}

static bool make_request(const struct setup *setup, struct game_request *request,
                         struct problem *problem)
{
    *request = (struct game_request){.asked.rule = &RULES[picked[ROW_RULE]]};
    if (picked[ROW_OPENING] > 0)
        request->asked.opening = &OPENINGS[picked[ROW_OPENING]];
    for (int i = 0; i < setup->count; i++) {
        const char *term = ROWS[setup->rows[i]].choices[picked[setup->rows[i]]].term;
        if (term && !game_request_add(request, term, problem))
            return false;
    }
    char room[sizeof "room=" + sizeof setup->room.text];
    snprintf(room, sizeof room, "room=%s", setup->room.text);
    return (!setup->room.text[0] || game_request_add(request, room, problem)) &&
           game_request_check(request, problem);
}

static void name_choice(char *out, size_t size, enum row row)
{
    const struct rule *rule = &RULES[picked[ROW_RULE]];
    if (row == ROW_SIZE && picked[row] == 0)
        snprintf(out, size, "usual, %dx%d", rule->size, rule->size);
    else if (row == ROW_K && picked[row] == 0)
        snprintf(out, size, "usual, %d", rule->k);
    else
        snprintf(out, size, "%s",
                 row == ROW_RULE      ? rule->name
                 : row == ROW_OPENING ? OPENINGS[picked[row]].name
                                      : ROWS[row].choices[picked[row]].shown);
}

static void draw_row(const struct setup *setup, int index, struct area line)
{
    enum row row = setup->rows[index];
    bool has_focus = index == setup->focus;
    struct style arrows = STYLE(INK_ACCENT, .bold = true);
    int x = line.x + LABEL_WIDTH;
    canvas_hotspot(line, PRESS_ROW + index);
    canvas_put(line.y, line.x, STYLE(has_focus ? INK_ACCENT : INK_FAINT), ROWS[row].label);
    if (row == ROW_ROOM) {
        editor_draw(&setup->room, (struct area){line.y, x + 2, 1, line.width - LABEL_WIDTH - 2},
                    has_focus);
        return;
    }
    char value[32];
    name_choice(value, sizeof value, row);
    int width = canvas_fit(line.y, x + 2, line.width - LABEL_WIDTH - 4,
                           STYLE(INK_PLAIN, .bold = has_focus), value);
    if (has_focus) {
        canvas_put(line.y, x, arrows, glyph("◂", "<"));
        canvas_put(line.y, x + width + 3, arrows, glyph("▸", ">"));
        canvas_hotspot((struct area){line.y, x, 1, 2}, PRESS_LEFT);
    }
}

static void draw(const struct setup *setup, const char *title)
{
    struct area box = box_draw(title, setup->count + NOTE_ROWS + 3, BOX_WIDTH);
    for (int i = 0; i < setup->count; i++)
        draw_row(setup, i, (struct area){box.y + 1 + i, box.x, 1, box.width});

    struct game_request request;
    struct problem problem;
    enum row row = setup->rows[setup->focus];
    struct area note = {box.y + setup->count + 2, box.x, box.height - setup->count - 3, box.width};
    if (!make_request(setup, &request, &problem))
        canvas_wrap(note, false, STYLE(INK_ALARM), problem.text);
    else
        canvas_wrap(note, false, STYLE(INK_FAINT),
                    row == ROW_OPENING ? OPENINGS[picked[row]].summary
                    : row == ROW_ROOM  ? "Empty, to meet anyone; or a word that a friend knows."
                                       : RULES[picked[ROW_RULE]].summary);
    struct key_bar keys = {0};
    key_bar_add(&keys, PRESS_ENTER, "Enter", "start");
    key_bar_add(&keys, PRESS_RIGHT, glyph("←→", "<>"), "change");
    key_bar_add(&keys, PRESS_ESCAPE, "Esc", "back");
    key_bar_draw(&keys, box.y + box.height - 1, box);
}

static void handle(struct setup *setup, struct press press)
{
    if (press.key >= PRESS_ROW) {
        bool again = setup->focus == press.key - PRESS_ROW;
        setup->focus = press.key - PRESS_ROW;
        press.key = again ? PRESS_RIGHT : PRESS_NONE;
    }
    if (press.key == PRESS_TAB || press.key == PRESS_BACK_TAB)
        press.key = press.key == PRESS_TAB ? PRESS_DOWN : PRESS_UP;
    enum row row = setup->rows[setup->focus];
    int count = choice_count(row);
    if (selection_press(&setup->focus, setup->count, press))
        return;
    if (count == 0)
        editor_press(&setup->room, press);
    else if (press.key == PRESS_RIGHT || press.key == ' ')
        picked[row] = (picked[row] + 1) % count;
    else if (press.key == PRESS_LEFT)
        picked[row] = (picked[row] + count - 1) % count;
}

bool setup_run(struct backdrop backdrop, const char *title, enum setup_kind kind, bool may_rate,
               struct game_request *request)
{
    struct setup setup = {.kind = kind, .may_rate = may_rate};
    while (!terminal_is_gone()) {
        list_rows(&setup);
        int64_t timeout_ms = backdrop_refresh(backdrop);
        draw(&setup, title);
        struct press press = terminal_wait(timeout_ms);
        if (press_is_exit(press) || (press.key == 'q' && setup.rows[setup.focus] != ROW_ROOM))
            return false;
        if (press.key == PRESS_ENTER && make_request(&setup, request, &(struct problem){0}))
            return true;
        handle(&setup, press);
    }
    return false;
}
