/* A link as a QR code, for a phone's camera. Both add nothing if the text is empty or too long. */
#pragma once

#include "common/base/text.h"

/* Lines of half blocks in UTF-8. Escapes make them black on white, whatever the terminal's theme.
 */
void qr_write_blocks(struct text *out, const char *text, const char *indent);

void qr_write_svg(struct text *out, const char *text);
