/* Which of the rules, openings and terms that need `can` an engine plays. */
#pragma once

#include "client/bot/bot_engine.h"
#include "common/base/text.h"

/* The words for `can`. */
void repertoire_write(struct text *out, const struct bot_engine *engine);

/* If the server's refusal asks for a word that the engine lacks, says why it lacks that. */
bool repertoire_explains(const struct bot_engine *engine, const char *refusal, struct problem *why);

/* `terms` have no rule if they couldn't be read. */
bool repertoire_has_tournament(const struct bot_engine *engine, const struct asked_terms *terms,
                               struct problem *problem);
