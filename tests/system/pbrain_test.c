#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "common/base/alloc.h"
#include "common/base/text.h"
#include "tests/support/check.h"
#include "tests/support/process.h"
#include "tests/support/suite.h"

SUITE(pbrain, .fini = end_test);

#define POINT "[0-9]+,[0-9]+"
#define QUICK "INFO max_node 2000\\n"
#define READY "START 15\\n" QUICK

/*
 * `input` is a format for printf(1). `answers` is a regular expression with ';' ending each line.
 */
struct exchange {
    const char *input;
    const char *answers;
    const char *flags;
    int status;
};

static void expect(struct exchange exchange)
{
    char *command = xasprintf("printf '%s' | %s/pbrain-inarow --seed 1 %s 2>&1", exchange.input,
                              programs_folder(), exchange.flags ? exchange.flags : "");
    char *pattern = xasprintf("^(%s)$", exchange.answers);
    FILE *output = popen(command, "r");
    struct text answers = {0};
    char line[512];
    while (fgets(line, sizeof line, output))
        if (strncmp(line, "MESSAGE ", strlen("MESSAGE ")) != 0)
            text_addf(&answers, "%.*s;", (int)strcspn(line, "\n"), line);
    int status = pclose(output);

    regex_t regex;
    CHECK(regcomp(&regex, pattern, REG_EXTENDED | REG_NOSUB) == 0);
    CHECK(regexec(&regex, text_string(&answers), 0, NULL, 0) == 0 && WIFEXITED(status) &&
              WEXITSTATUS(status) == exchange.status,
          "%s\ngave %s (status %#x), not %s", command, text_string(&answers), status, pattern);
    regfree(&regex);
    text_free(&answers);
    free(pattern);
    free(command);
}

#define EXPECT_ALL(exchanges)                                                                      \
    for (size_t i = 0; i < COUNT_OF(exchanges); i++)                                               \
    expect((exchanges)[i])

Test(pbrain, plays_as_a_manager_asks)
{
    static const struct exchange exchanges[] = {
        {.input = "START 15\\r\\nINFO max_memory 83886080\\r\\nINFO timeout_match 180000\\r\\n"
                  "INFO timeout_turn 20\\r\\nINFO game_type 1\\r\\nINFO rule 0\\r\\nINFO folder /a "
                  "b\\r\\n"
                  "BEGIN\\r\\nINFO time_left 179000\\r\\nTURN 0,0\\r\\nEND\\r\\nABOUT\\r\\n",
         "OK;7,7;" POINT ";"},
        {.input = "start 20\\r\\r  begin  \\rRestart\\rBEGIN", "OK;10,10;OK;10,10;"},
        {.input = "RECTSTART 21, 9\\n" QUICK "BEGIN\\nTURN 20,8\\n", "OK;10,4;" POINT ";"},
        {.input = READY "PLAY 3,4\\nTURN 3,4\\nTAKEBACK 3,4\\nBEGIN\\n",
         "OK;3,4;ERROR 3,4 is taken;OK;7,7;"},
        {.input = "ABOUT\\n", "name=\"inarow\", version=\"[0-9.]+\", author=.*;"},
        /* Each would run into the test's time-out if the tighter limit were ignored. */
        {.input = "START 15\\nINFO timeout_turn 999999\\nINFO time_left -5\\nTURN 7,7\\n",
         "OK;" POINT ";"},
        {.input = "START 15\\nINFO timeout_turn 0\\nINFO max_memory 1\\nINFO time_left "
                  "99999999\\nTURN 7,7\\n",
         "OK;" POINT ";"},
    };
    EXPECT_ALL(exchanges);
}

#define OWN_GAPPED_SIX "0,0,1\\n1,0,1\\n2,0,1\\n4,0,1\\n5,0,1\\n"
#define OTHERS_FOUR "0,9,2\\n1,9,2\\n2,9,2\\n3,9,2\\n"

Test(pbrain, takes_any_board_under_each_rule)
{
    static const struct exchange exchanges[] = {
        {.input = READY "BOARD\\n" OTHERS_FOUR "DONE\\n", "OK;4,9;"},
        {.input = READY "BOARD\\n" OWN_GAPPED_SIX OTHERS_FOUR "DONE\\n", "OK;3,0;"},
        {.input = READY "INFO rule 1\\nBOARD\\n" OWN_GAPPED_SIX OTHERS_FOUR "DONE\\n", "OK;4,9;"},
        /* Only black may not make six. The counts say who that is, or else the first stone does. */
        {.input = READY "INFO rule 4\\nBOARD\\n9,9,2\\n" OTHERS_FOUR OWN_GAPPED_SIX "DONE\\n",
         "OK;4,9;"},
        {.input =
             READY "INFO rule 4\\nBOARD\\n" OWN_GAPPED_SIX OTHERS_FOUR "9,9,2\\n12,3,2\\nDONE\\n",
         "OK;3,0;"},
        {.input = READY "INFO rule 4\\nBOARD\\n" OWN_GAPPED_SIX OTHERS_FOUR "DONE\\n", "OK;4,9;"},
        {.input = READY "INFO rule 4\\nBOARD\\n" OTHERS_FOUR OWN_GAPPED_SIX "DONE\\n", "OK;3,0;"},
        {.input = READY
         "INFO rule 8\\nBOARD\\n0,0,2\\n1,0,1\\n2,0,1\\n3,0,1\\n4,0,1\\n6,0,2\\n" OTHERS_FOUR
         "DONE\\n",
         "OK;4,9;"},
        {.input = READY "INFO rule 8\\nBOARD\\n" OWN_GAPPED_SIX OTHERS_FOUR "DONE\\n", "OK;3,0;"},
        {.input = READY "INFO rule 9\\nBOARD\\n" OWN_GAPPED_SIX OTHERS_FOUR "DONE\\n", "OK;4,9;"},
        {.input = READY
         "INFO rule 9\\nBOARD\\n0,0,2\\n1,0,1\\n2,0,1\\n3,0,1\\n4,0,1\\n6,0,2\\n" OTHERS_FOUR
         "DONE\\n",
         "OK;4,9;"},
        {.input = READY "INFO rule 2\\nBOARD\\n1,1,3\\n2,1,3\\n3,1,3\\n4,1,3\\n5,1,3\\n" OTHERS_FOUR
                        "DONE\\nTURN 3,1\\n",
         "OK;4,9;ERROR 3,1 is taken;"},
    };
    EXPECT_ALL(exchanges);
}

Test(pbrain, opens_with_swap2)
{
    static const struct exchange exchanges[] = {
        {.input = READY "SWAP2BOARD\\nDONE\\n", "OK;" POINT " " POINT " " POINT ";"},
        {.input = READY "SWAP2BOARD\\n7,7\\n0,0\\n8,7\\nDONE\\n", "OK;SWAP;"},
        {.input = READY "SWAP2BOARD\\n0,0\\n7,7\\n14,14\\nDONE\\nTURN 0,14\\n",
         "OK;" POINT ";" POINT ";"},
        {.input = READY "SWAP2BOARD\\n7,7\\n0,0\\n8,7\\n0,14\\n8,8\\nDONE\\n", "OK;SWAP;"},
        {.input = READY "SWAP2BOARD\\n0,0\\n7,7\\n0,14\\n8,8\\n14,0\\nDONE\\n", "OK;" POINT ";"},
        {.input = READY "SWAP2BOARD\\n7,7\\nDONE\\n",
         "OK;ERROR SWAP2BOARD takes 0, 3 or 5 stones, not 1;"},
    };
    EXPECT_ALL(exchanges);
}

Test(pbrain, explains_bad_input_and_goes_on)
{
    static const struct exchange exchanges[] = {
        {.input = "BEGIN\\nBOARD\\n1,1,1\\nDONE\\nSTART 4\\nSTART 27\\nSTART\\n",
         "(ERROR send START first;){2}(ERROR a board's sides must be from 5 to 26;){2}ERROR write "
         "it like this: START 15;"},
        {.input = READY "TURN 15,0\\nTURN -1,0\\nTAKEBACK "
                        "1,1\\nHELLO\\033\\n%%05000d\\n%05000d\\nINFO\\nINFO rule x\\nBEGIN\\n",
         "OK;ERROR 15,0 is off the board, which ends at 14,14;ERROR write it like this: TURN 7,7;"
         "ERROR there is no stone on 1,1;(UNKNOWN command; [a-z -]*;){3}7,7;"},
        {.input = READY
         "BOARD\\n1,1,1\\n1,1,2\\nDONE\\nBOARD\\n1,1,4\\nDONE\\nBEGIN\\nBOARD\\nEND\\nDONE\\n",
         "OK;ERROR 1,1 is taken;ERROR a stone is X,Y,1 or X,Y,2 or X,Y,3;7,7;"},
        {.input = "", "usage: pbrain-inarow .*", "--help"},
        {.input = "", "pbrain-inarow [0-9.]+;", "--version"},
        {.input = "",
         "pbrain-inarow: --level must be from 1 to 5 in half steps, as in 2.5;Try .*",
         "--level 6",
         2},
        {.input = "", ".*--colour.*", "--colour", 2},
    };
    EXPECT_ALL(exchanges);
}

Test(pbrain, has_no_move_on_a_full_board)
{
    struct text input = {0};
    text_add(&input, "START 5\\nBOARD\\n");
    for (int i = 0; i < 24; i++)
        text_addf(&input, "%d,%d,%d\\n", i % 5, i / 5, 1 + (i % 5 / 2 + i / 5) % 2);
    text_add(&input, "DONE\\nBEGIN\\n");
    expect((struct exchange){.input = input.bytes, "OK;4,4;ERROR there is no legal move left;"});
    text_free(&input);
}

#define THREE_STONES "BOARD\n7,7,2\n8,8,1\n9,6,2\nDONE\n"

Test(pbrain, stops_thinking_at_end_unless_a_script_sent_it_ahead)
{
    struct process *brain = process_start("exec pbrain-inarow");
    process_write(brain, "INFO timeout_turn 3600000\nSTART 15\n" THREE_STONES);
    process_await_out(brain, "OK");
    /* Only a search uses so much processor time: wait for half a second of it. */
    for (struct patience patience = {0};
         run(NULL, "awk '{exit $14 + $15 < 50}' /proc/%d/stat", brain->pid)->status != 0;)
        if (!be_patient(&patience))
            fail("it never began to think");
    process_write(brain, "END\r\n");
    expect_status(brain, 0);

    const char *script =
        "START 15\nINFO timeout_turn 3600000\nINFO max_node 20000\n" THREE_STONES "END\n";
    expect_text(run(script, "pbrain-inarow")->out, "OK\nMESSAGE ... nodes 200...");
}

Test(pbrain, cuts_a_line_that_is_longer_than_its_buffer)
{
    expect((struct exchange){.input = "%0200000d\\nSTART 9", "UNKNOWN command; [a-z -]*;OK;"});
}
