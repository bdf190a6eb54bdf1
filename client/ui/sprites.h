/* Large pieces that differ in shape, and so need no colour. */
#pragma once

#include "client/ui/canvas.h"
#include "common/rules/board.h"

/* A nought or a cross that fills a box of three rows or more. */
void sprite_draw_mark(struct area box, enum side side, struct style style);

/* A disc of three rows. */
void sprite_draw_disc(struct area cell, enum side side, struct style style);
