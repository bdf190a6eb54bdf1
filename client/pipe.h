/* `inarow pipe`: netcat, with inarow's trust. */
#pragma once

/* argv[0] is the subcommand. Returns the exit status. */
int pipe_main(int argc, char **argv);
