/* What a form offers for each of the terms of a game. */
#pragma once

#include "client/ui/form.h"

struct form_choice rule_choice(int index);
struct form_choice opening_choice(int index);

extern const struct form_choice SIZE_CHOICES[], K_CHOICES[], FOULS_CHOICES[], CLOCK_CHOICES[],
    PERMOVE_CHOICES[], DAYS_CHOICES[], SYSTEM_CHOICES[], CYCLES_CHOICES[], ROUNDS_CHOICES[],
    PAUSE_CHOICES[], NOSHOW_CHOICES[], SIDE_CHOICES[], LEVEL_CHOICES[], THINK_CHOICES[],
    HANDICAP_CHOICES[], OPPONENT_CHOICES[], NO_OR_YES[];

#define TYPED_NUMBER "0123456789."
#define TYPED_SIZE "0123456789x"
