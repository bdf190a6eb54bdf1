/* Splitting a line of the protocol, in place, into words and key=value fields. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* What a client may send, and what it must be ready to read, without the line's end. */
enum { COMMAND_MAX_BYTES = 4096, MESSAGE_MAX_BYTES = 16384 };

enum { LINE_MAX_WORDS = COMMAND_MAX_BYTES / 2, LINE_MAX_FIELDS = 64 };

struct field {
    const char *key;
    const char *value;
};

/* Everything points into the string that was split. */
struct line {
    const char *verb;
    const char *text; /* the free text at the end; "" if there is none */
    int word_count;   /* not counting the verb */
    int field_count;
    struct field fields[LINE_MAX_FIELDS];
    const char *words[LINE_MAX_WORDS];
};

/* Cuts the next word off *cursor. NULL when there is none left. */
char *line_cut_word(char **cursor);

/* What is left at `cursor`, without the blanks around it. */
char *line_cut_rest(char *cursor);

void line_begin(struct line *line, const char *verb);

/* Adds a word, or a field if it holds '='. False if the line can hold no more. */
bool line_add(struct line *line, char *word);

/* "" if the line has no such word. */
const char *line_word(const struct line *line, int index);

/* NULL if the line has no such field. Keys match in any letter case. */
const char *line_field(const struct line *line, const char *key);

/*
 * Splits a line from the server, knowing which kinds end in free text. The verb of a line for
 * people is "#". Returns false for a blank line.
 */
bool line_split_message(char *string, struct line *line);
