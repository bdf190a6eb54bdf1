#include "client/ui/open_record.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "client/saved/record_reading.h"
#include "client/ui/study_screen.h"
#include "client/ui/term_fields.h"
#include "client/ui/typed_path.h"
#include "common/wire/terms_text.h"

enum { FIELD_FILE, FIELD_RULE, FIELD_SIZE, FIELD_K, FIELD_COUNT };

#define ONLY_IF_SILENT "For a file that doesn't say."

static struct form_choice any_rule_choice(int index)
{
    return index ? rule_choice(index - 1) : (struct form_choice){"", "the file's", NULL};
}

static const struct form_field FIELDS[FIELD_COUNT] = {
    {"File", "file", "SGF, Piskvork's .psq, or a list of moves.", .is_path = true},
    {"Rule", NULL, ONLY_IF_SILENT, .choice_at = any_rule_choice},
    {"Board", NULL, ONLY_IF_SILENT, SIZE_CHOICES, .typable = TYPED_SIZE},
    {"In a row", NULL, ONLY_IF_SILENT, K_CHOICES, .typable = TYPED_NUMBER},
};

static bool read_hints(const struct form *form, struct record_hints *hints, struct problem *problem)
{
    static const char *const terms[] = {
        [FIELD_RULE] = "rule", [FIELD_SIZE] = "size", [FIELD_K] = "k"};
    struct asked_terms asked = {0};
    struct refusal refusal;
    for (int i = FIELD_RULE; i < FIELD_COUNT; i++) {
        struct editor value = form_value(form, i);
        if (value.text[0] && !asked_terms_read(&asked, terms[i], value.text, &refusal))
            return problem_set(problem, "%s", refusal.why.text);
    }
    *hints = (struct record_hints){asked.rule, asked.width, asked.height, asked.k};
    return true;
}

static bool load(struct form *form, void *record, struct problem *problem)
{
    struct record_hints hints = {0};
    struct stat status;
    char *path = typed_path_resolve(form_value(form, FIELD_FILE).text);
    /* Reading a pipe or a device might never end. */
    bool is_no_file = !path[0] || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
    bool loaded = is_no_file ? problem_set(problem, "Name a file. Tab completes its name.")
                             : read_hints(form, &hints, problem) &&
                                   record_read_path(path, hints, record, problem);
    free(path);
    return loaded;
}

void open_record_run(struct event_base *base, struct backdrop backdrop)
{
    struct form form = {"Open a record", FIELDS, .count = FIELD_COUNT};
    struct record record;
    if (!form_run(&form, backdrop, &(struct form_dialog){"open", load, .context = &record}))
        return;
    struct text notes = {0};
    for (int i = 0; i < record.note_count; i++)
        text_addf(&notes, "%s\n", record.notes[i].text);
    if (notes.length)
        dialog_tell(backdrop, "About this file", notes.bytes);
    text_free(&notes);
    study_screen_run_record(base, &record, &(struct study_options){0});
}
