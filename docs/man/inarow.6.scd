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
