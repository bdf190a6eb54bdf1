/* The certificate that the server makes for itself when it is given none. */
#pragma once

#include <openssl/x509.h>
#include <stdbool.h>
#include <time.h>

/*
 * For localhost, the machine's name and addresses, and `advertised_host` unless that is NULL.
 * Returns NULL if the key is of a kind that cannot sign.
 */
X509 *self_made_new(EVP_PKEY *key, const char *advertised_host, time_t now);

/* Whether self_made_new() made it. No other certificate is ever replaced. */
bool is_self_made(X509 *certificate);

/* Whether it ends soon, or was made by a clock that was ahead. */
bool self_made_is_due(const X509 *certificate, time_t now);

/* Whether any certificate is valid for this name or numeric address. */
bool certificate_covers(X509 *certificate, const char *host);
