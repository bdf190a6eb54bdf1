#include "client/plain/plain_puzzles.h"

#include <stdio.h>
#include <unistd.h>

#include "client/plain/prompt.h"
#include "client/study/attempt.h"
#include "common/base/keyword.h"
#include "common/wire/cell.h"

static const char HELP[] = "CELL     play there\n"
                           "hint     name the next move\n"
                           "answer   name a whole line that wins\n"
                           "restart  begin this puzzle again\n"
                           "next     skip to the next one\n"
                           "board    show the position\n"
                           "quit     leave";

static void say_puzzle(const struct puzzle_list *list, int index)
{
    struct text text = {0};
    text_addf(&text, "Puzzle %d: ", index + 1);
    describe_puzzle(&text, &list->entries[index].puzzle);
    text_addf(&text, ", %s.", puzzle_progress_name(list->entries[index].progress));
    prompt_say(&text);
}

void plain_puzzles_print(const struct puzzle_list *list)
{
    for (int i = 0; i < list->count; i++)
        say_puzzle(list, i);
}

static void say_task(const struct attempt *attempt, bool in_words, bool shows_position)
{
    struct text text = {0};
    if (shows_position)
        prompt_show_position(&attempt->game, in_words);
    describe_task(&text, attempt);
    prompt_say(&text);
}

static void run_command(struct attempt *attempt, const char *line, bool in_words)
{
    int right_moves = attempt->right_moves;
    struct refusal refusal;
    struct cell cell;
    if (keyword_is(line, "hint") || keyword_is(line, "answer"))
        attempt_ask(attempt, keyword_is(line, "answer"));
    else if (keyword_is(line, "restart"))
        attempt_restart(attempt);
    else if (keyword_is(line, "board"))
        prompt_show_position(&attempt->game, in_words);
    else if (keyword_is(line, "help"))
        puts(HELP);
    else if (move_read(line, &attempt->game, &cell, &refusal))
        attempt_move(attempt, cell);
    else
        puts(refusal.why.text);

    study_runner_wait(attempt->runner);
    prompt_say_notice(&attempt->notice);
    if (attempt->state == ATTEMPT_WRONG)
        puts("That is taken back. Try again.");
    attempt_take_back(attempt);
    if (attempt->right_moves != right_moves)
        say_task(attempt, in_words, !in_words);
}

/* Returns whether to go on to another. */
static bool run_puzzle(struct event_base *base, struct puzzle_entry *entry, bool in_words)
{
    struct attempt attempt;
    char buffer[COMMAND_MAX_BYTES];
    const char *line;
    attempt_open(&attempt, base, entry);
    say_task(&attempt, in_words, true);
    while ((line = prompt_read(buffer)) && !keyword_is(line, "quit") && !keyword_is(line, "next")) {
        run_command(&attempt, line, in_words);
        if (attempt.state == ATTEMPT_SOLVED)
            break;
    }
    attempt_close(&attempt);
    return line && !keyword_is(line, "quit");
}

void plain_puzzles_run(struct event_base *base, struct puzzle_list *list, int index, bool in_words)
{
    if (isatty(STDIN_FILENO))
        puts("Type a cell, such as b2, and Enter. Type help for the other commands.");
    for (; index >= 0; index = puzzle_list_next(list, index + 1)) {
        say_puzzle(list, index);
        if (!run_puzzle(base, &list->entries[index], in_words))
            break;
    }
    printf("You have solved %d of %d.\n", puzzle_list_count_solved(list), list->count);
}
