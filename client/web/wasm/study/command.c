#include "client/web/wasm/study/command.h"

#include <string.h>

#include "common/rules/notation.h"

bool command_run(const struct command *commands, size_t count, const struct request *request)
{
    for (const struct command *command = commands; command < commands + count; command++) {
        if (strcmp(command->verb, request->line->verb) != 0)
            continue;
        if (!command->run(request))
            return false;
        text_addf(request->out, "ok %s\n", command->verb);
        return true;
    }
    return refuse(request->refusal, ERROR_UNKNOWN_COMMAND, "There is no such command.");
}

/* Unlike percent_encode(), this escapes only what it must, as the text may be a whole library. */
void add_text_field(struct text *out, const char *key, const char *text)
{
    if (!text || !*text)
        return;
    text_addf(out, " %s=", key);
    for (; *text; text++) {
        if ((unsigned char)*text <= ' ' || *text == '%')
            text_addf(out, "%%%02X", *text);
        else
            text_add_char(out, *text);
    }
}

void add_cells_field(struct text *out, const char *key, const struct cell *cells, int count)
{
    text_addf(out, " %s=", key);
    for (int i = 0; i < count; i++)
        text_addf(out, "%s%s", i ? "," : "", cell_name(cells[i]).text);
}
