/* The tournament that the player is looking at, as the server's lists last had it. */
#pragma once

#include "common/base/text.h"
#include "common/match/match.h"
#include "common/wire/line.h"

enum { VIEW_MAX_ROWS = 2000, VIEW_MAX_PAIRINGS = 30000, VIEW_MAX_BOARDS = 8, NO_ROW = -1 };

/* An `item tournament`. */
struct tournament_summary {
    char title[NAME_SIZE];
    char organiser[NAME_SIZE];
    char terms[128]; /* in words */
    char early_end[16];
    bool is_swiss, is_slow;
    bool has_begun, is_over;
    bool has_joined;
    int board_width, board_height;
    int round, rounds, players;
    int64_t starts_s; /* 0 if the organiser begins it */
};

struct standing_row {
    char name[NAME_SIZE];
    char points[12], buchholz[12], sonneborn_berger[12]; /* decimals */
    int rank;
    bool is_out;
};

struct pairing_row {
    int round;
    int rows[2]; /* in the standings: who opens, and the opponent or NO_ROW for a bye */
    int64_t game;
    enum result result; /* RESULT_O is the opener's win */
    bool is_forfeit;
};

struct tournament_view {
    int64_t id; /* 0 for none */
    char room[ROOM_SIZE];
    bool is_known; /* and so the rest is filled in */
    struct tournament_summary summary;
    int row_count, pairing_count;
    struct standing_row *rows;
    struct pairing_row *pairings; /* in the order of their rounds */
};

/* Adds an `item` line of any of the three lists. The standings must come before the pairings. */
void tournament_view_add(struct tournament_view *view, const struct line *line);
void tournament_view_clear(struct tournament_view *view);

/* That player's place in `rows`, or NO_ROW. */
int tournament_view_row(const struct tournament_view *view, const char *name);

/* NULL if that row's player wasn't paired in that round. */
const struct pairing_row *tournament_view_pairing(const struct tournament_view *view, int row,
                                                  int round);

void tournament_summary_read(const struct line *line, struct tournament_summary *summary);

/* "round 2 of 5, 12 players" */
void describe_progress(struct text *out, const struct tournament_summary *summary);

/* "1-0", "0-1 by forfeit", "playing" */
void describe_pairing_result(struct text *out, enum result result, bool is_forfeit, bool has_game);

/* What that player needs to know now: who has won, whom they play, or what they wait for. */
void describe_prospects(struct text *out, const struct tournament_view *view, const char *name);
