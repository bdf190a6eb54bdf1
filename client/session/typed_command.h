/* A row of the table in typed.c, and the handlers that live elsewhere. For this folder only. */
#pragma once

#include "client/session/typed.h"

struct typed_command;

/* `rest` is what follows the verb. */
typedef void typed_handler(struct session *session, const struct typed_command *command,
                           char *rest);

struct typed_command {
    const char *verb;
    const char *usage;
    const char *help; /* NULL if another row's covers it */
    typed_handler *run;
    enum typed_timing timing;
    bool needs_server;
    enum action_kind action;
    enum typed_outcome outcome;
};

static inline void complain(struct session *session, const struct typed_command *command)
{
    model_note(&session->model, NOTE_ERROR, "Type it as: %s", command->usage);
}

/* typed_acts.c */
typed_handler run_move, run_choose, run_swap, run_declare, run_propose, run_pick;

/* typed_slow.c */
typed_handler run_open, run_next, run_away;

/* False if the words are about no stored offer. */
bool cancel_stored_offer(struct session *session, const char *words);

/* typed_tournament.c */
typed_handler run_entry, run_tournament_list, run_make_tournament, run_organise;
