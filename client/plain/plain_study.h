/* A study in plain lines. */
#pragma once

#include "client/study/study.h"

/* Runs until `quit`, or the end of the input. It may review first. `in_words` draws no board. */
void plain_study_run(struct event_base *base, struct game_tree *tree, bool reviews, bool in_words);
