/* What the forms were last filled in with. It is a convenience, so losing it is no error. */
#pragma once

#include <stddef.h>

#include "common/wire/line.h"

/* Leaves `value` alone if there is no such choice. */
void last_choice_read(const char *key, char *value, size_t size);
void last_choices_store(const struct field *choices, int count);
