/* Behind a reverse proxy: one that the test plays, and the real ones of docs/hosting.md. */
#include <string.h>

#include "tests/support/system.h"
#include "tests/system/namespace.h"
#include "tests/system/web_client.h"

SYSTEM_SUITE(proxy);

static struct web_client *forward(struct server *server, const char *client)
{
    return web_upgrade(web_connect(server, HTTP, NULL), format("X-Forwarded-For: %s\r\n", client));
}

static void ban(const struct server *server, const char *address)
{
    expect_status(run(NULL, "inarowd admin --data %s ban %s", server->data, address), 0);
}

Test(proxy, limits_and_bans_go_by_the_forwarded_address)
{
    struct server *server = server_start("--proxy 127.0.0.1 --max-per-ip 1");
    struct web_client *first = forward(server, "198.51.100.1");
    expect_text(web_read_line(first), "hello ...");
    expect_text(web_read_line(forward(server, "198.51.100.2")), "hello ...");
    expect_text(web_read_line(forward(server, "10.9.9.9, 198.51.100.1")), "bye busy ...");
    for (int i = 0; i < 3; i++)
        expect_text(web_get(web_connect(server, HTTP, NULL), "/healthz", ""), "HTTP/1.1 200 ...");
    peer_connect(server);
    peer_expect(peer_open(server, NULL), "bye busy ...");

    ban(server, "198.51.100.1");
    expect_text(web_read_line(first), "bye banned ...");
    ban(server, "2001:db8::1");
    expect_text(web_read_line(forward(server, "2001:db8::2")), "bye banned ...");
    expect_text(web_get(web_connect(server, HTTP, "127.0.0.2"), "/ws",
                        WEB_UPGRADE "X-Forwarded-For: 198.51.100.3\r\n"),
                "HTTP/1.1 403 ...--proxy 127.0.0.2...");
}

/* The recipes name fixed ports, so they run in a network of their own. */
static struct server *start_behind(const char *program)
{
    if (run(NULL, "PATH=$PATH:/usr/sbin command -v %s", program)->status != 0)
        cr_skip_test("'make deps-proxies' installs %s", program);
    leave_the_real_network();
    struct server *server = server_new("--proxy 127.0.0.1 --advertise " WEB_HOST);
    server->port = 7335;
    server_launch(server);
    return server;
}

static const char *recipe(const char *language)
{
    const char *fence = format("```%s\n", language);
    const char *start = strstr(read_file("docs/hosting.md", NULL), fence);
    CHECK(start);
    start += strlen(fence);
    return format("%.*s", (int)(strstr(start, "```") - start), start);
}

static void expect_working_proxy(struct server *server, struct process *process)
{
    for (struct patience patience = {0}; !run(NULL, "ss -Htln sport = :443")->out[0];)
        CHECK(!process_has_ended(process) && be_patient(&patience), "%s", process->err);
    struct server proxy = *server;
    proxy.port = 443;
    expect_text(web_get(web_connect(&proxy, HTTPS, NULL), "/healthz", ""), "HTTP/1.1 200 ...ok\n");
    expect_text(web_get(web_connect(&proxy, HTTPS, NULL), "/ws",
                        WEB_UPGRADE "Origin: https://elsewhere.example\r\n"),
                "HTTP/1.1 403 ...");

    struct web_client *ann =
        web_upgrade(web_connect(&proxy, HTTPS, "127.0.0.9"),
                    "Origin: https://" WEB_HOST "\r\nX-Forwarded-For: 198.51.100.1\r\n");
    expect_text(web_ask(ann, "register ann correct-horse"), "ok register...");
    web_say(ann, "play side=o\nqueue a1 b1 c1");
    struct peer *bob = peer_connect(server);
    peer_send(bob, "play side=x\nqueue a2 b2");
    web_skip_to(ann, "ok queue result=o");
    ban(server, "127.0.0.9");
    web_skip_to(ann, "bye banned ...");
    peer_ok(peer_connect(server), "ping");
}

Test(proxy, the_nginx_recipe_works)
{
    struct server *server = start_behind("nginx");
    const char *site =
        run(recipe("nginx"), "sed 's|/etc/.*fullchain|%s/cert|; s|/etc/.*privkey|%s/key|'",
            server->data, server->data)
            ->out;
    const char *folder = scratch_folder();
    struct text settings = {0};
    text_addf(&settings,
              "daemon off; master_process off; pid %s/pid; events {}\n"
              "http { access_log off;\n%s",
              folder, site);
    static const char *const kinds[] = {"client_body", "proxy", "fastcgi", "uwsgi", "scgi"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        text_addf(&settings, "%s_temp_path %s/%s;\n", kinds[i], folder, kinds[i]);
    text_add(&settings, "}\n");
    expect_working_proxy(server, process_start("PATH=$PATH:/usr/sbin exec nginx -e stderr -c %s",
                                               scratch_file("nginx.conf", keep(settings.bytes))));
}

/* Caddy is given a certificate, so that it asks nobody for one. */
Test(proxy, the_caddy_recipe_works)
{
    struct server *server = start_behind("caddy");
    const char *site =
        run(recipe("caddy"), "sed '1a tls %s/cert.pem %s/key.pem'", server->data, server->data)
            ->out;
    const char *settings = format("{\nadmin off\nauto_https off\n}\n%s", site);
    expect_working_proxy(server, process_start("exec caddy run --adapter caddyfile --config %s",
                                               scratch_file("Caddyfile", settings)));
}
