/* A place in a game's tree, and what a player can do there. Both front ends work through this. */
#pragma once

#include "client/engine/live_review.h"
#include "client/model/model.h"
#include "common/match/step.h"
#include "common/record/tree.h"

enum engine_use {
    ENGINE_OFF,
    ENGINE_REVIEWS,
    ENGINE_THINKS_ON, /* about the position in hand, besides */
};

/* Read the fields freely, and change them through the functions below. */
struct study {
    struct event_base *base;
    struct game_tree *tree; /* borrowed */
    struct tree_node *node;
    struct tree_node *end; /* of the line in hand, which stepping back doesn't leave */
    struct game game;      /* at the node */
    struct game line;      /* the same game, as far as the line takes it */
    struct game main_line; /* and as far as first children do: the one that is reviewed */
    int64_t visit_count;   /* goes up whenever the node is another */
    enum engine_use engine_use;
    struct live_review *engine; /* NULL while it is off */
    bool is_changed;            /* since it was opened or saved */
    char *saved_as;             /* NULL until it has been saved */
    struct note notice;         /* what came of the last thing done; may be empty */
};

void study_open(struct study *study, struct event_base *base, struct game_tree *tree);
void study_close(struct study *study);

PRINTF_LIKE(3, 4)
void study_tell(struct study *study, enum note_kind kind, const char *format, ...);

/* Along the line in hand, as far as it goes. Negative steps go back. */
void study_step(struct study *study, int steps);
void study_go_to_move(struct study *study, int move_count);

void study_go_to_main_line(struct study *study, int move_count);

/* The node that `line` has reached. */
struct tree_node *study_line_end(const struct study *study);

/* The node, this one or the nearest before it, that has other variations beside it; or NULL. */
struct tree_node *study_branch(const struct study *study);

/* To the next of those variations, or with a negative direction the previous one. */
void study_switch_variation(struct study *study, int direction);

/* Each follows the tree, or adds a variation to it. A refusal becomes the notice. */
bool study_act(struct study *study, struct action action);
void study_follow(struct study *study, const struct game *game); /* from the same start */
bool study_set_up(struct study *study, const struct set_up *set_up);

void study_delete(struct study *study);
void study_promote(struct study *study);
void study_comment(struct study *study, const char *text);

/*
 * As SGF, and never over a file that this study didn't write. With a NULL path, where it was last
 * saved, or else to a new file in the working folder.
 */
bool study_save(struct study *study, const char *path);

/* For a study that must close with nobody there to ask: saves any changes in the data folder. */
void study_rescue(const struct study *study);

void study_switch_engine(struct study *study, enum engine_use use);

/* NULL while the engine is off. */
const struct review *study_review(const struct study *study);

/* The verdict on the move with this index in the line in hand. False if it has none. */
bool study_verdict(const struct study *study, int index, struct move_review *move);

/* Goes round the main line's mistakes, blunders and missed wins. The engine must be on. */
void study_go_to_next_mistake(struct study *study, bool missed_wins_only);

/* Applies the action for whoever is on turn, with the referee's words for a refusal. */
bool game_take_action(struct game *game, struct action action, struct refusal *refusal);
