#include "common/record/variations.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"

/* Past this, a node's text takes no more additions, each of which copies it. */
enum { LONGEST_TO_EXTEND = 16 * 1024 };

/* Where a line stands. */
struct branch {
    struct game game;
    struct tree_node *node;
    struct tree_node *last_child; /* of `node`, so that adding another needs no search */
    bool is_fresh;                /* the variation has no node of its own yet */
};

struct grower {
    const struct transcript *transcript;
    const struct trial *trial;
    struct game_tree *tree;
    struct branch now;
    struct branch *forks; /* those that are open */
    int fork_count;
    int fork_capacity;
    struct text comment; /* not yet given to a node */
    struct text markup;
    int cut_count;
    const struct entry *first_cut;
};

static void extend(struct grower *grower, char **into, const char *between, const char *more)
{
    if (*into && strnlen(*into, LONGEST_TO_EXTEND) == LONGEST_TO_EXTEND) {
        record_note(grower->transcript->record, "text was left off a node that has too much");
        return;
    }
    char *longer = *into ? xasprintf("%s%s%s", *into, between, more) : xstrdup(more);
    free(*into);
    *into = longer;
}

static void flush_text(struct grower *grower)
{
    if (grower->comment.length)
        extend(grower, &grower->now.node->comment, "\n", grower->comment.bytes);
    if (grower->markup.length)
        extend(grower, &grower->now.node->markup, "", grower->markup.bytes);
    text_clear(&grower->comment);
    text_clear(&grower->markup);
}

/* Text that comes before a variation's first move waits for that move. */
static struct tree_node *add_node(struct grower *grower, enum node_kind kind)
{
    struct branch *now = &grower->now;
    if (!now->is_fresh)
        flush_text(grower);
    struct tree_node *node = tree_node_new(now->node, now->last_child, kind);
    for (int i = grower->fork_count - 1; i >= 0 && grower->forks[i].node == now->node; i--)
        grower->forks[i].last_child = node;
    now->node = node;
    now->last_child = NULL;
    now->is_fresh = false;
    return node;
}

/* A pass that the rule lacks is left out, and the stone after it then stands out of turn. */
static bool add_act(struct grower *grower, const struct entry *entry)
{
    struct game *game = &grower->now.game;
    enum side side = game_next_stone(game);
    int before = game->act_count;
    struct tree_node illegal;
    if (entry == grower->trial->losing && !grower->transcript->has_variations)
        return true;
    if (entry_play(grower->transcript, entry, game)) {
        for (int i = before; i < game->act_count; i++) {
            struct tree_node *node = add_node(grower, NODE_ACT);
            node->act = game_act_at(game, i);
            node->side = side;
        }
    } else if (entry_can_force(grower->transcript, entry, game, &illegal)) {
        struct tree_node *node = add_node(grower, NODE_ILLEGAL_STONE);
        node->act = illegal.act;
        node->side = illegal.side;
        tree_step(game, node);
    } else {
        return entry_is(entry, ACT_PASS);
    }
    return true;
}

static bool add_set_up(struct grower *grower, const struct entry **cursor)
{
    struct set_up set_up;
    if (!entries_set_up(grower->transcript, cursor, &grower->now.game, &set_up))
        return false;
    if (!set_up_differs(&set_up, &grower->now.game))
        return true;
    struct tree_node *node = grower->now.node;
    if (node->kind != NODE_START || grower->fork_count > 0)
        node = add_node(grower, NODE_SET_UP);
    node->kind = NODE_SET_UP;
    node->set_up = xcalloc(1, sizeof set_up);
    *node->set_up = set_up;
    tree_step(&grower->now.game, node);
    return true;
}

/* Labels come after a node's own markup, so each but the first is one more value of its LB. */
static void add_label(struct grower *grower, const char *value)
{
    struct tree_node *parent = grower->now.node->parent;
    if (!parent)
        return;
    if (!parent->markup || !strstr(parent->markup, "LB["))
        extend(grower, &parent->markup, "", "LB");
    extend(grower, &parent->markup, "", value);
}

static void open_fork(struct grower *grower)
{
    if (!grower->now.is_fresh)
        flush_text(grower);
    if (grower->fork_count == grower->fork_capacity) {
        grower->fork_capacity = 2 * grower->fork_capacity + 4;
        grower->forks = xrealloc(grower->forks, (size_t)grower->fork_capacity * sizeof grower->now);
    }
    grower->forks[grower->fork_count++] = grower->now;
    grower->now.is_fresh = true;
}

/* Gives the last entry of the variation that this one is in, or of the game. */
static const struct entry *cut_line(struct grower *grower, const struct entry *entry)
{
    const struct entry *last = grower->transcript->entries + grower->transcript->count - 1;
    if (grower->cut_count++ == 0)
        grower->first_cut = entry;
    for (int depth = 0; entry < last; entry++) {
        depth += (entry[1].kind == ENTRY_OPEN) - (entry[1].kind == ENTRY_CLOSE);
        if (depth < 0)
            break;
    }
    return entry;
}

/* Gives the last entry that it has dealt with. */
static const struct entry *add_entry(struct grower *grower, const struct entry *entry)
{
    const char *words = text_string(&grower->transcript->words) + entry->words;
    switch ((enum entry_kind)entry->kind) {
    case ENTRY_ACT:
        return add_act(grower, entry) ? entry : cut_line(grower, entry);
    case ENTRY_SET_UP:
    case ENTRY_TO_PLAY:
        return add_set_up(grower, &entry) ? entry : cut_line(grower, entry);
    case ENTRY_COMMENT:
        text_add(&grower->comment, grower->comment.length ? "\n" : "");
        text_add(&grower->comment, words);
        break;
    case ENTRY_MARKUP:
        text_add(&grower->markup, words);
        break;
    case ENTRY_LABEL:
        add_label(grower, words);
        break;
    case ENTRY_OPEN:
        open_fork(grower);
        break;
    case ENTRY_CLOSE:
        flush_text(grower);
        grower->now = grower->forks[--grower->fork_count];
        break;
    }
    return entry;
}

void variations_grow(const struct transcript *transcript, const struct trial *trial,
                     struct game_tree *tree)
{
    struct grower grower = {transcript, trial, .tree = tree};
    tree->opening = trial->opening;
    tree->root = grower.now.node = tree_node_new(NULL, NULL, NODE_START);
    game_start_opening(&grower.now.game, trial->variant, trial->opening);
    for (int i = 0; i < transcript->count; i++)
        i = (int)(add_entry(&grower, &transcript->entries[i]) - transcript->entries);
    flush_text(&grower);
    if (transcript->opening && transcript->opening != trial->opening) {
        text_addf(&grower.markup, "ON[%s]", transcript->opening->name);
        extend(&grower, &tree->root->markup, "", grower.markup.bytes);
    }
    if (grower.cut_count) {
        transcript_fail(transcript, grower.first_cut->place,
                        "a variation is cut at a move that can't stand on the board (%d in all)",
                        grower.cut_count);
        record_note(transcript->record, "%s", transcript->problem->text);
    }
    tree->record = *transcript->record;
    if (transcript->has_variations)
        tree_game(tree, tree_line_end(tree->root), &tree->record.game);
    free(grower.forks);
    text_free(&grower.comment);
    text_free(&grower.markup);
}
