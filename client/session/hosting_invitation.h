/* What the host of `inarow host` sends to a friend. */
#pragma once

#include "client/session/hosting.h"
#include "common/base/text.h"

struct hosting_invitation {
    struct text link;    /* for a browser */
    struct text command; /* to paste into a shell */
    struct text advice;  /* sentences on who can use them, and what a browser will say */
    bool suits_a_phone;  /* the link works from another machine */
};

struct hosting_invitation hosting_invitation_make(const struct hosting *hosting,
                                                  const struct hosting_options *options,
                                                  const char *room);
void hosting_invitation_free(struct hosting_invitation *invitation);
