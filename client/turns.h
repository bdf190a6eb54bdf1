/* inarow turns: the games that wait for the player, for a shell prompt or cron. */
#pragma once

int turns_main(int argc, char **argv);
