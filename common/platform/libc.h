/* Small things that C libraries spell differently, or lack. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <sys/stat.h>
#include <unistd.h> /* getentropy(), which macOS has in the next one */
#ifdef __APPLE__
#include <sys/random.h>
#endif

/* As explicit_bzero(): the compiler can't leave it out. */
static inline void wipe(void *secret, size_t length)
{
    for (volatile char *byte = secret; length > 0; length--)
        *byte++ = 0;
}

/* As memrchr(). */
static inline const char *find_last(const char *bytes, char wanted, size_t length)
{
    while (length-- > 0)
        if (bytes[length] == wanted)
            return bytes + length;
    return NULL;
}

static inline int64_t modified_ns_of(const struct stat *file)
{
#ifdef __APPLE__
    struct timespec time = file->st_mtimespec;
#else
    struct timespec time = file->st_mtim;
#endif
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}
