#include "common/record/charset.h"

#include <errno.h>
#include <iconv.h>
#include <uchardet/uchardet.h>

#include "common/record/scan.h"

bool charset_convert(const char *name, const char *bytes, size_t length, struct text *out)
{
    iconv_t converter = iconv_open("UTF-8", name);
    if ((intptr_t)converter == -1)
        return false;
    char *in = (char *)bytes;
    for (bool is_flushed = false; !is_flushed;) {
        char buffer[4096];
        char *end = buffer;
        size_t room = sizeof buffer;
        /* Some charsets hold a letter back, in case an accent follows. */
        is_flushed = length == 0;
        bool is_broken =
            iconv(converter, is_flushed ? NULL : &in, &length, &end, &room) == (size_t)-1 &&
            errno != E2BIG;
        text_add_bytes(out, buffer, sizeof buffer - room);
        if (is_broken) {
            text_add(out, REPLACEMENT_CHARACTER);
            in += length > 0;
            length -= length > 0;
        }
    }
    iconv_close(converter);
    return true;
}

void charset_detect(const char *bytes, size_t length, struct text *name)
{
    uchardet_t detector = uchardet_new();
    if (uchardet_handle_data(detector, bytes, length) == 0) {
        uchardet_data_end(detector);
        text_add(name, uchardet_get_charset(detector));
    }
    uchardet_delete(detector);
}
