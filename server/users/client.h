/* A connection, the user whom it speaks for, and how it wants to be spoken to. */
#pragma once

#include "common/base/text.h"
#include "common/wire/features.h"
#include "server/net/conn.h"
#include "server/users/user.h"

enum view { VIEW_PICTURE, VIEW_LINE, VIEW_NONE };

struct client {
    struct conn *conn;              /* NULL once it has left */
    struct user *user;              /* held; likewise */
    struct address_record *address; /* held; likewise */
    int64_t number;                 /* of the guest that it began as */
    enum view view;
    uint32_t features; /* from `can`, and from the terms that it has named itself */
    bool is_muted;     /* it hears no chat, offers or challenges */
    /* From the floor that runs its commands: say `bye`, and leave at once. */
    void (*dismiss)(struct client *client, const char *code, const char *text);
    struct client *prev, *next;
    struct client *prev_of_user, *next_of_user;
};

/* It starts as a new guest. The caller sets `dismiss`. */
void client_join(struct client *client, struct users *users, struct conn *conn);
void client_leave(struct client *client);

/* From now on it speaks for that user, beside any other clients that do. */
void client_set_user(struct client *client, struct user *user);
void client_become_new_guest(struct client *client);

/* Whether the two are devices of one account, which needn't replace each other. */
bool clients_coexist(const struct client *a, const struct client *b);

/* Dismisses each of the user's clients but `kept`, which may be NULL. Returns how many. */
int user_dismiss_clients(struct user *user, const struct client *kept, const char *code,
                         const char *text);

/* These send whole lines, and do nothing once it has left. The last two add the LF. */
void client_send(const struct client *client, const struct text *lines, enum urgency urgency);
PRINTF_LIKE(2, 3) void client_sendf(const struct client *client, const char *format, ...);

/* A `#` line, sent under `view picture` only. */
PRINTF_LIKE(2, 3) void client_hint(const struct client *client, const char *format, ...);

static inline bool client_understands(const struct client *client, const struct terms *terms)
{
    return !(features_of_terms(terms) & ~client->features);
}

/* A hint of the `can` line that it must send before it can take up what was asked, if any. */
void client_hint_features(const struct client *client, const struct asked_terms *asked);

/* Whether it keeps up with its reading. If not, it is spared whatever can be left out. */
bool client_keeps_up(const struct client *client);
