/* uthash, with a secret hash key, so that no peer can pick names or rooms that collide. */
#pragma once

#include <stddef.h>

unsigned keyed_hash(const void *bytes, size_t length);

#define HASH_FUNCTION(bytes, length, hash) ((hash) = keyed_hash(bytes, length))

#include <uthash.h>
#include <utlist.h>
