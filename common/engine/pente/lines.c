#include "common/engine/pente/lines.h"

enum content { EMPTY, OWN, ENEMY, EDGE };

static enum content content_at(unsigned code, int steps)
{
    return (code & line_bit(steps) ? OWN : EMPTY) |
           (code >> LINE_NEIGHBOURS & line_bit(steps) ? ENEMY : EMPTY);
}

static int run_towards(unsigned code, int way)
{
    int length = 0;
    while (length < LINE_REACH && content_at(code, way * (length + 1)) == OWN)
        length++;
    return length;
}

/* The codes with one more own stone must be done already. */
static enum row row_of(const struct line_effect *effects, unsigned code)
{
    if (run_towards(code, -1) + run_towards(code, 1) >= LINE_REACH)
        return ROW_FIVE;
    int best = ROW_NONE;
    int fives = 0;
    for (unsigned bit = 1; bit < 1U << LINE_NEIGHBOURS; bit <<= 1) {
        int next = (code | code >> LINE_NEIGHBOURS) & bit ? ROW_NONE : effects[code | bit].row;
        best = next > best ? next : best;
        fives += next == ROW_FIVE;
    }
    if (fives > 0)
        return fives > 1 ? ROW_OPEN_FOUR : ROW_FOUR;
    return best >= ROW_THREE ? (enum row)(best - 2) : ROW_NONE;
}

static bool flanks(unsigned code, int way, enum content beyond)
{
    return content_at(code, way) == ENEMY && content_at(code, 2 * way) == ENEMY &&
           content_at(code, 3 * way) == beyond;
}

static bool exposes_pair(unsigned code, int way)
{
    enum content behind = content_at(code, -way);
    enum content beyond = content_at(code, 2 * way);
    return content_at(code, way) == OWN &&
           ((behind == ENEMY && beyond == EMPTY) || (behind == EMPTY && beyond == ENEMY));
}

void line_effects_build(struct line_effect effects[LINE_CODES])
{
    for (unsigned code = LINE_CODES; code-- > 0;)
        effects[code] = (struct line_effect){
            .row = row_of(effects, code) & 7U,
            .captures = (flanks(code, -1, OWN) + flanks(code, 1, OWN)) & 3,
            .attacks = (flanks(code, -1, EMPTY) + flanks(code, 1, EMPTY)) & 3,
            .exposes = exposes_pair(code, -1) || exposes_pair(code, 1),
        };
}
