#include "common/base/utc.h"

#include <string.h>
#include <time.h>

#include "common/base/keyword.h"
#include "common/base/number.h"

struct utc_text utc_text(int64_t seconds)
{
    struct utc_text written = {""};
    struct tm utc;
    if (gmtime_r(&(time_t){(time_t)seconds}, &utc))
        strftime(written.text, sizeof written.text, "%Y-%m-%dT%H:%M:%SZ", &utc);
    return written;
}

/* Moves past one of those separators and the number after it, if both are there. */
static bool scan_part(const char **cursor, const char *separators, int max, int *part)
{
    const char *at = *cursor + 1;
    int64_t value;
    if (!**cursor || !strchr(separators, **cursor) || !number_scan(&at, max, &value))
        return false;
    *cursor = at;
    *part = (int)value;
    return true;
}

bool utc_parse(const char *string, int64_t *seconds)
{
    struct tm utc = {0};
    int64_t year;
    int month, day;
    if (!number_scan(&string, 9999, &year) || year < 1970 || !scan_part(&string, "-", 12, &month) ||
        !scan_part(&string, "-", 31, &day) || month == 0)
        return false;
    if (scan_part(&string, "Tt", 23, &utc.tm_hour)) {
        if (!scan_part(&string, ":", 59, &utc.tm_min))
            return false;
        scan_part(&string, ":", 59, &utc.tm_sec);
    }
    utc.tm_year = (int)year - 1900;
    utc.tm_mon = month - 1;
    utc.tm_mday = day;
    *seconds = timegm(&utc);
    /* timegm() moves a day that the month hasn't into the next. */
    return utc.tm_mday == day && (!*string || keyword_is(string, "z") || !strcmp(string, "+00:00"));
}
