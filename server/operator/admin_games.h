/* The operator's commands about results. Each calls `answer` once, as admin_run() does. */
#pragma once

#include "server/operator/admin_answer.h"

/* "GAME o|x|draw|void": ends a running game, or corrects a finished one. */
admin_handler admin_result;

/* "NAME": voids each game in which someone lost rating points to that account. */
admin_handler admin_refund;
