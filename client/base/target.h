/* A server to connect to, and what the user said about trusting it. */
#pragma once

#include "common/tls/pin.h"
#include "common/wire/address.h"

struct target {
    struct address address;
    struct pin pin;      /* empty if none was given */
    const char *ca_path; /* borrowed; NULL if none was given */
};

/* HOST[:PORT]. The host is put in lower case, so that it has one spelling in the saved files. */
bool target_set_address(struct target *target, const char *word, struct problem *problem);

/* Also takes a pin that has lost its prefix or its final '='. */
bool target_set_pin(struct target *target, const char *word, struct problem *problem);

/* HOST:PORT. */
struct address_name target_name(const struct target *target);
