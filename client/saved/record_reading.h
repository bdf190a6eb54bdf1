/* Reading a game record that the player names. */
#pragma once

#include "common/record/record.h"

/* A NULL path is standard input. */
bool record_read_path(const char *path, struct record_hints hints, struct record *record,
                      struct problem *problem);
