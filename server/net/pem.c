#include "server/net/pem.h"

#include <errno.h>
#include <openssl/err.h>
#include <openssl/pem.h>
#include <string.h>
#include <sys/stat.h>

#include "common/base/alloc.h"
#include "common/base/files.h"

static FILE *open_file(const char *what, const char *path, struct problem *problem)
{
    struct stat status;
    bool is_folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
    FILE *file = is_folder ? NULL : fopen(path, "re");
    if (!file)
        problem_set(problem, "cannot read the %s %s: %s", what, path,
                    strerror(is_folder ? EISDIR : errno));
    return file;
}

/* OpenSSL would otherwise prompt on the terminal, and a daemon would hang. */
static int refuse_passphrase(char *buffer, int size, int writing, void *asked)
{
    (void)buffer, (void)size, (void)writing;
    *(bool *)asked = true;
    return -1;
}

EVP_PKEY *pem_read_key(const char *path, struct problem *problem)
{
    FILE *file = open_file("key", path, problem);
    if (!file)
        return NULL;
    bool encrypted = false;
    EVP_PKEY *key = PEM_read_PrivateKey(file, NULL, refuse_passphrase, &encrypted);
    fclose(file);
    if (!key && encrypted)
        problem_set(problem,
                    "the key %s is encrypted; make a copy with no passphrase by "
                    "'openssl pkey -in KEY -out COPY'",
                    path);
    else if (!key)
        problem_set(problem, "%s holds no private key in PEM form", path);
    return key;
}

STACK_OF(X509) * pem_read_chain(const char *path, struct problem *problem)
{
    FILE *file = open_file("certificate", path, problem);
    if (!file)
        return NULL;
    STACK_OF(X509) *chain = must_have(sk_X509_new_null());
    for (X509 *next; (next = PEM_read_X509(file, NULL, refuse_passphrase, &(bool){false}));)
        sk_X509_push(chain, next);
    fclose(file);

    bool read_to_end = ERR_GET_REASON(ERR_peek_last_error()) == PEM_R_NO_START_LINE;
    if (read_to_end && sk_X509_num(chain) > 0)
        return chain;
    if (read_to_end)
        problem_set(problem, "%s holds no certificate in PEM form", path);
    else
        problem_set(problem, "certificate %d in %s is damaged", sk_X509_num(chain) + 1, path);
    sk_X509_pop_free(chain, X509_free);
    return NULL;
}

/* Frees `pem`. */
static bool save(const char *path, BIO *pem, bool encoded, struct problem *problem)
{
    char *bytes;
    long length = BIO_get_mem_data(pem, &bytes);
    bool saved = encoded ? replace_file(path, bytes, (size_t)length, 0600, problem)
                         : problem_set(problem, "cannot encode %s", path);
    BIO_free(pem);
    return saved;
}

bool pem_write_key(const char *path, const EVP_PKEY *key, struct problem *problem)
{
    BIO *pem = must_have(BIO_new(BIO_s_secmem()));
    return save(path, pem, PEM_write_bio_PrivateKey(pem, key, NULL, NULL, 0, NULL, NULL), problem);
}

bool pem_write_certificate(const char *path, const X509 *certificate, struct problem *problem)
{
    BIO *pem = must_have(BIO_new(BIO_s_mem()));
    return save(path, pem, PEM_write_bio_X509(pem, certificate), problem);
}
