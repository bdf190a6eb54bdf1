#include "client/ui/typed_path.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/alloc.h"
#include "common/base/files.h"
#include "common/base/utf8.h"

enum { LISTED_BYTES = 400 };

char *typed_path_resolve(const char *typed)
{
    char *path = path_with_home(typed);
    if (access(path, F_OK) == 0)
        return path;
    free(path);

    struct text bare = {0};
    char quote = '\0';
    for (; *typed; typed++) {
        if (*typed == quote)
            quote = '\0';
        else if (!quote && (*typed == '\'' || *typed == '"'))
            quote = *typed;
        else if (!quote && *typed == '\\' && typed[1])
            text_add_char(&bare, *++typed);
        else
            text_add_char(&bare, *typed);
    }
    path = path_with_home(text_string(&bare));
    text_free(&bare);
    return path;
}

static const char *last_part(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* Returns where, in each match, the name that is being typed starts. */
static size_t find_matches(const char *typed, glob_t *matches)
{
    char *path = path_with_home(typed);
    struct text pattern = {0};
    for (const char *byte = path; *byte; byte++)
        text_addf(&pattern, "%s%c", strchr("*?[\\", *byte) ? "\\" : "", *byte);
    text_add_char(&pattern, '*');
    *matches = (glob_t){0};
    glob(pattern.bytes, GLOB_MARK, NULL, matches);
    size_t start = (size_t)(last_part(path) - path);
    text_free(&pattern);
    free(path);
    return start;
}

static const char *name_of(const glob_t *matches, size_t index, size_t start)
{
    return matches->gl_pathv[index] + strnlen(matches->gl_pathv[index], start);
}

void typed_path_list(struct text *out, const char *typed)
{
    glob_t matches;
    size_t start = find_matches(typed, &matches);
    for (size_t i = 0; i < matches.gl_pathc && out->length < LISTED_BYTES; i++)
        text_addf(out, "%s%s", i ? "  " : "Tab: ", name_of(&matches, i, start));
    globfree(&matches);
}

void typed_path_complete(struct editor *editor)
{
    glob_t matches;
    size_t start = find_matches(editor->text, &matches);
    if (matches.gl_pathc > 0) {
        const char *first = name_of(&matches, 0, start);
        size_t shared = strlen(first);
        for (size_t i = 1; i < matches.gl_pathc; i++)
            while (strncmp(first, name_of(&matches, i, start), shared) != 0 ||
                   (shared > 0 && utf8_is_continuation(first[shared])))
                shared--;
        size_t kept = (size_t)(last_part(editor->text) - editor->text);
        snprintf(editor->text + kept, sizeof editor->text - kept, "%.*s", (int)shared, first);
    }
    globfree(&matches);
}
