#include "server/loop/turn.h"

#include "server/loop/later.h"
#include "server/loop/loop.h"

void loop_turn(void)
{
    event_base_loop(loop_base(), later_is_pending() ? EVLOOP_ONCE | EVLOOP_NONBLOCK : EVLOOP_ONCE);
    later_run();
}
