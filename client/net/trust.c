#include "client/net/trust.h"

#include <arpa/inet.h>
#include <errno.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/x509v3.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "client/saved/rows.h"
#include "common/base/alloc.h"
#include "common/base/keyword.h"
#include "common/wire/line.h"

static const struct saved_file KNOWN_HOSTS = {XDG_CONFIG, "known_hosts", .name = "known_hosts"};

bool host_is_numeric(const char *host)
{
    struct in_addr ignored;
    return strchr(host, ':') || inet_pton(AF_INET, host, &ignored) == 1;
}

/* NULL if the chain leads to a root in `ca_path` (or the system's) and names the host. */
static const char *chain_fault(SSL *ssl, const char *host, const char *ca_path)
{
    X509_STORE *roots = must_have(X509_STORE_new());
    X509_STORE_CTX *check = must_have(X509_STORE_CTX_new());
    const char *fault = NULL;
    if (ca_path && access(ca_path, R_OK) != 0) {
        fault = strerror(errno);
    } else if (!(ca_path ? X509_STORE_load_file(roots, ca_path)
                         : X509_STORE_set_default_paths(roots))) {
        fault = "it holds no certificate in PEM form";
    } else if (!X509_STORE_CTX_init(check, roots, SSL_get0_peer_certificate(ssl),
                                    SSL_get_peer_cert_chain(ssl))) {
        fault = "out of memory";
    } else {
        X509_STORE_CTX_set_default(check, "ssl_server");
        X509_VERIFY_PARAM *demands = X509_STORE_CTX_get0_param(check);
        X509_VERIFY_PARAM_set_auth_level(demands, SSL_get_security_level(ssl));
        X509_VERIFY_PARAM_set_hostflags(demands, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS);
        if (ca_path)
            X509_VERIFY_PARAM_set_flags(demands, X509_V_FLAG_PARTIAL_CHAIN);
        if (!(host_is_numeric(host) ? X509_VERIFY_PARAM_set1_ip_asc(demands, host)
                                    : X509_VERIFY_PARAM_set1_host(demands, host, 0)))
            fault = "no certificate can name that address";
        else if (X509_verify_cert(check) != 1)
            fault = X509_verify_cert_error_string(X509_STORE_CTX_get_error(check));
    }
    X509_STORE_CTX_free(check);
    X509_STORE_free(roots);
    ERR_clear_error();
    return fault;
}

static bool is_self_signed(SSL *ssl)
{
    bool self_signed = X509_self_signed(SSL_get0_peer_certificate(ssl), 1) == 1;
    ERR_clear_error();
    return self_signed;
}

/* A private authority is kept as a copy, as the user's own file may be gone tomorrow. */
static char *ca_copy_path(const struct target *target, struct problem *problem)
{
    char *name = xasprintf("authorities/%s.pem", target_name(target).text);
    char *path = saved_path(XDG_CONFIG, name, problem);
    free(name);
    return path;
}

static bool check_stored_chain(const struct target *target, SSL *ssl, const char *ca_path,
                               struct trust *trust)
{
    const char *fault = chain_fault(ssl, target->address.host, ca_path);
    return !fault ||
           problem_set(&trust->why,
                       "%s was vouched for by %s before, and now is not: %s.\n"
                       "Someone may be posing as it. If its host confirms the change, connect "
                       "once with --ca FILE, or with --pin %s",
                       target_name(target).text, ca_path ? ca_path : "a public authority", fault,
                       trust->key.text);
}

static bool check_stored(const struct target *target, SSL *ssl, const struct saved_rows *hosts,
                         const char *stored, struct trust *trust)
{
    if (strcmp(stored, "system") == 0)
        return check_stored_chain(target, ssl, NULL, trust);
    if (strcmp(stored, "ca") == 0) {
        char *path = ca_copy_path(target, &trust->why);
        bool good = path && check_stored_chain(target, ssl, path, trust);
        free(path);
        return good;
    }
    if (strncmp(stored, PIN_PREFIX, strlen(PIN_PREFIX)) != 0)
        return problem_set(&trust->why, "the line for %s in %s makes no sense; mend or remove it",
                           target_name(target).text, hosts->path);
    return strcmp(stored, trust->key.text) == 0 ||
           problem_set(&trust->why,
                       "the key of %s has changed, so nothing was sent.\n"
                       "  known: %.60s\n  shown: %s\n"
                       "Either its host made a new key, or someone is posing as it. If the host "
                       "confirms the new pin, connect once with\n  --pin %s",
                       target_name(target).text, stored, trust->key.text, trust->key.text);
}

static enum trust_verdict given_if(bool good)
{
    return good ? TRUST_GIVEN : TRUST_REFUSED;
}

static enum trust_verdict judge_unknown_host(const struct target *target, SSL *ssl,
                                             struct trust *trust)
{
    const char *fault = chain_fault(ssl, target->address.host, NULL);
    trust->basis = fault ? BASIS_PIN : BASIS_SYSTEM;
    if (!fault)
        return TRUST_GIVEN;
    if (is_self_signed(ssl))
        return TRUST_FIRST_USE;
    problem_set(&trust->why,
                "the certificate of %s can't be trusted: %s.\n"
                "Check the address, or ask its host for a --ca FILE or a --pin. It showed %s",
                target_name(target).text, fault, trust->key.text);
    return TRUST_REFUSED;
}

static enum trust_verdict judge(const struct target *target, SSL *ssl, struct trust *trust)
{
    struct address_name name = target_name(target);
    if (target->pin.text[0]) {
        trust->basis = BASIS_PIN;
        return given_if(strcmp(target->pin.text, trust->key.text) == 0 ||
                        problem_set(&trust->why,
                                    "the key of %s doesn't match the pin, so nothing was sent.\n"
                                    "  pin:   %s\n  shown: %s\n"
                                    "Check the address and the pin with its host.",
                                    name.text, target->pin.text, trust->key.text));
    }
    if (target->ca_path) {
        /* A server's own certificate will be renewed, but its key stays. */
        trust->basis = is_self_signed(ssl) ? BASIS_PIN : BASIS_CA_FILE;
        const char *fault = chain_fault(ssl, target->address.host, target->ca_path);
        return given_if(!fault ||
                        problem_set(&trust->why, "%s doesn't vouch for the certificate of %s: %s",
                                    target->ca_path, name.text, fault));
    }
    struct saved_rows hosts;
    enum trust_verdict verdict = TRUST_REFUSED;
    if (saved_rows_read(&KNOWN_HOSTS, &hosts, &trust->why)) {
        const char *stored = saved_rows_get(&hosts, name.text);
        verdict = stored ? given_if(check_stored(target, ssl, &hosts, stored, trust))
                         : judge_unknown_host(target, ssl, trust);
    }
    saved_rows_free(&hosts);
    return verdict;
}

struct trust trust_judge(const struct target *target, SSL *ssl)
{
    struct trust trust = {.verdict = TRUST_REFUSED, .basis = BASIS_STORED};
    const X509 *certificate = SSL_get0_peer_certificate(ssl);
    if (!certificate) {
        problem_set(&trust.why, "%s showed no certificate", target_name(target).text);
        return trust;
    }
    trust.key = pin_of(certificate);
    trust.verdict = judge(target, ssl, &trust);
    return trust;
}

/* Copies the certificates alone: the file may hold a private key too. */
static bool copy_authority(const struct target *target, struct problem *problem)
{
    BIO *from = BIO_new_file(target->ca_path, "r");
    BIO *to = must_have(BIO_new(BIO_s_mem()));
    for (X509 *root; from && (root = PEM_read_bio_X509_AUX(from, NULL, NULL, NULL));) {
        PEM_write_bio_X509(to, root);
        X509_free(root);
    }
    ERR_clear_error();
    char *bytes;
    long length = BIO_get_mem_data(to, &bytes);
    char *path = ca_copy_path(target, problem);
    bool copied = path && (length > 0 ? replace_file(path, bytes, (size_t)length, 0600, problem)
                                      : problem_set(problem, "cannot copy %s", target->ca_path));
    free(path);
    BIO_free(to);
    BIO_free(from);
    return copied;
}

static bool is_stored(const char *name, const char *value)
{
    struct saved_rows hosts;
    struct problem ignored;
    const char *stored =
        saved_rows_read(&KNOWN_HOSTS, &hosts, &ignored) ? saved_rows_get(&hosts, name) : "";
    bool same = stored && strcmp(stored, value) == 0;
    saved_rows_free(&hosts);
    return same;
}

bool trust_remember(const struct target *target, const struct trust *trust, struct problem *problem)
{
    if (trust->basis == BASIS_STORED)
        return true;
    if (trust->basis == BASIS_CA_FILE && !copy_authority(target, problem))
        return false;
    const char *value = trust->basis == BASIS_PIN       ? trust->key.text
                        : trust->basis == BASIS_CA_FILE ? "ca"
                                                        : "system";
    struct address_name name = target_name(target);
    return is_stored(name.text, value) || saved_rows_store(&KNOWN_HOSTS, name.text, value, problem);
}

bool trust_ask(const struct target *target, const struct pin *key)
{
    if (!isatty(STDIN_FILENO)) {
        fprintf(stderr, "inarow: first use of %s: trusting its key %s from now on\n",
                target_name(target).text, key->text);
        return true;
    }
    /* The question has to reach the terminal even if standard error doesn't. */
    FILE *terminal = isatty(STDERR_FILENO) ? NULL : fopen("/dev/tty", "we");
    fprintf(terminal ? terminal : stderr,
            "This is your first connection to %s. Its key is\n\n    %s\n\n"
            "Its host can tell you whether that is the pin which the server printed.\n"
            "Trust this key from now on? [y/N] ",
            target_name(target).text, key->text);
    if (terminal)
        fclose(terminal);

    /* A terminal gives one line to a read, so what is typed after it is left for the game. */
    char answer[128] = "";
    if (read(STDIN_FILENO, answer, sizeof answer - 1) <= 0)
        return false;
    answer[strcspn(answer, "\r\n")] = '\0';
    const char *word = line_cut_rest(answer);
    return keyword_is(word, "y") || keyword_is(word, "yes");
}
