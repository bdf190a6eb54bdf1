#include "common/net/percent.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define UNRESERVED "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~"

void percent_encode(struct text *out, const char *text)
{
    for (; *text; text++)
        text_addf(out, strchr(UNRESERVED, *text) ? "%c" : "%%%02X", (unsigned char)*text);
}

bool percent_decode(struct text *out, const char *encoded)
{
    for (const char *at = encoded; *at; at++) {
        char character = *at;
        if (character == '%') {
            if (!isxdigit((unsigned char)at[1]) || !isxdigit((unsigned char)at[2]))
                return false;
            character = (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        }
        if (character == '\0')
            return false;
        text_add_char(out, character);
    }
    return true;
}
