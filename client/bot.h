/* inarow bot: seats an engine as a player. */
#pragma once

int bot_main(int argc, char **argv);
