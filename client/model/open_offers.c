#include "client/model/open_offers.h"

#include <string.h>

#include "client/base/names.h"
#include "common/rules/notation.h"
#include "common/wire/name.h"
#include "common/wire/terms_text.h"
#include "common/words/describe.h"

void terms_to_take_offer(const struct line *line, struct asked_terms *asked)
{
    struct refusal unused;
    for (const struct field *field = line->fields; field < line->fields + line->field_count;
         field++)
        asked_terms_read(asked, field->key, field->value, &unused);
    asked->side = side_other(asked->side);
}

bool open_offer_read(const struct line *line, struct open_offer *offer)
{
    struct refusal unused;
    struct asked_terms *asked = &offer->request.asked;
    *offer = (struct open_offer){.is_challenge = strcmp(line->verb, "challenge") == 0};
    terms_to_take_offer(line, asked);
    return name_parse(line_word(line, 0), offer->request.opponent, &unused) &&
           (asked->rule || !line_field(line, "rule")) &&
           (asked->opening || !line_field(line, "opening"));
}

static int count_challenges(const struct open_offers *offers)
{
    int count = 0;
    while (count < offers->count && offers->items[count].is_challenge)
        count++;
    return count;
}

void open_offers_add(struct open_offers *offers, const struct open_offer *offer)
{
    open_offers_remove(offers, offer->request.opponent);
    int place = offer->is_challenge ? count_challenges(offers) : offers->count;
    if (place == OPEN_OFFERS_MAX)
        return;
    offers->count += offers->count < OPEN_OFFERS_MAX;
    for (int i = offers->count - 1; i > place; i--)
        offers->items[i] = offers->items[i - 1];
    offers->items[place] = *offer;
}

void open_offers_remove(struct open_offers *offers, const char *name)
{
    const struct open_offer *found = open_offers_find(offers, name);
    if (!found)
        return;
    offers->count--;
    for (int i = (int)(found - offers->items); i < offers->count; i++)
        offers->items[i] = offers->items[i + 1];
}

void open_offers_keep_challenges(struct open_offers *offers)
{
    offers->count = count_challenges(offers);
}

const struct open_offer *open_offers_find(const struct open_offers *offers, const char *name)
{
    for (int i = 0; i < offers->count; i++)
        if (names_are_same(offers->items[i].request.opponent, name))
            return &offers->items[i];
    return NULL;
}

const struct open_offer *open_offers_challenge(const struct open_offers *offers)
{
    return count_challenges(offers) > 0 ? &offers->items[0] : NULL;
}

void describe_open_offer(struct text *out, const struct open_offer *offer)
{
    const struct asked_terms *asked = &offer->request.asked;
    text_addf(out, "%s %s ", offer->request.opponent,
              offer->is_challenge ? "challenges you to" : "is waiting for");
    describe_asked_terms(out, asked);
    if (asked->wants_side)
        text_addf(out, ", with you as %s", side_name(asked->side));
}
