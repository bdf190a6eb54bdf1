/*
 * The engine, for a worker. It reads a `state` line with level=, seed= and perhaps think= added,
 * and answers with the command that plays its decision.
 */
#include "client/web/wasm/exchange.h"
#include "common/engine/task.h"
#include "common/match/local.h"
#include "common/wire/act_text.h"
#include "common/wire/message.h"
#include "common/wire/terms_text.h"

/* A phone has little to spare. */
enum { MEMORY_BYTES = 16 * 1024 * 1024 };

bool exchange_answer(const struct line *line, int64_t now_ms, struct text *out,
                     struct refusal *refusal)
{
    static struct engine_task task;
    struct match match;
    enum seat you;
    if (!message_read_match(line, &match, &you, now_ms) || match_turn(&match).seat == SEAT_NONE)
        return refuse(refusal, ERROR_NO_GAME, "That is no running game.");

    /* With no level, it is a hint, which the clocks don't hurry. */
    enum level level;
    const char *level_word = line_field(line, "level");
    const char *think = line_field(line, "think");
    struct asked_terms asked = {0};
    if (think && !local_terms_read(&asked, "think", think, refusal))
        return false;
    uint64_t seed = (uint64_t)field_number(line, "seed");
    task.memory_bytes = MEMORY_BYTES;
    if (level_word && level_parse(level_word, &level))
        engine_task_prepare(
            &task, &match,
            (struct search_options){level, seed, local_asked_computer(&asked).think_ms, 1}, now_ms);
    else
        engine_task_prepare_game(&task, &match.game,
                                 (struct search_options){ENGINE_MAX_LEVEL, seed, LOCAL_HINT_MS, 1});
    engine_task_run(&task);

    struct action action = engine_task_action(&task);
    act_write(out, &action);
    text_add_char(out, '\n');
    return true;
}
