#include "common/record/formats/sgf_syntax.h"

#include <string.h>

#include "common/base/keyword.h"

struct walk {
    struct transcript *transcript;
    struct sgf_visitor visitor;
    const char *at;
    struct text value;
};

static bool is_capital(char character)
{
    return character >= 'A' && character <= 'Z';
}

/* Programs put digits in names too, as in 5A. */
static const char *skip_name(const char *at)
{
    const char *end = at;
    while (is_digit(*end))
        end++;
    if (!is_letter(*end))
        return at;
    while (is_letter(*end) || is_digit(*end))
        end++;
    return end;
}

static bool starts_property(const char *at)
{
    const char *end = skip_name(at);
    return end > at && *skip_space(end) == '[';
}

/* After other text, such as a mail's, only "(;" with a property counts: "(;" is also a wink. */
const char *sgf_find(const char *text)
{
    const char *first = skip_space(text);
    for (const char *at = first; (at = strchr(at, '(')); at++) {
        const char *next = skip_space(at + 1);
        if (at == first && (*next == ';' || !*next || starts_property(next)))
            return at;
        while (*next == ';' && *skip_space(next + 1) == ';')
            next = skip_space(next + 1);
        if (*next == ';' && starts_property(skip_space(next + 1)))
            return at;
    }
    return NULL;
}

/* Old files pad names with small letters, as in "GaMe". Ones with no capital were retyped. */
static const char *scan_name(const char *at, struct sgf_property *property)
{
    const char *end = skip_name(at);
    bool has_capital = false;
    for (const char *letter = at; letter < end; letter++)
        has_capital |= is_capital(*letter);
    bool drops_small = has_capital && end - at > 2;
    *property = (struct sgf_property){.place = at};
    for (size_t length = 0; at < end; at++) {
        bool is_small = *at > 'Z';
        if (length < sizeof property->name - 1 && !(is_small && drops_small))
            property->name[length++] = (char)(is_small ? *at - 'a' + 'A' : *at);
    }
    return end;
}

/* The next "]" that isn't escaped, or the NUL. Counts the "[" on the way that are left open. */
static const char *find_closing(const char *at, int *open)
{
    for (; *at && *at != ']'; at++) {
        at += at[0] == '\\' && at[1];
        *open += (*at == '[') - (*at == ']' && *open > 0);
    }
    return at;
}

/* Whether SGF could go on like this after a value. Inside an open "[", that takes more proof. */
static bool goes_on(const char *at, bool is_inside, bool may_have_more_values)
{
    at = skip_space(at);
    if (*at == '[')
        return !is_inside || may_have_more_values;
    const char *name = at + strspn(at, ";() \t\n");
    if (!is_inside || !*name)
        return name > at || !*name || starts_property(name);
    return starts_property(name) &&
           (is_capital(*name) || is_digit(*name) || name[1] == '[' || name[2] == '[');
}

/* Whether the text holds what could be a property or another game, which no value may swallow. */
static bool has_property(const char *at, const char *end)
{
    for (; at < end; at++)
        if (at[1] == '[' && (is_capital(at[0]) || (is_letter(at[0]) && at[-1] == ';')))
            return true;
    return false;
}

/*
 * The "]" that ends the value at `at`, or the NUL. Many programs don't escape text, so a "]" after
 * which SGF can't go on is part of it: PW[[club]bob].
 */
static const char *value_end(const char *at, const char *name)
{
    static const char *const never_text[] = {"B", "W", "AB", "AW", "AE", "SZ", "GM", "FF", "OFFER"};
    static const char *const one_text[] = {"PB", "PW", "C", "EV", "GN"};
    int open = 0;
    const char *end = find_closing(at, &open);
    if (!*end || (!open && goes_on(end + 1, false, true)) ||
        keyword_find(name, never_text, COUNT_OF(never_text)) >= 0)
        return end;
    while (!goes_on(end + 1, open > 0, keyword_find(name, one_text, COUNT_OF(one_text)) < 0)) {
        open -= open > 0;
        const char *later = find_closing(end + 1, &open);
        if (!*later || has_property(end + 1, later))
            break;
        end = later;
    }
    return end;
}

/* Whether this starts a game, by a property that only a root may have. */
static bool starts_game(const char *at)
{
    static const char *const roots[] = {"(;gm[", "(;ff[", "(;ca[", "(;sz[", "(;ap["};
    for (size_t i = 0; i < COUNT_OF(roots); i++)
        if (begins_with(at, roots[i]))
            return true;
    return false;
}

/*
 * A game that was cut inside a value seems to go on, to the first "]" of the next game. Gives that
 * game, or NULL. Text may quote a game, so there it must start a line, and go on after the "]".
 */
static const char *game_in_value(const char *value, const char *end, bool is_move)
{
    if (!*end || !starts_property(skip_space(end + 1)))
        return NULL;
    const char *at = end - 1;
    while (at > value && *at != '(' && *at != ']')
        at--;
    return starts_game(at) && (is_move || at[-1] == '\n') ? at : NULL;
}

const char *sgf_next(const char *tree)
{
    struct sgf_property property = {0};
    bool has_moves = false;
    int depth = 0;
    for (const char *at = tree; *at;) {
        if (*at == '[') {
            bool is_move = !property.name[1] && strchr("BW", property.name[0]);
            const char *value = at + 1;
            const char *next = game_in_value(value, find_closing(value, &(int){0}), is_move);
            if (next)
                return next;
            at = value_end(value, property.name);
            has_moves |= is_move;
        } else if (is_letter(*at)) {
            at = scan_name(at, &property);
            continue;
        } else if (*at == '(' && has_moves && at[-1] == '\n' && starts_game(at)) {
            return at; /* the game before it was never closed */
        }
        depth += (*at == '(') - (*at == ')');
        at += *at != '\0';
        if (depth == 0)
            return sgf_find(at);
    }
    return NULL;
}

static bool read_value(struct walk *walk, const char *name)
{
    const char *opening = walk->at++;
    const char *end = value_end(walk->at, name);
    if (!*end)
        return transcript_fail(walk->transcript, opening,
                               "the %s is cut short: this \"[\" is never closed",
                               walk->transcript->is_last ? "file" : "game");
    text_clear(&walk->value);
    for (; walk->at < end; walk->at++) {
        bool escaped = *walk->at == '\\';
        walk->at += escaped;
        if (!escaped || *walk->at != '\n')
            text_add_char(&walk->value, *walk->at);
    }
    walk->at = skip_space(end + 1);
    return true;
}

static bool read_property(struct walk *walk)
{
    struct sgf_property property;
    const char *end = scan_name(walk->at, &property);
    walk->at = skip_space(end);
    if (*walk->at && *walk->at != '[')
        return transcript_fail(walk->transcript, property.place,
                               "\"%s\" has no [value]; a \"]\" in text must be written \"\\]\"",
                               excerpt_of(property.place, (size_t)(end - property.place)).text);
    while (*walk->at == '[') {
        if (!read_value(walk, property.name))
            return false;
        property.value = text_string(&walk->value);
        if (!walk->visitor.property(walk->visitor.context, &property))
            return false;
        property.place = walk->at;
    }
    return true;
}

/* A loop, so that no file can exhaust the stack. It starts after the first "(". */
static bool read_tree(struct walk *walk)
{
    struct transcript *transcript = walk->transcript;
    for (bool after_branch = false;;) { /* only "(" or ")" may follow a ")" */
        const char *at = walk->at = skip_space(walk->at);
        bool is_bracket = *at == '(' || *at == ')';
        if (!*at)
            return transcript_fail(transcript, at,
                                   "the %s is cut short: it ends before the closing \")\"",
                                   transcript->is_last ? "file" : "game");
        if (!is_bracket && (after_branch || (*at != ';' && skip_name(at) == at)))
            return transcript_fail(transcript, at, "expected %s, not \"%s\"",
                                   after_branch ? "\"(\" or \")\" after a variation" : "a property",
                                   excerpt_of(at, strcspn(at, "\n")).text);
        if (!is_bracket && *at != ';') {
            if (!read_property(walk))
                return false;
            continue;
        }
        walk->at++;
        after_branch = *at == ')';
        if (!walk->visitor.end_node(walk->visitor.context, at))
            return false;
        if (after_branch && transcript->depth == 0)
            return true;
        struct entry bracket = {after_branch ? ENTRY_CLOSE : ENTRY_OPEN, .place = at};
        if (is_bracket && !transcript_add(transcript, bracket))
            return false;
    }
}

/* Other text may follow the tree, but loose nodes mean that a stray ")" hid part of the game. */
static bool check_remainder(const struct walk *walk)
{
    for (const char *at = walk->at; (at = strchr(at, ';')); at++)
        if (begins_with(skip_space(at + 1), "b[") || begins_with(skip_space(at + 1), "w["))
            return transcript_fail(walk->transcript, at, "a move after the game's closing \")\"");
    return true;
}

bool sgf_walk(struct transcript *transcript, const char *start, struct sgf_visitor visitor)
{
    struct walk walk = {transcript, visitor, .at = start + 1};
    bool is_sound = read_tree(&walk) && check_remainder(&walk);
    text_free(&walk.value);
    return is_sound;
}
