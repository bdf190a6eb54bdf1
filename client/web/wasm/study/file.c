/* Listing the games of a file and taking one out. The page holds the bytes, and lends a few. */
#include <stdio.h>

#include "client/web/wasm/study/game_text.h"
#include "client/web/wasm/study/page.h"
#include "client/web/wasm/study/records.h"
#include "common/record/collection.h"
#include "common/wire/words.h"

struct reader {
    struct collection *collection;
    size_t offset;
    char charset[CHARSET_NAME_SIZE];
};

static ptrdiff_t read_bytes(void *context, char *bytes, size_t size, struct problem *problem)
{
    struct reader *reader = context;
    ptrdiff_t count = page_read(reader->offset, bytes, size);
    if (count < 0)
        problem_set(problem, "the browser can no longer read the file");
    else
        reader->offset += (size_t)count;
    return count;
}

static bool reader_open(struct reader *reader, const struct request *request)
{
    const char *charset = line_field(request->line, "charset");
    struct asked_terms asked;
    *reader = (struct reader){0};
    if (!game_terms_read(request->line, &asked, request->refusal))
        return false;
    snprintf(reader->charset, sizeof reader->charset, "%s", charset ? charset : "");
    struct record_hints hints = {
        .rule = asked.rule,
        .width = asked.width,
        .height = asked.height,
        .k = asked.k,
        .charset = charset ? reader->charset : NULL,
    };
    reader->collection = collection_open((struct byte_source){read_bytes, reader}, hints);
    return true;
}

void record_fields_write(struct text *out, const struct record *record)
{
    static const enum reason reasons[RECORD_END_ADJUDICATION + 1] = {
        [RECORD_END_RESIGNATION] = REASON_RESIGN,
        [RECORD_END_TIME] = REASON_TIME,
        [RECORD_END_AGREEMENT] = REASON_AGREED,
        [RECORD_END_ADJUDICATION] = REASON_ADJUDICATED,
    };
    game_terms_write(out, &record->game);
    add_text_field(out, "o", record->names[SIDE_O]);
    add_text_field(out, "x", record->names[SIDE_X]);
    add_text_field(out, "date", record->date);
    add_text_field(out, "event", record->occasion.event);
    text_addf(out, " moves=%d", record->game.move_count);
    if (record->result != RESULT_OPEN)
        add_text_field(out, "result", result_name(record->result));
    if (reasons[record->ending] != REASON_UNKNOWN)
        add_text_field(out, "reason", reason_name(reasons[record->ending]));
}

/* Lists the next `count` games, or with `start` the first. */
bool command_list(const struct request *request)
{
    static struct reader reader;
    if (!reader.collection || line_field(request->line, "start")) {
        collection_free(reader.collection);
        if (!reader_open(&reader, request))
            return false;
    }
    int64_t count = field_number(request->line, "count");
    for (; count > 0 && collection_has_next(reader.collection); count--) {
        struct record record;
        struct problem problem;
        text_add(request->out, "game");
        if (collection_read(reader.collection, &record, &problem))
            record_fields_write(request->out, &record);
        else
            add_text_field(request->out, "problem", problem.text);
        text_add_char(request->out, '\n');
    }
    if (collection_has_next(reader.collection))
        text_addf(request->out, "more offset=%zu\n", reader.offset);
    return true;
}

bool file_read_tree(const struct request *request, struct game_tree *tree)
{
    struct reader reader;
    struct problem problem;
    if (!reader_open(&reader, request))
        return false;
    bool is_read =
        collection_seek(reader.collection, (int)field_number(request->line, "number"), &problem) &&
        collection_read_tree(reader.collection, tree, &problem);
    collection_free(reader.collection);
    return is_read || refuse(request->refusal, ERROR_ENCODING, "%s", problem.text);
}

void sgf_line_write(struct text *out, const struct game_tree *tree)
{
    struct text sgf = {0};
    tree_write_sgf(&sgf, tree);
    text_add(out, "file");
    add_text_field(out, "sgf", sgf.bytes);
    text_add_char(out, '\n');
    text_free(&sgf);
}

/* One game as SGF, which is all that a study is opened from, and what the reader assumed. */
bool command_extract(const struct request *request)
{
    struct game_tree tree = {0};
    if (!file_read_tree(request, &tree))
        return false;
    for (int i = 0; i < tree.record.note_count; i++) {
        text_add(request->out, "note");
        add_text_field(request->out, "text", tree.record.notes[i].text);
        text_add_char(request->out, '\n');
    }
    sgf_line_write(request->out, &tree);
    tree_free(&tree);
    return true;
}
