/*
 * Plays conversations with a server, written as in protocol.md. A name's first line connects it.
 * In a pattern `...` is any text, and `key=$word` captures a value that later lines use as `$word`.
 *
 *     ann> LINE                  sends it
 *     ann< PATTERN               the next line, not counting `#` lines
 *
 * The scenes in tests/system/scenes/ have these too:
 *
 *     ann<< PATTERN              skips to that line, which may be a `#` line
 *     ann: COMMAND [-> PATTERN]  sends it and skips to its reply, which by default must be `ok`
 *     ann joins                  takes the name ann
 *     ann hears nothing
 *     ann is closed              by the server; after this or a drop, the name connects anew
 *     ann drops | resets | sends close_notify | sends FIN
 *     game ann bob [TERMS]       starts one, with ann as o; $ann and $bob are their tokens
 *     moves ann bob CELL...      they play these in turn
 *     server starts FLAGS        optional, as the first line
 *     server restarts | crashes  by SIGTERM or by kill -9; either way it comes back
 *     disk fills | clears        the server's writes fail, or work again
 *     # a comment
 */
#pragma once

#include "tests/support/peer.h"

struct stage;

/* With NULL, a server is started when it is first needed. */
struct stage *stage_new(struct server *server);

/* `file` and `first_line` say where the script is from, for failures. */
void stage_play(struct stage *stage, const char *script, const char *file, int first_line);

#define PLAY(stage, script) stage_play(stage, script, __FILE__, __LINE__)

struct peer *stage_peer(struct stage *stage, const char *name);
const char *stage_value(const struct stage *stage, const char *word);
