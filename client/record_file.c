#include "client/record_file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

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

/* Stops just past the limit, so that an endless input is refused as quickly as a large one. */
static bool read_bytes(FILE *file, struct text *bytes, struct problem *problem)
{
    char block[BUFSIZ];
    while (bytes->length <= RECORD_MAX_BYTES && !feof(file) && !ferror(file))
        text_add_bytes(bytes, block, fread(block, 1, sizeof block, file));
    return !ferror(file) || problem_set(problem, "%s", strerror(errno));
}

bool record_file_load(const char *path, struct record_hints hints, struct record *record)
{
    bool is_input = strcmp(path, "-") == 0;
    const char *name = is_input ? "standard input" : path;
    struct problem problem;
    struct text bytes = {0};
    FILE *file = is_input ? stdin : fopen(path, "rbe");
    bool loaded = file ? read_bytes(file, &bytes, &problem) &&
                             record_read(text_string(&bytes), bytes.length, hints, record, &problem)
                       : problem_set(&problem, "%s", strerror(errno));
    if (file && !is_input)
        fclose(file);
    text_free(&bytes);

    if (!loaded)
        fprintf(stderr, "inarow: %s: %s\n", name, problem.text);
    for (int i = 0; loaded && i < record->note_count; i++)
        fprintf(stderr, "inarow: %s: note: %s\n", name, record->notes[i].text);
    return loaded;
}
