#include "server/users/allowance.h"

#include "common/base/number.h"
#include "server/loop/timer.h"

#define SECOND_NS INT64_C(1000000000)

/* Lines are counted in tenths of a command. */
enum { COMMAND = 10, SKIPPED_LINE = 1, BURST_S = 5 };

/* As multiples of a user's rate. */
enum { ADDRESS_SHARE = 10, RESERVE_FRACTION = 20 };

/* A greeting and a "gg". */
enum { CHAT_FOR_A_GAME = 2 };

static const struct rate CHAT = {2 * SECOND_NS, 20};
static const struct rate OFFERS = {3 * SECOND_NS, 20};
static const struct rate CHALLENGES = {6 * SECOND_NS, 10};
static const struct rate RETURNS = {SECOND_NS, 30};
static const struct rate CHALLENGES_OF_ADDRESS = {SECOND_NS, 60};

/* In lines delivered, since one that 250 watchers hear costs 250 times as much. */
static const struct rate CHAT_OF_ADDRESS = {SECOND_NS / 1000, 5000};

/* In lines delivered; so many bytes, or microseconds of slow work, count as one more. */
static const struct rate WATCHING = {SECOND_NS / 8000, 32000};
enum { BYTES_AS_A_LINE = 256, US_AS_A_LINE = 5 };

/* In microseconds: a user has a thousandth of a thread to itself, and an address an eighth. */
static const struct rate SLOW_WORK = {1000000, 30000};
static const struct rate SLOW_WORK_OF_ADDRESS = {8000, 100000};

static bool is_limited(const struct user *user)
{
    return user->users->limits.rate > 0;
}

static int seconds_until(int64_t ready_ms)
{
    return (int)((ready_ms - now_ms() + 999) / 1000);
}

static struct rate command_rate(int64_t tenths_a_second)
{
    tenths_a_second = max64(tenths_a_second, 1);
    return (struct rate){SECOND_NS / tenths_a_second, max64(COMMAND, BURST_S * tenths_a_second)};
}

static int64_t slow_work_ends_ms(const struct user *user)
{
    return user->usage.resumes_ms > now_ms() ? user->usage.resumes_ms : 0;
}

/* From the user's reserve while that lasts, and then from the address. */
static int64_t take_from_address(const struct client *client, int64_t units)
{
    int64_t user_rate = COMMAND * client->user->users->limits.rate;
    struct rate reserve_rate = command_rate(user_rate / RESERVE_FRACTION);
    struct rate address_rate = command_rate(user_rate * ADDRESS_SHARE);
    struct meter *reserve = &client->user->usage.meters[USER_RESERVE];
    struct meter *address = &client->address->meters[ADDRESS_COMMANDS];
    int64_t reserve_ready_ms = meter_ready_ms(reserve, reserve_rate, units);
    if (!reserve_ready_ms)
        meter_charge(reserve, reserve_rate, units);
    else if (!meter_ready_ms(address, address_rate, units))
        meter_charge(address, address_rate, units);
    else
        return reserve_ready_ms; /* not the address's time, at which all its users would wake */
    return 0;
}

int64_t allowance_take_line(const struct client *client, enum line_kind kind)
{
    struct user *user = client->user;
    if (!is_limited(user))
        return 0;
    struct rate rate = command_rate(COMMAND * user->users->limits.rate);
    struct meter *meter = &user->usage.meters[USER_COMMANDS];
    int64_t units = kind == LINE_SKIPPED ? SKIPPED_LINE : COMMAND;
    /* Skipped lines wait for ten at a time, so that a stream of them wakes the loop less often. */
    int64_t ready_ms =
        max64(meter_ready_ms(meter, rate, kind == LINE_WAIT ? 0 : units), slow_work_ends_ms(user));
    if (ready_ms && kind == LINE_SKIPPED)
        ready_ms = max64(ready_ms, meter_ready_ms(meter, rate, COMMAND));
    if (!ready_ms && kind != LINE_MOVE)
        ready_ms = take_from_address(client, units);
    if (!ready_ms)
        meter_charge(meter, rate, units);
    return ready_ms;
}

int64_t allowance_take_queued_move(const struct client *client)
{
    struct user *user = client->user;
    if (!is_limited(user))
        return 0;
    struct rate rate = command_rate(COMMAND * user->users->limits.rate);
    int64_t ready_ms = slow_work_ends_ms(user);
    if (!ready_ms)
        meter_charge(&user->usage.meters[USER_COMMANDS], rate, COMMAND);
    return ready_ms;
}

/* Takes one unit from the user's meter, and `shared_units` from `shared` if that isn't NULL. */
static bool take(struct user *user, enum user_meter kind, struct rate rate, struct meter *shared,
                 struct rate shared_rate, int64_t shared_units, const char *what,
                 struct refusal *refusal)
{
    if (!is_limited(user))
        return true;
    struct meter *own = &user->usage.meters[kind];
    int64_t ready_ms =
        max64(meter_ready_ms(own, rate, 1), shared ? meter_ready_ms(shared, shared_rate, 1) : 0);
    if (ready_ms)
        return refuse(refusal, ERROR_RATE, "That is too %s at once; try again in %d s.", what,
                      seconds_until(ready_ms));
    meter_charge(own, rate, 1);
    if (shared)
        meter_charge(shared, shared_rate, shared_units);
    return true;
}

bool allowance_take_chat(const struct client *client, int watchers, struct refusal *refusal)
{
    return take(client->user, USER_CHAT, CHAT,
                watchers ? &client->address->meters[ADDRESS_CHAT] : NULL, CHAT_OF_ADDRESS, watchers,
                "much chat", refusal);
}

bool allowance_take_offer(const struct client *client, struct refusal *refusal)
{
    return take(client->user, USER_OFFERS, OFFERS, NULL, OFFERS, 0, "many offers", refusal);
}

bool allowance_take_challenge(const struct client *client, struct refusal *refusal)
{
    return take(client->user, USER_CHALLENGES, CHALLENGES,
                &client->address->meters[ADDRESS_CHALLENGES], CHALLENGES_OF_ADDRESS, 1,
                "many challenges", refusal);
}

bool allowance_take_return(struct user *user, struct refusal *refusal)
{
    return take(user, USER_RETURNS, RETURNS, NULL, RETURNS, 0, "many returns to a game", refusal);
}

int64_t allowance_watching_ready_ms(const struct client *client, enum news news)
{
    /*
     * Half is kept for states, so that those who keep up can't starve those who have fallen behind.
     */
    return meter_ready_ms(&client->address->meters[ADDRESS_WATCHING], WATCHING,
                          news == NEWS_EVENT ? WATCHING.burst / 2 : 1);
}

static void charge_watching(const struct client *client, int64_t lines)
{
    if (is_limited(client->user))
        meter_charge(&client->address->meters[ADDRESS_WATCHING], WATCHING, lines);
}

void allowance_charge_watching(const struct client *client, size_t bytes)
{
    charge_watching(client, 1 + (int64_t)(bytes / BYTES_AS_A_LINE));
}

void allowance_charge_watching_work(const struct client *client, int64_t cpu_us)
{
    charge_watching(client, cpu_us / US_AS_A_LINE);
}

void allowance_refund_offer(const struct client *client)
{
    if (is_limited(client->user))
        meter_charge(&client->user->usage.meters[USER_OFFERS], OFFERS, -1);
}

void allowance_earn_chat(struct user *user)
{
    if (is_limited(user))
        meter_charge(&user->usage.meters[USER_CHAT], CHAT, -CHAT_FOR_A_GAME);
}

void allowance_refund_challenge(const struct client *client)
{
    if (!is_limited(client->user))
        return;
    meter_charge(&client->user->usage.meters[USER_CHALLENGES], CHALLENGES, -1);
    meter_charge(&client->address->meters[ADDRESS_CHALLENGES], CHALLENGES_OF_ADDRESS, -1);
}

void allowance_charge_work(const struct client *client, int64_t cpu_us)
{
    struct user *user = client->user;
    if (cpu_us <= 0 || !is_limited(user))
        return;
    meter_charge(&client->address->meters[ADDRESS_ALL_SLOW_WORK], SLOW_WORK_OF_ADDRESS, cpu_us);
    struct meter *own = &user->usage.meters[USER_SLOW_WORK];
    if (!meter_ready_ms(own, SLOW_WORK, cpu_us) && cpu_us <= SLOW_WORK.burst) {
        meter_charge(own, SLOW_WORK, cpu_us);
        return;
    }
    /* Those who cause slow work queue up: each waits until the address has paid for it all. */
    struct meter *shared = &client->address->meters[ADDRESS_SLOW_WORK];
    meter_charge(shared, SLOW_WORK_OF_ADDRESS, cpu_us);
    user->usage.resumes_ms = meter_ready_ms(shared, SLOW_WORK_OF_ADDRESS, 0);
}

static bool check_work_ended(int64_t ready_ms, struct refusal *refusal)
{
    return !ready_ms ||
           refuse(refusal, ERROR_RATE, "That is too much work at once; try again in %d s.",
                  seconds_until(ready_ms));
}

bool allowance_check_work(const struct user *user, struct refusal *refusal)
{
    return check_work_ended(slow_work_ends_ms(user), refusal);
}

bool allowance_check_address_work(const struct client *client, struct refusal *refusal)
{
    return check_work_ended(
        meter_ready_ms(&client->address->meters[ADDRESS_ALL_SLOW_WORK], SLOW_WORK_OF_ADDRESS, 0),
        refusal);
}

static struct rate storage_rate(const struct users *users)
{
    int64_t bytes = users->limits.rate ? users->limits.bytes_a_day : 0;
    return (struct rate){bytes ? 24 * 60 * 60 * SECOND_NS / bytes : 0, bytes};
}

bool allowance_check_storage(const struct client *client, struct refusal *refusal)
{
    int64_t ready_ms = meter_ready_ms(&client->address->meters[ADDRESS_STORAGE],
                                      storage_rate(client->user->users), 1);
    return !ready_ms ||
           refuse(refusal, ERROR_RATE,
                  "Your address has stored its share of games for today; try again in %d s.",
                  seconds_until(ready_ms));
}

void allowance_charge_storage(const struct users *users, struct address_record *address,
                              int64_t bytes)
{
    meter_charge(&address->meters[ADDRESS_STORAGE], storage_rate(users), bytes);
}
