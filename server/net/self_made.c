#include "server/net/self_made.h"

#include <limits.h>
#include <openssl/x509v3.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/net/interfaces.h"

/* The mark by which we know our own. */
#define ORGANIZATION "inarowd self-made"

/* Some clients refuse a life of more than 398 days, and some have a clock that is behind. */
enum { BACKDATED_DAYS = 1, VALID_DAYS = 396, RENEWAL_DAYS = 60 };
enum { SECONDS_A_DAY = 24 * 60 * 60, SERIAL_BITS = 127 };

static void add_name(GENERAL_NAMES *names, int type, const char *host)
{
    GENERAL_NAME *name = must_have(a2i_GENERAL_NAME(NULL, NULL, NULL, type, host, 0));
    for (int i = 0; i < sk_GENERAL_NAME_num(names); i++) {
        if (GENERAL_NAME_cmp(name, sk_GENERAL_NAME_value(names, i)) == 0) {
            GENERAL_NAME_free(name);
            return;
        }
    }
    sk_GENERAL_NAME_push(names, name);
}

/* ncat looks for an address among the DNS names only, so an address goes in as both. */
static void add_host(GENERAL_NAMES *names, const char *host)
{
    add_name(names, GEN_DNS, host);
    if (is_numeric_address(host))
        add_name(names, GEN_IPADD, host);
}

static void add_hosts(X509 *certificate, const char *advertised_host)
{
    GENERAL_NAMES *names = must_have(GENERAL_NAMES_new());
    if (advertised_host)
        add_host(names, advertised_host);
    add_host(names, "localhost");
    add_host(names, "127.0.0.1");
    add_host(names, "::1");

    char host_name[_POSIX_HOST_NAME_MAX + 1] = "";
    if (gethostname(host_name, sizeof host_name - 1) == 0 && host_name[0])
        add_host(names, host_name);
    struct own_addresses own = own_addresses();
    for (int i = 0; i < own.count; i++)
        add_host(names, own.list[i].text);

    X509_add1_ext_i2d(certificate, NID_subject_alt_name, names, 0, X509V3_ADD_DEFAULT);
    GENERAL_NAMES_free(names);
}

static void add_extension(X509 *certificate, int nid, const char *value)
{
    X509V3_CTX context = {0};
    X509V3_set_ctx(&context, certificate, certificate, NULL, NULL, 0);
    X509_EXTENSION *extension = must_have(X509V3_EXT_nconf_nid(NULL, &context, nid, value));
    X509_add_ext(certificate, extension, -1);
    X509_EXTENSION_free(extension);
}

static void set_subject_and_issuer(X509 *certificate)
{
    X509_NAME *name = must_have(X509_NAME_new());
    X509_NAME_add_entry_by_NID(name, NID_organizationName, MBSTRING_ASC,
                               (const unsigned char *)ORGANIZATION, -1, -1, 0);
    X509_NAME_add_entry_by_NID(name, NID_commonName, MBSTRING_ASC,
                               (const unsigned char *)"localhost", -1, -1, 0);
    X509_set_subject_name(certificate, name);
    X509_set_issuer_name(certificate, name);
    X509_NAME_free(name);
}

X509 *self_made_new(EVP_PKEY *key, const char *advertised_host, time_t now)
{
    X509 *certificate = must_have(X509_new());
    X509_set_version(certificate, X509_VERSION_3);
    X509_set_pubkey(certificate, key);

    BIGNUM *serial = must_have(BN_new());
    BN_rand(serial, SERIAL_BITS, BN_RAND_TOP_ONE, BN_RAND_BOTTOM_ANY);
    BN_to_ASN1_INTEGER(serial, X509_get_serialNumber(certificate));
    BN_free(serial);

    X509_time_adj_ex(X509_getm_notBefore(certificate), -BACKDATED_DAYS, 0, &now);
    X509_time_adj_ex(X509_getm_notAfter(certificate), VALID_DAYS, 0, &now);
    set_subject_and_issuer(certificate);

    /* Whoever trusts this file trusts this server, and nothing that its key might sign. */
    add_extension(certificate, NID_basic_constraints, "critical,CA:FALSE");
    add_extension(certificate, NID_ext_key_usage, "serverAuth");
    add_extension(certificate, NID_subject_key_identifier, "hash");
    add_extension(certificate, NID_authority_key_identifier, "keyid:always");
    add_hosts(certificate, advertised_host);

    /* With no digest named, OpenSSL takes the one that suits the key. */
    if (X509_sign(certificate, key, NULL) > 0)
        return certificate;
    X509_free(certificate);
    return NULL;
}

bool is_self_made(X509 *certificate)
{
    const X509_NAME *subject = X509_get_subject_name(certificate);
    int index = X509_NAME_get_index_by_NID(subject, NID_organizationName, -1);
    if (index < 0)
        return false;
    const ASN1_STRING *value = X509_NAME_ENTRY_get_data(X509_NAME_get_entry(subject, index));
    return ASN1_STRING_length(value) == sizeof ORGANIZATION - 1 &&
           memcmp(ASN1_STRING_get0_data(value), ORGANIZATION, sizeof ORGANIZATION - 1) == 0 &&
           X509_self_signed(certificate, 0) == 1;
}

bool self_made_is_due(const X509 *certificate, time_t now)
{
    time_t soon = now + RENEWAL_DAYS * SECONDS_A_DAY;
    return ASN1_TIME_cmp_time_t(X509_get0_notAfter(certificate), soon) <= 0 ||
           ASN1_TIME_cmp_time_t(X509_get0_notBefore(certificate), now) > 0;
}

bool certificate_covers(X509 *certificate, const char *host)
{
    return (is_numeric_address(host) ? X509_check_ip_asc(certificate, host, 0)
                                     : X509_check_host(certificate, host, 0, 0, NULL)) == 1;
}
