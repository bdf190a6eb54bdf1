#include "client/replay.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "client/base/loop.h"
#include "client/engine/analysis.h"
#include "client/frontend.h"
#include "client/record_file.h"
#include "client/ui/replay_screen.h"
#include "client/ui/terminal.h"
#include "common/rules/notation.h"
#include "common/wire/picture.h"
#include "common/words/describe.h"

static const char HELP[] =
    "usage: inarow replay FILE [OPTION...]\n"
    "\n"
    "Steps through a game record: SGF, Piskvork's .psq or a list of moves; - is standard\n"
    "input. In plain lines it prints the moves, the last position and the result.\n"
    "\n"
    "  --analyse        show the engine's choice, and mark missed forced wins\n" RECORD_FILE_HELP
        DISPLAY_HELP;

struct replay_options {
    bool analyses;
    struct record_hints hints;
};

static bool take_option(void *context, int option, const char *value, struct problem *problem)
{
    struct replay_options *asked = context;
    asked->analyses = asked->analyses || option == OPTION_OWN;
    return option == OPTION_OWN || record_file_option(option, value, &asked->hints, problem);
}

static void write_move(struct text *out, const struct game *game, int index,
                       const struct analysis *analysis)
{
    const struct engine_decision *choice = analysis ? analysis_choice(analysis, index) : NULL;
    text_addf(out, "%d. %s plays %s.", index + 1, side_name(game_stone(game, index)),
              cell_name(game_move(game, index)).text);
    if (choice && analysis_missed_win(analysis, index)) {
        text_add_char(out, ' ');
        analysis_describe_miss(out, analysis, index);
    } else if (choice && !cell_equal(choice->cell, game_move(game, index))) {
        text_addf(out, " The engine plays %s.", cell_name(choice->cell).text);
    }
    text_add_char(out, '\n');
}

static void print_game(struct event_base *base, const struct record *record, bool analyses,
                       bool in_words)
{
    const struct game *game = &record->game;
    struct analysis *analysis = analyses ? analysis_start(base, game) : NULL;
    while (analysis && analysis_progress(analysis) < 100)
        event_base_loop(base, EVLOOP_ONCE);

    struct text out = {0};
    describe_terms(&out, &(struct terms){.variant = game->variant, .opening = &OPENINGS[0]});
    text_addf(&out, ": %s against %s%s%s.\n", record_player(record, SIDE_O),
              record_player(record, SIDE_X), record->date[0] ? ", " : "", record->date);
    for (int i = 0; i < game->move_count; i++)
        write_move(&out, game, i, analysis);
    if (in_words)
        describe_stones(&out, game);
    else
        picture_write(&out, game, "");
    describe_record_result(&out, record);
    puts(out.bytes);
    text_free(&out);
    analysis_free(analysis);
}

/* When the record came through a pipe, the keys come from the terminal that shows it. */
static void take_keyboard(void)
{
    int fd = isatty(STDOUT_FILENO) ? open("/dev/tty", O_RDWR | O_CLOEXEC) : -1;
    if (fd >= 0) {
        dup2(fd, STDIN_FILENO);
        close(fd);
    }
}

int replay_main(int argc, char **argv)
{
    static const struct option options[] = {{"analyse", no_argument, NULL, OPTION_OWN},
                                            {"analyze", no_argument, NULL, OPTION_OWN},
                                            RECORD_FILE_OPTIONS,
                                            DISPLAY_OPTIONS,
                                            HELP_OPTION,
                                            {0}};
    static const struct syntax syntax = {
        "replay",         HELP,
        options,          take_option,
        .other_words = 1, .other_words_wanted = "a file, or - for standard input"};
    struct replay_options asked = {0};
    struct arguments arguments;
    struct record record;
    int status;
    if (!arguments_parse(&syntax, argc, argv, &asked, &arguments, &status))
        return status;
    if (!record_file_load(arguments.words[0], asked.hints, &record))
        return EXIT_FAILURE;
    if (strcmp(arguments.words[0], "-") == 0)
        take_keyboard();

    struct event_base *base = loop_new();
    if (frontend_is_plain(&arguments.display)) {
        print_game(base, &record, asked.analyses, arguments.display.words);
    } else {
        terminal_open(base, &arguments.display);
        replay_screen_run(base, &record, asked.analyses, NULL);
        terminal_close();
    }
    event_base_free(base);
    return finish_output();
}
