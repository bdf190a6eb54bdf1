/*
 * A socket as a BIO. OpenSSL's own has read() and write(), which cost more than recv() and send().
 */
#pragma once

#include <openssl/bio.h>

/* Freeing it leaves the socket open. */
BIO *socket_bio_new(int fd);

/*
 * How many more bytes it will send before it acts as if the socket were full. At first, SIZE_MAX.
 */
size_t socket_bio_credit(BIO *bio);
void socket_bio_set_credit(BIO *bio, size_t credit);
