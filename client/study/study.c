#include "client/study/study.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/saved/rows.h"
#include "client/saved/sgf_file.h"
#include "common/base/alloc.h"
#include "common/study/set_up.h"
#include "common/wire/unicode.h"

/* Where the node's game begins. */
static struct tree_node *start_of(struct tree_node *node)
{
    while (node->kind == NODE_ACT)
        node = node->parent;
    return node;
}

/* The child of `node` on the way to `end`; NULL if there is no such way, or it ends here. */
static struct tree_node *child_towards(const struct tree_node *node, struct tree_node *end)
{
    while (end && end->parent != node)
        end = end->parent;
    return end;
}

/* The last node of this one's game, on the way to `end`. */
static struct tree_node *last_act(struct tree_node *node, struct tree_node *end)
{
    struct tree_node *last = end;
    for (; end != node; end = end->parent)
        if (end->kind != NODE_ACT)
            last = end->parent;
    return last;
}

struct tree_node *study_line_end(const struct study *study)
{
    return last_act(study->node, study->end);
}

static void go_to(struct study *study, struct tree_node *node)
{
    struct tree_node *start = start_of(node);
    study->visit_count += node != study->node;
    study->node = node;
    study->end = tree_line_end(child_towards(node, study->end) ? study->end : node);
    tree_game(study->tree, node, &study->game);
    tree_game(study->tree, study_line_end(study), &study->line);
    tree_game(study->tree, last_act(start, tree_line_end(start)), &study->main_line);
    if (study->engine)
        live_review_follow(study->engine, &study->main_line,
                           study->engine_use == ENGINE_THINKS_ON ? &study->game : NULL);
}

void study_open(struct study *study, struct event_base *base, struct game_tree *tree)
{
    *study = (struct study){.base = base, .tree = tree};
    go_to(study, tree->root);
}

void study_close(struct study *study)
{
    live_review_free(study->engine);
    free(study->saved_as);
}

void study_tell(struct study *study, enum note_kind kind, const char *format, ...)
{
    struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&text, format, arguments);
    va_end(arguments);
    study->notice.kind = kind;
    copy_safely(study->notice.text, sizeof study->notice.text, text_string(&text));
    text_free(&text);
}

static bool is_proposal(const struct tree_node *node)
{
    return node && node->kind == NODE_ACT && node->act.kind == ACT_PROPOSAL;
}

/* The cells of a proposal are one step. */
void study_step(struct study *study, int steps)
{
    struct tree_node *node = study->node;
    for (int left = abs(steps); left > 0;) {
        struct tree_node *next = steps < 0 ? node->parent : child_towards(node, study->end);
        if (!next)
            break;
        node = next;
        left -= !(is_proposal(node) && is_proposal(child_towards(node, study->end)));
    }
    go_to(study, node);
}

void study_go_to_move(struct study *study, int move_count)
{
    struct tree_node *node = study_line_end(study);
    for (int count = study->line.move_count; node->kind == NODE_ACT; node = node->parent)
        if (node->act.kind == ACT_STONE && count-- <= move_count)
            break;
    go_to(study, node);
}

void study_go_to_main_line(struct study *study, int move_count)
{
    study->end = NULL;
    go_to(study, start_of(study->node));
    study_go_to_move(study, move_count);
}

struct tree_node *study_branch(const struct study *study)
{
    struct tree_node *node = study->node;
    while (node->parent && !node->parent->child->sibling)
        node = node->parent;
    return node->parent ? node : NULL;
}

void study_switch_variation(struct study *study, int direction)
{
    struct tree_node *branch = study_branch(study);
    if (!branch) {
        study_tell(study, NOTE_ERROR, "No other variation branches off before here.");
        return;
    }
    struct tree_node *first = branch->parent->child;
    struct tree_node *previous = first;
    while (previous->sibling && previous->sibling != branch)
        previous = previous->sibling;
    go_to(study, direction < 0 ? previous : branch->sibling ? branch->sibling : first);
}

bool game_take_action(struct game *game, struct action action, struct refusal *refusal)
{
    struct match match;
    struct step step;
    if (game->result != RESULT_OPEN)
        return refuse(refusal, ERROR_NO_GAME,
                      "The game is over here. Go back to try another move.");
    match_start(&match, &(struct terms){.variant = game->variant, .opening = game->opening}, 0);
    match.game = *game;
    action.seat = game_turn(game).seat;
    if (action.kind == ACTION_MOVE && game_turn(game).may_pick)
        action.kind = ACTION_PICK;
    if (!match_step(&match, &action, 0, &step, refusal))
        return false;
    *game = match.game;
    return true;
}

/* How many acts of the game the tree has already. */
static int count_known_acts(const struct tree_node *node, const struct game *game)
{
    int count = 0;
    for (node = node->child; node && count < game->act_count;) {
        bool is_same = node->kind == NODE_ACT && act_equal(node->act, game_act_at(game, count));
        count += is_same;
        node = is_same ? node->child : node->sibling;
    }
    return count;
}

void study_follow(struct study *study, const struct game *game)
{
    struct tree_node *start = start_of(study->node);
    study->is_changed = study->is_changed || count_known_acts(start, game) < game->act_count;
    go_to(study, tree_follow(study->tree, start, game));
}

bool study_act(struct study *study, struct action action)
{
    struct game game = study->game;
    struct refusal refusal;
    bool is_legal = game_take_action(&game, action, &refusal);
    if (is_legal)
        study_follow(study, &game);
    else
        study_tell(study, NOTE_ERROR, "%s", refusal.why.text);
    return is_legal;
}

bool study_set_up(struct study *study, const struct set_up *set_up)
{
    struct game_tree *tree = study->tree;
    struct record record = tree->record;
    struct problem problem;
    set_up_start(&record.game, set_up);
    if (!set_up_check(&record.game, &problem)) {
        study_tell(study, NOTE_ERROR, "%s", problem.text);
        return false;
    }
    /* A position with nothing after it is simply replaced. */
    bool is_bare = !tree->root->child && !tree->root->comment;
    if (is_bare) {
        tree_free(tree);
        tree_from_record(tree, &record);
        study->node = study->end = NULL;
    }
    study->is_changed = true;
    go_to(study, is_bare ? tree->root : tree_add_set_up(study->node, set_up));
    return true;
}

void study_delete(struct study *study)
{
    struct tree_node *node = study->node;
    if (!node->parent) {
        study_tell(study, NOTE_ERROR, "The start can't be deleted.");
        return;
    }
    while (is_proposal(node) && is_proposal(node->parent) && !node->parent->child->sibling)
        node = node->parent;
    study->node = study->end = NULL;
    study->is_changed = true;
    go_to(study, tree_delete(node));
}

void study_promote(struct study *study)
{
    study->is_changed = study->is_changed || study->end != tree_line_end(study->tree->root);
    tree_promote(study->end);
    go_to(study, study->node);
    study_tell(study, NOTE_NEWS, "This is the main line now.");
}

void study_comment(struct study *study, const char *text)
{
    tree_set_comment(study->node, text);
    study->is_changed = true;
}

/* Returns the path for the caller to free, or NULL. */
static char *write_file(const struct study *study, const char *path, const struct text *sgf,
                        struct problem *problem)
{
    if (!path)
        return sgf_file_create("", sgf->bytes, problem);
    bool is_ours = study->saved_as && strcmp(path, study->saved_as) == 0;
    if (!is_ours && access(path, F_OK) == 0) {
        problem_set(problem, "%s exists already. Choose another name.", path);
        return NULL;
    }
    return replace_file(path, sgf->bytes, sgf->length, 0644, problem) ? xstrdup(path) : NULL;
}

bool study_save(struct study *study, const char *path)
{
    struct text sgf = {0};
    struct problem problem;
    tree_write_sgf(&sgf, study->tree);
    char *written = write_file(study, path ? path : study->saved_as, &sgf, &problem);
    text_free(&sgf);
    if (!written) {
        study_tell(study, NOTE_ERROR, "%s", problem.text);
        return false;
    }
    free(study->saved_as);
    study->saved_as = written;
    study->is_changed = false;
    study_tell(study, NOTE_NEWS, "Saved as %s", written);
    return true;
}

void study_rescue(const struct study *study)
{
    struct text sgf = {0};
    struct problem unheard;
    char *folder = study->is_changed ? saved_path(XDG_DATA, "studies/", &unheard) : NULL;
    if (!folder)
        return;
    tree_write_sgf(&sgf, study->tree);
    free(sgf_file_create(folder, sgf.bytes, &unheard));
    text_free(&sgf);
    free(folder);
}

void study_switch_engine(struct study *study, enum engine_use use)
{
    study->engine_use = use;
    if (use == ENGINE_OFF) {
        live_review_free(study->engine);
        study->engine = NULL;
    } else if (!study->engine) {
        study->engine = live_review_new(study->base, (struct search_budget){.ms = REVIEW_MS});
    }
    go_to(study, study->node);
}

const struct review *study_review(const struct study *study)
{
    return study->engine ? live_review_get(study->engine) : NULL;
}

bool study_verdict(const struct study *study, int index, struct move_review *move)
{
    if (!study->engine || index < 0 || index >= study->line.move_count)
        return false;
    struct game played = study->line;
    game_rewind_acts(&played, game_act_of_move(&played, index) + 1);
    return game_leads_to(&played, &study->main_line) &&
           review_move(study_review(study), index, move);
}

void study_go_to_next_mistake(struct study *study, bool missed_wins_only)
{
    const struct review *review = study_review(study);
    int count = study->main_line.move_count;
    for (int i = 0; i < count; i++) {
        int index = (study->game.move_count + i) % count;
        struct move_review move;
        if (review_move(review, index, &move) &&
            (missed_wins_only ? move.misses_win : move_is_marked(move))) {
            study_go_to_main_line(study, index + 1);
            return;
        }
    }
    study_tell(study, NOTE_NEWS, "The engine has found no %s%s.",
               missed_wins_only ? "missed win" : "mistake",
               review_progress(review) < 100 ? " so far" : "");
}
