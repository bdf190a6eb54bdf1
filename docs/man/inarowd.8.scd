inarowd(8) "inarow"

# NAME

inarowd - host tic-tac-toe, gomoku and their relatives over TLS

# SYNOPSIS

*inarowd* [_option_...]

*inarowd admin* [*--data* _dir_] _command_

# DESCRIPTION

*inarowd* pairs players, judges each move, stores it, and then tells both
players. They connect with a browser, with *inarow*(6), or with any netcat that
speaks TLS, all on one port.

It needs no set-up. The first start makes a key, a certificate and a database.
When it is ready it prints these two lines, and then the commands and the link
for players, with a QR code if the output is a terminal:

```
listening on ADDRESS:PORT
pin sha256//BASE64
```

The pin is the SHA-256 of the server's public key. A self-made certificate is
renewed under the same key, so the pin lasts. The server stays in the
foreground, and logs to standard error.

# OPTIONS

For *--rate* and each --max flag, 0 is no limit. An IPv6 address with a port is [_address_]:_port_.

*--listen* _address_
	Listen on this address only. The default is every address, IPv4 and IPv6.

*--port* _n_
	The TCP port; 7335 by default. 0 takes a free one.

*--advertise* _host_[:_port_]
	The address that players should use, when it is not the machine's own. It
	comes first in the invitation, and goes into a self-made certificate.

*--forward-port*
	Ask the router, by UPnP, to forward the port from the internet for as long as
	the server runs. The invitation then waits for the answer, which is a third
	line: *forwarded* _address_:_port_, or *not forwarded:* and the reason. Both
	are printed again whenever the answer changes. A port in *--advertise* is the
	outer one to ask for.

*--data* _dir_
	The data folder; see *FILES*. Only one server can use it at a time.

*--cert* _file_ *--key* _file_
	A PEM certificate chain, the server's own certificate first, and its key,
	with no passphrase.

*--allow-http*
	Also serve the page without TLS, so that a browser has no self-made
	certificate to warn of. That is only for private and loopback addresses, and
	only for guests. Other plain HTTP is redirected to HTTPS.

*--proxy* _address_
	Trust the reverse proxy at this numeric address. It may speak plain HTTP,
	accounts included, and the last entry of its X-Forwarded-For is the player's
	address. It may be given up to eight times.

*--link* _url_
	The page's address behind that proxy, for the invitation.

*--no-web*
	Serve the line protocol alone: no page, no WebSocket and no /healthz.

*--grace* _seconds_|unlimited
	How long a player whose connection ends keeps the seat; 60 by default.
	0 forfeits at once. With unlimited, only their clock ends the wait, or a claim.

*--sync* full|normal
	With *full*, the default, a move that was announced survives a power cut.
	With *normal* it survives only a killed process.

*--max-clients* _n_
	Connections in all. The default is what the limit on open files allows.

*--max-per-ip* _n_
	Connections from one IPv4 address or IPv6 /64; 256 by default.

*--rate* _n_
	Commands a second from one user, after a burst of five seconds' worth;
	200 by default. Beyond it, play is slowed, and chat, lists and signing in are
	refused.

*--store-per-ip* _megabytes_
	Games that one address may store at once, and again each day; 32 by default.
	Beyond it, new games are refused. *--rate 0* lifts this too.

*--members-only*
	Admit only accounts, and let only *inarowd admin create* make them.

*--metrics* _address_:_port_
	Serve Prometheus metrics at /metrics there, over plain HTTP and to anyone who
	can connect.

*--log-level* error|warning|info|debug
	The least that is logged; *info* by default.

*--help*, *--version*
	Print a summary of this page, or the version.

# ADMIN COMMANDS

*inarowd admin* talks to the server that runs on the data folder. Only the
server's user and root may. An IPv6 _address_ stands for its /64.

*status*
	Print the counts of connections and live games, and whether storage works.

*kick* _name_|_address_
	Disconnect them. They may come back.

*ban* _name_|_address_, *unban* _name_|_address_, *bans*
	Disconnect and refuse them from now on; lift that; list the bans.

*create* _name_
	Make an account, and print its password.

*reset* _name_
	Print a new password for the account, and revoke its tokens.

*delete* _name_
	Delete an account and its ratings.

*prune* _days_
	Remove the finished games that ended at least that long ago. Scores and
	ratings stay.

*announce* _text_
	Tell everyone who is connected.

*connections*
	List who is connected, with their addresses and games.

*accounts*
	List the accounts, with the addresses of those who are connected.

*result* _game_ *o*|*x*|*draw*|*void*
	End a running game, or correct a finished one, with its score, its ratings
	and its place in a tournament.

*refund* _name_
	Void each rated game in which someone lost points to that account.

*export* *sgf* [*since=*_date_]
	Write every finished game to standard output, whether the server runs or
	not. The date is in UTC, as in 2026-03-06.

*backup* _file_
	Copy the database to a new file, whether the server runs or not.

# SIGNALS

*SIGHUP*
	Read the certificate and key again. Nobody is dropped. If they are bad, the
	log says why and the old ones stay. If the output is a terminal that has been
	closed, stop instead.

*SIGTERM*, *SIGINT*
	Say goodbye and exit. Unfinished games go on after the next start.

# FILES

The data folder is _$XDG_DATA_HOME/inarowd_, or else _~/.local/share/inarowd_.
The Debian package's service uses _/var/lib/inarowd_, and takes its flags from
_/etc/default/inarowd_.

_key.pem_, _cert.pem_
	The self-made key, which is secret, and its certificate, which is not.

_inarow.db_
	Games, scores, accounts and bans, in SQLite. Copy it with *backup* only.

_admin.sock_
	The socket for *inarowd admin*.

# ENVIRONMENT

*INAROWD_LEASE*
	For *--forward-port*, the seconds that the router is asked to keep the port;
	1200 by default. It is asked again after a quarter of that.

# EXIT STATUS

0 when done, 1 on failure, 2 for wrong usage.

# EXAMPLES

Host from behind a router that forwards port 7335:

```
inarowd --advertise club.example.org
```

Start the packaged service, read its invitation, and back it up:

```
sudo systemctl enable --now inarowd
sudo journalctl -u inarowd -o cat
sudo inarowd admin --data /var/lib/inarowd backup games.db
```

# SEE ALSO

*inarow*(6), *ncat*(1)

_protocol.md_ and _docs/hosting.md_, in _/usr/share/doc/inarow_ or
_/usr/local/share/doc/inarow_.
