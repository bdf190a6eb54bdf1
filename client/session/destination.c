#include "client/session/destination.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/net/percent.h"
#include "common/wire/line.h"

static bool take_link_term(struct destination *destination, const char *term,
                           struct problem *problem)
{
    if (strncmp(term, "tournament=", strlen("tournament=")) != 0)
        return game_request_add(&destination->request, term, problem);
    return number_parse(term + strlen("tournament="), 1, INT64_MAX, &destination->tournament) ||
           problem_set(problem, "That link is damaged.");
}

/* SCHEME://HOST[:PORT]/PATH#KEY=VALUE&KEY=VALUE, as `inarow host` and the page hand them out. */
static bool take_link(struct destination *destination, char *link, struct problem *problem)
{
    char *terms = strstr(link, "://") + strlen("://");
    char *host = strsep(&terms, "#");
    host[strcspn(host, "/")] = '\0';
    bool good = target_set_address(&destination->target, host, problem);
    while (good && terms && *terms) {
        struct text term = {0};
        destination->names_game = true;
        good = percent_decode(&term, strsep(&terms, "&"))
                   ? take_link_term(destination, text_string(&term), problem)
                   : problem_set(problem, "That link is damaged.");
        text_free(&term);
    }
    return good;
}

static bool take_word(struct destination *destination, char *word, struct problem *problem)
{
    const char *pin = strstr(word, PIN_PREFIX);
    if (pin)
        return target_set_pin(&destination->target, pin, problem);
    if (strcmp(word, "--pin") == 0 || strcmp(word, "$") == 0 || strcmp(word, "inarow") == 0 ||
        strcmp(word, "play") == 0)
        return true;
    if (word[0] == '-')
        return problem_set(problem, "Only an address, terms and --pin can go here.");
    if (!destination->target.address.host[0] && strstr(word, "://"))
        return take_link(destination, word, problem);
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
    for (char *word; good && (word = line_cut_word(&rest));)
        good = take_word(destination, word, problem);
    free(bare);
    if (good && !destination->target.address.host[0])
        return problem_set(problem, "Type the server's name or address.");
    return good && game_request_check(&destination->request, problem);
}
