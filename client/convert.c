#include "client/convert.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/arguments.h"
#include "client/record_file.h"

static const char HELP[] =
    "usage: inarow convert FILE --to moves|sgf|psq [OPTION...]\n"
    "\n"
    "Writes a game record to standard output. FILE holds SGF, Piskvork's .psq or a list of\n"
    "moves, whatever its name; - is standard input.\n"
    "\n"
    "  --to FORMAT      moves (one line of cells), sgf or psq\n" RECORD_FILE_HELP;

struct convert_options {
    const char *format;
    struct record_hints hints;
};

static bool take_option(void *context, int option, const char *value, struct problem *problem)
{
    struct convert_options *options = context;
    if (option != OPTION_OWN)
        return record_file_option(option, value, &options->hints, problem);
    options->format = value;
    return true;
}

int convert_main(int argc, char **argv)
{
    static const struct option rows[] = {
        {"to", required_argument, NULL, OPTION_OWN}, RECORD_FILE_OPTIONS, HELP_OPTION, {0}};
    static const struct syntax syntax = {"convert", HELP, rows, take_option,
                                         .optional_words = INT_MAX};
    struct convert_options options = {.format = ""};
    struct arguments arguments;
    enum record_format format;
    int status;
    if (!arguments_parse(&syntax, argc, argv, &options, &arguments, &status))
        return status;
    if (arguments.word_count != 1)
        return report_usage(syntax.command, "name one file, or - for standard input");
    if (!record_format_parse(options.format, &format))
        return report_usage(syntax.command, "say --to moves, --to sgf or --to psq");

    struct record record;
    if (!record_file_load(arguments.words[0], options.hints, &record))
        return EXIT_FAILURE;
    struct text out = {0};
    record_write(&out, &record, format);
    fputs(text_string(&out), stdout);
    text_free(&out);
    return finish_output();
}
