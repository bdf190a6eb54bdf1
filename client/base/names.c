#include "client/base/names.h"

#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/wire/name.h"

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

bool names_are_same(const char *a, const char *b)
{
    char name[NAME_SIZE];
    struct refusal unused;
    if (!name_parse(a, name, &unused) || !name_parse(b, name, &unused))
        return strcmp(a, b) == 0;
    return names_equal(a, b);
}
