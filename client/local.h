/* `inarow local`: a game with no server. */
#pragma once

/* argv[0] is the subcommand. Returns the exit status. */
int local_main(int argc, char **argv);
