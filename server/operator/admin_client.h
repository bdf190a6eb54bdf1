/* `inarowd admin`: sends one command to the running server, and prints the answer. */
#pragma once

/* argv[0] is "admin". */
int admin_main(int argc, char **argv);
