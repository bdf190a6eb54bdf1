/*
 * TLS 1.3 session tickets, with which a returning client skips the certificate and its signature.
 * It still makes a fresh key exchange, and may send no early data.
 */
#pragma once

#include <openssl/ssl.h>

/* A ticket lasts this long, and the key that seals new ones changes as often. */
enum { TICKET_LIFETIME_S = 12 * 60 * 60 };

/* The context must have its certificate and key. Tickets work only while those stay the same. */
void tickets_enable(SSL_CTX *context);
