#include "client/convert.h"

#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/record_file.h"
#include "common/base/version.h"

static const char HELP[] =
    "usage: inarow convert FILE --to moves|sgf|psq [OPTION...]\n"
    "\n"
    "Writes a game record to standard output. FILE holds SGF, Piskvork's .psq or a list of\n"
    "moves, whatever its name; - is standard input.\n"
    "\n"
    "  --to FORMAT      moves (one line of cells), sgf or psq\n" RECORD_FILE_HELP;

struct request {
    bool wants_help;
    const char *path;
    enum record_format format;
    struct record_hints hints;
};

static bool parse_arguments(int argc, char **argv, struct request *request, struct problem *problem)
{
    static const struct option options[] = {
        {"to", required_argument, NULL, 't'},
        {"help", no_argument, NULL, 'h'},
        RECORD_FILE_OPTIONS,
        {0},
    };
    const char *format = "";
    optind = 0;
    for (int option; (option = getopt_long(argc, argv, ":h", options, NULL)) != -1;) {
        if (option == 'h') {
            request->wants_help = true;
            return true;
        }
        if (option == ':')
            return problem_set(problem, "%s needs a value", argv[optind - 1]);
        if (option == '?' && optopt && optopt != 'h')
            return problem_set(problem, "there is no option -%c", optopt);
        if (option == '?')
            return problem_set(problem, "there is no option %s", argv[optind - 1]);
        if (option == 't')
            format = optarg;
        else if (!record_file_option(option, optarg, &request->hints, problem))
            return false;
    }
    if (argc - optind != 1)
        return problem_set(problem, "name one file, or - for standard input");
    request->path = argv[optind];
    return record_format_parse(format, &request->format) ||
           problem_set(problem, "say --to moves, --to sgf or --to psq");
}

static int print(const char *text)
{
    if (fputs(text, stdout) != EOF && fflush(stdout) == 0)
        return EXIT_SUCCESS;
    fprintf(stderr, "inarow: cannot write to standard output: %s\n", strerror(errno));
    return EXIT_FAILURE;
}

int convert_main(int argc, char **argv)
{
    struct request request = {0};
    struct problem problem;
    if (!parse_arguments(argc, argv, &request, &problem)) {
        fprintf(stderr, "inarow convert: %s\nTry 'inarow convert --help'.\n", problem.text);
        return EXIT_USAGE;
    }
    if (request.wants_help)
        return print(HELP);

    struct record record;
    if (!record_file_load(request.path, request.hints, &record))
        return EXIT_FAILURE;
    struct text out = {0};
    record_write(&out, &record, request.format);
    int status = print(text_string(&out));
    text_free(&out);
    return status;
}
