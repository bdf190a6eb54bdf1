#include "client/record_file.h"

#include <stdio.h>
#include <string.h>

#include "client/saved/record_reading.h"
#include "common/base/number.h"
#include "common/wire/terms_text.h"

static bool parse_rule(const char *value, struct record_hints *hints, struct problem *problem)
{
    hints->rule = rule_find(value);
    if (hints->rule)
        return true;
    problem_set(problem, "--rule must be one of");
    for (int i = 0; i < RULE_COUNT; i++)
        problem_set(problem, "%s%s %s", problem->text, i ? "," : "", RULES[i].name);
    return false;
}

static bool parse_size(const char *value, struct record_hints *hints, struct problem *problem)
{
    struct asked_terms asked = {0};
    if (!asked_terms_read(&asked, "size", value, &(struct refusal){0}))
        return problem_set(problem, "--size must be like 15 or 7x6, with sides from %d to %d",
                           BOARD_MIN, BOARD_MAX);
    hints->width = asked.width;
    hints->height = asked.height;
    return true;
}

bool record_file_option(int option, const char *value, struct record_hints *hints,
                        struct problem *problem)
{
    if (option == RECORD_OPTION_RULE)
        return parse_rule(value, hints, problem);
    if (option == RECORD_OPTION_SIZE)
        return parse_size(value, hints, problem);
    int64_t k;
    if (!number_parse(value, BOARD_MIN, BOARD_MAX, &k))
        return problem_set(problem, "--k must be from %d to %d", BOARD_MIN, BOARD_MAX);
    hints->k = (int)k;
    return true;
}

bool record_file_load(const char *path, struct record_hints hints, struct record *record)
{
    bool is_input = strcmp(path, "-") == 0;
    const char *name = is_input ? "standard input" : path;
    struct problem problem;
    bool loaded = record_read_path(is_input ? NULL : path, hints, record, &problem);
    if (!loaded)
        fprintf(stderr, "inarow: %s: %s\n", name, problem.text);
    for (int i = 0; loaded && i < record->note_count; i++)
        fprintf(stderr, "inarow: %s: note: %s\n", name, record->notes[i].text);
    return loaded;
}
