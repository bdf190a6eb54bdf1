#include "tools/bench/loads.h"

#include <inttypes.h>
#include <stdbool.h>

#include "common/base/macros.h"

/* Just under what a new connection may send at once. */
enum { BURST = 900 };

/* After these renju moves on 26x26, listing o's fouls is very slow. */
static const char *const SLOW_FOULS[2] = {
    "p20 o20 l20 h20 s19 r19 n19 j19 d18 c18 b18 s17 r17 m15 h15 t14 s14 d15 n17 q13 p13 l13 "
    "g13 p11 k11 e19 j11 g20 f11 m17 u9 j17 e11 t9 i17 s9 j9 i9 o11 h17 e9 r10 l8 f13 q10 e17 "
    "d9 s7 p7 n7 u16 m7 i7 h7 c17 d7 p16 c7 q15 i19 o6 k13 h10 k8 q5 l5 n12 f16 k5 h5 g5 r4 g10 "
    "l15 j4 i4 t15 m5 b4 l3 m12 e6 a4 k3 g3 a14 o16 f2 f6 d2 c5 n3 s18 o9 j14 s1 b13 p6 n9 b5 "
    "l18 e16 d12 k18 i14 f3 f1 ",
    "g1 f21 v1 v2 v4 v5 v6 v7 v9 v10 v11 v12 v14 v15 v16 v17 v19 v20 v21 a22 b22 c22 e22 f22 "
    "g22 h22 j22 k22 l22 m22 o22 p22 q22 r22 t22 u22 v22 w6 w12 w13 w1 w14 w7 w8 w16 w4 w17 w18 "
    "w9 w19 w2 w3 w21 w11 w22 a23 c23 d23 e23 f23 h23 i23 j23 k23 m23 n23 o23 p23 r23 s23 t23 "
    "u23 w23 x3 x16 x11 x8 x4 x18 x6 x13 x19 x9 x20 x1 x14 x21 x10 x15 x5 x23 a24 b24 c24 d24 "
    "f24 g24 h24 i24 k24 l24 m24 n24 p24 q24 r24 ",
};

static void repeat(struct text *batch, int count, const char *lines)
{
    for (int i = 0; i < count; i++)
        text_add(batch, lines);
}

static bool is_o(const struct neighbour *self)
{
    return self->index % 2 == 0;
}

static void meet(const struct neighbour *self, struct text *batch, const char *terms)
{
    text_addf(batch, "play %s room=n%d side=%c\n", terms, self->index / 2, is_o(self) ? 'o' : 'x');
}

/* Until both have moved, a game is void as soon as either leaves. */
static void meet_and_move(const struct neighbour *self, struct text *batch)
{
    meet(self, batch, "gomoku");
    text_add(batch, is_o(self) ? "queue h8\n" : "wait\nh9\n");
}

static void say_much(struct text *batch, int count)
{
    for (int i = 0; i < count; i++)
        text_addf(batch, "say %0500d\n", i);
}

static enum next chat_at_a_player_who_does_not_read(struct neighbour *self, struct text *batch)
{
    if (self->step == 0)
        meet_and_move(self, batch);
    else
        say_much(batch, 20);
    return is_o(self) ? GO_ON : STOP_READING;
}

static enum next offer_and_cancel(struct neighbour *self, struct text *batch)
{
    if (self->step == 0 && !self->token[0]) {
        meet_and_move(self, batch);
        text_add(batch, "mute\n");
    } else if (is_o(self)) {
        text_addf(batch, "resume %s\n", self->token);
        repeat(batch, BURST / 2, "draw\ncancel\n");
        return REDIAL;
    }
    return GO_ON;
}

/* U+FDFA is one letter that normalises to eighteen, so this name has the longest key. */
static enum next restart_games(struct neighbour *self, struct text *batch)
{
    text_add(batch, "name ");
    repeat(batch, 20, "\ufdfa");
    text_addf(batch, "\nplay bot=1 room=%064d\n", self->index);
    repeat(batch, BURST, "restart\n");
    text_add(batch, "resign\n");
    return REDIAL;
}

/* Each `turn` lists the fouls. Half of the games draw one by resuming, and half by an undo. */
static enum next ask_for_slow_fouls(struct neighbour *self, struct text *batch)
{
    bool resumes = self->index / 2 % 2 == 0;
    if (self->step == 0) {
        meet(self, batch, "renju size=26");
        /* x's last move is apart, as a queue would wait on for its next turn. */
        text_addf(batch, "view none\nqueue %s\n", SLOW_FOULS[self->index % 2]);
        text_add(batch, is_o(self) ? "" : "s24\n");
    } else if (!resumes) {
        text_add(batch, is_o(self) ? "z26\nundo\nwait\n" : "wait offer\nundo\n");
    } else if (is_o(self)) {
        text_addf(batch, "resume %s\n", self->token);
    }
    return GO_ON;
}

static enum next chat_among_watchers(struct neighbour *self, struct text *batch)
{
    if (self->index < 2 && self->step == 0)
        meet_and_move(self, batch);
    else if (self->index >= 2 && self->step > 0)
        say_much(batch, 1);
    else if (self->index >= 2 && self->first_game)
        text_addf(batch, "watch %" PRId64 " room=n0\n", self->first_game);
    return GO_ON;
}

/* Stones in pairs, shifted in each row, so that the board fills with no five. */
static void queue_half_the_board(const struct neighbour *self, struct text *batch)
{
    enum { SIZE = 26 };
    for (int row = 0; row < SIZE; row += 2) {
        text_add(batch, "queue");
        for (int cell = row * SIZE; cell < (row + 2) * SIZE; cell++)
            if ((cell % SIZE / 2 + cell / SIZE) % 2 == self->index % 2)
                text_addf(batch, " %c%d", 'a' + cell % SIZE, 1 + cell / SIZE);
        text_add(batch, "\n");
    }
}

/* The players come first, and the rest watch each game that starts. */
static enum next watch_fast_games(struct neighbour *self, struct text *batch)
{
    enum { GAMES = 8 };
    if (self->index < 2 * GAMES) {
        text_addf(batch, "view none\nplay gomoku size=26 side=%c\n", is_o(self) ? 'o' : 'x');
        queue_half_the_board(self, batch);
        return GO_ON;
    }
    if (!self->watched_game && self->newest_game)
        self->watched_game = self->newest_game - 1; /* earlier ones may be the bystanders' */
    while (self->watched_game < self->newest_game)
        text_addf(batch, "watch %" PRId64 "\n", ++self->watched_game);
    return GO_ON;
}

static enum next challenge_a_muted_player(struct neighbour *self, struct text *batch)
{
    if (self->index > 0)
        repeat(batch, 50, "play vs=muted\ncancel\n");
    else if (self->step == 0)
        text_add(batch, "name muted\nmute\n");
    return GO_ON;
}

static enum next fail_to_log_in(struct neighbour *self, struct text *batch)
{
    if (self->index > 0)
        text_add(batch, "login owner wrong-password\n");
    else if (self->step == 0)
        text_add(batch, "register owner right-password\n");
    return GO_ON;
}

static enum next play_the_computer(struct neighbour *self, struct text *batch)
{
    if (self->step == 0)
        text_add(batch, "view none\nplay gomoku bot=5 side=o\n");
    int cell = random_below(&self->random, 15 * 15);
    text_addf(batch, "queue %c%d\n", 'a' + cell % 15, 1 + cell / 15);
    return GO_ON;
}

static enum next abandon_games(struct neighbour *self, struct text *batch)
{
    text_addf(batch, "play gomoku side=%s\n", is_o(self) ? "o\nwait\nh8" : "x\nwait\nh9");
    return REDIAL;
}

static enum next send_blank_lines(struct neighbour *self, struct text *batch)
{
    (void)self;
    repeat(batch, 16000, "\n");
    return GO_ON;
}

static enum next only_connect(struct neighbour *self, struct text *batch)
{
    text_add(batch, self->step == 0 ? "ping\n" : "");
    return GO_ON;
}

static enum next look_and_reload(struct neighbour *self, struct text *batch)
{
    (void)self;
    text_add(batch, "games\n");
    return REDIAL;
}

const struct load LOADS[] = {
    {"chat", chat_at_a_player_who_does_not_read, .clients = 16},
    {"offers", offer_and_cancel, .clients = 2},
    {"restarts", restart_games, .clients = 1},
    {"fouls", ask_for_slow_fouls, .clients = 80},
    {"watchers", chat_among_watchers, .clients = 252},
    {"watched games", watch_fast_games, .clients = 246},
    {"challenges", challenge_a_muted_player, .clients = 5},
    {"passwords", fail_to_log_in, .clients = 5},
    {"computer games", play_the_computer, .clients = 140},
    {"abandoned games", abandon_games, .clients = 8},
    {"blank lines", send_blank_lines, .clients = 4},
    {"idle sockets", only_connect, .clients = 1, .idle_sockets = 1000},
    {"browsers", look_and_reload, .clients = 8, .fetches = 50},
};

const size_t LOAD_COUNT = COUNT_OF(LOADS);
