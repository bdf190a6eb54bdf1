#include "common/engine/pente/lines.h"

/* One more stone makes the row two further on. An open four has two ways to make five. */
enum row {
    ROW_NONE,
    ROW_TWO,
    ROW_OPEN_TWO,
    ROW_THREE,
    ROW_OPEN_THREE,
    ROW_FOUR,
    ROW_OPEN_FOUR,
    ROW_FIVE,
};

static const union prospect ROWS[] = {
    [ROW_TWO] = {{.worth = 1}},
    [ROW_OPEN_TWO] = {{.worth = 3}},
    [ROW_THREE] = {{.worth = 6}},
    [ROW_OPEN_THREE] = {{.worth = 18, .threes = 1}},
    [ROW_FOUR] = {{.worth = 26, .fours = 1}},
    [ROW_OPEN_FOUR] = {{.worth = 60, .fours = 2}},
    [ROW_FIVE] = {{.worth = 60, .fives = 1}},
};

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
static enum row row_of(const uint8_t rows[LINE_CODES], unsigned code)
{
    if (run_towards(code, -1) + run_towards(code, 1) >= LINE_REACH)
        return ROW_FIVE;
    int best = ROW_NONE;
    int fives = 0;
    for (unsigned bit = 1; bit < 1U << LINE_NEIGHBOURS; bit <<= 1) {
        int next = (code | code >> LINE_NEIGHBOURS) & bit ? ROW_NONE : rows[code | bit];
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

void line_prospects_build(union prospect prospects[LINE_CODES])
{
    uint8_t rows[LINE_CODES];
    for (unsigned code = LINE_CODES; code-- > 0;) {
        rows[code] = (uint8_t)row_of(rows, code);
        union prospect prospect = ROWS[rows[code]];
        for (int way = -1; way <= 1; way += 2) {
            prospect.captures += flanks(code, way, OWN);
            prospect.attacks += flanks(code, way, EMPTY);
            prospect.exposures += exposes_pair(code, way);
        }
        prospects[code] = prospect;
    }
}
