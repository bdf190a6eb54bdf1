#include "client/session/hosting_invitation.h"

#include <stdio.h>
#include <string.h>

#include "common/net/interfaces.h"
#include "common/net/page_link.h"
#include "common/net/percent.h"

#define SHELL_SAFE "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.,:/@+"

static void add_shell_word(struct text *out, const char *word)
{
    const char *quote = word[strspn(word, SHELL_SAFE)] ? "'" : "";
    text_add(out, quote);
    for (; *word; word++)
        text_add(out, *word == '\'' ? "'\\''" : (char[]){*word, '\0'});
    text_add(out, quote);
}

/*
 * The advertised address, or the router's, or else the first of `own` that the server listens on.
 */
static struct address best_address(const struct hosting *hosting, const char *advertise,
                                   struct own_addresses own)
{
    struct address address;
    bool is_forwarded = hosting->forwarded.host[0];
    if (advertise && address_parse(advertise, 0, &address, &(struct problem){0})) {
        if (!address.port)
            address.port = is_forwarded ? hosting->forwarded.port : hosting->bound.port;
        return address;
    }
    if (is_forwarded)
        return hosting->forwarded;
    address = hosting->target.address;
    bool is_every_address = strcmp(hosting->bound.host, "::") == 0;
    bool is_every_ipv4 = strcmp(hosting->bound.host, "0.0.0.0") == 0;
    for (int i = 0; i < own.count; i++) {
        if (is_every_address || (is_every_ipv4 && !strchr(own.list[i].text, ':'))) {
            snprintf(address.host, sizeof address.host, "%s", own.list[i].text);
            break;
        }
    }
    return address;
}

static void advise(struct text *out, const struct hosting *hosting, enum reach command,
                   enum reach link, bool is_encrypted)
{
    const char *not_forwarded = hosting->not_forwarded.text;
    if (not_forwarded[0])
        text_addf(out, "The port isn't forwarded. %s ", not_forwarded);
    if (command == REACH_MACHINE)
        text_add(out, "Both work on this machine only.");
    else if (hosting->forwarded.host[0] && link == REACH_INTERNET)
        text_add(out, "Both work from anywhere: your router forwards the port until you quit.");
    else if (link == REACH_INTERNET)
        text_add(out, "Both work from anywhere, if your firewall lets the port in.");
    else if (command == REACH_INTERNET)
        text_add(out, "The link works on the local network only. The command works from anywhere, "
                      "if your firewall lets the port in.");
    else if (not_forwarded[0])
        text_add(out, "Both work on the local network only.");
    else
        text_add(out, "Both work on the local network only. For the internet, host with "
                      "--forward-port, or forward the port yourself and use --advertise.");
    if (!is_encrypted)
        text_add(out, " The link is unencrypted.");
    else
        text_add(out, " A browser warns once that the certificate is self-made; choose to go on.");
    if (is_encrypted && link != REACH_INTERNET)
        text_add(out, " Hosting with --allow-http avoids that.");
}

struct hosting_invitation hosting_invitation_make(const struct hosting *hosting,
                                                  const struct hosting_options *options,
                                                  const char *room)
{
    struct own_addresses own = own_addresses();
    struct address farthest = best_address(hosting, options->advertise, own);
    struct address easiest =
        best_address(hosting, options->advertise, page_link_order(own, options->allows_http));
    struct hosting_invitation invitation = {.suits_a_phone =
                                                reach_of(easiest.host) != REACH_MACHINE};

    struct page_link link = page_link_to(&easiest, options->allows_http);
    text_addf(&invitation.link, "%s#room=", link.text);
    percent_encode(&invitation.link, room);

    struct text *command = &invitation.command;
    text_add(command, "inarow play ");
    add_shell_word(command, address_name(farthest.host, farthest.port).text);
    text_addf(command, " --pin %s room=", hosting->target.pin.text);
    add_shell_word(command, room);

    advise(&invitation.advice, hosting, reach_of(farthest.host), reach_of(easiest.host),
           link.is_encrypted);
    return invitation;
}

void hosting_invitation_free(struct hosting_invitation *invitation)
{
    text_free(&invitation->link);
    text_free(&invitation->command);
    text_free(&invitation->advice);
}
