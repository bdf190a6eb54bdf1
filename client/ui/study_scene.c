#include "client/ui/study_scene.h"

#include <stdio.h>

#include "client/study/describe.h"
#include "client/ui/score_graph.h"
#include "common/base/number.h"
#include "common/wire/unicode.h"

enum {
    LINE_ROWS = 2,
    LEAST_MOVE_ROWS = 3,
    LOW_GRAPH_ROWS = 5,
    HIGH_GRAPH_ROWS = 9,
    HIGH_GRAPH_FROM = 24,
    ESTIMATED_STONES = 9, /* further on, a line that isn't forced is mostly guesswork */
};

struct panel {
    const struct study *study;
    const struct analysis *opinion; /* may be NULL */
};

static void use_top(struct area *area, int rows)
{
    area->y += rows;
    area->height -= rows;
}

static void draw_opinion(const struct panel *panel, struct area *area)
{
    struct text text = {0};
    if (panel->opinion)
        describe_line(&text, &panel->opinion->line);
    canvas_wrap((struct area){area->y, area->x, LINE_ROWS, area->width}, false, STYLE(INK_PLAIN),
                text_string(&text));
    text_free(&text);
    use_top(area, LINE_ROWS);
}

static void draw_graph(const struct study *study, struct area *area)
{
    int rows = area->height >= HIGH_GRAPH_FROM ? HIGH_GRAPH_ROWS : LOW_GRAPH_ROWS;
    if (study->main_line.move_count == 0 || area->height < rows + LEAST_MOVE_ROWS)
        return;
    use_top(area, rows == HIGH_GRAPH_ROWS);
    score_graph_draw((struct area){area->y, area->x, rows, area->width}, study_review(study),
                     study->main_line.move_count,
                     game_leads_to(&study->game, &study->main_line) ? study->game.move_count : -1);
    use_top(area, rows);
}

/* At the bottom of the area, and on no more than `most` rows. */
static void draw_last(struct area *area, int most, struct style style, const char *text)
{
    int rows = (int)max64(0, min64(canvas_count_rows(area->width, text), most));
    area->height -= rows;
    canvas_wrap((struct area){area->y + area->height, area->x, rows, area->width}, false, style,
                text);
}

static void draw_panel(const void *context, struct area *area)
{
    const struct panel *panel = context;
    const struct study *study = panel->study;
    struct text branch = {0};
    if (study->engine) {
        draw_opinion(panel, area);
        draw_graph(study, area);
    }
    describe_branch(&branch, study);
    draw_last(area, (int)min64(2, area->height - 1), STYLE(INK_ACCENT), text_string(&branch));
    text_free(&branch);
    if (study->node->comment)
        draw_last(area, area->height - LEAST_MOVE_ROWS, STYLE(INK_PLAIN), study->node->comment);
}

/* The node of each move of the line in hand that has other variations beside it gets a plus. */
static void mark_moves(const struct study *study, struct move_mark marks[GAME_MAX_MOVES])
{
    int index = study->line.move_count;
    for (const struct tree_node *node = study_line_end(study); node->kind == NODE_ACT;
         node = node->parent) {
        struct move_review move;
        if (node->act.kind != ACT_STONE)
            continue;
        index--;
        marks[index].verdict = study_verdict(study, index, &move) ? verdict_mark(move) : "";
        marks[index].has_variations = node->parent->child->sibling != NULL;
    }
}

static void label_variations(const struct study *study, struct cell_labels *labels)
{
    const struct tree_node *child = study->node->child;
    if (!child || !child->sibling)
        return;
    for (char letter = 'A'; child && letter <= 'Z'; child = child->sibling)
        if (child->kind == NODE_ACT && child->act.kind == ACT_STONE)
            labels->items[labels->count++] =
                (struct cell_label){child->act.cell, SIDE_NONE, {letter++}};
}

/* Adds the verdict on the last move to the status. Returns the better move, or NULL. */
static const struct cell *judge_last_move(struct scene *scene, const struct study *study)
{
    int index = study->game.move_count - 1;
    struct move_review move;
    if (!study_verdict(study, index, &move) || !move_is_marked(move))
        return NULL;
    text_add_char(&scene->status, ' ');
    describe_verdict(&scene->status, study_review(study), index);
    scene->status_ink = INK_ALARM;
    return &review_position(study_review(study), index)->line.cells[0];
}

static void describe_engine(struct note *note, const struct panel *panel)
{
    int progress = review_progress(study_review(panel->study));
    struct text text = {0};
    if (panel->opinion)
        describe_opinion(&text, panel->opinion, &panel->study->game);
    if (progress < 100)
        text_addf(&text, "%sAnalysing: %d%%", text.length ? " " : "", progress);
    note->kind = NOTE_NEWS;
    copy_safely(note->text, sizeof note->text, text_string(&text));
    text_free(&text);
}

static void describe_game(struct scene *scene, const struct study *study)
{
    const struct record *record = &study->tree->record;
    const struct game *game = &study->game;
    for (enum side side = SIDE_O; side <= SIDE_X; side++) {
        scene->cards[side].name = record_player(record, side);
        scene->cards[side].is_to_act = game_next_stone(game) == side;
    }
    snprintf(scene->score, sizeof scene->score, "%d/%d", game->move_count, study->line.move_count);
    describe_terms(&scene->terms,
                   &(struct terms){.variant = game->variant, .opening = game->opening});
    if (record->date[0])
        text_addf(&scene->terms, ", %s", record->date);
    describe_node(&scene->status, study);
}

void study_scene_draw(struct scene *scene, struct board_layout *layout, const struct study *study,
                      bool shows_line)
{
    struct analysis opinion;
    struct panel panel = {
        study, study->engine && live_review_opinion(study->engine, &opinion) ? &opinion : NULL};
    struct cell_list fouls;
    struct cell_labels labels = {0};
    struct move_mark marks[GAME_MAX_MOVES] = {0};
    struct note engine_note;

    describe_game(scene, study);
    game_fouls(&study->game, &fouls);
    mark_moves(study, marks);
    if (panel.opinion && shows_line)
        cell_labels_number(&labels, &study->game, &opinion.line,
                           opinion.forced_plies ? ENGINE_MAX_LINE : ESTIMATED_STONES);
    else
        label_variations(study, &labels);
    if (study->engine)
        describe_engine(&engine_note, &panel);

    scene->game = &study->game;
    scene->whole_game = &study->line;
    scene->move_marks = marks;
    scene->panel = (struct scene_panel){draw_panel, &panel};
    scene->marks.forbidden = &fouls;
    scene->labels = &labels;
    scene->marks.hint = judge_last_move(scene, study);
    if (!scene->notice)
        scene->notice = study->notice.text[0] ? &study->notice
                        : study->engine       ? &engine_note
                                              : NULL;
    scene_draw(scene, layout);
}
