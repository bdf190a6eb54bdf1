/*
 * This folder holds all that differs between systems. Linux has shortcuts, and each has a fallback
 * in plain POSIX for the others. -DINAROW_FALLBACKS takes those on Linux too, so that tests run
 * them.
 */
#pragma once

#if defined(__linux__) && !defined(INAROW_FALLBACKS)
#define USES_LINUX_CALLS 1
#else
#define USES_LINUX_CALLS 0
#endif
