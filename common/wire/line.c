#include "common/wire/line.h"

#include <string.h>

#include "common/base/keyword.h"
#include "common/base/macros.h"

static bool is_blank(char character)
{
    return character == ' ' || character == '\t';
}

char *line_cut_word(char **cursor)
{
    char *word = *cursor;
    while (is_blank(*word))
        word++;
    char *end = word;
    while (*end && !is_blank(*end))
        end++;
    *cursor = *end ? end + 1 : end;
    *end = '\0';
    return *word ? word : NULL;
}

char *line_cut_rest(char *cursor)
{
    while (is_blank(*cursor))
        cursor++;
    char *end = cursor + strlen(cursor);
    while (end > cursor && is_blank(end[-1]))
        *--end = '\0';
    return cursor;
}

void line_begin(struct line *line, const char *verb)
{
    line->verb = verb;
    line->text = "";
    line->word_count = 0;
    line->field_count = 0;
}

bool line_add(struct line *line, char *word)
{
    char *equals = strchr(word, '=');
    if (equals ? line->field_count == LINE_MAX_FIELDS : line->word_count == LINE_MAX_WORDS)
        return false;
    if (equals) {
        *equals = '\0';
        line->fields[line->field_count++] = (struct field){word, equals + 1};
    } else {
        line->words[line->word_count++] = word;
    }
    return true;
}

const char *line_word(const struct line *line, int index)
{
    return index < line->word_count ? line->words[index] : "";
}

const char *line_field(const struct line *line, const char *key)
{
    for (int i = 0; i < line->field_count; i++)
        if (keyword_is(line->fields[i].key, key))
            return line->fields[i].value;
    return NULL;
}

/* How many words come before the free text, or -1 if this kind of line has none. */
static int words_before_text(const char *verb)
{
    static const struct {
        const char *verb;
        int words;
    } kinds[] = {{"err", 1}, {"bye", 1}, {"said", 2}, {"record", 1}, {"notice", 0}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strcmp(verb, kinds[i].verb) == 0)
            return kinds[i].words;
    return -1;
}

bool line_split_message(char *string, struct line *line)
{
    if (string[0] == '#') {
        line_begin(line, "#");
        line->text = string + (string[1] == ' ' ? 2 : 1);
        return true;
    }
    const char *verb = line_cut_word(&string);
    if (!verb)
        return false;
    line_begin(line, verb);

    int limit = words_before_text(verb);
    for (char *word; line->word_count != limit && (word = line_cut_word(&string));) {
        if (limit < 0)
            line_add(line, word); /* what doesn't fit is ignored, like any unknown field */
        else
            line->words[line->word_count++] = word;
    }
    line->text = line_cut_rest(string);
    return true;
}
