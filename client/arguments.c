#include "client/arguments.h"

#include <stdio.h>
#include <string.h>

#include "common/base/number.h"
#include "common/wire/name.h"
#include "common/wire/unicode.h"

enum { RULES_A_LINE = 6 };

static void print_rule_names(void)
{
    printf("%s (the default)", RULES[0].name);
    for (int i = 1; i < RULE_COUNT; i++)
        printf(",%s%s", i % RULES_A_LINE ? " " : "\n       ", RULES[i].name);
}

/* All but the first, which is "none". */
static void print_opening_names(void)
{
    for (int i = 1; i < OPENING_COUNT; i++)
        printf("%s%s", i == 1 ? "" : i == OPENING_COUNT - 1 ? " or " : ", ", OPENINGS[i].name);
}

static void print_help(const char *help)
{
    for (; *help; help++) {
        if (*help == RULE_NAMES[0])
            print_rule_names();
        else if (*help == OPENING_NAMES[0])
            print_opening_names();
        else
            putchar(*help);
    }
}

static bool take_option(const struct syntax *syntax, void *context, int option,
                        struct arguments *arguments, struct problem *problem)
{
    struct refusal refusal;
    switch (option) {
    case OPTION_PIN:
        return target_set_pin(&arguments->target, optarg, problem);
    case OPTION_CA:
        arguments->target.ca_path = optarg;
        return true;
    case OPTION_NAME:
        return name_parse(optarg, arguments->name, &refusal) ||
               problem_set(problem, "%s", refusal.why.text);
    case OPTION_WORDS:
        arguments->display.plain = arguments->display.words = true;
        return true;
    case OPTION_PLAIN:
        arguments->display.plain = true;
        return true;
    case OPTION_ASCII:
        arguments->display.ascii = true;
        return true;
    case OPTION_NO_BELL:
        arguments->display.no_bell = true;
        return true;
    case OPTION_NO_MOTION:
        arguments->display.no_motion = true;
        return true;
    default:
        return syntax->take_option(context, option, optarg, problem);
    }
}

static bool refuse_option(int option, const char *word, struct problem *problem)
{
    if (option == ':')
        return problem_set(problem, "%s needs a value", excerpt(word).text);
    if (strncmp(word, "--", 2) != 0 && optopt > ' ' && optopt <= '~')
        return problem_set(problem, "there is no option -%c", optopt);
    return problem_set(problem, "there is no option %s", excerpt(word).text);
}

static const char *take_word(struct arguments *arguments)
{
    arguments->word_count--;
    return *arguments->words++;
}

static bool take_words(const struct syntax *syntax, struct arguments *arguments,
                       struct problem *problem)
{
    if (syntax->takes_host && arguments->word_count == 0)
        return problem_set(problem, "name the server, as HOST or HOST:PORT");
    if (syntax->takes_host &&
        !target_set_address(&arguments->target, take_word(arguments), problem))
        return false;
    if (syntax->takes_terms) {
        arguments->has_terms = arguments->word_count > 0;
        while (arguments->word_count > 0)
            if (!game_request_add(&arguments->request, take_word(arguments), problem))
                return false;
        if (arguments->request.asked.time.is_slow && !syntax->takes_days)
            return problem_set(problem, "days= is for 'inarow play', on a server that stays");
        return syntax->is_local || game_request_check(&arguments->request, problem);
    }
    int most = syntax->other_words + syntax->optional_words;
    if (arguments->word_count > most)
        return problem_set(problem, "\"%s\" is one word too many",
                           excerpt(arguments->words[most]).text);
    return arguments->word_count >= syntax->other_words ||
           problem_set(problem, "name %s", syntax->other_words_wanted);
}

bool arguments_read_number(struct arguments *arguments, const char *noun, int64_t *number,
                           struct problem *problem)
{
    const char *digits = arguments->words[0] + (arguments->words[0][0] == '#');
    if (!number_parse(digits, 1, INT64_MAX, number))
        return problem_set(problem, "\"%s\" is no %s number", excerpt(digits).text, noun);
    if (arguments->word_count == 1)
        return true;
    if (strncasecmp(arguments->words[1], "room=", strlen("room=")) != 0)
        return problem_set(problem, "only room=WORD can follow the %s's number", noun);
    return game_request_add(&arguments->request, arguments->words[1], problem);
}

bool arguments_parse(const struct syntax *syntax, int argc, char **argv, void *context,
                     struct arguments *arguments, int *status)
{
    *arguments = (struct arguments){0};
    struct problem problem;
    bool good = true;
    optind = 0;
    for (int option;
         good && (option = getopt_long(argc, argv, ":h", syntax->options, NULL)) != -1;) {
        if (option == 'h') {
            print_help(syntax->help);
            *status = finish_output();
            return false;
        }
        good = option == ':' || option == '?'
                   ? refuse_option(option, argv[optind - 1], &problem)
                   : take_option(syntax, context, option, arguments, &problem);
    }
    arguments->word_count = argc - optind;
    arguments->words = argv + optind;
    if (good && take_words(syntax, arguments, &problem))
        return true;
    *status = report_usage(syntax->command, problem.text);
    return false;
}
