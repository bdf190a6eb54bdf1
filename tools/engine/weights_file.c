#include "tools/engine/weights_file.h"

#include <stdlib.h>
#include <string.h>

#include "tools/engine/tool.h"

static const char MAGIC[] = "inarow-weights";

enum { NUMBER_COUNT = sizeof(struct weights) / sizeof(int16_t) };

static void write_number(FILE *file, int16_t number)
{
    fputc((uint16_t)number & UINT8_MAX, file);
    fputc((uint16_t)number >> 8, file);
}

static int16_t read_number(FILE *file)
{
    uint8_t low = (uint8_t)fgetc(file);
    return (int16_t)(low | (uint8_t)fgetc(file) << 8);
}

void weights_write(FILE *file, const struct weights *weights)
{
    int16_t numbers[NUMBER_COUNT];
    memcpy(numbers, weights, sizeof numbers);
    fputs(MAGIC, file);
    write_number(file, WEIGHTS_VERSION);
    for (int i = 0; i < NUMBER_COUNT; i++)
        write_number(file, numbers[i]);
}

void weights_read(const char *path, struct weights *weights)
{
    FILE *file = tool_open(path);
    char magic[sizeof MAGIC];
    if (!fgets(magic, sizeof magic, file) || strcmp(magic, MAGIC) != 0)
        tool_exit(EXIT_FAILURE, "%s is not a file of weights.", path);
    int version = read_number(file);
    if (version != WEIGHTS_VERSION)
        tool_exit(EXIT_FAILURE, "%s is of version %d, not %d.", path, version, WEIGHTS_VERSION);
    int16_t numbers[NUMBER_COUNT];
    for (int i = 0; i < NUMBER_COUNT; i++)
        numbers[i] = read_number(file);
    if (feof(file) || fgetc(file) != EOF)
        tool_exit(EXIT_FAILURE, "%s has the wrong length.", path);
    fclose(file);
    memcpy(weights, numbers, sizeof numbers);
}
