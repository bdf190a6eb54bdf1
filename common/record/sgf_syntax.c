#include "common/record/sgf_syntax.h"

#include <string.h>

#include "common/record/formats.h"

struct walk {
    struct transcript *transcript;
    sgf_visitor *visit;
    void *context;
    const char *at;
    bool on_main_line; /* true until the first ")", as the main line takes each first branch */
    struct text value;
};

static const char *skip_letters(const char *at)
{
    while (is_letter(*at))
        at++;
    return at;
}

static bool starts_property(const char *at)
{
    return is_letter(*at) && *skip_space(skip_letters(at)) == '[';
}

/* After other text, such as a mail's, only "(;" with a property counts: "(;" is also a wink. */
const char *sgf_find(const char *text)
{
    const char *first = skip_space(text);
    for (const char *at = first; *at; at++) {
        if (*at != '(')
            continue;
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
static void read_name(struct walk *walk, struct sgf_property *property)
{
    const char *end = skip_letters(walk->at);
    bool has_capital = false;
    for (const char *at = walk->at; at < end; at++)
        has_capital |= *at <= 'Z';
    bool drops_small = has_capital && end - walk->at > 2;
    size_t length = 0;
    for (; walk->at < end; walk->at++) {
        bool is_small = *walk->at > 'Z';
        if (length < sizeof property->name - 1 && !(is_small && drops_small))
            property->name[length++] = (char)(is_small ? *walk->at - 'a' + 'A' : *walk->at);
    }
}

static bool read_value(struct walk *walk)
{
    const char *opening = walk->at++;
    text_clear(&walk->value);
    for (; *walk->at != ']'; walk->at++) {
        bool escaped = *walk->at == '\\';
        walk->at += escaped;
        if (!*walk->at)
            return transcript_fail(walk->transcript, opening,
                                   "the file is cut short: this \"[\" is never closed");
        if (!escaped || *walk->at != '\n')
            text_add_char(&walk->value, *walk->at);
    }
    walk->at = skip_space(walk->at + 1);
    return true;
}

static bool read_property(struct walk *walk)
{
    struct sgf_property property = {.place = walk->at};
    read_name(walk, &property);
    size_t name_length = (size_t)(walk->at - property.place);
    walk->at = skip_space(walk->at);
    if (*walk->at && *walk->at != '[')
        return transcript_fail(walk->transcript, property.place,
                               "\"%s\" has no [value]; a \"]\" in text must be written \"\\]\"",
                               excerpt_of(property.place, name_length).text);
    while (*walk->at == '[') {
        if (!read_value(walk))
            return false;
        property.value = text_string(&walk->value);
        if (walk->on_main_line && !walk->visit(walk->context, &property))
            return false;
        property.place = walk->at;
    }
    return true;
}

/* A loop and a counter, so that no file can exhaust the stack. */
static bool read_tree(struct walk *walk)
{
    int depth = 0;
    bool after_branch = false; /* only "(" or ")" may follow a ")" */
    do {
        const char *at = walk->at = skip_space(walk->at);
        if (!*at)
            return transcript_fail(walk->transcript, at,
                                   "the file is cut short: it ends before the closing \")\"");
        if (*at == '(' || *at == ')') {
            after_branch = *at == ')';
            walk->on_main_line &= !after_branch;
            depth += after_branch ? -1 : 1;
            walk->at++;
        } else if (after_branch || (*at != ';' && !is_letter(*at))) {
            return transcript_fail(walk->transcript, at, "expected %s, not \"%s\"",
                                   after_branch ? "\"(\" or \")\" after a variation" : "a property",
                                   excerpt_of(at, strcspn(at, "\n")).text);
        } else if (*at == ';') {
            walk->at++;
        } else if (!read_property(walk)) {
            return false;
        }
        if (depth > RECORD_MAX_DEPTH)
            return transcript_fail(walk->transcript, at,
                                   "variations are nested more than %d deep, which is the limit",
                                   RECORD_MAX_DEPTH);
    } while (depth > 0);
    return true;
}

/* Other text may follow the tree, but loose nodes mean that a stray ")" hid part of the game. */
static bool check_remainder(const struct walk *walk)
{
    const char *next_game = sgf_find(walk->at);
    for (const char *at = walk->at; *at && at != next_game; at++)
        if (*at == ';' &&
            (begins_with(skip_space(at + 1), "b[") || begins_with(skip_space(at + 1), "w[")))
            return transcript_fail(walk->transcript, at, "a move after the game's closing \")\"");
    if (next_game)
        record_note(walk->transcript->record, "only the first game is read; another is on line %d",
                    transcript_line(walk->transcript, next_game));
    return true;
}

bool sgf_walk(struct transcript *transcript, const char *start, sgf_visitor *visit, void *context)
{
    struct walk walk = {transcript, visit, context, .at = start, .on_main_line = true};
    bool is_sound = read_tree(&walk) && check_remainder(&walk);
    text_free(&walk.value);
    return is_sound;
}
