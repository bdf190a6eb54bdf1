#include "client/study/commands.h"

#include <stdlib.h>
#include <string.h>

#include "client/session/typed_cells.h"
#include "common/base/files.h"
#include "common/base/keyword.h"
#include "common/base/number.h"
#include "common/rules/notation.h"
#include "common/study/set_up.h"
#include "common/wire/act_text.h"
#include "common/wire/unicode.h"

enum { USUAL_ANALYSIS_MS = 2000, MOST_ANALYSIS_MS = 24 * 60 * 60 * 1000 };

struct call {
    struct study *study;
    const char *verb;
    char *rest; /* of the line, after the verb */
    struct study_request request;
};

/* Each returns false if its words aren't as the usage has them. */

static bool step(struct call *call, int direction)
{
    int64_t count = 1;
    if (call->rest[0] && !number_parse(call->rest, 1, GAME_MAX_ACTS, &count))
        return false;
    const struct tree_node *before = call->study->node;
    study_step(call->study, direction * (int)count);
    if (call->study->node == before)
        study_tell(call->study, NOTE_ERROR, "This is the %s.",
                   direction > 0 ? "line's end" : "start");
    return true;
}

static bool next(struct call *call)
{
    return step(call, 1);
}

static bool back(struct call *call)
{
    return step(call, -1);
}

static bool go(struct call *call)
{
    int64_t count;
    if (keyword_is(call->rest, "start") || keyword_is(call->rest, "end"))
        study_step(call->study, keyword_is(call->rest, "end") ? INT32_MAX : -INT32_MAX);
    else if (number_parse(call->rest, 0, INT32_MAX, &count))
        study_go_to_move(call->study, (int)count);
    else
        return false;
    return true;
}

static bool variation(struct call *call)
{
    study_switch_variation(call->study, 1);
    return true;
}

static bool promote(struct call *call)
{
    study_promote(call->study);
    return true;
}

static bool delete_node(struct call *call)
{
    study_delete(call->study);
    return true;
}

static bool comment(struct call *call)
{
    study_comment(call->study, call->rest);
    return true;
}

static bool save(struct call *call)
{
    char *path = call->rest[0] ? path_with_home(call->rest) : NULL;
    study_save(call->study, path);
    free(path);
    return true;
}

static bool analyse(struct call *call)
{
    call->request.ms = USUAL_ANALYSIS_MS;
    return !call->rest[0] || decimal_parse(call->rest, 1000, MOST_ANALYSIS_MS, &call->request.ms);
}

static bool play_on(struct call *call)
{
    struct problem problem;
    for (const char *word; (word = line_cut_word(&call->rest));) {
        if (strncmp(word, "bot=", 4) != 0 && strncmp(word, "side=", 5) != 0)
            return false;
        if (!game_request_add(&call->request.play, word, &problem)) {
            study_tell(call->study, NOTE_ERROR, "%s", problem.text);
            call->request.kind = REQUEST_NOTHING;
        }
    }
    return true;
}

static bool add_stones(struct board *board, enum side side, const char *names,
                       struct problem *problem)
{
    struct cell_list cells = {0};
    if (names[0] && !typed_cells_read(names, board, &cells, problem))
        return false;
    for (int i = 0; i < cells.count; i++) {
        if (!board_is_free(board, cells.cells[i]))
            return problem_set(problem, "%s is off the board, or is named twice.",
                               cell_name(cells.cells[i]).text);
        board_set(board, cells.cells[i], side);
    }
    return true;
}

static bool set_up(struct call *call)
{
    const struct board *board = &call->study->game.board;
    struct set_up position = {.board = {.width = board->width, .height = board->height},
                              .next = SIDE_NONE};
    struct problem problem;
    int lead = 0;
    for (char *key; (key = line_cut_word(&call->rest));) {
        char *value = strchr(key, '=');
        enum side side;
        if (!value)
            return false;
        *value++ = '\0';
        if (keyword_is(key, "pairs") && rule_has_captures(call->study->game.variant.rule) &&
            pairs_parse(value, position.pairs))
            continue;
        bool is_next = keyword_is(key, "next");
        if (!side_parse(is_next ? value : key, &side) || side == SIDE_NONE)
            return false;
        int before = board_stone_count(&position.board);
        if (is_next) {
            position.next = side;
        } else if (!add_stones(&position.board, side, value, &problem)) {
            study_tell(call->study, NOTE_ERROR, "%s", problem.text);
            return true;
        }
        lead += (side == SIDE_O ? 1 : -1) * (board_stone_count(&position.board) - before);
    }
    if (position.next == SIDE_NONE && board_stone_count(&position.board) == 0)
        return false;
    if (position.next == SIDE_NONE)
        position.next = lead > 0 ? SIDE_X : SIDE_O;
    study_set_up(call->study, &position);
    return true;
}

/* As the protocol spells it. */
static bool act(struct call *call)
{
    struct action action = {0};
    struct refusal refusal;
    struct line line;
    line_begin(&line, call->verb);
    for (char *word; (word = line_cut_word(&call->rest));)
        line_add(&line, word);
    act_verb_parse(call->verb, &action.kind);
    if (act_read(&line, &call->study->game, &action, &refusal))
        study_act(call->study, action);
    else
        study_tell(call->study, NOTE_ERROR, "%s", refusal.why.text);
    return true;
}

static const struct command {
    const char *verb;
    const char *usage; /* NULL if it takes no words */
    const char *help;
    bool (*run)(struct call *call); /* may be NULL */
    struct study_request request;
} COMMANDS[] = {
    {"next", "[N]", "step on", .run = next},
    {"back", "[N]", "step back", .run = back},
    {"go", "N|start|end", "go to that move of this line", .run = go},
    {"variation", NULL, "switch to the next one", .run = variation},
    {"promote", NULL, "make this the main line", .run = promote},
    {"delete", NULL, "this move, and all after it", .run = delete_node},
    {"comment", "[TEXT]", "set or remove it", .run = comment},
    {"save", "[FILE]", "write the tree as SGF", .run = save},
    {"analyse", "[SECONDS]", "best move, score and line", analyse, {.kind = REQUEST_ANALYSIS}},
    {"best", NULL, "play the engine's move", .request.kind = REQUEST_BEST},
    {"review", NULL, "judge the main line", .request.kind = REQUEST_REVIEW},
    {"mistake", NULL, "go to its next mistake", .request.kind = REQUEST_MISTAKE},
    {"setup", "o=a1,b2 x=c3 [next=x]", "set up a position", .run = set_up},
    {"play", "[bot=N] [side=o|x]", "play on from here", play_on, {.kind = REQUEST_PLAY_ON}},
    {"choose", "o|x|more", "in an opening", .run = act},
    {"declare", "N", "in an opening", .run = act},
    {"propose", "CELL...", "in an opening", .run = act},
    {"pick", "CELL", "in an opening", .run = act},
    {"pass", NULL, "where the rules allow it", .run = act},
    {"board", NULL, "show the position", .request.kind = REQUEST_BOARD},
    {"help", NULL, "this list", .request.kind = REQUEST_HELP},
    {"quit", NULL, "leave", .request.kind = REQUEST_QUIT},
};

void study_commands_write_help(struct text *out)
{
    enum { USAGE_WIDTH = 28 };
    text_addf(out, "%-*s %s\n", USAGE_WIDTH, "CELL...", "try these moves");
    for (const struct command *command = COMMANDS; command < COMMANDS + COUNT_OF(COMMANDS);
         command++)
        text_addf(out, "%s %-*s %s\n", command->verb, USAGE_WIDTH - 1 - (int)strlen(command->verb),
                  command->usage ? command->usage : "", command->help);
}

static void try_moves(struct study *study, const char *words)
{
    struct cell_list cells;
    struct problem problem;
    if (!typed_moves_read(words, &study->game, &cells, &problem)) {
        study_tell(study, NOTE_ERROR, "%s", problem.text);
        return;
    }
    for (int i = 0; i < cells.count; i++)
        if (!study_act(study, (struct action){.kind = ACTION_MOVE, .cell = cells.cells[i]}))
            break;
}

static const struct command *find_command(const char *verb)
{
    for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
        if (keyword_is(keyword_is(verb, "analyze") ? "analyse" : verb, COMMANDS[i].verb))
            return &COMMANDS[i];
    return NULL;
}

struct study_request study_command_run(struct study *study, char *line)
{
    static const struct study_request nothing = {.kind = REQUEST_NOTHING};
    line = line_cut_rest(line);
    size_t length = strcspn(line, " \t");
    if (length < 2 || strcspn(line, "0123456789") < length) {
        if (line[0])
            try_moves(study, line);
        return nothing;
    }
    const char *verb = line_cut_word(&line);
    const struct command *command = find_command(verb);
    if (!command) {
        study_tell(study, NOTE_ERROR, "There is no command \"%s\"; help lists them.",
                   excerpt(verb).text);
        return nothing;
    }
    struct call call = {study, command->verb, line_cut_rest(line), command->request};
    if ((command->usage || !call.rest[0]) && (!command->run || command->run(&call)))
        return call.request;
    study_tell(study, NOTE_ERROR, "Usage: %s %s", command->verb,
               command->usage ? command->usage : "");
    return nothing;
}
