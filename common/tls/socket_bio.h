/* OpenSSL's socket BIO, but with send() and recv(): they skip the kernel's file layer. */
#pragma once

#include <openssl/bio.h>

/* Freeing it leaves the socket open. */
BIO *socket_bio_new(int fd);
