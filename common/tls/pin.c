#include "common/tls/pin.h"

#include <openssl/evp.h>
#include <openssl/sha.h>

#include "common/base/alloc.h"

struct pin pin_of(const X509 *certificate)
{
    unsigned char *der = NULL;
    int length = i2d_X509_PUBKEY(X509_get_X509_PUBKEY(certificate), &der);
    unsigned char digest[SHA256_DIGEST_LENGTH];
    SHA256(must_have(der), (size_t)length, digest);
    OPENSSL_free(der);

    struct pin pin = {PIN_PREFIX};
    EVP_EncodeBlock((unsigned char *)pin.text + sizeof PIN_PREFIX - 1, digest, sizeof digest);
    return pin;
}
