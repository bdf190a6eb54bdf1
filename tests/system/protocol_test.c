/* Everything that protocol.md shows is read from it and run. */
#include <string.h>

#include "common/match/refusal.h"
#include "common/wire/line.h"
#include "tests/support/system.h"
#include "tests/system/stage.h"

SYSTEM_SUITE(protocol);

struct block {
    char *text; /* NULL if there is no such block */
    int first_line;
};

/* The fenced block with this label and index. */
static struct block find_block(const char *label, int index)
{
    char *page = read_file("protocol.md", NULL);
    const char *fence = format("\n```%s\n", label);
    char *text = page;
    for (int i = 0; i <= index; i++) {
        text = strstr(text, fence);
        if (!text)
            return (struct block){0};
        text += strlen(fence);
    }
    int line = 1;
    for (const char *at = page; at < text; at++)
        line += *at == '\n';
    char *end = strstr(text, "\n```");
    CHECK(end);
    *end = '\0';
    return (struct block){text, line};
}

Test(protocol, every_session_replays)
{
    int count = 0;
    for (struct block block; (block = find_block("session", count)).text; count++)
        stage_play(stage_new(NULL), block.text, "protocol.md", block.first_line);
    CHECK(count >= 7);
}

/* Runs a line against `server`, trusting what `trusted` would hand out. */
static struct process *verify(const char *line, const struct server *server,
                              const struct server *trusted)
{
    const char *port = strstr(line, "7335");
    CHECK(port);
    return run("ping\nquit\n", "cd %s; PIN='%s'; %.*s%d%s", trusted->data, trusted->pin,
               (int)(port - line), line, server->port, port + strlen("7335"));
}

Test(protocol, each_tool_accepts_the_right_certificate_and_no_other)
{
    struct server *server = server_start(""), *other = server_start("");
    char *lines = find_block("sh verify", 0).text;
    int count = 0;
    for (const char *line; (line = strsep(&lines, "\n")); count++) {
        set_context(line);
        expect_text(expect_status(verify(line, server, server), 0)->out,
                    "hello inarow 1 ...\nok ping\nok quit\nbye quit ...\n");
        struct process *refused = verify(line, server, other);
        CHECK(refused->status != 0 && !strstr(refused->out, "hello"));
    }
    expect_number(count, 4);
}

static struct process *start_bot(const struct server *server, const char *terms)
{
    const char *bot = scratch_file("bot.sh", find_block("sh bot", 0).text);
    return process_start("socat EXEC:'sh %s %s' EXEC:'inarow pipe 127.0.0.1\\:%d --ca %s/cert.pem'",
                         bot, terms, server->port, server->data);
}

Test(protocol, the_bot_is_short_and_plays_whole_games)
{
    const char *bot = find_block("sh bot", 0).text;
    CHECK(bot);
    int lines = 1;
    for (; *bot; bot++)
        lines += *bot == '\n';
    CHECK(lines < 25);

    /* The opening forbids the first free cell, and then most of the others. */
    struct server *server = server_start("");
    struct process *first = start_bot(server, "renju size=7 opening=pro room=demo");
    struct process *second = start_bot(server, "room=demo");
    const char *result = process_await_err(first, "over 1 ...");
    CHECK(text_matches(result, "over 1 ... line ...") || text_matches(result, "... full ..."));
    process_await_err(second, result);
    process_wait(first);
    process_wait(second);
}

/* The words in backquotes in the first column of the table that follows `heading`. */
static const char *first_column(const char *heading)
{
    char *rows = strstr(read_file("protocol.md", NULL), heading);
    CHECK(rows && (rows = strstr(rows, "|---")));
    const char *words = " ";
    for (char *row; (row = strsep(&rows, "\n")) && row[0] == '|';) {
        char *end = strstr(row, " | ");
        for (char *at = row; end && (at = strchr(at, '`')) && at < end; at = strchr(at, '`') + 1) {
            at++;
            words = format("%s%.*s ", words, (int)strcspn(at, " `"), at);
        }
    }
    return words;
}

Test(protocol, help_and_the_page_know_the_same_commands)
{
    const char *documented = first_column("\n## Commands\n");
    struct peer *peer = peer_connect(server_start(""));
    peer_send(peer, "ping\nhelp");
    peer_expect(peer, "ok ping");
    for (char *line; !text_matches(line = format("%s", peer_skip_to_comment(peer, "# ...") + 2),
                     "help VERB ...");)
        expect_text(documented, format("... %s ...", line_cut_word(&line)));
    peer_expect(peer, "ok help");

    char *verbs = format("%s", documented);
    for (const char *verb; (verb = line_cut_word(&verbs));)
        if (strcmp(verb, "CELL") != 0)
            peer_ok(peer, "help %s", verb);
}

/* After the scene, ann sends the command, which is a format for the number 0. */
static const struct {
    const char *code, *scene, *command;
} REFUSALS[] = {
    {"unknown-command", "", "dance"},
    {"usage", "", "ping pong"},
    {"too-long", "game ann bob", "say %0501d"},
    {"encoding", "", "name caf\xe9"},
    {"bad-name", "", "name a/b"},
    {"name-taken", "bob joins", "name bob"},
    {"busy", "game ann bob", "play"},
    {"terms", "", "play renju k=4"},
    {"no-game", "", "a1"},
    {"game-over", "game ann bob\nbob: resign", "a1"},
    {"stale", "game ann bob", "move a1 n=2"},
    {"not-your-turn", "game bob ann", "a1"},
    {"off-board", "game ann bob", "d4"},
    {"occupied", "game bob ann\nbob: a1", "a1"},
    {"forbidden", "game ann bob gomoku opening=pro", "a1"},
    {"not-found", "", "watch 7"},
    {"denied", "", "login bob correct-horse"},
    {"rate", "server starts --rate 1", "who"},
    {"storage", "game ann bob\ndisk fills", "a1"},
    {"timeout", "game bob ann", "wait timeout=0"},
};

static void draw_error(const char *code)
{
    size_t i = 0;
    while (strcmp(REFUSALS[i].code, code) != 0)
        CHECK(++i < COUNT_OF(REFUSALS), "REFUSALS has no way to draw err %s", code);
    struct stage *stage = stage_new(NULL);
    PLAY(stage, REFUSALS[i].scene);
    struct peer *ann = stage_peer(stage, "ann");
    const char *reply = peer_ask(ann, REFUSALS[i].command, 0);
    for (int tries = 0; strcmp(code, "rate") == 0 && text_matches(reply, "ok ...") && tries < 100;
         tries++)
        reply = peer_ask(ann, REFUSALS[i].command, 0);
    expect_text(reply, format("err %s ...", code));
    if (strcmp(code, "storage") == 0)
        PLAY(stage, "disk clears");
}

Test(protocol, the_server_sends_each_error_code_that_the_page_lists_and_knows_no_other)
{
    const char *documented = first_column("\n## Errors\n");
    for (enum error_code code = 0; code < ERROR_CODE_COUNT; code++)
        expect_text(documented, format("... %s ...", error_name(code)));
    char *codes = format("%s", documented);
    for (const char *code; (code = line_cut_word(&codes));)
        draw_error(code);
}
