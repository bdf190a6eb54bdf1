/* Text inside a URL (RFC 3986). */
#pragma once

#include <stdbool.h>

#include "common/base/text.h"

void percent_encode(struct text *out, const char *text);

/* False if an escape is broken, or stands for NUL. */
bool percent_decode(struct text *out, const char *encoded);
