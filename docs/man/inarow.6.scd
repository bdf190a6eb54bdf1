inarow(6) "inarow"

# NAME

inarow - play tic-tac-toe, gomoku and their relatives in a terminal

# SYNOPSIS

*inarow* [_command_] [_argument_...] [_option_...]

# DESCRIPTION

*inarow* plays against a friend on another machine, a friend at this keyboard,
or the computer. With no command it opens a menu, and no flag needs to be known.

The sides are o, which moves first, and x. A cell is a column letter and a row
number, with a1 at the bottom left. A _server_ is _host_ or _host_:_port_, with
an IPv6 address in brackets; the default port is 7335.

# COMMANDS

*menu*
	Play online, host a game, play here, continue a game, or look through your
	history, a record or the scores. Its forms remember your last choices.

*play* _server_ [_rule_] [_term_...]
	Play on a server, or return to the game that you left unfinished there. If
	the connection drops, it comes back by itself. While you wait, it lists who
	else is waiting, and a digit takes that offer.

*host* [_rule_] [_term_...]
	Start *inarowd*(8), show a link, its QR code and a command for a friend, and
	wait at the board, in a random room. The server stops when you quit. *--port*,
	*--listen*, *--advertise*, *--forward-port*, *--allow-http* and *--data* are
	passed on to it.

*local* [_rule_] [_term_...]
	Play with no server: two people, named by *--name* and *vs=*, or with *bot=*
	the computer. *--seed* _n_ makes the levels below 5 repeat their play. Each move is
	saved, and *--continue* returns to the game that was last left.

*lobby* _server_
	Show a server's offers, games, players, leaderboard and tournaments. *s* signs
	in, *p* changes your password, and *c* a guest's name. It opens on your slow
	games, if you have any, and *o* takes days off from them.

*turns* _server_
	Print a line for each game that waits for your move, the most urgent first.
	It uses the sign-in that *lobby* stored, asks nothing, and disturbs no other
	connection. *--timeout* _seconds_ is how long it tries; 5 by default.

*tournament* _server_ [_number_ [*room=*_word_]]
	List the tournaments and make one, or show that one's standings, pairings
	and boards. *--join* enters it at once. Each game then starts by itself.

*watch* _server_ _game_ [*room=*_word_]
	Follow the game with that number.

*replay* _file_
	Step through a record, and try other moves. *--analyse* shows the engine's
	choice, and marks mistakes and missed wins. In plain lines it only prints.

*study* [_file_ | _rule_]
	The same, or on an empty board, where a position can be set up. In plain
	lines it reads commands; *help* lists them.

*puzzle* [_number_]
	Win by force, while the computer defends. *--own* takes the wins that you
	missed in your own games, and *--list* prints the puzzles and your progress.

*analyse* _file_
	Print the engine's best move, score and line for each position, with a
	verdict on the move that was played. *--ms* _n_ is the time for each
	position, 200 by default. *--last* takes the last one alone. *--threads* _n_
	sets the threads for five in a row: by default half the processors, up to 4.

*convert* _file_ *--to* moves|sgf|psq
	Write a record to standard output, in that format. Only SGF keeps variations,
	comments, swaps and set-up positions. *--all* writes every game of a collection.

*score*
	Print the running score of local games.

*pipe* _server_
	Send standard input to the server, and print its lines until it closes.
	*--strict* stops at the first error, with exit status 1. It gives up, with
	the same status, if no greeting comes in 10 seconds, or the link is dead for 30.
	After *watch* or *follow*, it stays until what it watches is over.

*bot* _server_ [_rule_] [_term_...]
	Seat an engine as a player. Two of them in one room are an engine match.

# RULES

*tictactoe*
	3 in a row on 3x3. The default.

*gomoku*
	5 or more in a row on 15x15.

*standard*
	Exactly 5.

*renju*
	o needs exactly 5, and may make no double three, double four or overline.

*caro*
	5 that are not blocked at both ends, or more.

*connect6*
	6 or more on 19x19, with two stones a turn after the first.

*connect4*
	4 or more on 7x6. Discs fall, so a move is a column: a letter or a number.

*pente*
	5 or more on 19x19, or five captured pairs.

# TERMS

Strangers are paired when their terms are the same. In a room, what one player
leaves out is taken from the other.

*size=*_N_, *size=*_WxH_
	Another board, from 3 to 26 each way.

*k=*_n_
	How many in a row win, for tictactoe, gomoku and connect4.

*side=*o|x
	The side that you want.

*clock=*_minutes+seconds_, *permove=*_seconds_
	Time for the game and time added for each move; a limit on each move.

*days=*_n_
	A slow game, for *play*, with up to 14 days for each move. It needs two
	accounts. The offer is stored, and leaving never resigns.

*opening=*pro|longpro|swap|swap2
	An opening that evens out the first player's advantage.

*opening=*taraguchi10|soosyrv8
	Renju's championship openings; the screen explains each step. In plain
	lines the commands are *swap*, *stay*, *declare* _n_, *propose* _cell_...,
	*pick* _cell_ and *pass*.

*fouls=*lose
	In renju, a foul is neither marked nor refused, and loses the game.

*bot=*_level_
	Play the computer, from 1 to 5 in half steps, as in 2.5. In *local*, *auto*
	goes half a level up after each of your wins, and down after a loss.

*think=*_seconds_
	In *local*, the most that the computer thinks for a move: 2 by default, and up
	to 60.

*handicap=*_n_
	In *local*, o starts with up to 4 stones on the board, and still moves first.

*room=*_word_
	Meet only someone who names the same room.

*vs=*_name_
	Take that player's offer, or challenge them.

*rated=*yes
	Needs two accounts and a clock.

# OPTIONS

*inarow* _command_ *--help* says which of these a command takes, and
*--version* prints the version.

## Playing

*--name* _name_
	Play under this name, not your login name or the engine's.

*--plain*
	Lines in, lines out, with moves stated in words; type *help*. This suits
	screen readers, and is the default when not on a terminal.

*--words*
	The same in words alone. *board* draws the board, *stones* lists the stones
	and *time* gives the clocks.

*--ascii*
	Draw with ASCII characters only.

*--no-bell*
	Never ring the terminal's bell.

*--no-motion*
	Put discs in place at once, with no fall.

## Trust

*--pin* _pin_
	Trust only the key with this pin, as the server printed it.

*--ca* _file_
	Trust only certificates that _file_ vouches for.

With neither, a server must match what was stored for it, or else have a
certificate for its name from a public authority. Failing both, a self-signed
key is shown on first use, and a person at a terminal is asked. What succeeded
is stored. Nothing is sent to a server that fails, and no flag turns this off.

## Records

Whatever its name, a file may hold SGF, a list of moves, or the format of Piskvork,
Gomotur, RenLib, RenjuNet, PlayOK, Little Golem or Yixin. It may have up to 256 MiB
of games, which *replay* and *study* list. The _file_ - is standard input.

*--game* _n_
	That game of a collection, counting from 1.

*--charset* _name_
	Such as gbk, big5, sjis or cp1251, for a file that names none. Otherwise
	it is guessed.

*--rule* _rule_, *--size* _N_|_WxH_, *--k* _n_
	What the record doesn't say itself.

## Bots

*--engine* _command_
	A Gomocup engine: a program, which runs in its own folder, or a line for
	the shell.

*--level* _n_
	The built-in engine, from 1 to 5, the default, in half steps.

*--threads* _n_
	The threads for level 5 at five in a row: from 1, the default, to 16, or as
	many as there are processors.

*--games* _n_
	Play a series, swapping sides. 0 is no end.

*--tournament* _number_
	Enter that tournament, and play to its end. It takes no term but *room=*.

*--think* _seconds_
	The time for a move when the game has no clock; 1 by default.

*--tolerance* _seconds_
	How late an engine may be before it has hung; 3 by default.

*--info* _key_=_value_
	Send the engine this INFO line before each game. May be repeated.

*--save* _folder_, *--format* sgf|psq|moves
	Keep a record of each game.

*--verbose*
	Show what the engine is told, and what it says.

# KEYS

Move with the arrow keys and Enter, by clicking, or by typing a cell and Enter.
On 3x3, and in connect4, *1* to *9* play at once. A letter that names one of the
board's columns starts a cell, so its meaning below then needs Enter, and in
connect4 a capital too.

*?*
	List the keys that work now.

*u*, *r*
	Undo; restart or, once the game is over, rematch.

*=*, *x*
	Offer a draw; resign.

*1*, *2*
	Where an opening allows a swap: be o; be x. For a declaration, *1* to *8*.

*p*
	Propose ten fifth stones, in taraguchi10; after either championship
	opening, pass.

*Space*, *Backspace*, *Enter*
	Choose a fifth stone; take the last back; propose them, once all are chosen.

*y*, *n*
	Accept or decline an offer.

*a*, *d*
	Accept or decline a challenge.

*s*, *t*
	Get a hint, in a local game; talk.

*v*, *w*
	Review the finished game; write it to an SGF file.

*Tab*
	Go to the next slow game in which it is your turn.

*q*
	Quit, or go back from a slow game.

# ENVIRONMENT

*NO_COLOR*
	Draw with no colour.

*INAROW_TOKEN*
	The token of the account that *bot* plays under.

# FILES

Each is under _inarow/_ in an XDG base folder.

_$XDG_CONFIG_HOME_, or _~/.config_
	_known_hosts_ and _authorities/_ say how each server is trusted. _settings_
	says whether the bell is on, and whether plain lines draw the board.

_$XDG_DATA_HOME_, or _~/.local/share_
	_scores_, _history_, the _unfinished_ local games, and progress in _puzzles_.
	_studies/_ has any study that had to close before it was saved.

_$XDG_STATE_HOME_, or _~/.local/state_
	_tokens/_, _seats/_ and _entries/_ hold the secrets that sign you in, and
	return you to a game or a tournament.
	_servers_ lists the recent ones, _choices_ has the forms' last values,
	and _host.log_ is the log of *host*.

# EXIT STATUS

0 when done, 1 on failure, 2 for wrong usage. *turns* exits with 3 if no game
waits.

# EXAMPLES

Invite a friend to gomoku, with five minutes each:

```
inarow host gomoku clock=5+0
```

Play renju against the computer:

```
inarow local renju bot=3
```

Have cron mail you each evening on which a slow game waits:

```
0 18 \* \* \* inarow turns games.example || true
```

Play from a script:

```
printf 'play bot=1\\nqueue b2\\nquit\\n' | inarow pipe localhost
```

# SEE ALSO

*inarowd*(8), *pbrain-inarow*(6)

_protocol.md_, and the pages on rules, records and bots, in
_/usr/share/doc/inarow_ or _/usr/local/share/doc/inarow_.
