#include "server/net/certificate.h"

#include <errno.h>
#include <openssl/err.h>
#include <string.h> /* OpenSSL 3.0.0's EVP_EC_gen() needs it */
#include <sys/stat.h>

#include "common/base/alloc.h"
#include "common/base/files.h"
#include "common/tls/stream.h"
#include "server/net/pem.h"
#include "server/net/self_made.h"
#include "server/net/tickets.h"

/* P-384 would cost a handshake nine times as much. A certificate may still be on it. */
#define KEY_EXCHANGE_GROUPS "X25519:P-256"

/* OpenSSL has this from 3.5 on. Before that, a list that names it is refused. */
#define POST_QUANTUM_GROUP "X25519MLKEM768"

/* Each connection keeps a copy of the list, so it holds little more than the key can use. */
#define EC_SIGNATURES "ECDSA+SHA256:ECDSA+SHA384:ECDSA+SHA512"
#define OTHER_SIGNATURES                                                                           \
    "ed25519:ed448:"                                                                               \
    "rsa_pss_rsae_sha256:rsa_pss_rsae_sha384:rsa_pss_rsae_sha512:"                                 \
    "rsa_pss_pss_sha256:rsa_pss_pss_sha384:rsa_pss_pss_sha512:RSA+SHA256:RSA+SHA384:RSA+SHA512"

struct credentials {
    const char *cert_file;
    const char *key_file;
    EVP_PKEY *key;
    STACK_OF(X509) * chain; /* the server's own certificate first */
    bool renewed;
};

static X509 *leaf_of(const struct credentials *credentials)
{
    return sk_X509_value(credentials->chain, 0);
}

static bool read_credentials(struct credentials *credentials, struct problem *problem)
{
    credentials->chain = pem_read_chain(credentials->cert_file, problem);
    credentials->key = credentials->chain ? pem_read_key(credentials->key_file, problem) : NULL;
    if (!credentials->key)
        return false;
    return X509_check_private_key(leaf_of(credentials), credentials->key) == 1 ||
           problem_set(problem, "the key %s does not match the %scertificate in %s",
                       credentials->key_file, sk_X509_num(credentials->chain) > 1 ? "first " : "",
                       credentials->cert_file);
}

/* A dangling symbolic link counts as present, so that it is reported and not replaced. */
static bool is_missing(const char *path)
{
    return lstat(path, &(struct stat){0}) != 0 && errno == ENOENT;
}

static bool find_or_make_key(struct credentials *credentials, struct problem *problem)
{
    if (!is_missing(credentials->key_file)) {
        credentials->key = pem_read_key(credentials->key_file, problem);
        return credentials->key != NULL;
    }
    credentials->key = must_have(EVP_EC_gen("P-256"));
    return pem_write_key(credentials->key_file, credentials->key, problem);
}

static bool make_certificate(struct credentials *credentials, const char *advertised_host,
                             struct problem *problem)
{
    X509 *made = self_made_new(credentials->key, advertised_host, time(NULL));
    if (!made)
        return problem_set(problem, "the key %s is of a kind that cannot sign",
                           credentials->key_file);
    sk_X509_pop_free(credentials->chain, X509_free);
    credentials->chain = must_have(sk_X509_new_null());
    sk_X509_push(credentials->chain, made);
    credentials->renewed = true;
    return pem_write_certificate(credentials->cert_file, made, problem);
}

/* The key is written first, so a crash between the two files leaves what the next start can use. */
static bool load_self_made(struct credentials *credentials, const char *advertised_host,
                           struct problem *problem)
{
    if (is_missing(credentials->cert_file))
        return find_or_make_key(credentials, problem) &&
               make_certificate(credentials, advertised_host, problem);
    if (is_missing(credentials->key_file))
        return problem_set(problem,
                           "the key %s is missing; put it back, or remove %s to start with a new "
                           "key, which changes the pin that players know",
                           credentials->key_file, credentials->cert_file);
    if (!read_credentials(credentials, problem))
        return false;

    X509 *leaf = leaf_of(credentials);
    bool outdated = self_made_is_due(leaf, time(NULL)) ||
                    (advertised_host && !certificate_covers(leaf, advertised_host));
    return !outdated || !is_self_made(leaf) ||
           make_certificate(credentials, advertised_host, problem);
}

static SSL_CTX *new_context(const EVP_PKEY *key)
{
    SSL_CTX *context = must_have(SSL_CTX_new(TLS_server_method()));
    stream_configure(context);
    if (!SSL_CTX_set1_groups_list(context, POST_QUANTUM_GROUP ":" KEY_EXCHANGE_GROUPS))
        SSL_CTX_set1_groups_list(context, KEY_EXCHANGE_GROUPS);
    SSL_CTX_set1_sigalgs_list(context, EVP_PKEY_is_a(key, "EC") ? EC_SIGNATURES : OTHER_SIGNATURES);
    /* ncat shows only 8 KiB of a larger record until the next one comes. */
    SSL_CTX_set_max_send_fragment(context, 8192);
    /* A client that puts ChaCha first has no AES hardware. */
    SSL_CTX_set_options(context, SSL_OP_CIPHER_SERVER_PREFERENCE | SSL_OP_PRIORITIZE_CHACHA);

    /* No session is kept here, and tickets wait for tickets_enable(). */
    SSL_CTX_set_options(context, SSL_OP_NO_TICKET);
    SSL_CTX_set_num_tickets(context, 0);
    SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);

    /* Or OpenSSL tries to build a chain for a lone certificate in every handshake. */
    SSL_CTX_set_mode(context, SSL_MODE_NO_AUTO_CHAIN);
    return context;
}

static bool use_credentials(const struct credentials *credentials, SSL_CTX *context,
                            struct problem *problem)
{
    ERR_clear_error();
    bool accepted = SSL_CTX_use_certificate(context, leaf_of(credentials)) == 1 &&
                    SSL_CTX_use_PrivateKey(context, credentials->key) == 1;
    for (int i = 1; accepted && i < sk_X509_num(credentials->chain); i++)
        accepted = SSL_CTX_add1_chain_cert(context, sk_X509_value(credentials->chain, i)) == 1;
    if (accepted)
        return true;
    const char *reason = ERR_reason_error_string(ERR_peek_error());
    return problem_set(problem, "cannot use the certificate %s: %s", credentials->cert_file,
                       reason ? reason : "OpenSSL refuses it");
}

/* Shakes hands, in memory, with a client that has OpenSSL's usual settings and checks nothing. */
static bool can_shake_hands(SSL_CTX *context)
{
    enum { ROUND_TRIPS = 3, BUFFER_BYTES = 256 * 1024 };
    SSL_CTX *client_context = must_have(SSL_CTX_new(TLS_client_method()));
    SSL *client = must_have(SSL_new(client_context)), *server = must_have(SSL_new(context));
    BIO *near = NULL, *far = NULL;
    BIO_new_bio_pair(&near, BUFFER_BYTES, &far, BUFFER_BYTES);
    SSL_set_bio(client, near, near);
    SSL_set_bio(server, far, far);
    for (int i = 0; i < ROUND_TRIPS; i++) {
        SSL_connect(client);
        SSL_accept(server);
    }
    bool succeeded = SSL_is_init_finished(client) && SSL_is_init_finished(server);
    SSL_free(client);
    SSL_free(server);
    SSL_CTX_free(client_context);
    return succeeded;
}

/* OpenSSL loads keys, such as brainpool's, with which no client could then connect. */
static bool check_usable(const struct credentials *credentials, SSL_CTX *context,
                         struct problem *problem)
{
    if (can_shake_hands(context))
        return true;
    char curve[64];
    bool has_curve = EVP_PKEY_get_group_name(credentials->key, curve, sizeof curve, NULL);
    return problem_set(problem,
                       "no client could connect with the %s key in %s; use P-256, P-384, RSA or "
                       "Ed25519",
                       has_curve ? curve : EVP_PKEY_get0_type_name(credentials->key),
                       credentials->key_file);
}

static bool build_certificate(const struct credentials *credentials,
                              struct certificate *certificate, struct problem *problem)
{
    SSL_CTX *context = new_context(credentials->key);
    if (!use_credentials(credentials, context, problem) ||
        !check_usable(credentials, context, problem)) {
        SSL_CTX_free(context);
        return false;
    }
    tickets_enable(context);
    X509 *leaf = leaf_of(credentials);
    struct tm end = {0};
    ASN1_TIME_to_tm(X509_get0_notAfter(leaf), &end);
    *certificate = (struct certificate){
        .context = context,
        .pin = pin_of(leaf),
        .self_signed = X509_self_signed(leaf, 0) == 1,
        .renewed = credentials->renewed,
        .expires = timegm(&end),
    };
    return true;
}

bool certificate_load(const struct certificate_source *source, struct certificate *certificate,
                      struct problem *problem)
{
    struct credentials credentials = {.cert_file = source->cert_file, .key_file = source->key_file};
    char *own_cert = NULL, *own_key = NULL;
    bool loaded;
    if (source->cert_file) {
        loaded = read_credentials(&credentials, problem);
    } else {
        credentials.cert_file = own_cert =
            xasprintf("%s/" SELF_MADE_CERT_FILE, source->data_folder);
        credentials.key_file = own_key = xasprintf("%s/" SELF_MADE_KEY_FILE, source->data_folder);
        loaded = make_folders(source->data_folder, problem) &&
                 load_self_made(&credentials, source->advertised_host, problem);
    }
    loaded = loaded && build_certificate(&credentials, certificate, problem);

    EVP_PKEY_free(credentials.key);
    sk_X509_pop_free(credentials.chain, X509_free);
    free(own_cert);
    free(own_key);
    /* A stale entry would be blamed on the next connection that this thread serves. */
    ERR_clear_error();
    return loaded;
}

bool certificate_is_due(const struct certificate_source *source,
                        const struct certificate *certificate)
{
    X509 *leaf = SSL_CTX_get0_certificate(certificate->context);
    return !source->cert_file && is_self_made(leaf) && self_made_is_due(leaf, time(NULL));
}
