/* inarow puzzle */
#pragma once

int puzzle_main(int argc, char **argv);
