/*
 * Whether a server is the one that was meant. The first of these that exists decides: --pin, --ca,
 * what known_hosts holds, the system's roots, and for a self-signed certificate, first use.
 */
#pragma once

#include <openssl/ssl.h>

#include "client/base/target.h"

enum trust_verdict { TRUST_REFUSED, TRUST_GIVEN, TRUST_FIRST_USE };

enum trust_basis { BASIS_STORED, BASIS_PIN, BASIS_CA_FILE, BASIS_SYSTEM };

struct trust {
    enum trust_verdict verdict;
    enum trust_basis basis;
    struct pin key;     /* the one that the server showed */
    struct problem why; /* if refused */
};

/* Call it when the handshake is done, and send nothing before. */
struct trust trust_judge(const struct target *target, SSL *ssl);

/* Stores what succeeded in known_hosts. */
bool trust_remember(const struct target *target, const struct trust *trust,
                    struct problem *problem);

/* Shows a first-use key. Asks about it if standard input is a terminal, and otherwise takes it. */
bool trust_ask(const struct target *target, const struct pin *key);

/* Whether the host is written as an IP address. */
bool host_is_numeric(const char *host);
