/* Plays each scene of tests/system/scenes/ on a server of its own. SCENE=TEXT picks by title. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/support/system.h"
#include "tests/system/stage.h"

SYSTEM_SUITE(scenes);

#define TITLE_MARK "== "

/* Criterion copies these to another process, so they hold no pointers. */
struct scene {
    char file[100];
    int title_line;
};

static struct scene scenes[256];
static size_t scene_count;

static void find_scenes(const char *path, const char *wanted)
{
    FILE *file = fopen(path, "re");
    char *line = NULL;
    size_t size;
    for (int number = 1; file && getline(&line, &size, file) > 0; number++) {
        if (!text_matches(line, TITLE_MARK "...") || (wanted && !strstr(line, wanted)))
            continue;
        if (scene_count == COUNT_OF(scenes))
            abort();
        snprintf(scenes[scene_count].file, sizeof scenes->file, "%s", path);
        scenes[scene_count++].title_line = number;
    }
    free(line);
    if (file)
        fclose(file);
}

ParameterizedTestParameters(scenes, play)
{
    glob_t files;
    if (glob("tests/system/scenes/*.txt", 0, NULL, &files) != 0)
        abort();
    for (size_t i = 0; i < files.gl_pathc; i++)
        find_scenes(files.gl_pathv[i], getenv("SCENE"));
    globfree(&files);
    return cr_make_param_array(struct scene, scenes, scene_count);
}

ParameterizedTest(const struct scene *scene, scenes, play)
{
    char *script = read_file(scene->file, NULL);
    for (int i = 0; i < scene->title_line; i++)
        strsep(&script, "\n");
    char *next_title = strstr(script, "\n" TITLE_MARK);
    if (next_title)
        *next_title = '\0';
    stage_play(stage_new(NULL), script, scene->file, scene->title_line + 1);
}
