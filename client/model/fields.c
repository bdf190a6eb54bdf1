#include "client/model/fields.h"

#include <string.h>
#include <time.h>

#include "common/base/number.h"
#include "common/base/utc.h"

const char *field_text(const struct line *line, const char *key)
{
    const char *value = line_field(line, key);
    return value ? value : "";
}

bool field_is_yes(const struct line *line, const char *key)
{
    return strcmp(field_text(line, key), "yes") == 0;
}

int64_t field_number(const struct line *line, const char *key)
{
    int64_t number;
    return number_parse(field_text(line, key), 0, INT64_MAX, &number) ? number : 0;
}

int field_count(const struct line *line, const char *key)
{
    return (int)min64(field_number(line, key), INT16_MAX);
}

int64_t field_time(const struct line *line, const char *key)
{
    int64_t seconds;
    return utc_parse(field_text(line, key), &seconds) ? seconds : 0;
}

struct local_time_text local_time_text(int64_t seconds)
{
    struct local_time_text result = {""};
    struct tm local;
    if (localtime_r(&(time_t){(time_t)seconds}, &local))
        strftime(result.text, sizeof result.text, "%Y-%m-%d %H:%M", &local);
    return result;
}
