/* What the host of `inarow host` sends to a friend. */
#pragma once

#include "client/session/hosting.h"
#include "common/base/text.h"

struct hosting_invitation {
    struct address address; /* the one that reaches farthest */
    struct text command;    /* to paste into a shell */
    const char *reach;      /* a sentence on who can use it */
};

/* `advertise` is HOST[:PORT], or NULL. The caller frees the command. */
struct hosting_invitation hosting_invitation_make(const struct hosting *hosting,
                                                  const char *advertise, const char *room);
