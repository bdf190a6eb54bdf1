#include "client/model/request.h"

#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/rules/notation.h"
#include "common/wire/name.h"
#include "common/wire/terms_text.h"
#include "common/words/describe.h"

bool game_request_add(struct game_request *request, const char *word, struct problem *problem)
{
    struct refusal refusal;
    bool added = strncasecmp(word, "vs=", 3) == 0
                     ? name_parse(word + 3, request->opponent, &refusal)
                     : asked_terms_read_word(&request->asked, word, &refusal);
    if (!added)
        *problem = refusal.why;
    return added;
}

bool game_request_check(const struct game_request *request, struct problem *problem)
{
    struct refusal refusal;
    struct terms terms;
    bool with_friend = request->asked.room[0] || request->opponent[0];
    bool possible = with_friend ? terms_are_possible(&request->asked, &refusal)
                                : terms_settle(&request->asked, &terms, &refusal);
    if (!possible)
        *problem = refusal.why;
    return possible;
}

void game_request_write(struct text *out, const struct game_request *request)
{
    text_add(out, "play");
    asked_terms_write(out, &request->asked);
    if (request->opponent[0])
        text_addf(out, " vs=%s", request->opponent);
}

void describe_request(struct text *out, const struct game_request *request)
{
    struct asked_terms asked = request->asked;
    if (!asked.rule && !asked.room[0] && !request->opponent[0])
        asked.rule = &RULES[0];
    describe_asked_terms(out, &asked);
    if (asked.wants_side)
        text_addf(out, ", as %s", side_name(asked.side));
    if (asked.room[0])
        text_addf(out, ", in room %s", asked.room);
    if (request->opponent[0])
        text_addf(out, ", against %s", request->opponent);
}

/* The longest start of `stem` that makes a name with `suffix` after it. */
static bool fit_name(const char *stem, const char *suffix, char name[NAME_SIZE])
{
    struct refusal refusal;
    char draft[2 * NAME_SIZE];
    for (int length = (int)strnlen(stem, NAME_SIZE); length > 0; length--) {
        snprintf(draft, sizeof draft, "%.*s%s", length, stem, suffix);
        if (name_parse(draft, name, &refusal))
            return true;
    }
    return false;
}

void login_name(char name[NAME_SIZE])
{
    const char *login = getenv("USER");
    if (!login || !login[0])
        login = getenv("LOGNAME");
    if (!login || !login[0]) {
        const struct passwd *user = getpwuid(getuid());
        login = user ? user->pw_name : "";
    }
    char stem[NAME_SIZE];
    snprintf(stem, sizeof stem, "%s", login);
    for (char *dot = stem; (dot = strchr(dot, '.'));)
        *dot = '_';

    bool usable = fit_name(stem, "", name);
    if (usable) {
        /* "guest" is a name, but its variants are not. */
        char *key = name_key(name);
        usable = !name_key_is_reserved(key) && strcmp(key, GUEST_PREFIX) != 0;
        free(key);
    }
    if (!usable)
        snprintf(name, NAME_SIZE, "player");
}

void name_variant(const char *wanted, int number, char name[NAME_SIZE])
{
    char suffix[16];
    snprintf(suffix, sizeof suffix, "%d", number);
    if (!fit_name(wanted, suffix, name))
        snprintf(name, NAME_SIZE, "player%d", number);
}
