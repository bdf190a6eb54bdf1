#include "tests/system/stage.h"

#include <signal.h>
#include <string.h>
#include <sys/resource.h>

#include "common/base/alloc.h"
#include "common/wire/line.h"
#include "tests/support/check.h"

#define WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789"

/* A connection or a captured value. The newest of a name hides the others. */
struct binding {
    const char *name;
    void *thing;
    struct binding *older;
};

struct stage {
    struct server *server;
    struct binding *peers;
    struct binding *values;
};

static void bind_name(struct binding **list, const char *name, void *thing)
{
    struct binding *binding = keep(xcalloc(1, sizeof *binding));
    *binding = (struct binding){format("%s", name), thing, *list};
    *list = binding;
}

static void *look_up(const struct binding *list, const char *name)
{
    while (list && strcmp(list->name, name) != 0)
        list = list->older;
    return list ? list->thing : NULL;
}

struct stage *stage_new(struct server *server)
{
    struct stage *stage = keep(xcalloc(1, sizeof *stage));
    stage->server = server;
    return stage;
}

static struct server *server_of(struct stage *stage)
{
    if (!stage->server)
        stage->server = server_start("");
    return stage->server;
}

struct peer *stage_peer(struct stage *stage, const char *name)
{
    if (!look_up(stage->peers, name))
        bind_name(&stage->peers, name, peer_connect(server_of(stage)));
    return look_up(stage->peers, name);
}

const char *stage_value(const struct stage *stage, const char *word)
{
    return look_up(stage->values, word);
}

static const char *word_after(const char *dollar)
{
    return format("%.*s", (int)strspn(dollar + 1, WORD_CHARACTERS), dollar + 1);
}

/* A word that has no value yet becomes `...`. */
static const char *substitute(const struct stage *stage, const char *text)
{
    const char *done = "";
    for (const char *dollar; (dollar = strchr(text, '$'));) {
        const char *word = word_after(dollar);
        const char *value = stage_value(stage, word);
        done = format("%s%.*s%s", done, (int)(dollar - text), text, value ? value : "...");
        text = dollar + 1 + strlen(word);
    }
    return format("%s%s", done, text);
}

static void capture(struct stage *stage, const char *pattern, const char *line)
{
    for (const char *at = pattern; (at = strstr(at, "=$")); at++) {
        const char *key = at;
        while (key > pattern && strchr(WORD_CHARACTERS, key[-1]))
            key--;
        const char *value = find_field(line, format("%.*s", (int)(at - key), key));
        CHECK(value && *value);
        if (!stage_value(stage, word_after(at + 1)))
            bind_name(&stage->values, word_after(at + 1), format("%s", value));
    }
}

static void expect_next(struct stage *stage, const char *name, const char *pattern)
{
    if (!look_up(stage->peers, name)) /* this line is for the greeting */
        bind_name(&stage->peers, name, peer_open(server_of(stage), NULL));
    capture(stage, pattern, peer_expect(stage_peer(stage, name), "%s", substitute(stage, pattern)));
}

static void ask(struct stage *stage, struct peer *peer, char *command)
{
    char *arrow = strstr(command, " -> ");
    if (!arrow) {
        peer_ok(peer, "%s", substitute(stage, command));
        return;
    }
    *arrow = '\0';
    const char *pattern = arrow + strlen(" -> ");
    const char *reply = peer_ask(peer, "%s", substitute(stage, command));
    expect_text(reply, substitute(stage, pattern));
    capture(stage, pattern, reply);
}

static struct peer *named_peer(struct stage *stage, const char *name)
{
    if (!look_up(stage->peers, name))
        peer_ok(stage_peer(stage, name), "name %s", name);
    return stage_peer(stage, name);
}

/* Like `moves`, it leaves nothing unread by either player. */
static void start_game(struct stage *stage, char *words)
{
    const char *names[2];
    for (int i = 0; i < 2; i++) {
        names[i] = line_cut_word(&words);
        named_peer(stage, names[i]);
    }
    for (int i = 0; i < 2; i++)
        peer_ok(stage_peer(stage, names[i]), "play %s", words);
    peer_skip_to(stage_peer(stage, names[0]), "start ...");
    for (int i = 0; i < 2; i++) {
        struct peer *peer = stage_peer(stage, names[i]);
        bind_name(&stage->values, names[i], format("%s", peer_field(peer, "token")));
        peer_ok(peer, "ping");
    }
}

static void play_moves(struct stage *stage, char *words)
{
    struct peer *peers[2];
    for (int i = 0; i < 2; i++)
        peers[i] = stage_peer(stage, line_cut_word(&words));
    int turn = 0;
    for (const char *cell; (cell = line_cut_word(&words)); turn++)
        peer_ok(peers[turn % 2], "%s", cell);
    for (int i = 0; i < 2; i++)
        peer_ok(peers[i], "ping");
}

static void direct_server(struct stage *stage, char *words)
{
    const char *verb = line_cut_word(&words);
    if (strcmp(verb, "starts") == 0) {
        CHECK(!stage->server);
        stage->server = server_start(words);
        return;
    }
    if (strcmp(verb, "crashes") == 0) {
        server_kill(stage->server);
    } else {
        expect_text(verb, "restarts");
        server_signal(stage->server, SIGTERM);
        for (struct binding *peer = stage->peers; peer; peer = peer->older)
            if (peer->thing && peer->thing == look_up(stage->peers, peer->name)) {
                peer_skip_to(peer->thing, "bye shutdown ...");
                peer_drop(peer->thing);
            }
        expect_status(stage->server->process, 0);
    }
    stage->peers = NULL;
    server_launch(stage->server);
}

static void direct_disk(struct stage *stage, const char *verb)
{
    struct rlimit limit;
    CHECK(getrlimit(RLIMIT_FSIZE, &limit) == 0);
    if (strcmp(verb, "fills") == 0)
        limit.rlim_cur = 0;
    else
        expect_text(verb, "clears");
    CHECK(prlimit(server_of(stage)->process->pid, RLIMIT_FSIZE, &limit, NULL) == 0);
}

static void direct_peer(struct stage *stage, const char *name, const char *deed)
{
    static const struct {
        const char *words;
        void (*run)(struct peer *);
        bool is_last;
    } deeds[] = {
        {"hears nothing", peer_expect_nothing, false},
        {"sends close_notify", peer_close_notify, false},
        {"sends FIN", peer_fin, false},
        {"is closed", peer_expect_closed, true},
        {"drops", peer_drop, true},
        {"resets", peer_reset, true},
    };
    for (size_t i = 0; i < COUNT_OF(deeds); i++) {
        if (strcmp(deed, deeds[i].words) != 0)
            continue;
        deeds[i].run(stage_peer(stage, name));
        if (deeds[i].is_last) {
            peer_drop(stage_peer(stage, name));
            bind_name(&stage->peers, name, NULL);
        }
        return;
    }
    expect_text(deed, "joins");
    peer_ok(stage_peer(stage, name), "name %s", name);
}

static void play_line(struct stage *stage, char *rest)
{
    const char *first = line_cut_word(&rest);
    if (!first || first[0] == '#')
        return;
    const char *sign = first + strspn(first, WORD_CHARACTERS);
    const char *name = format("%.*s", (int)(sign - first), first);
    if (strcmp(sign, ">") == 0)
        peer_send(stage_peer(stage, name), "%s", substitute(stage, rest));
    else if (strcmp(sign, "<") == 0)
        expect_next(stage, name, rest);
    else if (strcmp(sign, "<<") == 0)
        capture(stage, rest,
                peer_skip_to_comment(stage_peer(stage, name), substitute(stage, rest)));
    else if (strcmp(sign, ":") == 0)
        ask(stage, stage_peer(stage, name), rest);
    else if (strcmp(first, "game") == 0)
        start_game(stage, rest);
    else if (strcmp(first, "moves") == 0)
        play_moves(stage, rest);
    else if (strcmp(first, "server") == 0)
        direct_server(stage, rest);
    else if (strcmp(first, "disk") == 0)
        direct_disk(stage, rest);
    else
        direct_peer(stage, first, rest);
}

void stage_play(struct stage *stage, const char *script, const char *file, int first_line)
{
    char *lines = format("%s", script);
    for (char *line; (line = strsep(&lines, "\n")); first_line++) {
        set_context(format("%s:%d: %s", file, first_line, line));
        play_line(stage, line);
    }
    set_context(file);
}
