/* `inarow score`: the running score of local games. */
#pragma once

#include "common/base/problem.h"
#include "common/base/text.h"

/* argv[0] is the subcommand. Returns the exit status. */
int score_main(int argc, char **argv);

/* A line for each rule and pair. False if the file, or some of it, can't be read. */
bool score_write(struct text *out, struct problem *problem);
