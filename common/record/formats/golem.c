/* Little Golem's Connect6: SGF with no GM, whose moves are cells, a turn to a node: W[i9k9]. */
#include <string.h>

#include "common/record/formats/format.h"
#include "common/record/formats/sgf.h"
#include "common/rules/notation.h"

static const char *end_of(const char *tree)
{
    const char *next = sgf_next(tree);
    return next ? next : tree + strlen(tree);
}

/* The site's name for the game, which starts its EV: "connect6.ch.26.1.1". NULL if it has none. */
static const char *game_named(const char *tree, const char *end)
{
    const char *event = find_before(tree, end, "ev[");
    const char *name = event ? event + strlen("ev[") : NULL;
    return name && (begins_with(name, "connect6.") || find_before(tree, end, "littlegolem."))
               ? name
               : NULL;
}

static bool is_gomoku(const char *name)
{
    return begins_with(name, "gomoku");
}

/* The site's gomoku is plain SGF. */
static const char *find(const char *text)
{
    const char *tree = sgf_find(text);
    const char *end = tree ? end_of(tree) : NULL;
    if (!tree || find_before(tree, end, "gm["))
        return NULL;
    const char *move = find_before(tree, end, ";b[");
    const char *name = game_named(tree, end);
    if (move && is_letter(move[3]) && is_digit(move[4]))
        return tree;
    return name && !is_gomoku(name) && *skip_letters(name) != ' ' ? tree : NULL;
}

static bool read_turn(struct transcript *transcript, const struct sgf_property *move,
                      enum side side)
{
    const char *at = skip_space(move->value);
    do {
        struct cell cell;
        if (!cell_scan(&at, &cell))
            return transcript_fail(transcript, move->place,
                                   "%s[%s] is not a turn as Little Golem writes it, such as [i9k9]",
                                   move->name, excerpt_of(move->value, strlen(move->value)).text);
        if (!transcript_add_move(transcript, move->place, cell, side))
            return false;
        at += strspn(at, " ,");
    } while (*at);
    return true;
}

static bool read_game(struct transcript *transcript, const char *start, const void *tables)
{
    (void)tables;
    const char *name = game_named(start, start + strlen(start));
    bool is_connect6 = name && begins_with(name, "connect6");
    if (name && !is_connect6 && !is_gomoku(name) && name[strcspn(name, ". ]")] == '.')
        return transcript_fail(transcript, name, "this is Little Golem's %s, which is another game",
                               excerpt_of(name, strcspn(name, ".")).text);
    if (is_connect6)
        transcript->stated.rule = rule_find("connect6");
    return sgf_read_dialect(transcript, start, read_turn);
}

const struct format GOLEM_FORMAT = {.find = find, .next = sgf_next, .read = read_game};
