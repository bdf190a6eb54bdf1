/* How long the scheduler lets a thread run at a time. */
#pragma once

#include <stdbool.h>

/*
 * A thread with short slices gets a busy core sooner when it wakes, and no more of it in all. New
 * threads inherit the choice. Only Linux has this, from 6.12 on.
 */
void thread_use_short_slices(bool are_short);
