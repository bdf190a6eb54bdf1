/* `inarow replay`: stepping through a game record. */
#pragma once

/* argv[0] is the subcommand. Returns the exit status. */
int replay_main(int argc, char **argv);
