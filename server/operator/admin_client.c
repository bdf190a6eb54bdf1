#include "server/operator/admin_client.h"

#include <err.h>
#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/utc.h"
#include "common/base/version.h"
#include "common/platform/local_socket.h"
#include "common/wire/unicode.h"
#include "server/operator/admin.h"
#include "server/operator/admin_commands.h"
#include "server/operator/admin_export.h"
#include "server/store/folder.h"
#include "server/store/schema.h"

static void print_help(void)
{
    struct text verbs = {0};
    admin_describe(&verbs);
    printf("Usage: inarowd admin [--data DIR] COMMAND\n"
           "Manage the server that runs on DIR. Only its owner and root may.\n\n%s"
           "  backup FILE           copy the database to a new file; the server may be running\n"
           "  export sgf [since=DATE]  write every finished game to standard output; likewise\n",
           verbs.bytes);
    text_free(&verbs);
}

static int usage_error(const char *why)
{
    warnx("%s; see 'inarowd admin --help'", why);
    return EXIT_USAGE;
}

static int back_up(const char *folder, const char *copy)
{
    char *path = xasprintf("%s/" DATABASE_FILE, folder);
    struct problem problem;
    bool copied = schema_back_up(path, copy, &problem);
    free(path);
    if (copied)
        printf("backed up to %s\n", copy);
    else
        warnx("%s", problem.text);
    return copied ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int export(const char *folder, int count, char **words)
{
    int64_t since_s = 0;
    if (count < 2 || count > 3 || strcmp(words[1], "sgf") != 0)
        return usage_error("export takes sgf, and then perhaps since=DATE");
    if (count == 3 && (strncmp(words[2], "since=", 6) != 0 || !utc_parse(words[2] + 6, &since_s)))
        return usage_error("since= takes a date or a time in UTC, as in since=2026-03-06");
    return admin_export(folder, since_s);
}

static int send_command(const char *folder, const struct text *command)
{
    int fd = local_socket_connect(folder, ADMIN_SOCKET_FILE);
    if (fd < 0) {
        if (errno == ENOENT || errno == ECONNREFUSED)
            warnx("no server is running on %s; name its folder with --data", folder);
        else
            warn("cannot reach the server on %s", folder);
        return EXIT_FAILURE;
    }
    struct text reply = {0};
    char bytes[4096];
    if (write(fd, command->bytes, command->length) > 0)
        for (ssize_t length; (length = read(fd, bytes, sizeof bytes)) > 0;)
            text_add_bytes(&reply, bytes, (size_t)length);
    close(fd);

    const char *text = strchr(text_string(&reply), '\n');
    bool succeeded = strncmp(text_string(&reply), "ok\n", 3) == 0;
    if (!text)
        warnx("the server gave no answer; only its owner may manage it");
    else if (succeeded)
        fputs(text + 1, stdout);
    else
        fprintf(stderr, "inarowd: %s", text + 1);
    text_free(&reply);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run(const char *folder, int count, char **words)
{
    if (count == 0)
        return usage_error("name a command");
    if (strcmp(words[0], "export") == 0)
        return export(folder, count, words);
    bool is_backup = strcmp(words[0], "backup") == 0;
    enum admin_argument argument = is_backup ? ADMIN_TAKES_WORD : admin_argument(words[0]);
    if (argument == ADMIN_UNKNOWN)
        return usage_error("there is no such command");
    if (argument == ADMIN_TAKES_NOTHING ? count > 1 : count < 2)
        return usage_error(count > 1 ? "that command takes no argument" : "an argument is missing");
    if (argument == ADMIN_TAKES_WORD && count > 2)
        return usage_error("that command takes one argument");
    if (is_backup)
        return back_up(folder, words[1]);

    struct text command = {0};
    for (int i = 0; i < count; i++) {
        text_add_safe(&command, words[i], strlen(words[i]));
        text_add_char(&command, i + 1 < count ? ' ' : '\n');
    }
    int status = send_command(folder, &command);
    text_free(&command);
    return status;
}

int admin_main(int argc, char **argv)
{
    static const struct option options[] = {
        {"data", required_argument, NULL, 'd'}, {"help", no_argument, NULL, 'h'}, {0}};
    const char *chosen = NULL;
    opterr = 0;
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        if (option == 'h') {
            print_help();
            return EXIT_SUCCESS;
        }
        if (option != 'd')
            return usage_error(
                "the only option is --data DIR (put -- before text that starts with -)");
        chosen = optarg;
    }
    struct problem problem;
    char *folder = folder_path(chosen, &problem);
    if (!folder) {
        warnx("%s", problem.text);
        return EXIT_FAILURE;
    }
    int status = run(folder, argc - optind, argv + optind);
    free(folder);
    return status;
}
