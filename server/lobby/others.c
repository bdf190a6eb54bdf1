#include "server/lobby/others.h"

#include <string.h>

#include "common/base/number.h"
#include "common/rules/notation.h"
#include "common/words/describe.h"

/*
 * However fast someone loops `play` and `cancel`, a player gets a few short lists quickly, and then
 * one in each SLOW_GAP_MS. Lines for people scroll, so they end altogether.
 */
enum { GAP_MS = 250, QUICK_REPORTS = 10, SLOW_GAP_MS = 3000, MOST_HINTS = 10 };

struct seek_list {
    int count;
    const struct seek *seeks[OTHERS_SHOWN + 1];
};

/* The oldest, as newcomers can't push those out. One is spare, as it may be the reader's own. */
static struct seek_list oldest_public(const struct seeks *seeks)
{
    struct seek_list list = {0};
    for (const struct seek *seek = seeks->by_player; seek && list.count <= OTHERS_SHOWN;
         seek = seek->hh.next)
        if (seek_is_public(seek))
            list.seeks[list.count++] = seek;
    return list;
}

static bool was_told(const struct seek *reader, const struct seek *other)
{
    for (int i = 0; i < OTHERS_SHOWN; i++)
        if (reader->told.numbers[i] == other->number)
            return true;
    return false;
}

static void send_lines(const struct seek *reader, const struct seek_list *shown)
{
    struct text lines = {0};
    text_addf(&lines, "others %d\n", shown->count);
    for (int i = 0; i < shown->count; i++) {
        text_addf(&lines, "other %s", shown->seeks[i]->player->client.user->name);
        seek_write_terms(&lines, shown->seeks[i]);
        text_add(&lines, was_told(reader, shown->seeks[i]) ? "\n" : " new=yes\n");
    }
    client_send(&reader->player->client, &lines, SEND_NOW);
    text_free(&lines);
}

static void send_hint(struct seek *reader, const struct seek *other)
{
    const struct client *client = &reader->player->client;
    const char *name = other->player->client.user->name;
    struct text terms = {0};
    struct terms offered = seek_public_terms(other);
    describe_terms(&terms, &offered);
    if (other->asked.wants_side)
        text_addf(&terms, ", as %s", side_name(other->asked.side));
    client_hint(client, "%s is waiting for %s: to play, type cancel, then play vs=%s%s", name,
                terms.bytes, name, other->asked.rated ? " rated=yes" : "");
    client_hint_features(client, &other->asked);
    text_free(&terms);
    if (++reader->told.hint_count == MOST_HINTS)
        client_hint(client, "From here on, type seeks to see who is waiting.");
}

/* Returns false if there is news that has to wait. */
static bool report(struct seek *reader, const struct seek_list *oldest, int64_t now)
{
    const struct client *client = &reader->player->client;
    struct seek_list shown = {0};
    int64_t numbers[OTHERS_SHOWN] = {0};
    for (int i = 0; i < oldest->count && shown.count < OTHERS_SHOWN; i++) {
        if (oldest->seeks[i] != reader) {
            numbers[shown.count] = oldest->seeks[i]->number;
            shown.seeks[shown.count++] = oldest->seeks[i];
        }
    }
    if (client->is_muted || memcmp(numbers, reader->told.numbers, sizeof numbers) == 0)
        return true;
    if (now < reader->told.next_ms || !client_keeps_up(client))
        return false;

    if (client->features & FEATURE_OTHERS)
        send_lines(reader, &shown);
    for (int i = 0; i < shown.count && reader->told.hint_count < MOST_HINTS; i++)
        if (client->view == VIEW_PICTURE && !was_told(reader, shown.seeks[i]))
            send_hint(reader, shown.seeks[i]);
    memcpy(reader->told.numbers, numbers, sizeof numbers);
    reader->told.report_count = (int)min64(QUICK_REPORTS, reader->told.report_count + 1);
    reader->told.next_ms = reader->told.report_count == QUICK_REPORTS ? now + SLOW_GAP_MS : now;
    return true;
}

static void report_to_all(struct timer *timer)
{
    struct others *others = CONTAINER_OF(timer, struct others, timer);
    struct seek_list oldest = oldest_public(others->seeks);
    int64_t now = now_ms();
    others->is_due = false;
    for (struct seek *seek = others->seeks->by_player; seek; seek = seek->hh.next)
        if (!report(seek, &oldest, now))
            others_changed(others);
}

void others_init(struct others *others, struct seeks *seeks)
{
    *others = (struct others){.seeks = seeks, .timer.fire = report_to_all};
}

void others_stop(struct others *others)
{
    timer_stop(&others->timer);
}

void others_changed(struct others *others)
{
    if (!others->is_due)
        timer_set(&others->timer, now_ms() + GAP_MS);
    others->is_due = true;
}
