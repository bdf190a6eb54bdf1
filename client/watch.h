/* `inarow watch`: following a game on a server. */
#pragma once

/* argv[0] is the subcommand. Returns the exit status. */
int watch_main(int argc, char **argv);
