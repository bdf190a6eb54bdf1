#include "client/ui/replay_screen.h"

#include <stdio.h>
#include <string.h>

#include "client/ui/scene.h"
#include "common/base/number.h"
#include "common/rules/notation.h"
#include "common/wire/unicode.h"
#include "common/words/describe.h"

enum { LEAP_MOVES = 10 };

static const char KEYS_HELP[] = "arrows     one move\n"
                                "PgUp PgDn  ten moves\n"
                                "Home End   the start, the end\n"
                                "click      that stone's move\n"
                                "e          the engine's choice\n"
                                "n          the next missed win\n"
                                "q          back\n";

struct replay {
    struct event_base *base;
    const struct record *record;
    const struct model *live;  /* may be NULL */
    struct analysis *analysis; /* NULL while the engine is off */
    struct board_layout layout;
    int shown; /* how many moves */
};

static void describe_position(struct text *out, const struct replay *replay)
{
    const struct game *whole = &replay->record->game;
    if (replay->shown == 0) {
        text_add(out, "The start.");
    } else {
        text_addf(out, "%d. %s %s.", replay->shown, side_name(game_stone(whole, replay->shown - 1)),
                  cell_name(game_move(whole, replay->shown - 1)).text);
    }
    if (replay->shown == whole->move_count) {
        text_add_char(out, ' ');
        describe_record_result(out, replay->record);
    }
}

/* Says what the engine thinks, and returns the cell to mark, or NULL. */
static const struct cell *describe_analysis(const struct replay *replay, struct note *note)
{
    const struct analysis *analysis = replay->analysis;
    const struct engine_decision *choice = analysis_choice(analysis, replay->shown);
    struct text text = {0};
    note->kind = NOTE_NEWS;
    if (analysis_missed_win(analysis, replay->shown - 1)) {
        note->kind = NOTE_ERROR;
        choice = analysis_choice(analysis, replay->shown - 1);
        analysis_describe_miss(&text, analysis, replay->shown - 1);
    } else if (choice) {
        text_addf(&text, "The engine plays %s%s. ", cell_name(choice->cell).text,
                  choice->forced_plies > 0   ? ", and forces a win"
                  : choice->forced_plies < 0 ? ", but is lost"
                                             : "");
    }
    if (note->kind == NOTE_NEWS && analysis_progress(analysis) < 100)
        text_addf(&text, "Analysing: %d%%", analysis_progress(analysis));
    copy_safely(note->text, sizeof note->text, text_string(&text));
    text_free(&text);
    return choice ? &choice->cell : NULL;
}

static int64_t draw(void *context)
{
    struct replay *replay = context;
    const struct record *record = replay->record;
    struct game game = record->game;
    if (replay->shown < game.move_count)
        game_rewind(&game, replay->shown);
    struct cell_list fouls;
    game_fouls(&game, &fouls);
    struct note opinion;
    struct scene scene = {
        .game = &game,
        .whole_game = &record->game,
        .analysis = replay->analysis,
        .marks = {.forbidden = &fouls,
                  .hint = replay->analysis ? describe_analysis(replay, &opinion) : NULL},
        .notice = replay->analysis ? &opinion : NULL,
        .focus = replay->shown ? game_move(&game, replay->shown - 1) : board_centre(&game.board),
    };
    for (enum side side = SIDE_O; side <= SIDE_X; side++) {
        scene.cards[side].name = record_player(record, side);
        scene.cards[side].is_to_act = game_next_stone(&game) == side;
    }
    snprintf(scene.score, sizeof scene.score, "%d/%d", replay->shown, record->game.move_count);
    describe_terms(&scene.terms, &(struct terms){.variant = game.variant, .opening = &OPENINGS[0]});
    if (record->date[0])
        text_addf(&scene.terms, ", %s", record->date);
    describe_position(&scene.status, replay);
    const struct open_offer *challenge =
        replay->live ? open_offers_challenge(&replay->live->open_offers) : NULL;
    if (challenge)
        text_addf(&scene.status, " %s challenges you: q goes back to answer.",
                  challenge->request.opponent);

    key_bar_add(&scene.keys, PRESS_LEFT, glyph("←", "<"), "back");
    key_bar_add(&scene.keys, PRESS_RIGHT, glyph("→", ">"), "on");
    key_bar_add(&scene.keys, 'q', NULL, "quit");
    key_bar_add(&scene.keys, 'e', NULL, replay->analysis ? "engine off" : "engine");
    if (replay->analysis)
        key_bar_add(&scene.keys, 'n', NULL, "next missed win");
    key_bar_add(&scene.keys, '?', NULL, "keys");
    scene_draw(&scene, &replay->layout);
    return NEVER;
}

static void toggle_engine(struct replay *replay)
{
    struct analysis *running = replay->analysis;
    replay->analysis = running ? NULL : analysis_start(replay->base, &replay->record->game);
    analysis_free(running);
}

static int next_missed_win(const struct replay *replay)
{
    int count = replay->record->game.move_count;
    for (int i = 0; replay->analysis && i < count; i++)
        if (analysis_missed_win(replay->analysis, (replay->shown + i) % count))
            return (replay->shown + i) % count + 1;
    return replay->shown;
}

static int move_clicked(const struct replay *replay, struct press press)
{
    const struct game *game = &replay->record->game;
    struct cell cell;
    if (board_layout_hit(&replay->layout, press.y, press.x, &cell))
        for (int i = 0; i < game->move_count; i++)
            if (cell_equal(game_move(game, i), cell))
                return i + 1;
    return replay->shown;
}

static int destination(const struct replay *replay, struct press press)
{
    switch (press.key) {
    case PRESS_LEFT:
    case PRESS_UP:
    case PRESS_BACKSPACE:
    case '<':
        return replay->shown - 1;
    case PRESS_RIGHT:
    case PRESS_DOWN:
    case PRESS_ENTER:
    case ' ':
    case '>':
        return replay->shown + 1;
    case PRESS_PAGE_UP:
        return replay->shown - LEAP_MOVES;
    case PRESS_PAGE_DOWN:
        return replay->shown + LEAP_MOVES;
    case PRESS_HOME:
        return 0;
    case PRESS_END:
        return BOARD_MAX_CELLS;
    case PRESS_CLICK:
        return move_clicked(replay, press);
    case 'n':
        return next_missed_win(replay);
    default:
        return replay->shown;
    }
}

void replay_screen_run(struct event_base *base, const struct record *record, bool analyses,
                       const struct model *live)
{
    int64_t game_count = live ? live->game_count : 0;
    struct replay replay = {
        .base = base, .record = record, .live = live, .shown = live ? record->game.move_count : 0};
    if (analyses)
        toggle_engine(&replay);
    while (!terminal_is_gone() && (!live || live->game_count == game_count)) {
        struct press press = terminal_wait(draw(&replay));
        if (press_is_exit(press) || press.key == 'q')
            break;
        if (press.key == 'e')
            toggle_engine(&replay);
        else if (press.key == '?')
            dialog_tell((struct backdrop){draw, .context = &replay}, "Keys", KEYS_HELP);
        replay.shown = (int)max64(0, min64(destination(&replay, press), record->game.move_count));
        if (replay.analysis)
            analysis_focus(replay.analysis, replay.shown);
    }
    analysis_free(replay.analysis);
}
