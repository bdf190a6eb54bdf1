#include "client/pbrain/input.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "common/base/keyword.h"
#include "common/wire/line.h"

static void read_more(struct input *input)
{
    ssize_t length =
        read(STDIN_FILENO, input->bytes + input->length, sizeof input->bytes - input->length);
    if (length > 0)
        input->length += (size_t)length;
    else if (length == 0 || errno != EINTR)
        input->is_closed = true;
}

/* Copies the line that starts at `start`, and returns where it ends: `length` if it doesn't yet. */
static size_t copy_line(const struct input *input, size_t start, char line[INPUT_LONGEST_LINE])
{
    size_t end = start;
    size_t length = 0;
    for (; end < input->length && input->bytes[end] != '\n' && input->bytes[end] != '\r'; end++)
        if (length < INPUT_LONGEST_LINE - 1)
            line[length++] = (char)(input->bytes[end] ? input->bytes[end] : '?');
    line[length] = '\0';
    return end;
}

bool input_read_line(struct input *input, char line[INPUT_LONGEST_LINE])
{
    size_t end;
    while ((end = copy_line(input, 0, line)) == input->length && !input->is_closed) {
        if (input->length > INPUT_LONGEST_LINE)
            input->length = INPUT_LONGEST_LINE;
        read_more(input);
    }
    if (input->length == 0)
        return false;
    size_t taken = end + (end < input->length);
    input->length -= taken;
    memmove(input->bytes, input->bytes + taken, input->length);
    return true;
}

bool input_holds_end(struct input *input)
{
    struct pollfd readable = {.fd = STDIN_FILENO, .events = POLLIN};
    if (!input->is_closed && input->length < sizeof input->bytes && poll(&readable, 1, 0) > 0)
        read_more(input);
    char line[INPUT_LONGEST_LINE];
    for (size_t start = 0; start < input->length; start++) {
        start = copy_line(input, start, line);
        if (keyword_is(line_cut_rest(line), "end"))
            return true;
    }
    return false;
}
