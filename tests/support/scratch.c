#include "tests/support/scratch.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/text.h"
#include "tests/support/check.h"

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

static void remove_folder(void *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

const char *scratch_folder(void)
{
    const char *parent = getenv("TMPDIR");
    char *path = format("%s/inarow-test-XXXXXX", parent && *parent ? parent : "/tmp");
    if (!mkdtemp(path))
        fail("can't make %s: %s", path, strerror(errno));
    at_test_end(remove_folder, path);
    return path;
}

const char *scratch_file(const char *name, const char *content)
{
    const char *path = format("%s/%s", scratch_folder(), name);
    write_file(path, content, strlen(content));
    return path;
}

void write_file(const char *path, const void *bytes, size_t length)
{
    FILE *file = fopen(path, "we");
    if (!file || fwrite(bytes, 1, length, file) != length || fclose(file) != 0)
        fail("can't write %s: %s", path, strerror(errno));
}

char *read_file(const char *path, size_t *length)
{
    FILE *file = fopen(path, "re");
    if (!file)
        fail("can't read %s: %s", path, strerror(errno));
    struct text content = {0};
    char block[4096];
    size_t count;
    do {
        count = fread(block, 1, sizeof block, file);
        text_add_bytes(&content, block, count);
    } while (count == sizeof block);
    fclose(file);
    if (length)
        *length = content.length;
    return keep(content.bytes);
}
