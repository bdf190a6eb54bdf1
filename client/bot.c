#include "client/bot.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/arguments.h"
#include "client/base/loop.h"
#include "client/bot/bridge.h"
#include "client/bot/builtin.h"
#include "client/bot/child.h"
#include "client/bot/gomocup.h"
#include "client/bot/gomocup_text.h"
#include "client/saved/tokens.h"
#include "common/base/alloc.h"
#include "common/base/number.h"
#include "common/engine/task.h"
#include "common/wire/name.h"
#include "common/wire/unicode.h"

#define TOKEN_VARIABLE "INAROW_TOKEN"
#define ENGINE_RULE "gomoku"

static const char HELP[] =
    "usage: inarow bot HOST[:PORT] [RULE] [TERM=VALUE...] [OPTION...]\n"
    "\n"
    "Seats an engine as a player. Two of them in one room are an engine match.\n"
    "\n"
    "  --engine COMMAND a Gomocup engine: a program, or a line for the shell. It plays\n"
    "                   five in a row only, and outside a room gomoku by default\n"
    "  --level N        the built-in engine, from 1 to 5 (the default) in half steps\n"
    "  --threads N      for level 5 at five in a row (default 1)\n"
    "  --games N        play N games, swapping sides; 0 for no end (default 1)\n"
    "  --tournament T   enter that tournament, and play to its end; takes no term but room=\n"
    "  --name NAME      play under this name, not the engine's\n"
    "  --think SEC      the time for a move when the game has no clock (default 1)\n"
    "  --tolerance SEC  how late an engine may be before it has hung (default 3)\n"
    "  --info KEY=VALUE send the engine INFO KEY VALUE before each game; may be repeated\n"
    "  --save FOLDER    keep a record of each game there\n"
    "  --format FORMAT  of the records: sgf (the default), psq or moves\n"
    "  --verbose        show what the engine is told, and what it says\n" TRUST_HELP "\n" RULES_HELP
    "\n"
    "Terms:\n" GAME_TERMS_HELP MEETING_TERMS_HELP "\n"
    "It plays under an account if --name is the one that inarow is signed in to there,\n"
    "or if " TOKEN_VARIABLE " holds the token that register or login gave.\n";

enum {
    OPTION_ENGINE = OPTION_OWN,
    OPTION_LEVEL,
    OPTION_THREADS,
    OPTION_GAMES,
    OPTION_TOURNAMENT,
    OPTION_THINK,
    OPTION_TOLERANCE,
    OPTION_INFO,
    OPTION_SAVE,
    OPTION_FORMAT,
    OPTION_VERBOSE,
};

enum { THINK_MS = 1000, TOLERANCE_MS = 3000, DAY_MS = 24 * 60 * 60 * 1000, MOST_GAMES = 1000000 };

struct bot {
    const char *command; /* NULL for the built-in engine */
    enum level level;    /* LEVEL_NONE unless one was given */
    int64_t threads;     /* likewise 0 */
    bool has_format;
    bool has_length;
    int64_t tournament;
    struct text info;
    struct bot_engine_settings settings;
    struct series series;
};

static bool read_seconds(const char *option, const char *value, int64_t *duration_ms,
                         struct problem *problem)
{
    return (decimal_parse(value, 1000, DAY_MS, duration_ms) && *duration_ms > 0) ||
           problem_set(problem, "%s takes seconds, such as 5 or 0.2, not \"%s\"", option,
                       excerpt(value).text);
}

static bool add_info(struct text *info, const char *word, struct problem *problem)
{
    int key_length = (int)strcspn(word, "= \t");
    if (key_length == 0 || word[key_length] != '=' ||
        unicode_check(word, strlen(word)) != TEXT_CLEAN)
        return problem_set(problem, "--info takes KEY=VALUE, such as thread_num=2");
    text_addf(info, "INFO %.*s %s\n", key_length, word, word + key_length + 1);
    return true;
}

static bool take_option(void *context, int option, const char *value, struct problem *problem)
{
    struct bot *bot = context;
    switch (option) {
    case OPTION_ENGINE:
        bot->command = value;
        return value[strspn(value, " \t")] || problem_set(problem, "--engine needs a command");
    case OPTION_LEVEL:
        return level_parse(value, &bot->level) || problem_set(problem, "--level is " LEVEL_RANGE);
    case OPTION_THREADS:
        return number_parse(value, 1, ENGINE_MAX_THREADS, &bot->threads) ||
               problem_set(problem, "--threads is from 1 to %d", ENGINE_MAX_THREADS);
    case OPTION_TOURNAMENT:
        return number_parse(value, 1, INT64_MAX, &bot->tournament) ||
               problem_set(problem, "--tournament takes a tournament's number");
    case OPTION_GAMES:
        bot->has_length = true;
        return number_parse(value, 0, MOST_GAMES, &bot->series.length) ||
               problem_set(problem, "--games is a number up to %d, or 0 for no end", MOST_GAMES);
    case OPTION_THINK:
        return read_seconds("--think", value, &bot->settings.think_ms, problem);
    case OPTION_TOLERANCE:
        return read_seconds("--tolerance", value, &bot->settings.tolerance_ms, problem);
    case OPTION_INFO:
        return add_info(&bot->info, value, problem);
    case OPTION_SAVE:
        bot->series.folder = value;
        return value[0] || problem_set(problem, "--save needs a folder");
    case OPTION_FORMAT:
        bot->has_format = true;
        return record_format_parse(value, &bot->series.format) ||
               problem_set(problem, "--format is sgf, psq or moves");
    default:
        bot->settings.verbose = true;
        return true;
    }
}

/* Whether the opponent may fill in what the request leaves out. */
static bool is_open_ended(const struct game_request *request)
{
    return (request->asked.room[0] || request->opponent[0]) && !request->asked.bot_level;
}

static bool names_only_a_room(const struct game_request *request)
{
    struct game_request rest = *request;
    rest.asked.room[0] = '\0';
    struct text line = {0};
    game_request_write(&line, &rest);
    bool is_bare = strcmp(line.bytes, "play") == 0;
    text_free(&line);
    return is_bare;
}

static const struct rule *likeliest_rule(const struct asked_terms *asked)
{
    bool needs_fouls =
        asked->fouls != FOULS_UNSTATED || (asked->opening && asked->opening->is_championship);
    return asked->rule ? asked->rule : rule_find(needs_fouls ? "renju" : ENGINE_RULE);
}

/* The game that the request asks for, or the likeliest if it leaves that open. */
static struct variant expected_variant(const struct asked_terms *asked)
{
    struct variant variant = variant_default(likeliest_rule(asked));
    if (asked->width) {
        variant.width = asked->width;
        variant.height = asked->height;
    }
    if (asked->k)
        variant.k = asked->k;
    return variant;
}

static bool check_options(const struct bot *bot, struct game_request *request,
                          struct problem *problem)
{
    if (bot->command && bot->level)
        return problem_set(problem, "give --engine or --level, not both");
    if (bot->command && bot->threads)
        return problem_set(problem,
                           "--threads is for the built-in engine; try --info thread_num=N");
    if (!bot->command && bot->info.length > 0)
        return problem_set(problem, "--info goes with --engine");
    if (bot->has_format && !bot->series.folder)
        return problem_set(problem, "--format goes with --save");
    if (bot->tournament)
        return (!bot->has_length && names_only_a_room(request)) ||
               problem_set(problem,
                           "a tournament sets its own terms and games; give only room=WORD");
    if (bot->command && !request->asked.rule && !is_open_ended(request))
        request->asked.rule = likeliest_rule(&request->asked);
    const struct opening *opening = request->asked.opening ? request->asked.opening : &OPENINGS[0];
    return game_request_check(request, problem) &&
           (!bot->command ||
            gomocup_can_express(expected_variant(&request->asked), opening, problem));
}

/* The last part of the first word that looks like a file, before any option; or the first word. */
static const char *find_program(const char *command)
{
    if (child_is_program(command))
        return strchr(command, '/') ? strrchr(command, '/') + 1 : command;
    const char *options = strstr(command, " -");
    const char *mark = strpbrk(command, "./");
    const char *start = mark && (!options || mark < options) ? mark : command;
    start += strcspn(start, " \t");
    while (start > command && !strchr("/ \t", start[-1]))
        start--;
    return start;
}

/* "wine ./pbrain-rapfi.exe --threads 2" plays as rapfi. */
static void name_after_engine(const char *command, char name[NAME_SIZE])
{
    static const char prefix[] = "pbrain-";
    const char *start = find_program(command);
    if (strncmp(start, prefix, strlen(prefix)) == 0)
        start += strlen(prefix);
    int length = (int)min64(NAME_MAX_LETTERS, (int64_t)strcspn(start, " \t.'\""));
    char *stem = xasprintf("%.*s", length, start);
    struct refusal unused;
    if (!name_parse(stem, name, &unused))
        snprintf(name, NAME_SIZE, "engine");
    free(stem);
}

/* A name can't have a point, so level 2.5 is level2_5-bot. */
static void name_after_level(enum level level, char name[NAME_SIZE])
{
    snprintf(name, NAME_SIZE, "level%s-bot", level_name(level));
    if (strchr(name, '.'))
        *strchr(name, '.') = '_';
}

/* An engine that can't even start is the user's to mend, not a series of lost games. */
static bool try_engine(struct bot_engine *engine, const char *command,
                       const struct bridge_options *options)
{
    const struct game_request *request = &options->request;
    struct answer failure;
    bool size_is_a_guess = (options->tournament || is_open_ended(request)) && !request->asked.width;
    if (gomocup_try(engine, expected_variant(&request->asked), &failure) ||
        (failure.kind == ANSWER_REFUSAL && size_is_a_guess))
        return true;
    fprintf(stderr, "inarow: the engine %s\n", failure.why.text);
    if (!child_is_program(command))
        fputs("inarow: a line for the shell runs in this folder. If the engine needs its own,\n"
              "write --engine 'cd FOLDER && ...'\n",
              stderr);
    return false;
}

static int play(struct bot *bot, const struct bridge_options *options)
{
    struct event_base *base = loop_new();
    struct bot_engine *engine =
        bot->command
            ? gomocup_engine_new(base, bot->settings, bot->command, text_string(&bot->info))
            : builtin_engine_new(base, bot->settings,
                                 (struct search_options){.level = bot->level,
                                                         .max_ms = NEVER,
                                                         .threads = (int)bot->threads});
    int status = !bot->command || try_engine(engine, bot->command, options)
                     ? bridge_run(base, options, engine, &bot->series)
                     : EXIT_FAILURE;

    struct text summary = {0};
    series_write_summary(&summary, &bot->series);
    fputs(text_string(&summary), stdout);
    text_free(&summary);
    if (finish_output() != EXIT_SUCCESS || bot->series.lost_a_record)
        status = EXIT_FAILURE;
    engine->methods->free(engine);
    event_base_free(base);
    return status;
}

/* Out of the environment, where the engine would find it. The caller frees it. */
static char *take_token(void)
{
    const char *value = getenv(TOKEN_VARIABLE);
    value = value ? value + strspn(value, " \t\r\n") : "";
    char *token = value[0] ? xasprintf("%.*s", (int)strcspn(value, " \t\r\n"), value) : NULL;
    unsetenv(TOKEN_VARIABLE);
    return token;
}

static int run(struct bot *bot, struct arguments *arguments)
{
    struct problem problem;
    if (!check_options(bot, &arguments->request, &problem))
        return report_usage("bot", problem.text);
    if (bot->tournament)
        bot->series.length = 0;
    if (!series_prepare(&bot->series, &problem))
        return report_failure(problem.text);

    if (!bot->level)
        bot->level = ENGINE_MAX_LEVEL;
    if (!arguments->name[0] && bot->command)
        name_after_engine(bot->command, arguments->name);
    else if (!arguments->name[0])
        name_after_level(bot->level, arguments->name);

    char *token = take_token();
    struct saved_token key = {0};
    if (!token && !saved_token_take_account(&key, &arguments->target, arguments->name, &problem))
        fprintf(stderr, "inarow: %s\n", problem.text);
    if (key.token[0])
        token = xstrdup(key.token);
    else
        saved_token_release(&key); /* for a client that is about to sign in */
    int status = play(bot, &(struct bridge_options){.target = arguments->target,
                                                    .request = arguments->request,
                                                    .tournament = bot->tournament,
                                                    .name = arguments->name,
                                                    .account_token = token,
                                                    .settings = bot->settings});
    saved_token_release(&key);
    free(token);
    return status;
}

int bot_main(int argc, char **argv)
{
    static const struct option options[] = {
        {"engine", required_argument, NULL, OPTION_ENGINE},
        {"level", required_argument, NULL, OPTION_LEVEL},
        {"threads", required_argument, NULL, OPTION_THREADS},
        {"games", required_argument, NULL, OPTION_GAMES},
        {"tournament", required_argument, NULL, OPTION_TOURNAMENT},
        {"think", required_argument, NULL, OPTION_THINK},
        {"tolerance", required_argument, NULL, OPTION_TOLERANCE},
        {"info", required_argument, NULL, OPTION_INFO},
        {"save", required_argument, NULL, OPTION_SAVE},
        {"format", required_argument, NULL, OPTION_FORMAT},
        {"verbose", no_argument, NULL, OPTION_VERBOSE},
        NAME_OPTION,
        TRUST_OPTIONS,
        HELP_OPTION,
        {0},
    };
    static const struct syntax syntax = {.command = "bot",
                                         .help = HELP,
                                         .options = options,
                                         .take_option = take_option,
                                         .takes_host = true,
                                         .takes_terms = true};
    struct bot bot = {.settings = {.think_ms = THINK_MS, .tolerance_ms = TOLERANCE_MS},
                      .series = {.length = 1, .format = RECORD_SGF}};
    struct arguments arguments;
    int status;
    if (arguments_parse(&syntax, argc, argv, &bot, &arguments, &status))
        status = run(&bot, &arguments);
    text_free(&bot.info);
    return status;
}
