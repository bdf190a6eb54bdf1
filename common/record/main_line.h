/* Plays a transcript's entries under one variant, to see whether they are a game of it. */
#pragma once

#include "common/record/transcript.h"
#include "common/record/tree.h"

struct trial {
    struct variant variant;
    const struct opening *opening;
    bool keeps_set_up;  /* or else it becomes the first moves, where taking turns leads to it */
    bool keeps_illegal; /* any stone on a free cell stays, as variations need */

    /* What came of it. */
    struct game game;
    const struct entry *refused; /* NULL if the line is legal */
    enum move_verdict verdict;   /* on that entry, or on `losing`; MOVE_OK if it is out of turn */
    const struct entry *losing;  /* an illegal last move, which is left off the board and loses */
    int moves_played;
    int set_up_moves;
    bool is_edited;
    bool has_illegal;
    bool has_spare_pass;
};

void main_line_try(const struct transcript *transcript, struct trial *trial);

/* Sets the transcript's problem to why the trial failed. Returns false. */
bool main_line_refuse(const struct transcript *transcript, const struct trial *trial);

/* Notes what a legal trial left out or changed. */
void main_line_note(const struct transcript *transcript, const struct trial *trial);

/* The steps below serve the variations too. */

/* The entry's act, with its cell as the game counts cells. */
struct act entry_act(const struct transcript *transcript, const struct entry *entry,
                     const struct game *game);

/* Performs the entry's act, and first any choice that it implies. False changes nothing. */
bool entry_play(const struct transcript *transcript, const struct entry *entry, struct game *game);

/* Whether the entry is a stone that could stand on the board although the rule refuses it. */
bool entry_can_force(const struct transcript *transcript, const struct entry *entry,
                     const struct game *game, struct tree_node *illegal);

/*
 * Reads the run of set-up entries at *cursor, and leaves that at the last of them. False, with
 * *cursor at the fault, if a stone is off the board.
 */
bool entries_set_up(const struct transcript *transcript, const struct entry **cursor,
                    const struct game *game, struct set_up *set_up);

/* Whether that position is other than the game's. */
bool set_up_differs(const struct set_up *set_up, const struct game *game);
