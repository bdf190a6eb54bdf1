#include "common/base/number.h"

#include <inttypes.h>

enum { FINEST_FRACTION = 1000000000 };

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

bool number_scan(const char **cursor, int64_t max, int64_t *value)
{
    const char *at = *cursor;
    int64_t number = 0;
    if (!is_digit(*at))
        return false;
    for (; is_digit(*at); at++) {
        int digit = *at - '0';
        if (number > max / 10 || number * 10 > max - digit)
            return false;
        number = number * 10 + digit;
    }
    *cursor = at;
    *value = number;
    return true;
}

bool number_parse(const char *string, int64_t min, int64_t max, int64_t *value)
{
    int64_t number;
    if (!number_scan(&string, max, &number) || *string || number < min)
        return false;
    *value = number;
    return true;
}

static int64_t divide_rounding(int64_t dividend, int64_t divisor)
{
    return (dividend + divisor / 2) / divisor;
}

bool decimal_scan(const char **cursor, int64_t unit, int64_t max, int64_t *value)
{
    const char *at = *cursor;
    int64_t whole = 0;
    int64_t fraction = 0;
    int64_t scale = 1;
    if (*at != '.' && !number_scan(&at, max / unit, &whole))
        return false;
    if (*at == '.') {
        if (!is_digit(*++at))
            return false;
        for (; is_digit(*at); at++) {
            if (scale < FINEST_FRACTION) {
                fraction = fraction * 10 + (*at - '0');
                scale *= 10;
            }
        }
    }
    int64_t part = divide_rounding(fraction * unit, scale);
    if (part > max - whole * unit)
        return false;
    *cursor = at;
    *value = whole * unit + part;
    return true;
}

bool decimal_parse(const char *string, int64_t unit, int64_t max, int64_t *value)
{
    return decimal_scan(&string, unit, max, value) && !*string;
}

void decimal_write(struct text *out, int64_t value, int64_t unit)
{
    int64_t part = value % unit;
    text_add_number(out, value / unit);
    if (part == 0)
        return;
    int digits = 1;
    int64_t scale = 10;
    for (; divide_rounding(divide_rounding(part * scale, unit) * unit, scale) != part; scale *= 10)
        digits++;
    text_addf(out, ".%0*" PRId64, digits, divide_rounding(part * scale, unit));
}
