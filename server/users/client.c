#include "server/users/client.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/base/number.h"
#include "common/wire/name.h"
#include "server/loop/timer.h"

static void keep_the_greater(struct user_usage *into, const struct user_usage *other)
{
    for (enum user_meter meter = 0; meter < USER_METER_COUNT; meter++)
        into->meters[meter].full_ns =
            max64(into->meters[meter].full_ns, other->meters[meter].full_ns);
    into->resumes_ms = max64(into->resumes_ms, other->resumes_ms);
}

static void drop_user(struct client *client)
{
    if (!client->user)
        return;
    keep_the_greater(&client->address->inherited, &client->user->usage);
    DL_DELETE2(client->user->clients, client, prev_of_user, next_of_user);
    user_release(&client->user);
}

void client_set_user(struct client *client, struct user *user)
{
    user_hold(user); /* first, as it may be the one that is dropped */
    drop_user(client);
    client->user = user;
    DL_APPEND2(user->clients, client, prev_of_user, next_of_user);
    user_take_name(user);
    /* A tournament keeps its players in memory, so coming back renews nothing for them anyway. */
    if (!user->has_connected && !user->memberships)
        keep_the_greater(&user->usage, &client->address->inherited);
    user->has_connected = true;
}

/* Returns the guest's number. */
static int64_t become_guest(struct client *client, struct users *users)
{
    char name[32];
    int64_t number = guest_numbers_next(&users->guest_numbers);
    snprintf(name, sizeof name, GUEST_PREFIX "%" PRId64, number);
    struct user *guest = user_new_guest(users, name);
    client_set_user(client, guest);
    user_release(&guest);
    return number;
}

void client_become_new_guest(struct client *client)
{
    become_guest(client, client->user->users);
}

void client_join(struct client *client, struct users *users, struct conn *conn)
{
    *client = (struct client){.conn = conn,
                              .address = address_record_of(&users->addresses, conn_origin(conn))};
    client->number = become_guest(client, users);
    DL_APPEND(users->clients, client);
    timer_watch_for_stalls(true);
}

void client_leave(struct client *client)
{
    struct users *users = client->user->users;
    DL_DELETE(users->clients, client);
    timer_watch_for_stalls(users->clients != NULL);
    drop_user(client);
    address_record_release(&users->addresses, &client->address);
    client->conn = NULL;
}

bool clients_coexist(const struct client *a, const struct client *b)
{
    return a->user == b->user && a->user->account && a->features & b->features & FEATURE_DEVICES;
}

int user_dismiss_clients(struct user *user, const struct client *kept, const char *code,
                         const char *text)
{
    int count = 0;
    struct client *client, *next;
    user_hold(user); /* its last client may be all that holds it */
    DL_FOREACH_SAFE2 (user->clients, client, next, next_of_user) {
        if (client != kept) {
            client->dismiss(client, code, text);
            count++;
        }
    }
    user_release(&user);
    return count;
}

void client_send(const struct client *client, const struct text *lines, enum urgency urgency)
{
    if (client->conn && lines->length > 0)
        conn_send(client->conn, lines->bytes, lines->length, urgency);
}

PRINTF_LIKE(3, 0)
static void send_line(const struct client *client, const char *prefix, const char *format,
                      va_list arguments)
{
    struct text line = {0};
    text_add(&line, prefix);
    text_vaddf(&line, format, arguments);
    text_add_char(&line, '\n');
    client_send(client, &line, SEND_NOW);
    text_free(&line);
}

void client_sendf(const struct client *client, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    send_line(client, "", format, arguments);
    va_end(arguments);
}

void client_hint(const struct client *client, const char *format, ...)
{
    if (client->view != VIEW_PICTURE)
        return;
    va_list arguments;
    va_start(arguments, format);
    send_line(client, "# ", format, arguments);
    va_end(arguments);
}

bool client_keeps_up(const struct client *client)
{
    return client->conn && !conn_is_congested(client->conn);
}

void client_hint_features(const struct client *client, const struct asked_terms *asked)
{
    struct text words = {0};
    features_write(&words, features_of_asked(asked) & ~client->features, ' ');
    if (words.length > 0)
        client_hint(client, "That game has newer rules. To play it, first type: can %s",
                    words.bytes);
    text_free(&words);
}
