/* The operator's lists of people: a line for each, with fields as in the protocol. */
#pragma once

#include "server/operator/admin_answer.h"

admin_handler admin_connections;
admin_handler admin_accounts;
