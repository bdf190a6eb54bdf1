/* inarow tournament: a server's tournaments, or one of them. */
#pragma once

int tournament_main(int argc, char **argv);
