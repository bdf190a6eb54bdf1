#include "client/saved/last_choices.h"

#include "client/saved/rows.h"
#include "common/wire/unicode.h"

static const struct saved_file CHOICES = {XDG_STATE, "choices", .name = "choices"};

void last_choice_read(const char *key, char *value, size_t size)
{
    struct saved_rows saved;
    saved_rows_read(&CHOICES, &saved, &(struct problem){0});
    const char *stored = saved_rows_get(&saved, key);
    if (stored)
        copy_safely(value, size, stored);
    saved_rows_free(&saved);
}

struct update {
    const struct field *choices;
    int count;
};

static void write_choices(struct saved_rows *saved, void *context)
{
    const struct update *update = context;
    for (int i = 0; i < update->count; i++)
        saved_rows_set(saved, update->choices[i].key, update->choices[i].value);
}

void last_choices_store(const struct field *choices, int count)
{
    saved_rows_update(&CHOICES, write_choices, &(struct update){choices, count},
                      &(struct problem){0});
}
