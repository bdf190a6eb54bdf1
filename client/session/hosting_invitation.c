#include "client/session/hosting_invitation.h"

#include <stdio.h>
#include <string.h>

#include "common/net/interfaces.h"

#define SHELL_SAFE "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.,:/@+"

static void add_shell_word(struct text *out, const char *word)
{
    const char *quote = word[strspn(word, SHELL_SAFE)] ? "'" : "";
    text_add(out, quote);
    for (; *word; word++)
        text_add(out, *word == '\'' ? "'\\''" : (char[]){*word, '\0'});
    text_add(out, quote);
}

static struct address best_address(const struct hosting *hosting, const char *advertise)
{
    struct address address;
    if (advertise && address_parse(advertise, 0, &address, &(struct problem){0})) {
        address.port = address.port ? address.port : hosting->bound.port;
        return address;
    }
    address = hosting->target.address;
    bool is_every_address = strcmp(hosting->bound.host, "::") == 0;
    bool is_every_ipv4 = strcmp(hosting->bound.host, "0.0.0.0") == 0;
    struct own_addresses own = own_addresses();
    for (int i = 0; i < own.count; i++) {
        if (is_every_address || (is_every_ipv4 && !strchr(own.list[i].text, ':'))) {
            snprintf(address.host, sizeof address.host, "%s", own.list[i].text);
            break;
        }
    }
    return address;
}

static const char *describe_reach(enum reach reach)
{
    if (reach == REACH_INTERNET)
        return "It works from anywhere, if your firewall lets the port in.";
    if (reach == REACH_MACHINE)
        return "It works on this machine only.";
    return "It works on the local network only. For the internet, forward the port on your "
           "router, and host with --advertise and your public address.";
}

struct hosting_invitation hosting_invitation_make(const struct hosting *hosting,
                                                  const char *advertise, const char *room)
{
    struct hosting_invitation invitation = {.address = best_address(hosting, advertise)};
    struct text *command = &invitation.command;
    text_add(command, "inarow play ");
    add_shell_word(command, address_name(invitation.address.host, invitation.address.port).text);
    text_addf(command, " --pin %s room=", hosting->target.pin.text);
    add_shell_word(command, room);
    invitation.reach = describe_reach(reach_of(invitation.address.host));
    return invitation;
}
