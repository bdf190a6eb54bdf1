/*
 * common/record/xml.h without expat, of which Debian has no WebAssembly build. A worker has no
 * DOMParser either. It reads elements, attributes, text, CDATA, comments and XML's own entities.
 */
#include "common/record/xml.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"

enum { MAX_DEPTH = 64, MAX_ATTRIBUTES = 64 };

#define BLANKS " \t\r\n"
#define MALFORMED "not well-formed"
#define UNFINISHED "no element found"

struct parser {
    const char *at;
    const char *end;
    struct xml_visitor visitor;
    const char *fault;
    struct text scratch;
    int depth;
    struct name {
        const char *start;
        size_t length;
    } open[MAX_DEPTH];
};

static bool fail(struct parser *parser, const char *cause)
{
    parser->fault = parser->at < parser->end ? cause : UNFINISHED;
    return false;
}

static bool accept(struct parser *parser, const char *word)
{
    size_t length = strlen(word);
    if ((size_t)(parser->end - parser->at) < length || memcmp(parser->at, word, length) != 0)
        return false;
    parser->at += length;
    return true;
}

static void skip_blanks(struct parser *parser)
{
    while (parser->at < parser->end && strchr(BLANKS, *parser->at))
        parser->at++;
}

static struct name read_name(struct parser *parser)
{
    const char *start = parser->at;
    while (parser->at < parser->end && !strchr(BLANKS "<>/=&;'\"", *parser->at))
        parser->at++;
    return (struct name){start, (size_t)(parser->at - start)};
}

static void add_utf8(struct text *out, unsigned long point)
{
    static const unsigned char leads[] = {0x00, 0xc0, 0xe0, 0xf0};
    int trailing = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
    text_add_char(out, (char)(leads[trailing] | point >> 6 * trailing));
    while (trailing-- > 0)
        text_add_char(out, (char)(0x80 | (point >> 6 * trailing & 0x3f)));
}

/* What follows an ampersand. */
static bool read_entity(struct parser *parser)
{
    static const char *const entities[][2] = {
        {"lt;", "<"}, {"gt;", ">"}, {"amp;", "&"}, {"quot;", "\""}, {"apos;", "'"},
    };
    for (size_t i = 0; i < COUNT_OF(entities); i++) {
        if (accept(parser, entities[i][0])) {
            text_add(&parser->scratch, entities[i][1]);
            return true;
        }
    }
    if (!accept(parser, "#"))
        return fail(parser, "undefined entity");
    int base = accept(parser, "x") ? 16 : 10;
    struct name digits = read_name(parser);
    if (!accept(parser, ";"))
        return fail(parser, MALFORMED);
    char *after;
    unsigned long point = strtoul(digits.start, &after, base);
    bool is_surrogate = point >= 0xd800 && point <= 0xdfff;
    if (after != digits.start + digits.length || point == 0 || point > 0x10ffff || is_surrogate)
        return fail(parser, "reference to invalid character number");
    add_utf8(&parser->scratch, point);
    return true;
}

/* Adds to the scratch text, up to a `<` or that character. */
static bool read_characters(struct parser *parser, char until)
{
    while (parser->at < parser->end && *parser->at != '<' && *parser->at != until) {
        if (!accept(parser, "&"))
            text_add_char(&parser->scratch, *parser->at++);
        else if (!read_entity(parser))
            return false;
    }
    return true;
}

static bool read_up_to(struct parser *parser, const char *close, bool is_text)
{
    const char *found =
        memmem(parser->at, (size_t)(parser->end - parser->at), close, strlen(close));
    if (!found)
        return fail(parser, "unclosed token");
    if (is_text)
        parser->visitor.text(parser->visitor.context, parser->at, (size_t)(found - parser->at));
    parser->at = found + strlen(close);
    return true;
}

/* Adds its name and its value to the scratch text, each with a NUL. */
static bool read_attribute(struct parser *parser)
{
    struct name name = read_name(parser);
    skip_blanks(parser);
    if (!name.length || !accept(parser, "="))
        return fail(parser, MALFORMED);
    text_add_bytes(&parser->scratch, name.start, name.length);
    text_add_char(&parser->scratch, '\0');
    skip_blanks(parser);
    const char *quote = accept(parser, "'") ? "'" : accept(parser, "\"") ? "\"" : NULL;
    if (quote && !read_characters(parser, *quote))
        return false;
    text_add_char(&parser->scratch, '\0');
    return (quote && accept(parser, quote)) || fail(parser, MALFORMED);
}

static void visit_start(struct parser *parser, int attribute_count)
{
    const char *attributes[2 * MAX_ATTRIBUTES + 1] = {NULL};
    const char *string = parser->scratch.bytes;
    for (int i = 0; i < 2 * attribute_count; i++)
        attributes[i] = string += strlen(string) + 1;
    parser->visitor.start(parser->visitor.context, parser->scratch.bytes, attributes);
}

static bool read_start_tag(struct parser *parser)
{
    struct name name = read_name(parser);
    if (!name.length || parser->depth == MAX_DEPTH)
        return fail(parser, MALFORMED);
    text_add_bytes(&parser->scratch, name.start, name.length);
    text_add_char(&parser->scratch, '\0');
    for (int count = 0; count <= MAX_ATTRIBUTES; count++) {
        skip_blanks(parser);
        bool is_empty = accept(parser, "/>");
        if (is_empty || accept(parser, ">")) {
            visit_start(parser, count);
            if (is_empty)
                parser->visitor.end(parser->visitor.context);
            else
                parser->open[parser->depth++] = name;
            return true;
        }
        if (!read_attribute(parser))
            return false;
    }
    return fail(parser, "too many attributes");
}

static bool read_end_tag(struct parser *parser)
{
    struct name name = read_name(parser);
    struct name open = parser->open[--parser->depth];
    if (name.length != open.length || memcmp(name.start, open.start, name.length) != 0)
        return fail(parser, "mismatched tag");
    skip_blanks(parser);
    if (!accept(parser, ">"))
        return fail(parser, MALFORMED);
    parser->visitor.end(parser->visitor.context);
    return true;
}

static bool read_content(struct parser *parser)
{
    text_clear(&parser->scratch);
    if (accept(parser, "<!--"))
        return read_up_to(parser, "-->", false);
    if (accept(parser, "<?"))
        return read_up_to(parser, "?>", false);
    if (accept(parser, "<![CDATA["))
        return read_up_to(parser, "]]>", true);
    if (accept(parser, "</"))
        return read_end_tag(parser);
    if (accept(parser, "<"))
        return read_start_tag(parser);
    if (parser->at == parser->end)
        return fail(parser, UNFINISHED);
    if (!read_characters(parser, '<'))
        return false;
    parser->visitor.text(parser->visitor.context, parser->scratch.bytes, parser->scratch.length);
    return true;
}

struct xml_fault xml_visit(const char *text, size_t length, struct xml_visitor visitor)
{
    struct parser parser = {.at = text, .end = text + length, .visitor = visitor};
    bool is_good = accept(&parser, "<") ? read_start_tag(&parser) : fail(&parser, MALFORMED);
    while (is_good && parser.depth > 0)
        is_good = read_content(&parser);
    text_free(&parser.scratch);
    return (struct xml_fault){parser.fault, (size_t)(parser.at - text)};
}
