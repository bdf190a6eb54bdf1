#pragma once

#define INAROW_VERSION "1.0.0"

enum { PROTOCOL_VERSION = 1, DEFAULT_PORT = 7335 };

/* With EXIT_SUCCESS and EXIT_FAILURE, every program's exit statuses. */
enum { EXIT_USAGE = 2 };
