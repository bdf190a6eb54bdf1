#include "client/plain/prompt.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "common/base/utf8.h"
#include "common/wire/picture.h"
#include "common/words/describe.h"

/* Returns the length, which may be more than was kept; or -1 at the end of the input. */
static ssize_t read_line(char buffer[COMMAND_MAX_BYTES])
{
    ssize_t length = 0;
    for (char byte;;) {
        ssize_t count = read(STDIN_FILENO, &byte, 1);
        if (count < 0 && errno == EINTR)
            continue;
        if (count <= 0 && length == 0)
            return -1;
        bool is_end = count <= 0 || byte == '\n' || byte == '\r';
        if (length < COMMAND_MAX_BYTES)
            buffer[length] = (char)(is_end || length == COMMAND_MAX_BYTES - 1 ? '\0' : byte);
        if (is_end)
            return length;
        length++;
    }
}

char *prompt_read(char buffer[COMMAND_MAX_BYTES])
{
    for (ssize_t length; fflush(stdout) == 0 && (length = read_line(buffer)) >= 0;) {
        if (strlen(buffer) != (size_t)length) {
            puts("That line is too long, or isn't text.");
            continue;
        }
        char *line = line_cut_rest(buffer + utf8_mark_length(buffer));
        if (line[0] && line[0] != '#')
            return line;
    }
    return NULL;
}

void prompt_say(struct text *text)
{
    if (text->length > 0)
        printf("%s%s", text->bytes, text->bytes[text->length - 1] == '\n' ? "" : "\n");
    text_free(text);
}

void prompt_say_notice(struct note *notice)
{
    if (notice->text[0])
        puts(notice->text);
    notice->text[0] = '\0';
}

void prompt_show_position(const struct game *game, bool in_words)
{
    struct text text = {0};
    if (in_words)
        describe_stones(&text, game);
    else
        picture_write(&text, game, "");
    prompt_say(&text);
}
