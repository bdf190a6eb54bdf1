/* The server's key and certificate, and the TLS context that presents them. */
#pragma once

#include <openssl/ssl.h>
#include <stdbool.h>
#include <stdint.h>

#include "common/base/problem.h"
#include "common/tls/pin.h"

/* In the data folder, when the server makes its own. */
#define SELF_MADE_CERT_FILE "cert.pem"
#define SELF_MADE_KEY_FILE "key.pem"

struct certificate_source {
    const char *data_folder;
    const char *cert_file; /* this and key_file both NULL: self-made */
    const char *key_file;
    const char *advertised_host; /* or NULL */
};

struct certificate {
    SSL_CTX *context; /* the caller's to free */
    struct pin pin;
    bool self_signed;
    bool renewed;    /* this load made or renewed it */
    int64_t expires; /* Unix time */
};

/*
 * Makes or renews a self-made certificate if need be, always under the key that is there. On
 * failure *certificate is untouched. Any thread may call it, but only one at a time for a folder.
 */
bool certificate_load(const struct certificate_source *source, struct certificate *certificate,
                      struct problem *problem);

/* Self-made and close to expiry: load it again to renew it. */
bool certificate_is_due(const struct certificate_source *source,
                        const struct certificate *certificate);
