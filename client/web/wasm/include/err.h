/* Stands in for the header that wasi-libc lacks. A page has nowhere to print. */
#pragma once

#define errx(status, ...) __builtin_trap()
