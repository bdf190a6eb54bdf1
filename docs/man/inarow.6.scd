inarow(6) "inarow"

# NAME

inarow - play tic-tac-toe, gomoku and their relatives in a terminal

# SYNOPSIS

*inarow* [_command_] [_argument_...]

# COMMANDS

*menu*
	What *inarow* alone opens: play online, host a game, two players, the
	computer, history.

*play* _host_[:_port_] [_rule_] [_term_=_value_...]
	Play on a server, or return to the game that you left unfinished there.
	*?* lists the keys.

*host* [_rule_] [_term_=_value_...]
	Start *inarowd*(8), print the command that a friend needs, and wait at the
	board. *--port*, *--listen*, *--advertise* and *--data* are passed on to
	the server, which stops when you quit.

*local* [_rule_] [_term_=_value_...]
	Play with no server: two people, or with bot=1 to bot=5 the computer.
	*--seed* _n_ makes levels 1 to 4 repeat their play.

*lobby* _host_[:_port_]
	Show a server's offers, games, players and leaderboard, and sign in.

*watch* _host_[:_port_] _game_ [room=_word_]
	Follow a game.

*replay* _file_
	Step through a game record. *--analyse* shows the engine's choice, and
	marks forced wins that were missed.

*score*
	Print the running score of local games.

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

*--name* _name_
	Play under this name, not your login name.

*--plain*
	Lines in, lines out. This is the default when not on a terminal.

*--ascii*
	Draw with ASCII characters only.

*--no-bell*
	Never ring the terminal's bell.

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
