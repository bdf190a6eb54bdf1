#include "common/tournament/berger.h"

int berger_cycle_length(int players)
{
    return players % 2 ? players : players - 1;
}

/*
 * The row of the table for this round, from 0. Each cycle reverses the sides of the one before, so
 * where two meet a player could open three times running. FIDE's cure is to exchange the last two
 * rounds of the earlier one.
 */
static int row_of(int length, int cycles, int round)
{
    int row = (round - 1) % length;
    bool is_last_cycle = (round - 1) / length == cycles - 1;
    if (is_last_cycle || length < 3 || row < length - 2)
        return row;
    return row == length - 1 ? row - 1 : row + 1;
}

static struct pair pair_of(int a, int b, bool a_opens)
{
    return a_opens ? (struct pair){a, b} : (struct pair){b, a};
}

/* All but the last player sit in a circle. One of them meets the last, and the rest pair across. */
int berger_pair(int players, int cycles, int round, struct pair pairs[])
{
    int length = berger_cycle_length(players);
    int boards = (length + 1) / 2;
    int row = row_of(length, cycles, round);
    bool as_printed = (round - 1) / length % 2 == 0;
    int pivot = row * boards % length;

    int count = 0;
    if (players % 2 == 0)
        pairs[count++] = pair_of(pivot, length, (row % 2 == 0) == as_printed);
    for (int i = 1; i < boards; i++)
        pairs[count++] = pair_of((pivot + i) % length, (pivot + length - i) % length, as_printed);
    if (players % 2)
        pairs[count++] = (struct pair){pivot, NOBODY};
    return count;
}
