/* A server is known by its public key, which outlives its certificates. */
#pragma once

#include <openssl/x509.h>

#define PIN_PREFIX "sha256//"

/* The SHA-256 of the key's SPKI in base64, as curl's --pinnedpubkey spells it. */
struct pin {
    char text[sizeof PIN_PREFIX + 44];
};

struct pin pin_of(const X509 *certificate);
