/* A link as a QR code, for a phone's camera. Both add nothing if the text is empty or too long. */
#pragma once

#include "common/base/text.h"

/* Lines of half blocks in UTF-8, to be shown dark on light. Each gets the prefix and the suffix. */
void qr_write_blocks(struct text *out, const char *text, const char *prefix, const char *suffix);

void qr_write_svg(struct text *out, const char *text);
