#include "client/web/wasm/exchange.h"

#include "common/base/alloc.h"
#include "common/base/number.h"

static char *input;

char *exchange_input(size_t length)
{
    input = xrealloc(input, length + 1);
    input[length] = '\0';
    return input;
}

const char *exchange_run(double now_ms)
{
    static struct text out;
    static struct line line;
    struct refusal refusal;
    text_clear(&out);
    if (!line_split_message(input, &line))
        line_begin(&line, "");
    if (!exchange_answer(&line, (int64_t)now_ms, &out, &refusal))
        text_addf(&out, "err %s %s\n", error_name(refusal.code), refusal.why.text);
    return text_string(&out);
}

int64_t field_number(const struct line *line, const char *key)
{
    const char *value = line_field(line, key);
    int64_t number;
    return value && number_parse(value, 0, INT64_MAX, &number) ? number : 0;
}
