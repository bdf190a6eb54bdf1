#include "client/saved/settings.h"

#include <string.h>

#include "client/saved/rows.h"

static const struct saved_file SETTINGS = {XDG_CONFIG, "settings", .name = "settings"};

bool bell_setting_read(void)
{
    struct saved_rows settings;
    saved_rows_read(&SETTINGS, &settings, &(struct problem){0});
    const char *bell = saved_rows_get(&settings, "bell");
    bool on = !bell || strcmp(bell, "off") != 0;
    saved_rows_free(&settings);
    return on;
}

void bell_setting_store(bool on)
{
    saved_rows_store(&SETTINGS, "bell", on ? "on" : "off", &(struct problem){0});
}
