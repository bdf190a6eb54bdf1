/*
 * Measures inarowd against bare relays and other servers, on loopback. It fails if a move goes
 * missing or a server misbehaves, and never because of a figure. bench.mk says how to run it.
 */
#include <err.h>
#include <fcntl.h>
#include <getopt.h>
#include <linux/magic.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/statfs.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/files.h"
#include "common/base/keyword.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "common/base/version.h"
#include "server/net/admission.h"
#include "tools/bench/child.h"
#include "tools/bench/pool.h"
#include "tools/bench/report.h"

static const char USAGE[] =
    "usage: bench-server --inarowd PATH --relay PATH --ws-script PATH --folder DIR "
    "[--baseline PATH] [--smoke] [--server NAME]... [--runs N] [--soak-seconds N] [ROW...]";

static const struct row {
    const char *name;
    void (*measure)(void);
    int runs; /* few for the figures that hardly vary */
} ROWS[] = {
    {"cpu", row_cpu, 5},
    {"calm", row_calm, 3},
    {"syscalls", row_syscalls, 1},
    {"memory", row_memory, 1},
    {"websocket", row_websocket, 5},
    {"latency", row_latency, 3},
    {"neighbours", row_neighbours, 3},
    {"handshakes", row_handshakes, 5},
    {"restart", row_restart, 3},
    {"watchers", row_watchers, 3},
    {"tournament", row_tournament, 3},
    {"stored", row_stored, 9},
    {"slow", row_slow, 15},
    {"soak", row_soak, 1},
};

static const struct sizes FULL_SIZES = {
    .fast_games = 500,
    .fast_moves = 200,
    .web_warm_up_moves = 20,
    .web_moves = 100,
    .sparse_games = 20,
    .calm_interval_ms = 100,
    .calm_phase_ms = 2000,
    .seated_games = 4500,
    .move_interval_ms = 1000,
    .phase_ms = 5000,
    .storm_clients = 2000,
    .bot_games = 50,
    .handshakes = 1000,
    .restart_games = 2500,
    .watchers = 5000,
    .watched_moves = 40,
    .tournament_players = 1000,
    .tournament_rounds = 9,
    .stored_games = 1000000,
    .stored_queries = 200,
    .slow_games = 100000,
    .bystander_games = 10,
    .bystander_interval_ms = 200,
    .bystander_phase_ms = 2000,
    .most_neighbours = 1000,
    .neighbours_set_up_ms = 20000,
    .soak_games = 200,
    .soak_seconds = 600,
    .soak_grace_ms = 250,
};

static const struct sizes SMOKE_SIZES = {
    .fast_games = 4,
    .fast_moves = 20,
    .web_warm_up_moves = 2,
    .web_moves = 10,
    .sparse_games = 1,
    .calm_interval_ms = 20,
    .calm_phase_ms = 60,
    .seated_games = 4,
    .move_interval_ms = 40,
    .phase_ms = 120,
    .storm_clients = 6,
    .bot_games = 2,
    .handshakes = 3,
    .restart_games = 10,
    .watchers = 5,
    .watched_moves = 4,
    .tournament_players = 12,
    .tournament_rounds = 3,
    .stored_games = 1000,
    .stored_queries = 2,
    .slow_games = 400,
    .bystander_games = 2,
    .bystander_interval_ms = 40,
    .bystander_phase_ms = 120,
    .most_neighbours = 4,
    .neighbours_set_up_ms = 300,
    .soak_games = 10,
    .soak_seconds = 0,
    .soak_grace_ms = 50,
};

struct plan plan;

struct request {
    const char *folder;
    bool is_smoke;
    int runs, soak_seconds; /* 0 for the usual */
    unsigned servers, rows; /* a bit for each; 0 for all */
};

static bool is_chosen(unsigned set, size_t index)
{
    return !set || set >> index & 1;
}

static int read_count(const char *flag)
{
    int64_t count;
    if (!number_parse(optarg, 1, 100000, &count))
        errx(EXIT_USAGE, "%s takes a number from 1 to 100000, not \"%s\"", flag, optarg);
    return (int)count;
}

static char *read_program(void)
{
    char *path = realpath(optarg, NULL);
    if (!path)
        err(EXIT_USAGE, "%s", optarg);
    return path;
}

static unsigned read_server(void)
{
    int kind = keyword_find(optarg, SERVER_NAMES, SERVER_KINDS);
    if (kind < 0)
        errx(EXIT_USAGE,
             "\"%s\" is not one of relay, inarowd, redis, nats, plain, wslay, nchan and ws",
             optarg);
    return 1U << kind;
}

static unsigned read_row(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(ROWS); i++)
        if (keyword_is(name, ROWS[i].name))
            return 1U << i;
    struct text names = {0};
    for (size_t i = 0; i < COUNT_OF(ROWS); i++)
        text_addf(&names, " %s", ROWS[i].name);
    errx(EXIT_USAGE, "there is no row \"%s\"; the rows are:%s", name, names.bytes);
}

static struct request read_arguments(int argc, char **argv)
{
    static const struct option OPTIONS[] = {
        {"inarowd", required_argument, NULL, 'i'},   {"relay", required_argument, NULL, 'r'},
        {"ws-script", required_argument, NULL, 'w'}, {"folder", required_argument, NULL, 'f'},
        {"server", required_argument, NULL, 's'},    {"runs", required_argument, NULL, 'n'},
        {"smoke", no_argument, NULL, 'k'},           {"soak-seconds", required_argument, NULL, 't'},
        {"baseline", required_argument, NULL, 'b'},  {0},
    };
    struct request request = {0};
    for (int id; (id = getopt_long(argc, argv, "", OPTIONS, NULL)) != -1;) {
        if (id == 'i')
            plan.programs[INAROWD] = read_program();
        else if (id == 'b')
            plan.programs[BASELINE] = read_program();
        else if (id == 'r')
            plan.programs[RELAY] = read_program();
        else if (id == 'w')
            plan.ws_script = read_program();
        else if (id == 'f')
            request.folder = optarg;
        else if (id == 's')
            request.servers |= read_server();
        else if (id == 'n')
            request.runs = read_count("--runs");
        else if (id == 't')
            request.soak_seconds = read_count("--soak-seconds");
        else if (id == 'k')
            request.is_smoke = true;
        else
            errx(EXIT_USAGE, "%s", USAGE);
    }
    while (optind < argc)
        request.rows |= read_row(argv[optind++]);
    if (!request.folder || !plan.programs[INAROWD] || !plan.programs[RELAY] || !plan.ws_script)
        errx(EXIT_USAGE, "%s", USAGE);
    return request;
}

static void note_absence(const char *name)
{
    printf("%s is not installed, so it is left out; 'make deps-bench' installs it.\n", name);
}

/* Debian keeps NATS and nginx in /usr/sbin, which is not on everyone's PATH. */
static char *find_program(const char *name)
{
    const char *path = getenv("PATH");
    char *folders = xasprintf("%s:/usr/sbin", path ? path : "");
    char *found = NULL;
    for (char *rest = folders, *folder; !found && (folder = strsep(&rest, ":"));) {
        char *candidate = xasprintf("%s/%s", folder, name);
        found = access(candidate, X_OK) == 0 ? xstrdup(candidate) : NULL;
        free(candidate);
    }
    free(folders);
    if (!found)
        note_absence(name);
    return found;
}

static void leave_out(enum server_kind kind)
{
    free(plan.programs[kind]);
    plan.programs[kind] = NULL;
}

static void require_file(enum server_kind kind, const char *path)
{
    if (plan.programs[kind] && access(path, F_OK) != 0) {
        note_absence(SERVER_NAMES[kind]);
        leave_out(kind);
    }
}

/* inarowd always runs, and so does a baseline that was given. */
static void choose_servers(unsigned servers)
{
    if (is_chosen(servers, REDIS))
        plan.programs[REDIS] = find_program("redis-server");
    if (is_chosen(servers, NATS))
        plan.programs[NATS] = find_program("nats-server");
    if (is_chosen(servers, NCHAN) && (plan.programs[NCHAN] = find_program("nginx"))) {
        char *module = nchan_module(plan.programs[NCHAN]);
        require_file(NCHAN, module);
        require_file(NCHAN, NCHAN_TEMP_FOLDER);
        free(module);
    }
    if (is_chosen(servers, NODE_WS) && (plan.programs[NODE_WS] = find_program("node")))
        require_file(NODE_WS, DEBIAN_NODE_MODULES "/ws");
    if (is_chosen(servers, PLAIN_RELAY))
        plan.programs[PLAIN_RELAY] = xstrdup(plan.programs[RELAY]);
    if (is_chosen(servers, WSLAY_RELAY))
        plan.programs[WSLAY_RELAY] = xstrdup(plan.programs[RELAY]);
    if (!is_chosen(servers, RELAY))
        leave_out(RELAY);
}

static void enter_folder(const char *folder)
{
    struct problem problem;
    if (!make_folders(folder, &problem))
        errx(EXIT_FAILURE, "%s", problem.text);
    if (chdir(folder) != 0)
        err(EXIT_FAILURE, "cannot enter %s", folder);
    if (flock(open(".", O_RDONLY | O_CLOEXEC), LOCK_EX | LOCK_NB) != 0)
        errx(EXIT_FAILURE, "another benchmark is using %s", folder);
    printf("Data and logs are in %s.\n", folder);
}

static void print_version(enum server_kind kind)
{
    if (!plan.programs[kind] || is_relay(kind))
        return;
    struct text version = {0};
    child_run((const char *[]){plan.programs[kind], kind == NCHAN ? "-v" : "--version", NULL});
    read_whole_file("command.log", &version);
    if (kind == BASELINE)
        printf("baseline: %s, ", plan.programs[kind]);
    if (kind == NODE_WS)
        printf("Node ");
    fputs(text_string(&version), stdout);
    text_free(&version);
}

static void describe_machine(void)
{
    struct text processors = {0};
    read_whole_file("/proc/cpuinfo", &processors);
    const char *field = strstr(text_string(&processors), "model name");
    char model[128] = "an unnamed processor";
    if (field)
        sscanf(field, "model name : %127[^\n]", model);
    text_free(&processors);

    struct utsname system;
    struct statfs disk = {0};
    double load = 0;
    uname(&system);
    statfs(".", &disk);
    getloadavg(&load, 1);
    printf("%ld cores of %s, %.0f GiB, %s %s; load %.1f before starting\n",
           sysconf(_SC_NPROCESSORS_ONLN), model,
           (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE) / (1 << 30),
           system.sysname, system.release, load);
    if (disk.f_type == TMPFS_MAGIC)
        puts("THE DATA IS IN MEMORY, not on a disk, so commits cost less than they should.");
    printf("%s, SQLite %s; TLS 1.3 with " BENCH_GROUP " and " BENCH_CIPHER "\n",
           OpenSSL_version(OPENSSL_VERSION), sqlite3_libversion());
    for (enum server_kind kind = INAROWD; kind < SERVER_KINDS; kind++)
        print_version(kind);
    puts("Figures are medians of the runs, then (lowest-highest), then a ratio.");
}

/* The servers inherit the limit that this raises. */
static void check_descriptors(void)
{
    int64_t capacity = admission_capacity();
    int needed = 2 * plan.sizes.seated_games + plan.sizes.storm_clients + plan.sizes.bot_games;
    if (capacity < needed)
        warnx("the larger rows need %d connections, but 'ulimit -Hn' allows only %d", needed,
              (int)capacity);
}

int main(int argc, char **argv)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    struct request request = read_arguments(argc, argv);
    plan.sizes = request.is_smoke ? SMOKE_SIZES : FULL_SIZES;
    if (request.soak_seconds)
        plan.sizes.soak_seconds = request.soak_seconds;
    choose_servers(request.servers);
    check_descriptors();
    enter_folder(request.folder);
    subjects_prepare();
    describe_machine();
    if (request.is_smoke)
        puts("This is a smoke test: at these sizes the figures mean nothing.");

    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        if (!is_chosen(request.rows, i))
            continue;
        int64_t start_ms = monotonic_ms();
        plan.runs = request.runs ? request.runs : request.is_smoke ? 1 : ROWS[i].runs;
        ROWS[i].measure();
        report_note("(%.0f s; runs: %d)", (double)(monotonic_ms() - start_ms) / 1000, plan.runs);
    }
    report_summary();
    return EXIT_SUCCESS;
}
