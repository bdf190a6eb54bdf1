/* The addresses here are only text: nothing connects to them. */
#include <openssl/x509v3.h>
#include <stdlib.h>
#include <string.h>

#include "server/net/invitation.h"
#include "server/net/self_made.h"
#include "server/net/upnp.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"

static struct certificate certificate = {.pin = {"sha256//PIN"}, .self_signed = true};
static struct text out;
static struct invitation settings = {
    .port = 7335, .certificate = &certificate, .cert_file = "data/cert.pem"};
static char *page_link;

static const struct own_addresses HOME = {2, {{"192.168.1.5"}, {"fd00::5"}}};
static const struct own_addresses HOME_WITH_IPV6 = {2, {{"2001:db8::5"}, {"192.168.1.5"}}};
static const struct own_addresses PUBLIC = {2, {{"203.0.113.5"}, {"10.0.0.5"}}};
static const struct own_addresses OFFLINE = {0};

static void use_certificate_for(const char *names)
{
    EVP_PKEY *key = EVP_EC_gen("P-256");
    X509 *leaf = self_made_new(key, NULL, time(NULL));
    X509_EXTENSION *extension = X509V3_EXT_nconf_nid(NULL, NULL, NID_subject_alt_name, names);
    X509_EXTENSION_free(X509_delete_ext(leaf, X509_get_ext_by_NID(leaf, NID_subject_alt_name, -1)));
    X509_add_ext(leaf, extension, -1);
    X509_sign(leaf, key, NULL);
    SSL_CTX_use_certificate(certificate.context, leaf);
    X509_EXTENSION_free(extension);
    X509_free(leaf);
    EVP_PKEY_free(key);
}

static void set_up(void)
{
    certificate.context = SSL_CTX_new(TLS_server_method());
    use_certificate_for("IP:192.168.1.5");
}

static void tear_down(void)
{
    SSL_CTX_free(certificate.context);
    free(page_link);
    text_free(&out);
}

SUITE(invitation, .init = set_up, .fini = tear_down);

static void invite(const struct own_addresses *own, const char *listen_host,
                   const struct address *advertised)
{
    text_clear(&out);
    free(page_link);
    struct invitation invitation = settings;
    invitation.listen_host = listen_host;
    invitation.advertised = advertised;
    page_link = invitation_write_for(&out, &invitation, own);
}

static void expect(const char *words)
{
    cr_assert(strstr(out.bytes, words), "no \"%s\" in:%s", words, out.bytes);
}

static void expect_no(const char *words)
{
    cr_assert_not(strstr(out.bytes, words), "\"%s\" in:%s", words, out.bytes);
}

Test(invitation, at_home_it_says_what_to_forward)
{
    invite(&HOME, NULL, NULL);
    cr_assert_str_eq(
        out.bytes,
        "\nTo play on the local network only:\n"
        "    inarow play 192.168.1.5:7335 --pin sha256//PIN\n"
        "    inarow play '[fd00::5]:7335' --pin sha256//PIN\n"
        "\nTo play on this machine only:\n"
        "    inarow play localhost:7335 --pin sha256//PIN\n"
        "\nOr with no client, by netcat:\n"
        "    ncat --ssl 192.168.1.5 7335\n"
        "That trusts any server. To check it, add --ssl-verify --ssl-trustfile and a copy of\n"
        "data/cert.pem\n"
        "\nFor players on the internet, start again with --forward-port. Or\n"
        "forward TCP port 7335 on your router to 192.168.1.5,\n"
        "and start again with --advertise and your public address or name.\n");

    invite(&HOME_WITH_IPV6, "::", NULL);
    expect("from anywhere:\n    inarow play '[2001:db8::5]:7335'");
    expect("forward TCP port 7335 on your router to 192.168.1.5,");
    expect_no("--ssl-verify");
}

Test(invitation, the_advertised_address_comes_first)
{
    invite(&HOME, NULL, &(struct address){"club.example", 443});
    cr_assert_eq(strstr(out.bytes, "\nTo play from anywhere:\n    inarow play club.example:443 --"),
                 out.bytes);
    expect("    ncat --ssl club.example 443\n");
    expect("TCP port 443 of club.example must be forwarded to 192.168.1.5:7335.");

    invite(&HOME, NULL, &(struct address){"192.168.1.5", 0});
    expect("only:\n    inarow play 192.168.1.5:7335 --pin sha256//PIN\n    inarow play '[fd");
    expect_no("forward");
}

Test(invitation, it_offers_only_what_is_listened_on)
{
    invite(&PUBLIC, NULL, NULL);
    expect("    ncat --ssl 203.0.113.5 7335\n");
    expect("firewall must let in TCP port 7335");
    expect_no("forward");

    invite(&HOME, "0.0.0.0", NULL);
    expect_no("fd00");
    invite(&PUBLIC, "10.0.0.5", NULL);
    expect_no("203.0.113.5");
    expect_no("localhost");

    invite(&HOME, "127.0.0.1", NULL);
    expect("this machine only:\n    inarow play 127.0.0.1:7335");
    expect("leave out --listen");
    expect_no("192.168");

    invite(&OFFLINE, "::", NULL);
    expect("    ncat --ssl localhost 7335\n");
    expect("on no network");
}

Test(invitation, a_signed_certificate_goes_by_its_name_and_has_no_pin)
{
    certificate.self_signed = false;
    use_certificate_for("IP:203.0.113.5,DNS:*.club.example,DNS:$(date),DNS:club.example");
    invite(&PUBLIC, NULL, NULL);
    expect("    inarow play club.example:7335\n");
    expect("    ncat --ssl --ssl-verify club.example 7335\n");
    expect_no("pin");

    invite(&PUBLIC, NULL, &(struct address){"go.club.example", 443});
    expect("    inarow play go.club.example:443\n");
    expect_no("not valid");
    invite(&PUBLIC, NULL, &(struct address){"other.example", 443});
    expect("not valid for other.example");

    use_certificate_for("IP:203.0.113.5");
    invite(&PUBLIC, NULL, NULL);
    expect("    inarow play 203.0.113.5:7335\n");
    use_certificate_for("DNS:*.club.example");
    invite(&PUBLIC, NULL, NULL);
    expect("--advertise");
    expect_no("inarow play");
}

Test(invitation, a_forwarded_port_goes_with_the_certificates_name_or_else_the_routers_address)
{
    settings.has_asked_router = true;
    invite(&HOME, NULL, NULL);
    expect_no("forward");

    settings.forwarded = &(struct address){"203.0.113.9", 7336};
    invite(&HOME, NULL, NULL);
    expect("from anywhere:\n    inarow play 203.0.113.9:7336 --pin");
    expect("The router forwards TCP port 7336 here");

    certificate.self_signed = false;
    use_certificate_for("DNS:club.example");
    invite(&HOME, NULL, NULL);
    expect("    inarow play club.example:7336\n");
    expect_no("203.0.113.9");
}

Test(invitation, only_a_public_address_is_taken_from_a_router)
{
    static const char *const answers[][2] = {
        {"100.64.0.5", "The router's own address, 100.64.0.5, is not public: ...shares one..."},
        {"192.168.0.2", "...another router is in the way..."},
        {"0.0.0.0", "The router has no public address..."},
        {"", "The router has no public address..."},
        {"1.2.3.4\n\033[2J", "The router has no public address..."},
    };
    struct problem problem;
    CHECK(check_outer_address("203.0.113.9", &problem));
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        CHECK(!check_outer_address(answers[i][0], &problem));
        expect_text(problem.text, answers[i][1]);
    }
}

Test(invitation, each_range_reaches_as_far_as_it_should)
{
    static const char *const hosts[][12] = {
        [REACH_INTERNET] = {"172.15.255.255", "172.32.0.0", "100.63.255.255", "100.128.0.0",
                            "192.169.0.1", "2001:db8::1", "a00::1", "club.example"},
        [REACH_LOCAL_NETWORK] = {"10.255.0.1", "172.16.0.0", "172.31.255.255", "192.168.0.1",
                                 "100.64.0.0", "100.127.255.255", "fc00::1", "fdff::1",
                                 "::ffff:10.0.0.1", "attic", "Attic.LOCAL"},
        [REACH_LINK] = {"169.254.7.7", "fe80::1", "fe80::1%eth0"},
        [REACH_MACHINE] = {"127.0.0.1", "127.9.9.9", "::1", "localhost"},
    };
    for (enum reach reach = 0; reach < COUNT_OF(hosts); reach++)
        for (const char *const *host = hosts[reach]; *host; host++)
            cr_assert_eq(reach_of(*host), reach, "%s", *host);
}

Test(invitation, container_bridges_are_told_from_real_ones)
{
    cr_assert(is_container_bridge("docker0") && is_container_bridge("br-3f2a9c01d4e5") &&
              is_container_bridge("virbr0"));
    cr_assert_not(is_container_bridge("br0") || is_container_bridge("br-lan") ||
                  is_container_bridge("eth0") || is_container_bridge("tailscale0"));
}

Test(invitation, the_link_is_the_one_that_a_phone_is_likeliest_to_reach)
{
    static const struct own_addresses only_ipv6 = {1, {{"2001:db8::5"}}};
    static const struct address club = {"club.example.org", 443}, den = {"den.lan", 0};
    static const struct {
        const struct own_addresses *own;
        const struct address *advertised;
        bool allows_http;
        const char *link;
    } cases[] = {
        {&HOME, NULL, false, "https://192.168.1.5:7335/"},
        {&HOME, NULL, true, "http://192.168.1.5:7335/"},
        {&HOME, &den, true, "http://den.lan:7335/"},
        {&HOME, &club, true, "https://club.example.org/"},
        {&HOME_WITH_IPV6, NULL, false, "https://192.168.1.5:7335/"},
        {&only_ipv6, NULL, true, "https://[2001:db8::5]:7335/"},
        {&PUBLIC, NULL, true, "https://203.0.113.5:7335/"},
    };
    settings.has_page = true;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        settings.allows_http = cases[i].allows_http;
        invite(cases[i].own, NULL, cases[i].advertised);
        expect_text(page_link, cases[i].link);
        expect_text(out.bytes,
                    format("...:\n    %s\n%s...", page_link,
                           page_link[4] == 's' ? "A browser warns once" : "That is unencrypted"));
    }
    expect("on the local network only:\n    http://10.0.0.5:7335/\n");
    expect_no("\033");
}

Test(invitation, no_qr_code_leads_to_localhost_or_to_no_page)
{
    settings.draws_qr = true;
    invite(&HOME, NULL, NULL);
    expect_no("browser");
    expect_no("\033");
    settings.has_page = true;
    invite(&OFFLINE, NULL, NULL);
    expect("on this machine only:\n    https://localhost:7335/\n");
    expect_no("\033");
    CHECK(!page_link);
}

Test(invitation, a_real_certificate_or_a_proxy_needs_no_word_of_a_warning)
{
    settings.has_page = true;
    settings.link = "https://example.org/play/";
    invite(&HOME, "127.0.0.1", NULL);
    expect_text(page_link, settings.link);
    expect_no("warns");
    settings.link = NULL;
    certificate.self_signed = false;
    use_certificate_for("DNS:club.example.org");
    invite(&PUBLIC, NULL, NULL);
    expect_text(page_link, "https://club.example.org:7335/");
    expect_no("warns");
}
