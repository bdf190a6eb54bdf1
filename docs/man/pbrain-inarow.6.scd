pbrain-inarow(6) "inarow"

# NAME

pbrain-inarow - a five-in-a-row engine for Gomocup managers

# SYNOPSIS

*pbrain-inarow* [*--level* _n_] [*--threads* _n_] [*--seed* _n_]

# DESCRIPTION

*pbrain-inarow* is the engine of *inarow*(6) as a program of its own. It speaks
the Gomocup protocol on standard input and output, so Piskvork and other
managers can run it.

# OPTIONS

*--level* _n_
	How well it plays: from 1, for a child, to 5, the default, in half steps such
	as 2.5.

*--threads* _n_
	The threads for level 5: from 1, the default, to 16, or as many as there are
	processors. *INFO thread_num* sets
	them too. Where *INFO max_memory* is tight it uses fewer.

*--seed* _n_
	Repeat the same play. Level 5 also needs *INFO max_node*, as a search that
	is stopped by the clock never repeats exactly.

*--help*, *--version*
	Print a summary of this page, or the version.

# COMMANDS

A point is _x_,_y_, from 0,0 at the top left.

*START* _size_, *RECTSTART* _width_,_height_, *RESTART*
	Begin a game, on a board of 5 to 26 each way.

*BEGIN*, *TURN* _x_,_y_
	Move first, or answer this move.

*BOARD*
	Read lines of _x_,_y_,_owner_ up to *DONE*, and move. Owner 1 is the engine,
	and 2 its opponent.

*SWAP2BOARD*
	Read 0, 3 or 5 lines of _x_,_y_ up to *DONE*, and take the next step of a
	Swap2 opening.

*PLAY* _x_,_y_, *TAKEBACK* _x_,_y_
	Place a stone for the engine, or remove any stone.

*INFO* _key_ _value_
	Set *timeout_turn*, *timeout_match* or *time_left* (milliseconds),
	*max_memory* (bytes), *max_node*, *thread_num*, or *rule*:
	0 for five or more, 1 for
	exactly five, 4 for renju, 8 for caro, 9 for caro with exactly five. Other
	keys are passed over.

*ABOUT*, *END*
	Name the engine, or exit. *END* also cuts a search short.

# EXIT STATUS

0 when done, 1 if it cannot answer, 2 for wrong usage.

# EXAMPLES

Answer a stone in the centre, within 200 ms:

```
printf 'START 15\\nINFO timeout_turn 200\\nTURN 7,7\\n' | pbrain-inarow
```

# SEE ALSO

*inarow*(6), *inarowd*(8)
