#include "server/options.h"

#include <err.h>
#include <fnmatch.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/keyword.h"
#include "common/base/number.h"
#include "common/base/version.h"
#include "common/wire/unicode.h"

/* Measured: see docs/performance.md. */
enum { MAX_COMMIT_DELAY_US = 1500 };

enum { DEFAULT_LEASE_S = 20 * 60, MAX_LEASE_S = 7 * 24 * 60 * 60 };
enum { MEGABYTE = 1000 * 1000 };

#define SEE_HELP "; see 'inarowd --help'"

static const char HELP[] =
    "Usage: inarowd [OPTION...]\n"
    "       inarowd admin [--data DIR] COMMAND     (see 'inarowd admin --help')\n"
    "Host tic-tac-toe, gomoku and their relatives over TLS. It needs no set-up.\n"
    "\n"
    "  --listen ADDR            address to listen on (default: all, IPv4 and IPv6)\n"
    "  --port N                 port (default: 7335; 0 takes a free one)\n"
    "  --advertise HOST[:PORT]  the address that players should use, for invitations\n"
    "  --forward-port           ask the router to let players in from the internet (UPnP)\n"
    "  --data DIR               key, certificate and games (default: $XDG_DATA_HOME/inarowd)\n"
    "  --cert FILE --key FILE   a certificate chain and its key, instead of self-made ones\n"
    "  --allow-http             also serve the page without TLS, to guests on private networks\n"
    "  --proxy ADDR             trust the reverse proxy at this address (may be repeated)\n"
    "  --link URL               the page's address behind that proxy, for invitations\n"
    "  --no-web                 serve no page and no WebSocket\n"
    "  --grace SECONDS          how long a dropped player keeps their seat (default: 60);\n"
    "                           0 forfeits at once, and unlimited never does\n"
    "  --sync full|normal       survive a power cut (default), or only a killed process\n"
    "  --max-clients N          connections in all (default: what descriptors allow)\n"
    "  --max-per-ip N           connections from one address or IPv6 /64 (default: 256)\n"
    "  --rate N                 commands a second, after five seconds' worth (default: 200)\n"
    "  --store-per-ip MB        games that one address may store in a day (default: 32)\n"
    "  --members-only           admit only accounts, which 'inarowd admin create' makes\n"
    "  --metrics ADDR:PORT      serve Prometheus metrics there, over plain HTTP\n"
    "  --log-level LEVEL        error, warning, info (default) or debug\n"
    "  --help, --version\n"
    "\n"
    "For the max flags and --rate, 0 is no limit. SIGHUP reloads the certificate;\n"
    "SIGTERM stops the server.\n";

enum option_id {
    OPTION_HELP = 'h',
    OPTION_LISTEN = 256,
    OPTION_PORT,
    OPTION_ADVERTISE,
    OPTION_FORWARD_PORT,
    OPTION_DATA,
    OPTION_CERT,
    OPTION_KEY,
    OPTION_ALLOW_HTTP,
    OPTION_PROXY,
    OPTION_LINK,
    OPTION_NO_WEB,
    OPTION_GRACE,
    OPTION_SYNC,
    OPTION_MAX_CLIENTS,
    OPTION_MAX_PER_IP,
    OPTION_RATE,
    OPTION_STORE_PER_IP,
    OPTION_MEMBERS_ONLY,
    OPTION_METRICS,
    OPTION_LOG_LEVEL,
    OPTION_VERSION,
};

static const struct option OPTIONS[] = {
    {"listen", required_argument, NULL, OPTION_LISTEN},
    {"port", required_argument, NULL, OPTION_PORT},
    {"advertise", required_argument, NULL, OPTION_ADVERTISE},
    {"forward-port", no_argument, NULL, OPTION_FORWARD_PORT},
    {"data", required_argument, NULL, OPTION_DATA},
    {"cert", required_argument, NULL, OPTION_CERT},
    {"key", required_argument, NULL, OPTION_KEY},
    {"allow-http", no_argument, NULL, OPTION_ALLOW_HTTP},
    {"proxy", required_argument, NULL, OPTION_PROXY},
    {"link", required_argument, NULL, OPTION_LINK},
    {"no-web", no_argument, NULL, OPTION_NO_WEB},
    {"grace", required_argument, NULL, OPTION_GRACE},
    {"sync", required_argument, NULL, OPTION_SYNC},
    {"max-clients", required_argument, NULL, OPTION_MAX_CLIENTS},
    {"max-per-ip", required_argument, NULL, OPTION_MAX_PER_IP},
    {"rate", required_argument, NULL, OPTION_RATE},
    {"store-per-ip", required_argument, NULL, OPTION_STORE_PER_IP},
    {"members-only", no_argument, NULL, OPTION_MEMBERS_ONLY},
    {"metrics", required_argument, NULL, OPTION_METRICS},
    {"log-level", required_argument, NULL, OPTION_LOG_LEVEL},
    {"help", no_argument, NULL, OPTION_HELP},
    {"version", no_argument, NULL, OPTION_VERSION},
    {0},
};

static void expect(bool valid, const char *flag, const char *expected)
{
    if (!valid)
        errx(EXIT_USAGE, "--%s takes %s, not \"%s\"", flag, expected, excerpt(optarg).text);
}

static int64_t read_limit(const char *flag)
{
    int64_t limit = 0;
    expect(number_parse(optarg, 0, INT32_MAX, &limit), flag, "a whole number (0 for no limit)");
    return limit;
}

static struct address read_address(const char *flag, uint16_t default_port)
{
    struct address address;
    struct problem problem;
    if (!address_parse(optarg, default_port, &address, &problem))
        errx(EXIT_USAGE, "--%s: %s", flag, problem.text);
    return address;
}

static const char *read_path(const char *flag)
{
    expect(optarg[0], flag, "a path");
    return optarg;
}

static void read_proxy(const char *flag, struct proxies *proxies)
{
    if (proxies->count == MAX_PROXIES)
        errx(EXIT_USAGE, "--%s may be given %d times at most", flag, MAX_PROXIES);
    expect(ip_address_parse(optarg, &proxies->list[proxies->count++]), flag,
           "a numeric address, such as 127.0.0.1 or ::1");
}

static int read_lease(void)
{
    const char *given = getenv("INAROWD_LEASE");
    int64_t seconds = DEFAULT_LEASE_S;
    if (given && given[0] && !number_parse(given, 1, MAX_LEASE_S, &seconds))
        errx(EXIT_USAGE, "INAROWD_LEASE takes seconds from 1 to %d, not \"%s\"", MAX_LEASE_S,
             excerpt(given).text);
    return (int)seconds;
}

static bool is_link(const char *word)
{
    bool has_scheme = fnmatch("https://?*", word, 0) == 0 || fnmatch("http://?*", word, 0) == 0;
    return has_scheme && !strpbrk(word, " \t#") && unicode_check(word, strlen(word)) == TEXT_CLEAN;
}

static void read_option(enum option_id id, const char *flag, struct options *options)
{
    int64_t port = 0;
    switch (id) {
    case OPTION_LISTEN:
        options->listen = read_address(flag, options->listen.port);
        break;
    case OPTION_PORT:
        expect(number_parse(optarg, 0, UINT16_MAX, &port), flag, "a number from 0 to 65535");
        options->listen.port = (uint16_t)port;
        break;
    case OPTION_ADVERTISE:
        options->advertise = read_address(flag, 0);
        break;
    case OPTION_FORWARD_PORT:
        options->forwards_port = true;
        options->lease_s = read_lease();
        break;
    case OPTION_DATA:
        options->data_folder = read_path(flag);
        break;
    case OPTION_CERT:
        options->cert_file = read_path(flag);
        break;
    case OPTION_KEY:
        options->key_file = read_path(flag);
        break;
    case OPTION_ALLOW_HTTP:
        options->allows_http = true;
        break;
    case OPTION_PROXY:
        read_proxy(flag, &options->proxies);
        break;
    case OPTION_LINK:
        expect(is_link(optarg), flag, "a URL, such as https://club.example.org/");
        options->link = optarg;
        break;
    case OPTION_NO_WEB:
        options->serves_web = false;
        break;
    case OPTION_GRACE:
        options->server.games.grace_ms = GRACE_UNLIMITED_MS;
        expect(strcmp(optarg, "unlimited") == 0 ||
                   decimal_parse(optarg, 1000, INT32_MAX, &options->server.games.grace_ms),
               flag, "seconds, or unlimited");
        break;
    case OPTION_SYNC:
        options->durability = keyword_is(optarg, "normal") ? SYNC_NORMAL : SYNC_FULL;
        expect(keyword_is(optarg, "normal") || keyword_is(optarg, "full"), flag, "full or normal");
        break;
    case OPTION_MAX_CLIENTS:
        options->max_clients = read_limit(flag);
        break;
    case OPTION_MAX_PER_IP:
        options->max_per_origin = read_limit(flag);
        break;
    case OPTION_RATE:
        options->server.limits.rate = read_limit(flag);
        break;
    case OPTION_STORE_PER_IP:
        options->server.limits.bytes_a_day = read_limit(flag) * MEGABYTE;
        break;
    case OPTION_MEMBERS_ONLY:
        options->server.members_only = true;
        break;
    case OPTION_METRICS:
        /* With no port given, the two readings differ. */
        options->metrics = read_address(flag, 0);
        expect(read_address(flag, 1).port == options->metrics.port, flag,
               "ADDR:PORT, such as 127.0.0.1:9335");
        break;
    case OPTION_LOG_LEVEL:
        expect(log_level_parse(optarg, &options->log_level), flag, "error, warning, info or debug");
        break;
    case OPTION_HELP:
        fputs(HELP, stdout);
        exit(EXIT_SUCCESS);
    case OPTION_VERSION:
        puts("inarowd " INAROW_VERSION);
        exit(EXIT_SUCCESS);
    }
}

void options_parse(int argc, char **argv, struct options *options)
{
    *options = (struct options){
        .listen.port = DEFAULT_PORT,
        .log_level = LOG_LEVEL_INFO,
        .max_clients = DEFAULT_LIMIT,
        .max_per_origin = 256,
        .serves_web = true,
        .server = {.games = {.grace_ms = 60000, .max_deserted = 1000},
                   .limits = {.rate = 200, .bytes_a_day = 32 * MEGABYTE}},
    };
    opterr = 0;
    for (int id, index = 0; (id = getopt_long(argc, argv, ":h", OPTIONS, &index)) != -1;) {
        if (id == ':' || id == '?')
            errx(EXIT_USAGE, "%s %s" SEE_HELP, excerpt(argv[optind - 1]).text,
                 id == ':' ? "needs a value" : "is not an option");
        read_option((enum option_id)id, OPTIONS[index].name, options);
    }
    options->server.max_commit_delay_us =
        options->durability == SYNC_FULL ? MAX_COMMIT_DELAY_US : 0;
    if (optind < argc)
        errx(EXIT_USAGE, "\"%s\" is not an option" SEE_HELP, excerpt(argv[optind]).text);
    if (!options->serves_web && (options->allows_http || options->proxies.count || options->link))
        errx(EXIT_USAGE, "--no-web leaves nothing for --allow-http, --proxy or --link" SEE_HELP);
    if (options->allows_http && options->server.members_only)
        errx(EXIT_USAGE, "--allow-http is for guests, and --members-only admits none" SEE_HELP);
    if (!options->cert_file != !options->key_file)
        errx(EXIT_USAGE, "--cert and --key go together" SEE_HELP);
}
