/*
 * Any bytes give safe text, and games that the written formats then carry unchanged. The seeds have
 * a file of each format that is read.
 */
#include "common/record/collection.h"
#include "tests/fuzz/fuzz.h"

enum { MOST_GAMES = 8 };

static void require_safe(const char *text)
{
    require(is_clean(text) && !strchr(text, '\t'));
}

static void require_safe_record(const struct record *record)
{
    require_safe(record->names[SIDE_O]);
    require_safe(record->names[SIDE_X]);
    require_safe(record->occasion.event);
    for (int i = 0; i < record->note_count; i++)
        require_safe(record->notes[i].text);
}

static void require_round_trip(const struct record *record, enum record_format format)
{
    const struct game *game = &record->game;
    struct variant variant = game->variant;
    struct record_hints hints = {0};
    if (format == RECORD_MOVES)
        hints = (struct record_hints){variant.rule, variant.width, variant.height, .k = variant.k};
    struct text file = {0};
    struct record again;
    struct problem problem;
    record_write(&file, record, format);
    require(record_read(file.bytes, file.length, hints, &again, &problem) && !again.note_count);
    text_free(&file);

    require(again.game.variant.rule == variant.rule && again.game.variant.k == variant.k &&
            again.game.move_count == game->move_count);
    for (int i = 0; i < game->move_count; i++)
        require(cell_equal(game_move(game, i), game_move(&again.game, i)));
    for (int side = 0; side < 2 && format != RECORD_MOVES; side++)
        require(strcmp(again.names[side], record->names[side]) == 0);
    if (format == RECORD_SGF)
        require(strcmp(again.date, record->date) == 0 && again.result == record->result &&
                again.ending == record->ending && game_leads_to(game, &again.game));
}

static void check_record(const struct record *record)
{
    struct problem problem;
    require_safe_record(record);
    if (!record_fits(record, RECORD_PSQ, &problem))
        return;
    require_round_trip(record, RECORD_SGF);
    require_round_trip(record, RECORD_PSQ);
    if (record->game.move_count > 0 && record->game.ending != ENDING_FOUL)
        require_round_trip(record, RECORD_MOVES);
}

static int count_stones(const struct game_tree *tree)
{
    int count = 0;
    for (const struct tree_node *node = tree->root; node; node = tree_next(node))
        count += (node->kind == NODE_ACT || node->kind == NODE_ILLEGAL_STONE) &&
                 node->act.kind == ACT_STONE;
    return count;
}

static void check_tree(struct game_tree *tree)
{
    struct text file = {0};
    struct game_tree again;
    struct problem problem;
    require_safe_record(&tree->record);
    tree_write_sgf(&file, tree);
    struct collection *games =
        collection_open_bytes(file.bytes, file.length, (struct record_hints){0});
    require(collection_read_tree(games, &again, &problem) && !collection_has_next(games));
    require(count_stones(&again) == count_stones(tree));
    collection_free(games);
    for (char *rest = file.bytes, *line; (line = strsep(&rest, "\n"));)
        require_safe(line);
    text_free(&file);
    tree_free(&again);
    tree_free(tree);
}

/* The length picks the hints, so that every seed stays a plain record. */
static struct record_hints hints_from(size_t length)
{
    int size = length % 5 == 0 ? BOARD_MIN + (int)(length / 5 % 24) : 0;
    return (struct record_hints){
        .rule = length % 3 == 0 ? &RULES[length / 3 % RULE_COUNT] : NULL,
        .width = size,
        .height = size,
        .k = length % 17 == 0 ? 4 : 0,
        .charset = length % 19 == 0 ? "sjis" : NULL,
    };
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct collection *lines =
        collection_open_bytes((const char *)bytes, length, hints_from(length));
    struct collection *trees =
        collection_open_bytes((const char *)bytes, length, hints_from(length));
    for (int i = 0; i < MOST_GAMES && collection_has_next(lines); i++) {
        struct record record;
        struct game_tree tree;
        struct problem problem = {""};
        if (collection_read(lines, &record, &problem))
            check_record(&record);
        else
            require(problem.text[0]);
        require_safe(problem.text);
        if (collection_read_tree(trees, &tree, &problem))
            check_tree(&tree);
    }
    collection_free(lines);
    collection_free(trees);
    return 0;
}
