#include "client/ui/escape.h"

#include <string.h>

#include "common/base/number.h"

enum { BUTTON_LEFT = 0, WHEEL_UP = 64, WHEEL_DOWN = 65, OLD_MOUSE_OFFSET = ' ' };

enum { SHIFT_ALT_CONTROL = 4 | 8 | 16 };

/* Terminals count from 1. */
static struct press mouse_press(int button, int x, int y)
{
    button &= ~SHIFT_ALT_CONTROL;
    if (button == WHEEL_UP || button == WHEEL_DOWN)
        return (struct press){.key = button == WHEEL_UP ? PRESS_UP : PRESS_DOWN};
    if (button != BUTTON_LEFT || x < 1 || y < 1)
        return (struct press){0};
    return (struct press){PRESS_CLICK, true, y - 1, x - 1};
}

/* "<BUTTON;X;Y" */
static struct press read_mouse(const char *parameters)
{
    int64_t numbers[3];
    for (int i = 0; i < 3; i++)
        if (*parameters++ != (i ? ';' : '<') || !number_scan(&parameters, INT16_MAX, &numbers[i]))
            return (struct press){0};
    return mouse_press((int)numbers[0], (int)numbers[1], (int)numbers[2]);
}

static struct press read_old_mouse(int (*next)(void))
{
    int button = next() - OLD_MOUSE_OFFSET;
    int x = next() - OLD_MOUSE_OFFSET;
    return mouse_press(button, x, next() - OLD_MOUSE_OFFSET);
}

struct press escape_read(int introducer, int (*next)(void))
{
    static const char finals[] = "ABCDHF";
    static const int keys[] = {PRESS_UP,   PRESS_DOWN, PRESS_RIGHT,
                               PRESS_LEFT, PRESS_HOME, PRESS_END};
    char parameters[32] = "";
    size_t length = 0;
    int byte;
    while ((byte = next()) >= ' ' && byte < '@')
        if (length < sizeof parameters - 1)
            parameters[length++] = (char)byte;

    if (byte == 'M' && introducer == '[')
        return length ? read_mouse(parameters) : read_old_mouse(next);
    const char *final = byte >= '@' && byte <= '~' ? strchr(finals, byte) : NULL;
    return (struct press){.key = final ? keys[final - finals] : PRESS_NONE};
}
