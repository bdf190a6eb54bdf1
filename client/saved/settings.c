#include "client/saved/settings.h"

#include <string.h>

#include "client/saved/rows.h"

static const struct saved_file SETTINGS = {XDG_CONFIG, "settings", .name = "settings"};

static const char *const NAMES[] = {[SETTING_BELL] = "bell", [SETTING_BOARD] = "board"};

bool setting_is_on(enum setting setting)
{
    struct saved_rows settings;
    saved_rows_read(&SETTINGS, &settings, &(struct problem){0});
    const char *value = saved_rows_get(&settings, NAMES[setting]);
    bool on = !value || strcmp(value, "off") != 0;
    saved_rows_free(&settings);
    return on;
}

void setting_store(enum setting setting, bool on)
{
    saved_rows_store(&SETTINGS, NAMES[setting], on ? "on" : "off", &(struct problem){0});
}
