/* Choosing the fifth stones of a championship opening one by one, before they are proposed. */
#pragma once

#include "client/session/session.h"

/* Where one stone could be placed instead, cells go into the draft from now on. */
bool draft_begin(struct session *session);

/* Adds the cell, or takes it out again. A refusal becomes a note. */
void draft_toggle(struct session *session, struct cell cell);

/* Takes the last cell out; with none left, it ends the draft. False if there is nothing to undo. */
bool draft_undo(struct session *session);
bool draft_abandon(struct session *session);

/* Proposes what has been chosen, if that is enough. */
void draft_send(struct session *session);

/* As many cells as are wanted are proposed at once. Fewer are added to the draft. */
void draft_propose(struct session *session, const struct cell_list *cells);
