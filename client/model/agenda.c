#include "client/model/agenda.h"

#include <string.h>

#include "client/base/names.h"
#include "client/model/fields.h"
#include "common/wire/unicode.h"

enum section { SECTION_TURNS, SECTION_CHALLENGES, SECTION_GAMES, SECTION_OFFERS, SECTION_NONE };

static enum section section_of(const struct list_item *item)
{
    if (item->game)
        return item->is_your_turn ? SECTION_TURNS : SECTION_GAMES;
    if (item->stored_offer && item->is_challenge)
        return SECTION_CHALLENGES;
    return item->stored_offer && item->is_yours ? SECTION_OFFERS : SECTION_NONE;
}

void agenda_set(struct agenda *agenda, struct listing *items)
{
    listing_clear(&agenda->listing);
    agenda->listing.kind = LIST_MINE;
    for (enum section section = 0; section < SECTION_NONE; section++)
        for (int i = 0; i < items->count; i++)
            if (section_of(&items->items[i]) == section)
                *listing_grow(&agenda->listing) = items->items[i];
    listing_clear(items);
}

void agenda_clear(struct agenda *agenda)
{
    listing_clear(&agenda->listing);
    *agenda = (struct agenda){0};
}

void agenda_read_days_off(struct agenda *agenda, const struct line *line)
{
    copy_safely(agenda->days_off_left, sizeof agenda->days_off_left, field_text(line, "left"));
    agenda->away_until_s = field_time(line, "until");
}

const struct list_item *agenda_find(const struct agenda *agenda, int64_t game)
{
    for (int i = 0; game && i < agenda->listing.count; i++)
        if (agenda->listing.items[i].game == game)
            return &agenda->listing.items[i];
    return NULL;
}

int agenda_count_turns(const struct agenda *agenda)
{
    int count = 0;
    while (count < agenda->listing.count && agenda->listing.items[count].is_your_turn)
        count++;
    return count;
}

bool agenda_challenge(const struct agenda *agenda, const char *name, struct open_offer *offer)
{
    for (int i = 0; i < agenda->listing.count; i++) {
        const struct list_item *item = &agenda->listing.items[i];
        if (!item->is_challenge || !names_are_same(item->name, name))
            continue;
        *offer = (struct open_offer){.request.asked = item->asked, .is_challenge = true};
        memcpy(offer->request.opponent, item->name, NAME_SIZE);
        return true;
    }
    return false;
}

int64_t agenda_next_turn(const struct agenda *agenda, int64_t current)
{
    const struct list_item *items = agenda->listing.items;
    const struct list_item *shown = agenda_find(agenda, current);
    int count = agenda_count_turns(agenda);
    if (count == 0)
        return 0;
    int64_t next = items[shown && shown->is_your_turn ? (shown - items + 1) % count : 0].game;
    return next == current ? 0 : next;
}

void describe_days_off(struct text *out, const struct agenda *agenda)
{
    if (agenda->away_until_s)
        text_addf(out, "You are away until %s. ", local_time_text(agenda->away_until_s).text);
    if (agenda->days_off_left[0])
        text_addf(out, "You have %s day%s off left this year.", agenda->days_off_left,
                  strcmp(agenda->days_off_left, "1") == 0 ? "" : "s");
}
