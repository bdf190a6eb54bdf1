/* A socket as a BIO. OpenSSL's own has read() and write(), which cost more than recv() and send().
 */
#pragma once

#include <openssl/bio.h>

/* Freeing it leaves the socket open. */
BIO *socket_bio_new(int fd);
