/* One turn of the event loop. */
#pragma once

/* Waits for events, handles them, and then does the work that they put off (later.h). */
void loop_turn(void);
