#include "client/record_file.h"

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
    if (option == RECORD_OPTION_CHARSET) {
        hints->charset = value;
        return charset_is_usable(value) ||
               problem_set(problem, "--charset must be one that 'iconv -l' lists, such as gbk, "
                                    "big5, sjis, euc-kr or cp1251");
    }
    int64_t number;
    if (option == RECORD_OPTION_GAME) {
        if (!number_parse(value, 1, INT32_MAX, &number))
            return problem_set(problem, "--game must be a game's number, counting from 1");
        hints->game = (int)number;
        return true;
    }
    if (!number_parse(value, BOARD_MIN, BOARD_MAX, &number))
        return problem_set(problem, "--k must be from %d to %d", BOARD_MIN, BOARD_MAX);
    hints->k = (int)number;
    return true;
}

static bool is_standard_input(const char *path)
{
    return strcmp(path, "-") == 0;
}

void record_file_tell(const char *path, const char *format, ...)
{
    struct text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vaddf(&line, format, arguments);
    va_end(arguments);
    fprintf(stderr, "inarow: %s: %s\n", is_standard_input(path) ? "standard input" : path,
            text_string(&line));
    text_free(&line);
}

bool record_file_open(struct game_file *file, const char *path, struct record_hints hints,
                      enum game_file_use use)
{
    struct problem problem;
    bool is_open =
        game_file_open(file, is_standard_input(path) ? NULL : path, hints, use, &problem);
    if (!is_open)
        record_file_tell(path, "%s", problem.text);
    return is_open;
}

static void tell_of_other_games(const char *path, struct collection *games, bool is_first_read)
{
    int count = 1;
    for (struct problem problem; collection_has_next(games); count++)
        collection_skip(games, &problem);
    if (count > 1)
        record_file_tell(path,
                         "note: %sthe file has %d games (--game N picks one, and convert "
                         "takes --all)",
                         is_first_read ? "only the first game is read; " : "", count);
}

bool record_file_read(const char *path, const struct game_file *file, enum record_extent extent,
                      struct game_tree *tree)
{
    struct game_cursor cursor;
    struct problem problem;
    struct collection *games = game_cursor_start(&cursor, file);
    bool is_read = collection_seek(games, file->hints.game, &problem) &&
                   (extent == WHOLE_TREE ? collection_read_tree(games, tree, &problem)
                                         : collection_read(games, &tree->record, &problem));
    if (!is_read)
        record_file_tell(path, "%s", problem.text);
    for (int i = 0; is_read && i < tree->record.note_count; i++)
        record_file_tell(path, "note: %s", tree->record.notes[i].text);
    if (!file->hints.game)
        tell_of_other_games(path, games, is_read);
    collection_free(games);
    return is_read;
}

bool record_file_load_tree(const char *path, struct record_hints hints, enum record_extent extent,
                           struct game_tree *tree)
{
    struct game_file file;
    if (!record_file_open(&file, path, hints, READ_ONCE))
        return false;
    bool is_read = record_file_read(path, &file, extent, tree);
    game_file_close(&file);
    return is_read;
}
