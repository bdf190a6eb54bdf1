#include "client/convert.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "client/arguments.h"
#include "client/record_file.h"

static const char HELP[] =
    "usage: inarow convert FILE --to moves|sgf|psq [OPTION...]\n"
    "\n"
    "Writes a game record to standard output; - is standard input. Whatever its name, FILE\n"
    "may hold SGF, a list of moves, or the format of Piskvork, Gomotur, RenLib, RenjuNet,\n"
    "PlayOK, Little Golem or Yixin, and up to 256 MiB of games.\n"
    "\n"
    "  --to FORMAT      moves (one line of cells), sgf or psq. Only sgf keeps variations,\n"
    "                   comments, swaps and set-up positions\n"
    "  --all            every game of a collection, one after another\n" RECORD_FILE_HELP;

enum { OPTION_TO = OPTION_OWN, OPTION_ALL };

enum { COUNTED_NOTES = 32 };

struct convert_options {
    const char *format;
    bool takes_all;
    struct record_hints hints;
};

/* A note that holds for thousands of games is told once, and counted. */
struct told_notes {
    int count;
    struct {
        struct problem note;
        int repeats;
    } told[COUNTED_NOTES];
};

static bool take_option(void *context, int option, const char *value, struct problem *problem)
{
    struct convert_options *options = context;
    if (option == OPTION_TO)
        options->format = value;
    else if (option == OPTION_ALL)
        options->takes_all = true;
    else
        return record_file_option(option, value, &options->hints, problem);
    return true;
}

/* NULL if the format has room for all that happened in the game. */
static const char *note_on_loss(const struct game *game, enum record_format format)
{
    struct choices choices = game_choices(game);
    if (format == RECORD_SGF)
        return NULL;
    if (choices.count || choices.declared || choices.proposed.count)
        return "the opening's swaps and offers are left out; --to sgf keeps them";
    return choices.pass_count ? "the passes at the end are left out; --to sgf keeps them" : NULL;
}

/* Frees the tree. Without a root it is just its record, which is all that other formats hold. */
static bool print_game(struct game_tree *tree, enum record_format format, struct problem *problem)
{
    struct text out = {0};
    if (!record_fits(&tree->record, format, problem))
        return problem_set(problem, "%s; --to sgf can", problem->text);
    if (tree->root)
        tree_write_sgf(&out, tree);
    else
        record_write(&out, &tree->record, format);
    fwrite(out.bytes, 1, out.length, stdout);
    text_free(&out);
    tree_free(tree);
    return true;
}

static bool convert_one(const char *path, struct record_hints hints, enum record_format format)
{
    struct game_tree tree = {0};
    struct problem problem;
    if (!record_file_load_tree(path, hints, format == RECORD_SGF ? WHOLE_TREE : MAIN_LINE, &tree))
        return false;
    const char *loss = note_on_loss(&tree.record.game, format);
    bool is_printed = print_game(&tree, format, &problem);
    if (!is_printed)
        record_file_tell(path, "%s", problem.text);
    else if (loss)
        record_file_tell(path, "note: %s", loss);
    return is_printed;
}

static void tell_once(struct told_notes *notes, const char *path, int number, const char *note)
{
    for (int i = 0; i < notes->count; i++) {
        if (strcmp(notes->told[i].note.text, note) == 0) {
            notes->told[i].repeats++;
            return;
        }
    }
    record_file_tell(path, "game %d: note: %s", number, note);
    if (notes->count < COUNTED_NOTES)
        problem_set(&notes->told[notes->count++].note, "%s", note);
}

/* A game that is refused costs only itself, and the exit status. */
static bool convert_all(const char *path, struct record_hints hints, enum record_format format)
{
    struct game_file file;
    struct game_cursor cursor;
    if (!record_file_open(&file, path, hints, READ_ONCE))
        return false;
    struct collection *games = game_cursor_start(&cursor, &file);
    struct told_notes notes = {0};
    struct game_tree tree = {0};
    int count = 0;
    int refused = 0;
    while (collection_has_next(games) && !ferror(stdout)) {
        struct problem problem;
        bool is_read = format == RECORD_SGF ? collection_read_tree(games, &tree, &problem)
                                            : collection_read(games, &tree.record, &problem);
        count++;
        for (int i = 0; is_read && i < tree.record.note_count; i++)
            tell_once(&notes, path, count, tree.record.notes[i].text);
        const char *loss = is_read ? note_on_loss(&tree.record.game, format) : NULL;
        if (!is_read || !print_game(&tree, format, &problem)) {
            record_file_tell(path, "game %d: %s", count, problem.text);
            refused++;
        } else if (loss) {
            tell_once(&notes, path, count, loss);
        }
    }
    for (int i = 0; i < notes.count; i++)
        if (notes.told[i].repeats)
            record_file_tell(path, "note, for %d games in all: %s", notes.told[i].repeats + 1,
                             notes.told[i].note.text);
    if (refused && count > 1)
        record_file_tell(path, "%d of %d games could not be converted", refused, count);
    collection_free(games);
    game_file_close(&file);
    return refused == 0;
}

int convert_main(int argc, char **argv)
{
    static const struct option rows[] = {{"to", required_argument, NULL, OPTION_TO},
                                         {"all", no_argument, NULL, OPTION_ALL},
                                         RECORD_FILE_OPTIONS,
                                         HELP_OPTION,
                                         {0}};
    static const struct syntax syntax = {"convert", HELP, rows, take_option,
                                         .optional_words = INT_MAX};
    struct convert_options options = {.format = ""};
    struct arguments arguments;
    enum record_format format;
    int status;
    if (!arguments_parse(&syntax, argc, argv, &options, &arguments, &status))
        return status;
    if (arguments.word_count != 1)
        return report_usage(syntax.command, "name one file, or - for standard input");
    if (!record_format_parse(options.format, &format))
        return report_usage(syntax.command, "say --to moves, --to sgf or --to psq");
    if (options.takes_all && options.hints.game)
        return report_usage(syntax.command, "say --game or --all, not both");

    bool is_whole =
        (options.takes_all ? convert_all : convert_one)(arguments.words[0], options.hints, format);
    status = finish_output();
    return is_whole ? status : EXIT_FAILURE;
}
