#include "client/ui/open_record.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "client/ui/collection_screen.h"
#include "client/ui/term_fields.h"
#include "client/ui/typed_path.h"
#include "common/wire/terms_text.h"

enum { FIELD_FILE, FIELD_RULE, FIELD_SIZE, FIELD_K, FIELD_CHARSET, FIELD_COUNT };

#define ONLY_IF_SILENT "For a file that doesn't say."

static struct form_choice any_rule_choice(int index)
{
    return index ? rule_choice(index - 1) : (struct form_choice){"", "the file's", NULL};
}

static const struct form_choice CHARSETS[] = {
    {"", "the file's, or a guess", NULL},
    {"gbk", "Simplified Chinese", NULL},
    {"big5", "Traditional Chinese", NULL},
    {"sjis", "Japanese", NULL},
    {"euc-kr", "Korean", NULL},
    {"cp1251", "Cyrillic", NULL},
    {"cp1250", "Central European", NULL},
    {"cp1252", "Western European", NULL},
    {0},
};

/* A collection is listed. A single game is read at once, so that the form can say what is wrong. */
struct opened {
    struct editor charset;
    struct game_file file;
    struct game_tree tree; /* with no root for a collection */
};

static const struct form_field FIELDS[FIELD_COUNT] = {
    {"File", "file", "SGF, .psq, .rec, .lib, .rif, PlayOK's text or a list of moves.",
     .is_path = true},
    {"Rule", NULL, ONLY_IF_SILENT, .choice_at = any_rule_choice},
    {"Board", NULL, ONLY_IF_SILENT, SIZE_CHOICES, .typable = TYPED_SIZE},
    {"In a row", NULL, ONLY_IF_SILENT, K_CHOICES, .typable = TYPED_NUMBER},
    {"Text", NULL, ONLY_IF_SILENT, .choices = CHARSETS},
};

static bool read_hints(const struct form *form, struct record_hints *hints, struct problem *problem)
{
    static const char *const terms[] = {
        [FIELD_RULE] = "rule", [FIELD_SIZE] = "size", [FIELD_K] = "k"};
    struct asked_terms asked = {0};
    struct refusal refusal;
    for (int i = FIELD_RULE; i <= FIELD_K; i++) {
        struct editor value = form_value(form, i);
        if (value.text[0] && !asked_terms_read(&asked, terms[i], value.text, &refusal))
            return problem_set(problem, "%s", refusal.why.text);
    }
    *hints = (struct record_hints){asked.rule, asked.width, asked.height, .k = asked.k};
    return true;
}

static bool load(struct form *form, void *context, struct problem *problem)
{
    struct opened *opened = context;
    struct record_hints hints = {0};
    struct stat status;
    if (!read_hints(form, &hints, problem))
        return false;
    opened->charset = form_value(form, FIELD_CHARSET);
    hints.charset = opened->charset.text[0] ? opened->charset.text : NULL;
    char *path = typed_path_resolve(form_value(form, FIELD_FILE).text);
    /* Reading a pipe or a device might never end. */
    bool is_no_file = !path[0] || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
    bool is_open = is_no_file ? problem_set(problem, "Name a file. Tab completes its name.")
                              : game_file_open(&opened->file, path, hints, READ_AGAIN, problem);
    free(path);
    if (!is_open)
        return false;
    if (game_file_has_several(&opened->file) ||
        game_file_read(&opened->file, 1, &opened->tree, problem))
        return true;
    game_file_close(&opened->file);
    return false;
}

void open_record_run(struct event_base *base, struct backdrop backdrop)
{
    struct form form = {"Open a record", FIELDS, .count = FIELD_COUNT};
    struct opened opened = {0};
    if (!form_run(&form, backdrop, &(struct form_dialog){"open", load, .context = &opened}))
        return;
    if (opened.tree.root) {
        dialog_tell_notes(backdrop, &opened.tree.record);
        study_screen_run(base, &opened.tree, &(struct study_options){0});
    } else {
        collection_screen_run(base, &opened.file, &(struct study_options){0});
    }
    tree_free(&opened.tree);
    game_file_close(&opened.file);
}
