/*
 * Feeds the server's command handling the input of four clients. A line is sent as it is, by the
 * client in hand, unless it starts with one of the directions below.
 */
#include "tests/fake/witness.h"
#include "tests/fuzz/fuzz.h"

enum { CLIENTS = 4, MAX_LINES = 200 };

struct scene {
    struct server *server;
    struct witness clients[CLIENTS];
    struct witness *in_hand;
    bool holds_commits;
};

static void reconnect(struct scene *scene, struct witness *client)
{
    if (client->conn)
        fake_conn_free(client->conn);
    client->conn = fake_conn_open(scene->server, "192.0.2.1");
    client->said_bye = false;
    for (int i = 0; i < WITNESS_GAMES; i++)
        client->games[i].id = 0;
}

static void send_token(const struct witness *client, const char *verb, const char *token)
{
    char *line = xasprintf("%s %s\n", verb, token);
    fake_conn_write(client->conn, line, strlen(line));
    free(line);
}

static void direct(struct scene *scene, uint8_t direction, uint8_t argument)
{
    struct witness *named = &scene->clients[argument % CLIENTS];
    switch (direction) {
    case '@':
        scene->in_hand = named;
        break;
    case '!':
        reconnect(scene, scene->in_hand);
        break;
    case '.':
        fake_conn_end_input(scene->in_hand->conn, argument % 2 ? INPUT_CUT : INPUT_CLOSED);
        break;
    case '+':
        world_advance(argument * argument * 10);
        break;
    case '$':
        send_token(scene->in_hand, "resume", named->seat_token);
        break;
    case '&':
        send_token(scene->in_hand, "auth", named->account_token);
        break;
    case '%':
        world_set_disk_full(argument % 2);
        break;
    case '~':
        scene->holds_commits = argument % 2;
        break;
    default:
        scene->server = world_restart(argument);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    world_keep_database();
    /* It is so large that ASan would map it afresh for each input. */
    static struct scene kept, *scene = &kept;
    memset(scene, 0, sizeof *scene);
    scene->server =
        world_open(&(struct server_settings){.games.grace_ms = 30000, .limits.rate = 10}, 1);
    scene->in_hand = scene->clients;
    for (int i = 0; i < CLIENTS; i++)
        reconnect(scene, &scene->clients[i]);

    for (int lines = 0; length > 0 && lines < MAX_LINES; lines++) {
        const uint8_t *newline = memchr(bytes, '\n', length);
        size_t line_length = newline ? (size_t)(newline - bytes) + 1 : length;
        if (line_length >= 2 && bytes[0] && strchr("@!.+$&%~^", bytes[0]))
            direct(scene, bytes[0], bytes[1]);
        else
            fake_conn_write(scene->in_hand->conn, bytes, line_length);
        bytes += line_length;
        length -= line_length;

        if (scene->holds_commits)
            later_run();
        else
            world_settle();
        for (int i = 0; i < CLIENTS; i++)
            witness_listen(&scene->clients[i]);
    }

    world_close();
    for (int i = 0; i < CLIENTS; i++)
        fake_conn_free(scene->clients[i].conn);
    return 0;
}
