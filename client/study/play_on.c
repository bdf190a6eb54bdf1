#include "client/study/play_on.h"

#include "client/session/offline.h"
#include "common/base/monotonic.h"

struct session *play_on_open(struct study *study, const struct game_request *request)
{
    if (study->game.result != RESULT_OPEN) {
        study_tell(study, NOTE_ERROR, "The game is over here. Go back to play on.");
        return NULL;
    }
    study_switch_engine(study, ENGINE_OFF);
    return offline_practise(study->base, request, &study->game, (uint64_t)monotonic_us());
}

void play_on_close(struct study *study, struct session *session)
{
    study_follow(study, &session->model.match.game);
    session_free(session);
}
