/* common/record/charset.h, by the browser's decoders. */
#include "common/record/charset.h"

#include <stdlib.h>

#include "client/web/wasm/study/page.h"
#include "common/base/alloc.h"

bool charset_convert(const char *name, const char *bytes, size_t length, struct text *out)
{
    ptrdiff_t decoded = page_decode(name, bytes, length);
    if (decoded < 0)
        return false;
    char *text = xcalloc((size_t)decoded + 1, 1);
    page_take(text);
    text_add_bytes(out, text, (size_t)decoded);
    free(text);
    return true;
}

/* A browser lends no detector, which leaves it to charset_guess() alone. */
void charset_detect(const char *bytes, size_t length, struct text *name)
{
    (void)bytes;
    (void)length;
    (void)name;
}
