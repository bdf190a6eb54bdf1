inarow(6) "inarow"

# NAME

inarow - play tic-tac-toe, gomoku and their relatives in a terminal

# SYNOPSIS

*inarow* [_command_] [_argument_...]

# COMMANDS

*pipe* _host_[:_port_]
	Send standard input to the server, and print its lines until it closes.

	*--strict*
		Stop at the first error, with exit status 1.

*bot* _host_[:_port_] [_rule_] [_term_=_value_...]
	Seat an engine as a player. Two of them in one room are an engine match.

	*--engine* _command_, *--level* _n_
		A Gomocup engine, or the built-in one at a level from 1 to 5.

	*--games* _n_
		Play a series, swapping sides. 0 is no end.

	*--name* _name_
		Play under this name, not the engine's.

	*--think* _seconds_, *--tolerance* _seconds_
		The time for a move when the game has no clock (1), and how late an
		engine may be before it has hung (3).

	*--info* _key_=_value_
		Send the engine this INFO line before each game.

	*--save* _folder_, *--format* sgf|psq|moves
		Keep a record of each game.

	*--verbose*
		Show what the engine is told, and what it says.

*convert* _file_ *--to* moves|sgf|psq
	Write a game record to standard output.

# OPTIONS

*--pin* _pin_
	Trust only the key with this pin.

*--ca* _file_
	Trust only certificates that _file_ vouches for.

*--rule* _rule_, *--size* _n_|_WxH_, *--k* _n_
	What a record doesn't say itself.

*--help*, *--version*
	Print a summary, or the version.

# SEE ALSO

*inarowd*(8), *pbrain-inarow*(6)
