/* Keys and certificates in files, with errors that say what is wrong with the file. */
#pragma once

#include <openssl/x509.h>

#include "common/base/problem.h"

/* These two return NULL on failure. Neither asks for a passphrase. */
EVP_PKEY *pem_read_key(const char *path, struct problem *problem);
STACK_OF(X509) * pem_read_chain(const char *path, struct problem *problem);

bool pem_write_key(const char *path, const EVP_PKEY *key, struct problem *problem);
bool pem_write_certificate(const char *path, const X509 *certificate, struct problem *problem);
