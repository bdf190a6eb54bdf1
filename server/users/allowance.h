/*
 * How much a client may cause. Allowances belong to its user and its address, never to the
 * connection. The address's bind only users who send a lot themselves, so that a flood from one
 * machine costs its neighbours no time on their clocks. docs/hosting.md states each figure.
 *
 * With a rate of 0, there are no allowances. The client must not have left.
 */
#pragma once

#include "common/match/refusal.h"
#include "server/users/client.h"

enum line_kind {
    LINE_SKIPPED, /* blank, or a comment */
    LINE_COMMAND,
    LINE_WAIT, /* may overdraw by one, or it could miss what the command before it set off */
    LINE_MOVE, /* in the player's own turn: the address's allowance doesn't apply */
};

/* Takes a line from the allowance and returns 0, or else returns when to try again. */
int64_t allowance_take_line(const struct client *client, enum line_kind kind);

/* For a move that `queue` plays. It is charged as a command, but waits only after slow work. */
int64_t allowance_take_queued_move(const struct client *client);

/* These take one, or refuse with `err rate`. `watchers` is 0 for a player in their own game. */
bool allowance_take_chat(const struct client *client, int watchers, struct refusal *refusal);
bool allowance_take_offer(const struct client *client, struct refusal *refusal);
bool allowance_take_challenge(const struct client *client, struct refusal *refusal);

/* For coming back to a seat, which its opponent and its watchers are told of. */
bool allowance_take_return(struct user *user, struct refusal *refusal);

/* What a watcher is sent unasked is charged to its address. Returns 0, or when there is room. */
enum news { NEWS_EVENT, NEWS_STATE };
int64_t allowance_watching_ready_ms(const struct client *client, enum news news);
void allowance_charge_watching(const struct client *client, size_t bytes);
void allowance_charge_watching_work(const struct client *client, int64_t cpu_us);

/* What the other side accepted has bothered nobody, and each move earns one more offer. */
void allowance_refund_offer(const struct client *client);
void allowance_refund_challenge(const struct client *client);

/* For a game that was played to its end. */
void allowance_earn_chat(struct user *user);

/* For work that took this much of a thread's time; see loop/stopwatch.h. */
void allowance_charge_work(const struct client *client, int64_t cpu_us);

/* Whether the slow work that the user has caused is paid for. */
bool allowance_check_work(const struct user *user, struct refusal *refusal);

/* For work that may be slow and that no player needs, which a crowd could otherwise multiply. */
bool allowance_check_address_work(const struct client *client, struct refusal *refusal);

/* Whether its address may store another game. */
bool allowance_check_storage(const struct client *client, struct refusal *refusal);

/* Negative bytes are given back. */
void allowance_charge_storage(const struct users *users, struct address_record *address,
                              int64_t bytes);
