/* For libevent's own listeners, which would spin when there is no descriptor to accept into. */
#pragma once

#include <event2/listener.h>

/* After an error the listener rests for a moment. */
void back_off_on_errors(struct evconnlistener *listener);

/* Ends any rest now. Call it before freeing such a listener. */
void back_off_cancel(void);
