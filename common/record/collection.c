#include "common/record/collection.h"

#include <stdlib.h>

#include "common/base/alloc.h"

struct collection {
    struct byte_source source;
    struct record_hints hints;
    struct text bytes;
    bool is_over;
};

struct collection *collection_open(struct byte_source source, struct record_hints hints)
{
    struct collection *collection = xcalloc(1, sizeof *collection);
    *collection = (struct collection){.source = source, .hints = hints};
    return collection;
}

struct collection *collection_open_bytes(const char *bytes, size_t length,
                                         struct record_hints hints)
{
    struct collection *collection = collection_open((struct byte_source){0}, hints);
    text_add_bytes(&collection->bytes, bytes, length);
    return collection;
}

void collection_free(struct collection *collection)
{
    if (collection)
        text_free(&collection->bytes);
    free(collection);
}

bool collection_has_next(const struct collection *collection)
{
    return !collection->is_over;
}

bool collection_skip(struct collection *collection, struct problem *problem)
{
    struct byte_source source = collection->source;
    char block[4096];
    ptrdiff_t length = 0;
    collection->is_over = true;
    while (source.read && collection->bytes.length <= RECORD_MAX_BYTES &&
           (length = source.read(source.context, block, sizeof block, problem)) > 0)
        text_add_bytes(&collection->bytes, block, (size_t)length);
    return length >= 0;
}

bool collection_read(struct collection *collection, struct record *record, struct problem *problem)
{
    return collection_skip(collection, problem) &&
           record_read(text_string(&collection->bytes), collection->bytes.length, collection->hints,
                       record, problem);
}

bool collection_read_tree(struct collection *collection, struct game_tree *tree,
                          struct problem *problem)
{
    struct record record;
    if (!collection_read(collection, &record, problem))
        return false;
    tree_from_record(tree, &record);
    return true;
}
