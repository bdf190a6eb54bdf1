/* Runs something slow on a thread of its own, and comes back to the loop with the outcome. */
#pragma once

#include <event2/event.h>

struct background_task {
    void (*run)(void *work);                 /* on the thread */
    void (*done)(void *context, void *work); /* on the loop; the handle is gone by then */
    void (*release)(void *work);             /* last, on either; may be NULL */
    size_t stack_bytes;                      /* 0 for the system's default */
};

struct background;

struct background *background_start(struct event_base *base, const struct background_task *task,
                                    void *work, void *context);

/* Two ways to give up before `done`, which then isn't called: leave the thread, or wait for it. */
void background_abandon(struct background *background);
void background_wait(struct background *background);
