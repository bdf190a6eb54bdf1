/* inarow analyse */
#pragma once

int analyse_main(int argc, char **argv);
