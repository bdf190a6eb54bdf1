#include "client/base/target.h"

#include <stdio.h>
#include <string.h>

#include "common/base/version.h"
#include "common/wire/unicode.h"

#define BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

enum { PIN_DIGITS = 43 };

bool target_set_address(struct target *target, const char *word, struct problem *problem)
{
    if (!address_parse(word, DEFAULT_PORT, &target->address, problem))
        return false;
    /* What follows a '%' names a network interface, whose case matters. */
    for (char *letter = target->address.host; *letter && *letter != '%'; letter++)
        if (*letter >= 'A' && *letter <= 'Z')
            *letter += 'a' - 'A';
    return target->address.port != 0 ||
           problem_set(problem, "\"0\" is no port; ports run from 1 to 65535");
}

bool target_set_pin(struct target *target, const char *word, struct problem *problem)
{
    size_t prefix = strlen(PIN_PREFIX);
    const char *digits = strncmp(word, PIN_PREFIX, prefix) == 0 ? word + prefix : word;
    if (strspn(digits, BASE64_DIGITS) != PIN_DIGITS ||
        (digits[PIN_DIGITS] && strcmp(digits + PIN_DIGITS, "=") != 0))
        return problem_set(problem,
                           "\"%s\" is no pin; a pin is " PIN_PREFIX " and 44 more characters, as "
                           "the server printed it",
                           excerpt(word).text);
    snprintf(target->pin.text, sizeof target->pin.text, PIN_PREFIX "%.*s=", PIN_DIGITS, digits);
    return true;
}

struct address_name target_name(const struct target *target)
{
    return address_name(target->address.host, target->address.port);
}
