/* `inarow play`: a game on a server. */
#pragma once

/* argv[0] is the subcommand. Returns the exit status. */
int play_main(int argc, char **argv);
