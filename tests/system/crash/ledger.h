/* All that any server has told anyone. A line that contradicts an earlier one fails the test. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Guests play live games, entrants rated tournaments, and Ann and Bob rated slow games. */
enum {
    GUESTS = 4,
    ENTRANTS = 5, /* odd, for byes */
    FIRST_ENTRANT = GUESTS,
    ANN = FIRST_ENTRANT + ENTRANTS,
    BOB,
    ORGANISER,
    PEOPLE,
    NO_ONE = PEOPLE,
};

enum { WORD_SIZE = 64, MOST_ROUNDS = ENTRANTS, DAYS_A_MOVE = 3 };

/* A game's number decides how it goes. */
struct script {
    const char *moves;
    const char *result;
};

struct known_game {
    bool exists, is_slow, is_rated, is_over;
    bool is_audited; /* and can change no more */
    int players[2];  /* o and x */
    long moves;
    char tokens[2][WORD_SIZE];
    char score[WORD_SIZE], ratings[WORD_SIZE]; /* after it */
    int64_t earliest_deadline_s;
};

struct known_pairing {
    bool exists;
    int opponent; /* NO_ONE for a bye */
    long game;
};

struct known_tournament {
    bool has_joined[PEOPLE];
    bool has_begun, is_over, is_audited;
    long round;
    struct known_pairing pairings[MOST_ROUNDS + 1][PEOPLE];
};

struct ledger {
    struct known_game *games; /* these two by number */
    struct known_tournament *tournaments;
    long last_game, last_tournament;

    long wins[PEOPLE][PEOPLE], draws[PEOPLE][PEOPLE];
    long rated_games[PEOPLE];
    long offers_sent, offers_stored, slow_games;
    int64_t launched_s;

    long moves, results, slow_results, rounds;
};

extern struct ledger ledger;

const char *name_of(int person);
int person_named(const char *name);
const struct script *script_of(long game);

/* The number that is that word of the line, from 0, or the value of that field. */
long number_at(const char *line, int word);
long number_in(const char *line, const char *key);

/* These make an empty one if need be, which may move the others. */
struct known_game *ledger_game(long number);
struct known_tournament *ledger_tournament(long number);

/* Takes in an event, and passes over any other line. */
void ledger_note(const char *line);

/* Takes in a game that is named by `start`, `state` or a list. */
struct known_game *ledger_note_game(long number, const char *line);

/* `game` may be 0, and `x` NO_ONE. */
void ledger_note_pairing(long tournament, long round, int o, int x, long game);

void ledger_free(void);
