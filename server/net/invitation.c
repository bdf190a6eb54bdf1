#include "server/net/invitation.h"

#include <arpa/inet.h>
#include <openssl/x509v3.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>

#include "common/base/alloc.h"
#include "common/net/page_link.h"
#include "common/net/qr.h"
#include "server/net/self_made.h"

#define BLACK_ON_WHITE "\033[30;107m"
#define USUAL_COLOURS "\033[m"

/* Where players can find the server, best first. */
struct places {
    int count;
    struct address list[MAX_OWN_ADDRESSES + 2];
};

static void add_place(struct places *places, const char *host, uint16_t port)
{
    for (int i = 0; i < places->count; i++)
        if (places->list[i].port == port && strcmp(places->list[i].host, host) == 0)
            return;
    struct address *place = &places->list[places->count++];
    snprintf(place->host, sizeof place->host, "%s", host);
    place->port = port;
}

static bool is_ipv6(const char *host)
{
    return strchr(host, ':') != NULL;
}

static void add_listening(struct places *places, const struct invitation *invitation,
                          const struct own_addresses *own)
{
    const char *host = invitation->listen_host;
    bool every_ipv4 = host && strcmp(host, "0.0.0.0") == 0;
    if (host && !every_ipv4 && strcmp(host, "::") != 0) {
        add_place(places, host, invitation->port);
        return;
    }
    for (int i = 0; i < own->count; i++)
        if (!every_ipv4 || !is_ipv6(own->list[i].text))
            add_place(places, own->list[i].text, invitation->port);
    add_place(places, "localhost", invitation->port);
}

static X509 *leaf_of(const struct invitation *invitation)
{
    return SSL_CTX_get0_certificate(invitation->certificate->context);
}

/* Brackets are a pattern to the shell, and zsh refuses one that matches no file. */
static void write_play(struct text *out, const struct address *place, const struct pin *pin)
{
    text_addf(out, is_ipv6(place->host) ? "    inarow play '%s'" : "    inarow play %s",
              address_name(place->host, place->port).text);
    if (pin)
        text_addf(out, " --pin %s", pin->text);
    text_add_char(out, '\n');
}

static const char *const FROM_WHERE[] = {
    [REACH_INTERNET] = "from anywhere",
    [REACH_LOCAL_NETWORK] = "on the local network only",
    [REACH_LINK] = "on this network link only",
    [REACH_MACHINE] = "on this machine only",
};

static void write_heading(struct text *out, const struct address *place)
{
    text_addf(out, "\nTo play %s:\n", FROM_WHERE[reach_of(place->host)]);
}

static void write_netcat(struct text *out, const struct invitation *invitation,
                         const struct address *place)
{
    bool self_signed = invitation->certificate->self_signed;
    text_addf(out, "\nOr with no client, by netcat:\n    ncat --ssl %s%s %u\n",
              self_signed ? "" : "--ssl-verify ", place->host, place->port);
    if (self_signed && certificate_covers(leaf_of(invitation), place->host))
        text_addf(out,
                  "That trusts any server. To check it, add --ssl-verify --ssl-trustfile and a "
                  "copy of\n%s\n",
                  invitation->cert_file);
}

/* What stands between the internet and the server. `listening` is never empty. */
static void write_way_in(struct text *out, const struct invitation *invitation,
                         const struct places *listening, const struct address *announced)
{
    const struct address *inner = &listening->list[0];
    for (int i = listening->count - 1; i >= 0; i--)
        if (!is_ipv6(listening->list[i].host) && reach_of(listening->list[i].host) < REACH_LINK)
            inner = &listening->list[i];
    enum reach reach = reach_of(inner->host);

    if (invitation->forwarded) {
        text_addf(out,
                  "\nThe router forwards TCP port %u here until the server stops. This machine's "
                  "firewall\nmust let in port %u. From inside, the public address may not work.\n",
                  invitation->forwarded->port, inner->port);
    } else if (reach >= REACH_LINK) {
        text_add(out, invitation->listen_host && strcmp(inner->host, "localhost") != 0
                          ? "\nOther machines can't connect directly. To let them, leave out "
                            "--listen.\n"
                          : "\nThis machine is on no network that others could join it by.\n");
    } else if (reach == REACH_INTERNET) {
        text_addf(out, "\nAny firewall must let in TCP port %u.\n", inner->port);
    } else if (!announced && !invitation->has_asked_router) {
        text_addf(out,
                  "\nFor players on the internet, start again with --forward-port. Or\n"
                  "forward TCP port %u on your router to %s,\n"
                  "and start again with --advertise and your public address or name.\n",
                  inner->port, inner->host);
    } else if (announced && reach_of(announced->host) == REACH_INTERNET) {
        text_addf(out, "\nTCP port %u of %s must be forwarded to %s.\n", announced->port,
                  announced->host, address_name(inner->host, inner->port).text);
    }
}

static bool read_name(const GENERAL_NAME *name, int type, struct address *place)
{
    if (name->type != type)
        return false;
    const ASN1_STRING *value = GENERAL_NAME_get0_value(name, NULL);
    const unsigned char *bytes = ASN1_STRING_get0_data(value);
    int length = ASN1_STRING_length(value);
    if (type == GEN_IPADD)
        return (length == 4 || length == 16) &&
               inet_ntop(length == 4 ? AF_INET : AF_INET6, bytes, place->host, sizeof place->host);
    /* This refuses a wildcard, and anything else that wouldn't be safe to paste into a shell. */
    return address_parse((const char *)bytes, place->port, place, &(struct problem){0});
}

/* The first name that the certificate is for, or else its first address. */
static bool find_certified_host(const X509 *leaf, struct address *place)
{
    GENERAL_NAMES *names = X509_get_ext_d2i(leaf, NID_subject_alt_name, NULL, NULL);
    bool found = false;
    for (int i = 0; !found && i < sk_GENERAL_NAME_num(names); i++)
        found = read_name(sk_GENERAL_NAME_value(names, i), GEN_DNS, place);
    for (int i = 0; !found && i < sk_GENERAL_NAME_num(names); i++)
        found = read_name(sk_GENERAL_NAME_value(names, i), GEN_IPADD, place);
    GENERAL_NAMES_free(names);
    return found;
}

/* An authority vouches for a name, and the key may change at each renewal: so no pin. */
static void invite_by_name(struct text *out, const struct invitation *invitation,
                           const struct places *listening, struct address place)
{
    write_heading(out, &place);
    write_play(out, &place, NULL);
    text_add(out, "If the certificate's authority is a private one, add --ca and its file.\n");
    write_netcat(out, invitation, &place);
    if (!certificate_covers(leaf_of(invitation), place.host))
        text_addf(out, "\nThe certificate is not valid for %s, so clients will refuse it.\n",
                  place.host);
    write_way_in(out, invitation, listening, &place);
}

static void invite_by_pin(struct text *out, const struct invitation *invitation,
                          const struct places *listening, const struct address *advertised)
{
    struct places places = {0};
    if (advertised)
        add_place(&places, advertised->host, advertised->port);
    for (int i = 0; i < listening->count; i++)
        add_place(&places, listening->list[i].host, listening->list[i].port);

    for (int i = 0; i < places.count; i++) {
        const struct address *place = &places.list[i];
        if (i == 0 || reach_of(place->host) != reach_of(place[-1].host))
            write_heading(out, place);
        write_play(out, place, &invitation->certificate->pin);
    }
    write_netcat(out, invitation, &places.list[0]);
    write_way_in(out, invitation, listening, advertised);
}

static struct address easiest_place(const struct invitation *invitation,
                                    const struct own_addresses *own, bool wants_private)
{
    struct own_addresses ordered = page_link_order(*own, wants_private);
    struct places places = {0};
    add_listening(&places, invitation, &ordered);
    return places.list[0];
}

static struct page_link write_link(struct text *out, const struct invitation *invitation,
                                   const struct address *place)
{
    struct page_link link = page_link_to(place, invitation->allows_http);
    text_addf(out, "\nIn a browser, %s:\n    %s\n", FROM_WHERE[reach_of(place->host)], link.text);
    if (!link.is_encrypted)
        text_add(out, "That is unencrypted, so it is for guests: nobody can sign in there.\n");
    else if (invitation->certificate->self_signed)
        text_add(out, "A browser warns once that the certificate is self-made; choose to go on. "
                      "To avoid\nthe warning, use --cert, or --allow-http for a local network.\n");
    return link;
}

/* `announced` is the advertised or the certified place, or NULL. Returns the first link. */
static char *invite_to_page(struct text *out, const struct invitation *invitation,
                            const struct own_addresses *own, const struct address *announced)
{
    if (invitation->link) {
        text_addf(out, "\nIn a browser:\n    %s\n", invitation->link);
        return xstrdup(invitation->link);
    }
    struct address place = announced ? *announced : easiest_place(invitation, own, false);
    struct page_link link = write_link(out, invitation, &place);
    struct address near = easiest_place(invitation, own, true);
    if (link.is_encrypted && !page_link_to(&near, invitation->allows_http).is_encrypted)
        write_link(out, invitation, &near);
    return reach_of(place.host) == REACH_MACHINE ? NULL : xstrdup(link.text);
}

char *invitation_write_for(struct text *out, const struct invitation *invitation,
                           const struct own_addresses *own)
{
    struct places listening = {0};
    add_listening(&listening, invitation, own);

    struct address place = invitation->advertised ? *invitation->advertised : (struct address){0};
    /* A real certificate is for a name, which a bare address wouldn't match. */
    if (!place.host[0] && invitation->forwarded && invitation->certificate->self_signed)
        place = *invitation->forwarded;
    if (place.port == 0)
        place.port = invitation->forwarded ? invitation->forwarded->port : invitation->port;
    const struct address *announced = place.host[0] ? &place : NULL;

    if (invitation->certificate->self_signed) {
        invite_by_pin(out, invitation, &listening, announced);
    } else if (announced || find_certified_host(leaf_of(invitation), &place)) {
        announced = &place;
        invite_by_name(out, invitation, &listening, place);
    } else {
        text_add(out, "\nThe certificate names no single host. Start again with --advertise and "
                      "the name\nthat players should use.\n");
        return NULL;
    }
    char *link = invitation->has_page ? invite_to_page(out, invitation, own, announced) : NULL;
    if (link && invitation->draws_qr) {
        text_addf(out, "\nFor a phone's camera, %s\n", link);
        qr_write_blocks(out, link, "    " BLACK_ON_WHITE, USUAL_COLOURS);
    }
    return link;
}

char *invitation_write(struct text *out, const struct invitation *invitation)
{
    struct own_addresses own = own_addresses();
    return invitation_write_for(out, invitation, &own);
}
