/*
 * The ticket keys are worked out from the server's private key and the date, so they need no file,
 * and a restart, when everyone comes back at once, doesn't lose them. That gives away nothing more:
 * whoever has the private key can pose as the server anyway, and a TLS 1.3 ticket opens no recorded
 * traffic. One of TLS 1.2 would, so that version gets none.
 */
#include "server/net/tickets.h"

#include <openssl/core_names.h>
#include <openssl/rand.h>
#include <pthread.h>
#include <sodium.h>
#include <stdbool.h>
#include <string.h>

#include "common/base/alloc.h"
#include "server/loop/timer.h"

enum { NAME_BYTES = 16, IV_BYTES = 16 };

/* What OpenSSL's callback returns. */
enum ticket_verdict { TICKET_NONE, TICKET_GOOD };

struct ticket_source {
    uint8_t secret[crypto_kdf_KEYBYTES];
    EVP_CIPHER *cipher;
};

struct ticket_key {
    uint8_t name[NAME_BYTES];
    uint8_t cipher[16];
    uint8_t mac[32];
};

static int source_slot;

static void free_source(void *context, void *data, CRYPTO_EX_DATA *all, int slot, long number,
                        void *pointer)
{
    (void)context, (void)all, (void)slot, (void)number, (void)pointer;
    struct ticket_source *source = data;
    if (source)
        EVP_CIPHER_free(source->cipher);
    OPENSSL_clear_free(source, sizeof *source);
}

static void claim_slot(void)
{
    source_slot = SSL_CTX_get_ex_new_index(0, NULL, NULL, NULL, free_source);
}

static void derive_key(const struct ticket_source *source, int64_t period, struct ticket_key *key)
{
    crypto_kdf_derive_from_key((uint8_t *)key, sizeof *key, (uint64_t)period, "tickets1",
                               source->secret);
}

/* Sets OpenSSL up to seal a new ticket, or to open the one with that key's name. */
static int prepare_ticket(SSL *ssl, unsigned char *name, unsigned char *iv, EVP_CIPHER_CTX *cipher,
                          EVP_MAC_CTX *mac, int seals)
{
    const struct ticket_source *source = SSL_CTX_get_ex_data(SSL_get_SSL_CTX(ssl), source_slot);
    int64_t period = wall_seconds() / TICKET_LIFETIME_S;
    struct ticket_key key;
    derive_key(source, period, &key);
    if (seals)
        memcpy(name, key.name, NAME_BYTES);
    else if (memcmp(name, key.name, NAME_BYTES) != 0)
        derive_key(source, period - 1, &key);

    char digest[] = "SHA256";
    const OSSL_PARAM settings[] = {
        OSSL_PARAM_construct_octet_string(OSSL_MAC_PARAM_KEY, key.mac, sizeof key.mac),
        OSSL_PARAM_construct_utf8_string(OSSL_MAC_PARAM_DIGEST, digest, 0),
        OSSL_PARAM_construct_end(),
    };
    bool is_ready = SSL_version(ssl) >= TLS1_3_VERSION && memcmp(name, key.name, NAME_BYTES) == 0 &&
                    (!seals || RAND_bytes(iv, IV_BYTES) == 1) &&
                    EVP_CipherInit_ex(cipher, source->cipher, NULL, key.cipher, iv, seals) == 1 &&
                    EVP_MAC_CTX_set_params(mac, settings) == 1;
    sodium_memzero(&key, sizeof key);
    return is_ready ? TICKET_GOOD : TICKET_NONE;
}

/*
 * A new ticket costs a good part of what resuming saves. A browser uses each only once, and so gets
 * another. Anyone else keeps theirs until it is half spent.
 */
static SSL_TICKET_RETURN judge_ticket(SSL *ssl, SSL_SESSION *session, const unsigned char *name,
                                      size_t name_length, SSL_TICKET_STATUS status, void *context)
{
    (void)name, (void)name_length, (void)context;
    if (status != SSL_TICKET_SUCCESS)
        return SSL_version(ssl) >= TLS1_3_VERSION ? SSL_TICKET_RETURN_IGNORE_RENEW
                                                  : SSL_TICKET_RETURN_IGNORE;
    const unsigned char *protocol;
    size_t protocol_length;
    SSL_SESSION_get0_alpn_selected(session, &protocol, &protocol_length);
    int64_t age_s = wall_seconds() - SSL_SESSION_get_time(session);
    if (age_s >= TICKET_LIFETIME_S)
        return SSL_TICKET_RETURN_IGNORE_RENEW;
    return protocol_length > 0 || age_s >= TICKET_LIFETIME_S / 2 ? SSL_TICKET_RETURN_USE_RENEW
                                                                 : SSL_TICKET_RETURN_USE;
}

/* The certificate counts too, so that a client sees a renewed one at its next visit. */
static bool derive_secret(SSL_CTX *context, uint8_t secret[crypto_kdf_KEYBYTES])
{
    unsigned char *key = NULL;
    unsigned char fingerprint[SHA256_DIGEST_LENGTH];
    int key_length = i2d_PrivateKey(SSL_CTX_get0_privatekey(context), &key);
    bool derived =
        key_length > 0 &&
        X509_digest(SSL_CTX_get0_certificate(context), EVP_sha256(), fingerprint, NULL) == 1 &&
        crypto_generichash(secret, crypto_kdf_KEYBYTES, key, (unsigned)key_length, fingerprint,
                           sizeof fingerprint) == 0;
    OPENSSL_clear_free(key, key_length > 0 ? (size_t)key_length : 0);
    return derived;
}

void tickets_enable(SSL_CTX *context)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, claim_slot);
    struct ticket_source *source = must_have(OPENSSL_zalloc(sizeof *source));
    source->cipher = must_have(EVP_CIPHER_fetch(NULL, "AES-128-CBC", NULL));
    SSL_CTX_set_ex_data(context, source_slot, source);
    if (!derive_secret(context, source->secret))
        return;
    SSL_CTX_clear_options(context, SSL_OP_NO_TICKET);
    SSL_CTX_set_num_tickets(context, 1);
    SSL_CTX_set_timeout(context, TICKET_LIFETIME_S);
    SSL_CTX_set_tlsext_ticket_key_evp_cb(context, prepare_ticket);
    SSL_CTX_set_session_ticket_cb(context, NULL, judge_ticket, NULL);
}
