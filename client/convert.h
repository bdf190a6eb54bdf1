/* `inarow convert`: a game record, written again in another format. */
#pragma once

/* argv[0] is the subcommand. Returns the exit status. */
int convert_main(int argc, char **argv);
