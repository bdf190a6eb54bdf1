#include <limits.h>
#include <openssl/x509v3.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/net/interfaces.h"
#include "server/loop/timer.h"
#include "server/net/certificate.h"
#include "server/net/pem.h"
#include "server/net/self_made.h"
#include "server/net/tickets.h"
#include "tests/fake/world.h"
#include "tests/support/check.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#define DAY ((time_t)24 * 60 * 60)

static struct certificate certificate;
static struct problem problem;

static const struct certificate_source OWN = {.data_folder = "data"};
static const struct certificate_source GIVEN = {"data", "chain.pem", "leaf.key", NULL};

static void shell(const char *command)
{
    cr_assert_eq(system(command), 0, "%s", command);
}

static void enter_folder(void)
{
    setenv("MAKE_CHAIN", keep(realpath("tests/support/make-chain.sh", NULL)), 1);
    CHECK(chdir(scratch_folder()) == 0);
}

static void leave_folder(void)
{
    SSL_CTX_free(certificate.context);
    end_test();
}

SUITE(certificate, .init = enter_folder, .fini = leave_folder);

static bool try_load(const struct certificate_source *source)
{
    SSL_CTX_free(certificate.context);
    certificate = (struct certificate){0};
    return certificate_load(source, &certificate, &problem);
}

static X509 *load(const struct certificate_source *source)
{
    cr_assert(try_load(source), "%s", problem.text);
    return SSL_CTX_get0_certificate(certificate.context);
}

static void expect_refusal(const struct certificate_source *source, const char *words)
{
    cr_assert(!try_load(source) && strstr(problem.text, words), "wanted \"%s\", got \"%s\"", words,
              problem.text);
}

static void expect_same_key(const struct pin *pin, bool renewed)
{
    cr_assert_str_eq(certificate.pin.text, pin->text);
    cr_assert_eq(certificate.renewed, renewed);
}

/* Puts in the certificate that a start at another time would have made. */
static void make_as_of(time_t when)
{
    X509 *old = self_made_new(SSL_CTX_get0_privatekey(certificate.context), NULL, when);
    cr_assert(pem_write_certificate("data/cert.pem", old, &problem));
    SSL_CTX_use_certificate(certificate.context, old);
    X509_free(old);
}

Test(certificate, is_made_once_and_kept_private)
{
    umask(0);
    load(&OWN);
    cr_assert(certificate.renewed && certificate.self_signed);
    cr_assert(certificate.expires > time(NULL) + 365 * DAY);
    shell("test \"$(stat -c '%n %a' data data/* | xargs)\" = "
          "'data 700 data/cert.pem 600 data/key.pem 600'");
    shell("openssl pkey -in data/key.pem -text | grep -q P-256 && cp -r data before");

    struct pin pin = certificate.pin;
    load(&OWN);
    expect_same_key(&pin, false);
    shell("diff -r before data");
}

static void expect_valid_for(X509 *leaf, const char *host)
{
    cr_assert(certificate_covers(leaf, host), "%s", host);
    cr_assert_eq(X509_check_host(leaf, host, 0, 0, NULL), 1, "ncat needs DNS:%s", host);
}

Test(certificate, is_valid_for_this_machine_and_the_advertised_host)
{
    char name[HOST_NAME_MAX + 1] = "";
    gethostname(name, sizeof name - 1);
    X509 *leaf = load(&(struct certificate_source){"data", .advertised_host = "2001:db8::7"});
    const char *const hosts[] = {"localhost", "127.0.0.1", "::1", name, "2001:db8::7"};
    for (size_t i = 0; i < COUNT_OF(hosts); i++)
        expect_valid_for(leaf, hosts[i]);
    struct own_addresses own = own_addresses();
    for (int i = 0; i < own.count; i++)
        expect_valid_for(leaf, own.list[i].text);
    cr_assert_not(certificate_covers(leaf, "club.example"));

    struct pin pin = certificate.pin;
    const struct certificate_source moved = {"data", .advertised_host = "Club.example"};
    expect_valid_for(load(&moved), "club.example");
    expect_same_key(&pin, true);
    load(&moved);
    expect_same_key(&pin, false);
}

Test(certificate, is_renewed_under_the_same_key)
{
    static const struct {
        int days_ago;
        bool due;
    } ages[] = {{0, false}, {335, false}, {337, true}, {1000, true}, {-30, true}};
    load(&OWN);
    struct pin pin = certificate.pin;
    for (size_t i = 0; i < COUNT_OF(ages); i++) {
        make_as_of(time(NULL) - ages[i].days_ago * DAY);
        cr_assert_eq(certificate_is_due(&OWN, &certificate), ages[i].due, "%d", ages[i].days_ago);
        cr_assert_not(certificate_is_due(&GIVEN, &certificate));
        load(&OWN);
        expect_same_key(&pin, ages[i].due);
        cr_assert_not(certificate_is_due(&OWN, &certificate));
    }
}

Test(certificate, a_key_is_never_replaced)
{
    load(&OWN);
    struct pin pin = certificate.pin;
    shell("rm data/cert.pem");
    load(&OWN);
    expect_same_key(&pin, true);

    shell("rm data/key.pem");
    expect_refusal(&OWN, "the key data/key.pem is missing");
    shell("test ! -e data/key.pem && rm data/cert.pem && echo torn > data/key.pem");
    expect_refusal(&OWN, "data/key.pem holds no private key");
    shell("grep -qx torn data/key.pem && ln -sf unmounted data/key.pem");
    expect_refusal(&OWN, "cannot read the key data/key.pem");
    shell("test -L data/key.pem");
}

Test(certificate, a_key_of_any_kind_gets_a_certificate)
{
    shell("mkdir data && openssl genpkey -algorithm ed25519 -out data/key.pem");
    cr_assert_eq(X509_self_signed(load(&OWN), 1), 1);
}

Test(certificate, one_that_others_made_is_left_alone)
{
    shell("mkdir data && openssl req -x509 -newkey ed25519 -nodes -days 2 -subj /CN=club "
          "-keyout data/key.pem -out data/cert.pem 2>/dev/null && cp -r data before");
    load(&(struct certificate_source){"data", .advertised_host = "club.example"});
    cr_assert(!certificate.renewed && !certificate_is_due(&OWN, &certificate));
    shell("diff -r before data");
}

Test(certificate, each_bad_file_gets_its_own_sentence)
{
    static const struct {
        const char *damage;
        const char *sentence;
    } cases[] = {
        {"rm leaf.key", "cannot read the key leaf.key: No such file or directory"},
        {"rm chain.pem && mkdir chain.pem", "cannot read the certificate chain.pem: Is a dir"},
        {": > leaf.key", "leaf.key holds no private key in PEM form"},
        {"cp leaf.pem leaf.key", "leaf.key holds no private key in PEM form"},
        {"openssl x509 -in leaf.pem -outform der > chain.pem", "holds no certificate in PEM form"},
        {"head -c -100 good/chain.pem > chain.pem", "certificate 2 in chain.pem is damaged"},
        {"openssl pkey -in good/leaf.key -aes128 -passout pass:word > leaf.key", "is encrypted"},
        {"openssl ec -in good/leaf.key -aes128 -passout pass:word > leaf.key 2>/dev/null",
         "the key leaf.key is encrypted"},
        {"cp leaf.pem chain.pem && cp root.key leaf.key",
         "the key leaf.key does not match the certificate in chain.pem"},
        {"cat middle.pem leaf.pem > chain.pem", "does not match the first certificate"},
    };
    shell("\"$MAKE_CHAIN\" good P-256 DNS:localhost");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        shell("rm -rf chain.pem && cp good/* .");
        shell(cases[i].damage);
        expect_refusal(&GIVEN, cases[i].sentence);
    }
    shell("test ! -e data && touch data");
    expect_refusal(&OWN, "cannot make the folder data: Not a directory");
}

Test(certificate, one_file_may_hold_both_as_editors_save_it)
{
    shell("\"$MAKE_CHAIN\" . P-256 DNS:localhost && "
          "{ echo a note; cat leaf.key chain.pem; } | sed 's/$/\\r/' > both.pem");
    load(&(struct certificate_source){"data", "both.pem", "both.pem", NULL});
    cr_assert_not(certificate.self_signed);
}

static SSL *new_client(int version, const char *roots)
{
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    SSL_CTX_set_security_level(context, 0);
    SSL_CTX_set_min_proto_version(context, version);
    SSL_CTX_set_max_proto_version(context, version);
    SSL_CTX_set1_groups_list(context, "P-384:P-521:P-256:X25519");
    SSL_CTX_load_verify_file(context, roots);
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER, NULL);
    SSL *client = SSL_new(context);
    SSL_CTX_free(context);
    X509_VERIFY_PARAM_set1_host(SSL_get0_param(client), "localhost", 0);
    return client;
}

static bool shake_hands(SSL *client)
{
    SSL *server = SSL_new(certificate.context);
    BIO *near, *far;
    BIO_new_bio_pair(&near, 0, &far, 0);
    SSL_set_bio(client, near, near);
    SSL_set_bio(server, far, far);
    for (int flight = 0; flight < 4; flight++) {
        SSL_connect(client);
        SSL_accept(server);
    }
    /* A ticket would come after the handshake. */
    SSL_read(client, &(char){0}, 1);
    bool done = SSL_is_init_finished(client) && SSL_is_init_finished(server);
    SSL_free(server);
    return done;
}

Test(certificate, a_chain_of_any_kind_verifies_with_a_cheap_group)
{
    const char *const kinds[] = {"P-256", "P-384", "P-521", "rsa", "rsa-pss", "ed25519"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        setenv("KIND", kinds[i], 1);
        shell("\"$MAKE_CHAIN\" . $KIND DNS:localhost");
        load(&GIVEN);
        for (int version = TLS1_2_VERSION; version <= TLS1_3_VERSION; version++) {
            SSL *client = new_client(version, "root.pem");
            cr_assert(shake_hands(client), "%s, version %x", kinds[i], version);
            cr_assert_eq(SSL_get_negotiated_group(client), NID_X25519);
            cr_assert_eq(SSL_SESSION_has_ticket(SSL_get_session(client)),
                         version == TLS1_3_VERSION);
            SSL_free(client);
        }
    }
}

/* Connects with the ticket, if there is one, and leaves the newest in its place. */
static bool resumes(SSL_SESSION **ticket)
{
    SSL *client = new_client(TLS1_3_VERSION, "data/cert.pem");
    SSL_set_verify(client, SSL_VERIFY_NONE, NULL);
    SSL_set_session(client, *ticket);
    CHECK(shake_hands(client));
    bool was_reused = SSL_session_reused(client);
    CHECK(SSL_get_negotiated_group(client) == NID_X25519);
    SSL_SESSION_free(*ticket);
    *ticket = SSL_SESSION_dup(SSL_get_session(client));
    CHECK(SSL_SESSION_get_max_early_data(*ticket) == 0);
    SSL_free(client);
    return was_reused;
}

Test(certificate, a_ticket_outlasts_a_restart_but_not_a_new_key_or_certificate)
{
    SSL_SESSION *ticket = NULL;
    load(&OWN);
    CHECK(!resumes(&ticket) && resumes(&ticket) && resumes(&ticket));
    load(&OWN);
    CHECK(resumes(&ticket));
    shell("rm data/cert.pem");
    load(&OWN);
    CHECK(!resumes(&ticket) && resumes(&ticket));
    shell("rm data/cert.pem data/key.pem");
    load(&OWN);
    CHECK(!resumes(&ticket));
    SSL_SESSION_free(ticket);
}

static const char *key_name_of(const SSL_SESSION *ticket)
{
    const unsigned char *bytes;
    SSL_SESSION_get0_ticket(ticket, &bytes, &(size_t){0});
    return format("%02x%02x%02x%02x%02x%02x", bytes[0], bytes[1], bytes[2], bytes[3], bytes[4],
                  bytes[5]);
}

Test(certificate, tickets_expire_and_their_key_changes)
{
    SSL_SESSION *ticket = NULL;
    load(&OWN);
    fake_wall_offset_s += time(NULL) - wall_seconds();
    CHECK(!resumes(&ticket));
    const char *first_key = key_name_of(ticket);
    fake_wall_offset_s += TICKET_LIFETIME_S - 600;
    SSL_SESSION *copy = SSL_SESSION_dup(ticket);
    CHECK(resumes(&copy));
    fake_wall_offset_s += 1200;
    CHECK(!resumes(&ticket));
    CHECK(strcmp(key_name_of(ticket), first_key) != 0);
    SSL_SESSION_free(copy);
    SSL_SESSION_free(ticket);
}

Test(certificate, a_key_that_no_handshake_could_use_is_refused_at_once)
{
    const char *const curves[] = {"brainpoolP256r1", "secp256k1"};
    for (size_t i = 0; i < COUNT_OF(curves); i++) {
        shell(format("\"$MAKE_CHAIN\" . %s DNS:localhost", curves[i]));
        expect_refusal(&GIVEN, format("with the %s key in leaf.key; use P-256", curves[i]));
    }
}

Test(certificate, the_key_exchange_is_post_quantum_where_openssl_has_that)
{
    load(&OWN);
    SSL *client = new_client(TLS1_3_VERSION, "data/cert.pem");
    bool has_it = SSL_set1_groups_list(client, "X25519MLKEM768:X25519");
    if (!has_it)
        SSL_set1_groups_list(client, "X25519");
    CHECK(has_it == (OpenSSL_version_num() >= 0x30500000));
    CHECK(shake_hands(client));
    CHECK(strcasecmp(SSL_group_to_name(client, (int)SSL_get_negotiated_group(client)),
                     has_it ? "X25519MLKEM768" : "X25519") == 0);
    SSL_free(client);
}

Test(certificate, the_server_picks_the_suite)
{
#define AES128 "TLS_AES_128_GCM_SHA256"
#define CHACHA "TLS_CHACHA20_POLY1305_SHA256"
    static const struct {
        const char *offered;
        const char *picked;
    } cases[] = {
        {"TLS_AES_256_GCM_SHA384:" CHACHA ":" AES128, AES128},
        {CHACHA ":" AES128, CHACHA},
    };
    load(&OWN);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SSL *client = new_client(TLS1_3_VERSION, "data/cert.pem");
        SSL_set_ciphersuites(client, cases[i].offered);
        cr_assert(shake_hands(client));
        cr_assert_str_eq(SSL_get_cipher_name(client), cases[i].picked);
        SSL_free(client);
    }
}

Test(certificate, weak_or_dear_offers_are_refused)
{
    static const struct {
        const char *ciphers, *groups, *signatures;
        bool accepted;
    } cases[] = {
        {"ALL", "P-256", "ECDSA+SHA256", true},
        {"ALL:!AESGCM:!CHACHA20", "P-256", "ECDSA+SHA256", false},
        {"ALL", "P-256", "ECDSA+SHA1", false},
    };
    load(&OWN);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        SSL *client = new_client(TLS1_2_VERSION, "data/cert.pem");
        SSL_set_cipher_list(client, cases[i].ciphers);
        SSL_set1_groups_list(client, cases[i].groups);
        SSL_set1_sigalgs_list(client, cases[i].signatures);
        cr_assert_eq(shake_hands(client), cases[i].accepted, "case %zu", i);
        SSL_free(client);
    }
    SSL *client = new_client(TLS1_3_VERSION, "data/cert.pem");
    SSL_set1_groups_list(client, "P-384:P-521:X448:ffdhe2048");
    cr_assert_not(shake_hands(client));
    SSL_free(client);
}
