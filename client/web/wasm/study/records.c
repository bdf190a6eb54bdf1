/* records.wasm: one game tree and a place in it. Each change is answered with how they now stand.
 */
#include "client/web/wasm/study/records.h"

#include "client/web/wasm/study/game_text.h"
#include "common/match/step.h"
#include "common/net/percent.h"
#include "common/study/set_up.h"

static struct game_tree tree;
static struct tree_node *node;

static bool show(const struct request *request)
{
    text_add(request->out, "study");
    record_fields_write(request->out, &tree.record);
    text_add_char(request->out, '\n');
    position_write(request->out, &tree, node);
    nodes_write(request->out, tree.root, node);
    return true;
}

static bool adopt(const struct request *request, const struct game_tree *other)
{
    tree_free(&tree);
    tree = *other;
    node = tree.root;
    return show(request);
}

static bool command_open(const struct request *request)
{
    struct game_tree read;
    return file_read_tree(request, &read) && adopt(request, &read);
}

static bool read_playable(const struct request *request, struct game *game)
{
    struct problem problem;
    return game_read(request->line, game, request->refusal) &&
           (game->act_count > 0 || set_up_check(game, &problem) ||
            refuse(request->refusal, ERROR_GAME_OVER, "%s", problem.text));
}

static bool command_new(const struct request *request)
{
    struct record record = {0};
    struct game_tree fresh;
    if (!read_playable(request, &record.game))
        return false;
    tree_from_record(&fresh, &record);
    return adopt(request, &fresh);
}

/* The position becomes a variation here, unless there is nothing yet for it to follow. */
static bool command_set_up(const struct request *request)
{
    struct game game;
    if (!tree.root->child && !tree.root->comment)
        return command_new(request);
    if (!read_playable(request, &game))
        return false;
    struct set_up set_up = set_up_of(&game);
    node = tree_add_set_up(node, &set_up);
    return show(request);
}

static bool command_goto(const struct request *request)
{
    const char *path = line_field(request->line, "path");
    node = path_follow(tree.root, path ? path : "");
    if (line_field(request->line, "end"))
        node = tree_line_end(node);
    return show(request);
}

/* As the server would say it. */
static bool refuse_stone(const struct game *game, struct cell cell, struct refusal *refusal)
{
    struct match match;
    match_start(&match, &(struct terms){.variant = game->variant, .opening = game->opening}, 0);
    match.game = *game;
    match.result = game->result;
    return match_check_move(&match, game_turn(game).seat, cell, refusal) &&
           refuse(refusal, ERROR_FORBIDDEN, "opening: That cell isn't allowed now.");
}

/* A cell alone is whatever the turn wants of one: a move, a pick, or a part of a proposal. */
static bool play_cell(struct game *game, struct cell cell, struct refusal *refusal)
{
    struct turn turn = game_turn(game);
    if (rule_has_gravity(game->variant.rule))
        cell = game_landing(game, cell_at(cell.col, ROW_LOWEST_FREE));
    if (game_play(game, cell) == MOVE_OK)
        return true;
    if (!turn.propose_count)
        return refuse_stone(game, cell, refusal);
    if (turn.may_choose)
        game_choose(game, choice_of_side(game_next_stone(game)));
    return game_act(game, (struct act){.kind = ACT_PROPOSAL, .cell = cell}) ||
           refuse(refusal, ERROR_FORBIDDEN, "opening: That cell can't be proposed.");
}

static bool command_play(const struct request *request)
{
    struct game game;
    struct act act;
    tree_game(&tree, node, &game);
    for (const char *list = line_field(request->line, "acts"); list && *list;) {
        if (!act_scan(&list, &act) || (act.kind != ACT_STONE && !game_act(&game, act)))
            return refuse(request->refusal, ERROR_USAGE, "That can't be done now.");
        if (act.kind == ACT_STONE && !play_cell(&game, act.cell, request->refusal))
            return false;
    }
    node = tree_follow(&tree, node, &game);
    return show(request);
}

static bool command_delete(const struct request *request)
{
    if (node->parent)
        node = tree_delete(node);
    return show(request);
}

static bool command_promote(const struct request *request)
{
    tree_promote(node);
    return show(request);
}

static bool command_comment(const struct request *request)
{
    const char *encoded = line_field(request->line, "text");
    struct text text = {0};
    bool is_text = percent_decode(&text, encoded ? encoded : "");
    if (is_text)
        tree_set_comment(node, text_string(&text));
    text_free(&text);
    return is_text ? show(request) : refuse(request->refusal, ERROR_ENCODING, "That is no text.");
}

static bool command_save(const struct request *request)
{
    sgf_line_write(request->out, &tree);
    return true;
}

bool exchange_answer(const struct line *line, int64_t now_ms, struct text *out,
                     struct refusal *refusal)
{
    (void)now_ms;
    static const struct command commands[] = {
        {"list", command_list},       {"extract", command_extract}, {"open", command_open},
        {"new", command_new},         {"setup", command_set_up},    {"goto", command_goto},
        {"play", command_play},       {"delete", command_delete},   {"promote", command_promote},
        {"comment", command_comment}, {"save", command_save},
    };
    if (!node) {
        struct record empty = {0};
        game_start(&empty.game, variant_default(RULES));
        tree_from_record(&tree, &empty);
        node = tree.root;
    }
    return command_run(commands, COUNT_OF(commands), &(struct request){line, out, refusal});
}
