/* What an organiser does to the model's tournament, each after a question. */
#pragma once

#include "client/session/session.h"
#include "client/ui/widgets.h"

void organiser_begin(struct session *session, struct backdrop backdrop);
void organiser_award(struct session *session, struct backdrop backdrop,
                     const struct pairing_row *pairing);
void organiser_remove(struct session *session, struct backdrop backdrop, int row);
void organiser_abandon(struct session *session, struct backdrop backdrop);
