/* `inarow` alone: the menu. */
#pragma once

/* argv[0] is the subcommand. Returns the exit status. */
int menu_main(int argc, char **argv);
