/* What a user, and all the users at one address, have used of their allowances (allowance.h). */
#pragma once

#include "server/users/meter.h"

enum user_meter {
    USER_COMMANDS,
    USER_RESERVE, /* the commands that it may send whatever its address has used */
    USER_CHAT,
    USER_OFFERS,
    USER_CHALLENGES,
    USER_RETURNS,
    USER_SLOW_WORK,
    USER_METER_COUNT,
};

struct user_usage {
    struct meter meters[USER_METER_COUNT];
    int64_t resumes_ms; /* after slow work, when it may cause more */
};

enum address_meter {
    ADDRESS_COMMANDS,
    ADDRESS_CHAT,
    ADDRESS_WATCHING,
    ADDRESS_CHALLENGES,
    ADDRESS_SLOW_WORK,
    ADDRESS_ALL_SLOW_WORK, /* with what its users have to themselves */
    ADDRESS_STORAGE,
    ADDRESS_METER_COUNT,
};
