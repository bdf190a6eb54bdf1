#include "client/model/invitation.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/wire/line.h"

static bool take_word(struct invitation *invitation, const char *word, struct problem *problem)
{
    const char *pin = strstr(word, PIN_PREFIX);
    if (pin)
        return target_set_pin(&invitation->target, pin, problem);
    if (strcmp(word, "--pin") == 0 || strcmp(word, "$") == 0 || strcmp(word, "inarow") == 0 ||
        strcmp(word, "play") == 0)
        return true;
    if (word[0] == '-')
        return problem_set(problem, "Only an address, terms and --pin can go here.");
    if (!invitation->target.address.host[0])
        return target_set_address(&invitation->target, word, problem);
    invitation->names_game = true;
    return game_request_add(&invitation->request, word, problem);
}

bool invitation_parse(const char *text, struct invitation *invitation, struct problem *problem)
{
    /* Quotes and backslashes were for a shell. */
    char *bare = xstrdup(text);
    char *end = bare;
    for (; *text; text++)
        if (!strchr("'\"`\\", *text))
            *end++ = *text;
    *end = '\0';

    *invitation = (struct invitation){0};
    bool good = true;
    char *rest = bare;
    for (const char *word; good && (word = line_cut_word(&rest));)
        good = take_word(invitation, word, problem);
    free(bare);
    if (good && !invitation->target.address.host[0])
        return problem_set(problem, "Type the server's name or address.");
    return good && game_request_check(&invitation->request, problem);
}
