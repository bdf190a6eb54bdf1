/*
 * pbrain-inarow's reader of a manager's lines, with the real engine on a few nodes. Whatever they
 * are, it answers in whole, safe lines, and keeps a board with one stone at most on each point.
 */
#include <stdio.h>

#include "client/pbrain/brain.h"
#include "tests/fuzz/fuzz.h"

enum { NODES_A_MOVE = 20, MAX_LINES = 60 };

static void check_stones(const struct stones *stones)
{
    struct board board = {.width = stones->width, .height = stones->height};
    for (int i = 0; i < stones->count; i++) {
        require(board_is_free(&board, stones->placed[i].cell));
        board_set(&board, stones->placed[i].cell, SIDE_O);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    char *answers;
    size_t answers_length;
    FILE *real_stdout = stdout;
    stdout = must_have(open_memstream(&answers, &answers_length));
    struct brain brain;
    brain_init(&brain, level_step(LEVEL_1, (int)(length % 9)), 1);

    char *input = input_text(bytes, length), *rest = input;
    for (int lines = 0; rest && !brain.has_ended && lines < MAX_LINES; lines++) {
        brain.max_nodes = NODES_A_MOVE;
        brain.max_memory = 1;
        brain_read_line(&brain, strsep(&rest, "\r\n"));
        check_stones(&brain.stones);
    }
    free(input);
    brain_free(&brain);

    fclose(stdout);
    stdout = real_stdout;
    require(answers_length == 0 || answers[answers_length - 1] == '\n');
    for (char *left = answers, *line; (line = strsep(&left, "\n"));)
        require(is_clean(line));
    free(answers);
    return 0;
}
