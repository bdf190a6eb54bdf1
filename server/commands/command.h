/* The table of commands, which drives both dispatch and `help`. */
#pragma once

#include "server/commands/session.h"

enum command_flags {
    ABOUT_GAME = 1 << 0, /* takes game=, which must be the game in hand */
    NEEDS_GAME = 1 << 1, /* and there must be one */
    READS = 1 << 2,      /* takes room= */
    OPTIONAL = 1 << 3,   /* over the rate limit it is refused, where others are slowed */
    FOR_ANYONE = 1 << 4, /* even on a server for members only */
    BARE_WORDS = 1 << 5, /* '=' is nothing special in its words */
    FREE_TEXT = 1 << 6,  /* the rest of its line is text */
    OWN_FIELDS = 1 << 7, /* it checks its fields itself */
    WAITS = 1 << 8,      /* it may overdraw the rate limit by one */
};

/* Returns false to refuse. Otherwise it has replied, or has arranged to. */
typedef bool command_handler(struct session *session, const struct line *line,
                             struct refusal *refusal);

struct command {
    const char *verb;
    const char *usage; /* what follows the verb; the keys that it shows are those that it takes */
    int min_words;
    int max_words;
    unsigned flags;
    command_handler *handler;
    const char *help;
};

extern const struct command COMMANDS[];
extern const size_t COMMAND_COUNT;

const struct command *command_find(const char *verb);

/* Runs a line as the client sent it. Returns false if it is to be run again after a pause. */
bool command_run(struct session *session, const char *text, size_t length);
void command_refuse_long_line(struct session *session);

/* "Usage: VERB ...", after `why`. */
bool refuse_usage(const struct session *session, struct refusal *refusal, const char *why);

/* The line's room=, or "". */
const char *room_named(const struct line *line);

/* Fails while the player is waiting or playing. `deed` is what they can't do meanwhile. */
bool check_unengaged(const struct player *player, const char *deed, struct refusal *refusal);

/* basics.c */
command_handler command_help, command_ping, command_quit, command_strict, command_view;
/* seek.c */
command_handler command_play, command_cancel, command_decline;
/* game.c */
command_handler command_move, command_choose, command_offer, command_resign, command_claim;
/* wait.c */
command_handler command_wait, command_queue;
/* look.c */
command_handler command_board, command_watch, command_unwatch, command_record;
/* resume.c */
command_handler command_resume;
/* chat.c */
command_handler command_say, command_mute, command_unmute;
/* lists.c */
command_handler command_who, command_seeks, command_games, command_history, command_score,
    command_top;
/* account.c */
command_handler command_name, command_register, command_login, command_auth, command_password,
    command_logout;
