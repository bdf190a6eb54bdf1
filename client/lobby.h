/* `inarow lobby`: a server's offers, games, players and leaderboard. */
#pragma once

/* argv[0] is the subcommand. Returns the exit status. */
int lobby_main(int argc, char **argv);
