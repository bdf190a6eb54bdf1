#include "client/session/destination.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/wire/line.h"

static bool take_word(struct destination *destination, const char *word, struct problem *problem)
{
    const char *pin = strstr(word, PIN_PREFIX);
    if (pin)
        return target_set_pin(&destination->target, pin, problem);
    if (strcmp(word, "--pin") == 0 || strcmp(word, "$") == 0 || strcmp(word, "inarow") == 0 ||
        strcmp(word, "play") == 0)
        return true;
    if (word[0] == '-')
        return problem_set(problem, "Only an address, terms and --pin can go here.");
    if (!destination->target.address.host[0])
        return target_set_address(&destination->target, word, problem);
    destination->names_game = true;
    return game_request_add(&destination->request, word, problem);
}

bool destination_parse(const char *text, struct destination *destination, struct problem *problem)
{
    /* Quotes and backslashes were for a shell. */
    char *bare = xstrdup(text);
    char *end = bare;
    for (; *text; text++)
        if (!strchr("'\"`\\", *text))
            *end++ = *text;
    *end = '\0';

    *destination = (struct destination){0};
    bool good = true;
    char *rest = bare;
    for (const char *word; good && (word = line_cut_word(&rest));)
        good = take_word(destination, word, problem);
    free(bare);
    if (good && !destination->target.address.host[0])
        return problem_set(problem, "Type the server's name or address.");
    return good && game_request_check(&destination->request, problem);
}
