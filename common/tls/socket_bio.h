/*
 * A socket as a BIO. OpenSSL's own has read() and write(), which cost more than recv() and send().
 */
#pragma once

#include <openssl/bio.h>
#include <stdbool.h>

/* Freeing it leaves the socket open. */
BIO *socket_bio_new(int fd);

/*
 * How many more bytes it will send before it acts as if the socket were full. At first, SIZE_MAX.
 */
size_t socket_bio_credit(BIO *bio);
void socket_bio_set_credit(BIO *bio, size_t credit);

/* While this is set, what it sends may wait up to 200 ms to share a packet with what follows. */
void socket_bio_expect_more(BIO *bio, bool expects_more);
