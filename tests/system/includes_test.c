/* The check behind `make lint-includes`, on small trees. */
#include "common/wire/line.h"
#include "tests/support/system.h"

SYSTEM_SUITE(includes);

/* Each pair of words is a file, and a header that it includes. */
static struct process *check_tree(const char *pairs)
{
    const char *root = scratch_folder();
    char *rest = format("%s", pairs);
    for (const char *file; (file = line_cut_word(&rest));)
        expect_status(run(format("#include <stdio.h>\n#include \"%s\"\n", line_cut_word(&rest)),
                          "cd %s && mkdir -p $(dirname %s) && cat >>%s", root, file, file),
                      0);
    return run(NULL, "cd %s && awk -f \"$OLDPWD/tools/lint/includes.awk\" $(find * -type f | sort)",
               root);
}

Test(includes, arrows_that_all_point_down_pass)
{
    struct process *check = check_tree("server/main.c server/games/game.h "
                                       "server/main.c server/loop/log.h "
                                       "server/games/game.c server/games/game.h "
                                       "server/games/game.c server/loop/log.h "
                                       "server/loop/log.c common/base/text.h "
                                       "client/ui/a.c client/ui/b.h client/ui/b.c client/ui/a.h");
    expect_text(expect_status(check, 0)->out, "");
}

Test(includes, each_kind_of_breach_fails_and_is_shown)
{
    static const struct {
        const char *pairs, *report;
    } cases[] = {
        {"server/x/a.c server/x/b.h server/x/b.h server/x/c.h server/x/c.c server/x/a.h",
         "a circle: server/x/a -> server/x/b -> server/x/c -> server/x/a\n"
         "    server/x/a.c:2: includes server/x/b.h\n"
         "    server/x/b.h:2: includes server/x/c.h\n"
         "    server/x/c.c:2: includes server/x/a.h\n"},
        {"server/x/a.c server/y/b.h server/y/c.c server/x/d.h",
         "a circle: server/x/ -> server/y/ -> server/x/\n..."},
        {"client/main.c client/ui/a.h client/ui/a.c client/b.h",
         "a circle: client/ -> client/ui/ -> client/\n..."},
        {"client/x/deep/a.c client/y/b.h client/y/b.c client/x/c.h",
         "a circle: client/x/ -> client/y/ -> client/x/\n..."},
        {"client/x/p/a.c client/x/q/b.h client/x/q/b.c client/x/p/c.h",
         "a circle: client/x/p/ -> client/x/q/ -> client/x/p/\n..."},
        {"server/a.c client/b.h", "server/a.c:2: ...server/ may not use client/\n"},
        {"client/a.c server/b.h", "client/a.c:2: ...client/ may not use server/\n"},
        {"common/x/a.h server/b.h", "common/x/a.h:2: ...common/ may not use server/\n"},
        {"common/x/a.h client/b.h", "common/x/a.h:2: ...common/ may not use client/\n"},
        {"server/a.c ../client/b.h", "server/a.c:2: ...from the project's root\n"},
        {"server/a.c b.h", "server/a.c:2: ...from the project's root\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        set_context(cases[i].pairs);
        expect_text(expect_status(check_tree(cases[i].pairs), 1)->out, cases[i].report);
    }
}
