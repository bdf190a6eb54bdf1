#include "client/score.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "client/arguments.h"
#include "client/saved/scores.h"
#include "common/wire/unicode.h"

static const char HELP[] = "usage: inarow score\n"
                           "\n"
                           "Prints the running score of local games, latest first, for each rule "
                           "and pair of\nplayers. computer/3 is the computer at level 3.\n";

static void add_score(void *out, const struct pairing *pairing, const struct standing *standing)
{
    if (standing->wins[0] + standing->wins[1] == 0 && standing->draws == 0)
        return;
    struct problem line;
    problem_set(&line, "%-10s %s %" PRId64 ", %s %" PRId64 ", drawn %" PRId64, pairing->rule,
                pairing->names[0], standing->wins[0], pairing->names[1], standing->wins[1],
                standing->draws);
    copy_safely(line.text, sizeof line.text, line.text);
    text_addf(out, "%s\n", line.text);
}

bool score_write(struct text *out, struct problem *problem)
{
    return scores_each(add_score, out, problem);
}

int score_main(int argc, char **argv)
{
    static const struct option options[] = {HELP_OPTION, {0}};
    static const struct syntax syntax = {.command = "score", .help = HELP, .options = options};
    struct arguments arguments;
    struct problem problem;
    int status;
    if (!arguments_parse(&syntax, argc, argv, NULL, &arguments, &status))
        return status;

    struct text scores = {0};
    bool is_whole = score_write(&scores, &problem);
    bool is_empty = scores.length == 0;
    fputs(text_string(&scores), stdout);
    text_free(&scores);
    if (!is_whole)
        return report_failure(problem.text);
    if (is_empty)
        puts("No local game has been finished yet. 'inarow local' starts one.");
    return finish_output();
}
