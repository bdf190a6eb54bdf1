#include "client/web/wasm/study/game_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/keyword.h"
#include "common/rules/notation.h"
#include "common/study/set_up.h"
#include "common/wire/terms_text.h"

struct act_name act_name(struct act act)
{
    struct act_name name = {"pass"};
    switch ((enum act_kind)act.kind) {
    case ACT_STONE:
        snprintf(name.text, sizeof name.text, "%s", cell_name(act.cell).text);
        break;
    case ACT_CHOICE:
        snprintf(name.text, sizeof name.text, "choose:%s", choice_name((enum choice)act.choice));
        break;
    case ACT_DECLARATION:
        snprintf(name.text, sizeof name.text, "declare:%d", act.declared);
        break;
    case ACT_PROPOSAL:
        snprintf(name.text, sizeof name.text, "propose:%s", cell_name(act.cell).text);
        break;
    case ACT_PASS:
        break;
    }
    return name;
}

bool act_scan(const char **cursor, struct act *act)
{
    struct act_name name;
    int length = (int)strcspn(*cursor, ",");
    snprintf(name.text, sizeof name.text, "%.*s", length, *cursor);
    *cursor += length + ((*cursor)[length] == ',');

    const char *colon = strchr(name.text, ':');
    const char *value = colon ? colon + 1 : name.text;
    enum choice choice;
    if (strcmp(name.text, "pass") == 0) {
        *act = (struct act){.kind = ACT_PASS};
    } else if (strstr(name.text, "choose:") && choice_parse(value, &choice)) {
        *act = (struct act){.kind = ACT_CHOICE, .choice = (uint8_t)choice};
    } else if (strstr(name.text, "declare:")) {
        *act = (struct act){.kind = ACT_DECLARATION, .declared = (uint8_t)strtol(value, NULL, 10)};
    } else {
        act->kind = colon ? ACT_PROPOSAL : ACT_STONE;
        return cell_scan(&value, &act->cell);
    }
    return true;
}

void game_terms_write(struct text *out, const struct game *game)
{
    terms_write(out, &(struct terms){.variant = game->variant, .opening = game->opening});
}

void acts_write(struct text *out, const struct game *game, int first)
{
    text_add(out, " acts=");
    for (int i = first; i < game->act_count; i++)
        text_addf(out, "%s%s", i > first ? "," : "", act_name(game_act_at(game, i)).text);
}

void game_write(struct text *out, const struct game *game)
{
    game_terms_write(out, game);
    if (game->start.ply > 0)
        set_up_write(out, game);
    acts_write(out, game, 0);
}

bool game_terms_read(const struct line *line, struct asked_terms *asked, struct refusal *refusal)
{
    static const char *const keys[] = {"rule", "size", "k", "opening", "fouls"};
    *asked = (struct asked_terms){0};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *value = line_field(line, keys[i]);
        if (value && !asked_terms_read(asked, keys[i], value, refusal))
            return false;
    }
    return true;
}

bool game_read(const struct line *line, struct game *game, struct refusal *refusal)
{
    struct asked_terms asked;
    struct terms terms;
    if (!game_terms_read(line, &asked, refusal) || !terms_settle(&asked, &terms, refusal))
        return false;
    game_start_opening(game, terms.variant, terms.opening);
    if (line_field(line, "next") && !set_up_read(line, terms.variant, game))
        return refuse(refusal, ERROR_USAGE, "Those stones can't be set up.");
    struct act act;
    for (const char *list = line_field(line, "acts"); list && *list;)
        if (!act_scan(&list, &act) || !game_act(game, act))
            return refuse(refusal, ERROR_USAGE, "Those moves can't be played.");
    return true;
}
