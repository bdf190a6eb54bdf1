/* `inarow score`: the running score of local games. */
#pragma once

/* argv[0] is the subcommand. Returns the exit status. */
int score_main(int argc, char **argv);
