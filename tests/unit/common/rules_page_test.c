/* Every claim beside a diagram in docs/rules.md is put to the rules. */
#include <stdlib.h>
#include <string.h>

#include "common/rules/notation.h"
#include "common/rules/opening.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/positions.h"

SUITE(rules_page);

enum { MAX_LINES = 16, LINE_SIZE = 200, GRID_START = 4 };

/* Rows of "NN  . o x", then the columns' letters. A claim stands to the right of any row. */
struct diagram {
    int line_count;
    char lines[MAX_LINES][LINE_SIZE];
};

static const char *claim_in(const char *line)
{
    const char *gap = strstr(line + GRID_START, "   ");
    return gap ? gap + strspn(gap, " ") : "";
}

static void set_up(struct game *game, const struct diagram *diagram, const struct rule *rule)
{
    const char *letters = diagram->lines[diagram->line_count - 1];
    game_start(game, variant_default(rule));
    for (int i = 0; i < diagram->line_count - 1; i++) {
        const char *line = diagram->lines[i];
        for (size_t at = GRID_START; at < strlen(letters); at += 2) {
            struct cell cell = cell_at(letters[at] - 'a', (int)strtol(line, NULL, 10) - 1);
            if (line[at] == 'o' || line[at] == 'x') {
                board_set(&game->board, cell, line[at] == 'o' ? SIDE_O : SIDE_X);
                game->start.ply++;
            }
        }
    }
}

static struct zone zone_of_stone(const struct opening *opening, int index)
{
    const struct opening_step *step = opening->steps;
    while (step->act != ACT_STONE || index-- > 0)
        step++;
    return step->zone;
}

/* "fifths: g8 and i7 are symmetric", or "differ". */
static bool check_symmetry_claim(struct game *game, const struct diagram *diagram,
                                 const char *claim)
{
    char a[4], b[4];
    int length = 0;
    sscanf(claim, "fifths: %3s and %3s %n", a, b, &length);
    if (length == 0)
        return false;
    set_up(game, diagram, rule_find("renju"));
    bool are_symmetric = cells_are_symmetric(&game->board, cell_called(a), cell_called(b));
    expect_same_text(are_symmetric ? "are symmetric" : "differ", claim + length, "%s", claim);
    return true;
}

/* "renju: o at h8 wins", "pro: o at h9 is refused", or "then: ..." on top of the last claim. */
static void check_claim(struct game *game, const struct diagram *diagram, const char *claim)
{
    if (check_symmetry_claim(game, diagram, claim))
        return;
    char subject[16];
    char side_letter;
    char name[4];
    int length = 0;
    sscanf(claim, "%15[a-z0-9]: %c at %3s %n", subject, &side_letter, name, &length);
    CHECK(length > 0, "cannot read the claim \"%s\"", claim);

    enum side side = side_letter == 'o' ? SIDE_O : SIDE_X;
    const struct opening *opening = opening_find(subject);
    if (strcmp(subject, "then") != 0)
        set_up(game, diagram, rule_find(opening ? "gomoku" : subject));
    struct cell cell = cell_called(name);
    bool is_refused =
        opening && !zone_contains(zone_of_stone(opening, game_ply(game)), &game->board, cell);
    expect_same_text(is_refused ? "is refused" : verdict_on(game, side, cell), claim + length, "%s",
                     claim);
    board_set(&game->board, cell, side);
}

static int check_diagram(const struct diagram *diagram)
{
    struct game game = {0};
    int claims = 0;
    for (int i = 0; i < diagram->line_count; i++) {
        if (*claim_in(diagram->lines[i])) {
            check_claim(&game, diagram, claim_in(diagram->lines[i]));
            claims++;
        }
    }
    CHECK(claims > 0, "a diagram claims nothing: %s", diagram->lines[0]);
    return claims;
}

Test(rules_page, the_diagrams_tell_the_truth)
{
    FILE *page = fopen("docs/rules.md", "r");
    CHECK(page);
    struct diagram diagram = {0};
    bool is_inside = false;
    int claims = 0;
    for (char line[LINE_SIZE]; fgets(line, sizeof line, page);) {
        line[strcspn(line, "\n")] = '\0';
        if (is_inside && strcmp(line, "```") == 0) {
            claims += check_diagram(&diagram);
            is_inside = false;
        } else if (is_inside && diagram.line_count < MAX_LINES) {
            memcpy(diagram.lines[diagram.line_count++], line, sizeof line);
        } else if (strcmp(line, "```text") == 0) {
            diagram.line_count = 0;
            is_inside = true;
        }
    }
    fclose(page);
    CHECK(claims >= 45);
}
