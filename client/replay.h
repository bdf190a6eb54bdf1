/* inarow replay and inarow study, which have one screen but differ in plain lines. */
#pragma once

int replay_main(int argc, char **argv);
int study_main(int argc, char **argv);
