/* The SQL of tournaments: `tournaments`, `participants`, `pairings` and `entry_tokens`. */
#pragma once

#include "common/tournament/crosstable.h"
#include "server/store/accounts.h"

/* The numbers of these three enums are stored. */
enum tournament_status {
    TOURNAMENT_OPEN,
    TOURNAMENT_RUNNING,
    TOURNAMENT_FINISHED,
    TOURNAMENT_ABANDONED,
};

/* Why it ended before its last round. */
enum early_end { EARLY_NOT, EARLY_UNPAIRABLE, EARLY_DESERTED, EARLY_ABANDONED, EARLY_LAPSED };

enum participation { PARTICIPANT_IN, PARTICIPANT_WITHDRAWN, PARTICIPANT_REMOVED };

enum { TOURNAMENT_MAX_PLAYERS = 1000, TOURNAMENT_MAX_ROUNDS = 999 };

struct tournament_info {
    int64_t id;
    char title[NAME_SIZE];
    int64_t organiser; /* an account */
    char organiser_name[NAME_SIZE];
    char room[ROOM_SIZE];
    struct terms terms;
    enum pairing_system system;
    enum tournament_status status;
    enum early_end early_end;
    int32_t cycles;
    int32_t rounds;  /* planned; 0 until that is known */
    int32_t round;   /* the latest that is paired */
    int32_t players; /* those in the standings */
    int32_t pause_ms;
    int32_t noshow_ms;
    int64_t starts_s; /* 0 to wait for the organiser */
    int64_t created_s;
    int64_t began_s;
    int64_t closed_s; /* 0 until it is over, and so are all its games */
};

struct participant {
    int32_t number; /* as in the crosstable */
    char name[NAME_SIZE];
    char key[NAME_SIZE]; /* name_key() of that */
    int64_t account;     /* 0 for a guest */
    int32_t rating;      /* on joining; 0 for none */
    uint8_t status;      /* an enum participation */
    int32_t since_round; /* they last joined during this one */
};

/* Arrays are by seat. A bye has NOBODY in the second. */
struct pairing {
    int32_t position; /* among the tournament's */
    int32_t round;
    int32_t players[2];
    uint8_t outcomes[2]; /* each an enum outcome */
    int64_t game;        /* 0 until it starts */
};

/* Either a whole tournament, or its info with those rows that a change writes. */
struct stored_tournament {
    struct tournament_info info;
    struct participant *participants;
    struct pairing *pairings;
    int participant_count;
    int pairing_count;
};

void stored_tournament_free(struct stored_tournament *stored);

/* Rows replace those of the same number or position. */
void tournament_store(struct db *db, const struct stored_tournament *rows);
void tournament_delete_participants(struct db *db, int64_t id);

/* With the first, rows that make no sense fail the job. The second just returns false. */
bool tournament_load(struct db *db, int64_t id, struct stored_tournament *stored);
bool tournament_load_if_sound(struct db *db, int64_t id, struct stored_tournament *stored);

int64_t tournaments_last_id(struct db *db);

/* The first after that number that isn't closed, or 0. */
int64_t tournaments_next_unclosed(struct db *db, int64_t after);

/* A room's, or with "" the public ones, newest first. Returns how many. */
int tournaments_list(struct db *db, const char *room, int64_t before, int limit,
                     struct tournament_info infos[]);

void pairing_store_game(struct db *db, int64_t tournament, int32_t position, int64_t game);

/* What a finished game means for its pairing. */
void pairing_outcomes(const struct match *match, uint8_t outcomes[2]);

/* Unless it is a correction, it leaves alone a result that was awarded while the game ran. */
void pairing_store_result(struct db *db, const struct match *match, bool is_correction);

/* One token for each participant: the latest. */
void entry_token_store(struct db *db, int64_t tournament, const struct participant *participant,
                       const struct token_hash *token);

/* Sets the name and the account. False if it is unknown, or that name is no longer theirs. */
bool entry_token_find(struct db *db, int64_t tournament, const struct token_hash *token,
                      struct participant *participant);

/* 0 if the account has none under that rule. */
int32_t participant_rating(struct db *db, int64_t account, const struct rule *rule);
