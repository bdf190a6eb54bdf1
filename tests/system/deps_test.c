/* `make deps...` and its check of the libraries, with stand-ins for apt and pkg-config. */
#include <string.h>

#include "tests/support/system.h"

SYSTEM_SUITE(deps);

/* A copy of the project by links, with a bin/ that comes first on the path. */
static const char *stand_in_machine(void)
{
    const char *root = scratch_folder();
    expect_status(run(NULL,
                      "for part in Makefile .ci common server client tests tools docs debian; "
                      "do ln -s \"$PWD/$part\" %s; done; mkdir %s/bin",
                      root, root),
                  0);
    return root;
}

static void add_program(const char *root, const char *name, const char *script)
{
    expect_status(run(format("#!/bin/sh\n%s\n", script), "cd %s/bin && cat >%s && chmod +x %s",
                      root, name, name),
                  0);
}

static struct process *make_in(const char *root, const char *words)
{
    return run(NULL, "cd %s && PATH=$PWD/bin:$PATH env -u MAKEFLAGS -u MAKELEVEL -u MFLAGS make %s",
               root, words);
}

/* Its apt is slow, and like the real one refuses to run twice at once. */
static const char *new_machine(void)
{
    const char *root = stand_in_machine();
    add_program(root, "sudo", "exec \"$@\"");
    add_program(root, "dpkg-query", "grep -qsx -e \"$4\" installed && echo 'install ok installed'");
    add_program(root, "apt-get",
                "[ \"$1\" = install ] || exit 0\n"
                "mkdir lock && sleep 0.1 && printf '%s\\n' \"$@\" >>installed && rmdir lock");
    return root;
}

/* A goal that tells what was installed when the Makefile was read. */
#define PROBE                                                                                      \
    "-j4 --eval='seen := $(file <installed)' --eval='probe: ; @echo seen $(strip $(seen))' probe"

Test(deps, every_kind_of_installing_ends_before_any_other_goal_begins)
{
    const char *root = new_machine();
    const char *goals =
        run(NULL,
            "cat Makefile */*.mk */*/*.mk | sed -n 's/^\\(deps[a-z-]*\\):.*/\\1/p' | xargs echo -n")
            ->out;
    expect_text(goals, "deps ...deps-bench...");
    const char *seen =
        strstr(expect_status(make_in(root, format(PROBE " %s", goals)), 0)->out, "seen ");
    expect_same_text(seen, run(NULL, "echo seen $(cat %s/installed)", root)->out);
    static const char *const packages[] = {"libevent-dev", "clang-tidy", "redis-server",
                                           "debhelper"};
    for (size_t i = 0; i < COUNT_OF(packages); i++)
        expect_text(seen, format("... %s...", packages[i]));
}

Test(deps, hosting_installs_nothing_that_only_the_tests_use)
{
    const char *root = new_machine();
    add_program(root, "pkg-config", "exit 1"); /* so that nothing is built */
    make_in(root, "deps run");
    const char *installed = read_file(format("%s/installed", root), NULL);
    CHECK(strstr(installed, "libevent-dev") && !strstr(installed, "criterion"), "%s", installed);
    expect_status(make_in(root, "deps"), 0);
    expect_text(read_file(format("%s/installed", root), NULL), "...libcriterion-dev...");
}

Test(deps, a_failed_install_stops_the_rest_and_a_dry_run_installs_nothing)
{
    const char *root = new_machine();
    CHECK(!strstr(expect_status(make_in(root, "-n deps " PROBE), 0)->out, "Installing"));
    add_program(root, "apt-get", "exit 100");
    CHECK(!strstr(expect_status(make_in(root, "deps " PROBE), 2)->out, "seen"));
}

/* A machine with only that package manager, which must not be run. */
static const char *deps_with(const char *manager)
{
    const char *root = stand_in_machine();
    add_program(root, manager, "touch was-run");
    expect_status(run(NULL,
                      "for tool in make sh sed awk find dirname uname grep; do "
                      "ln -s \"$(command -v $tool)\" %s/bin; done",
                      root),
                  0);
    struct process *make =
        run(NULL, "cd %s && env -i PATH=$PWD/bin make deps && test ! -e was-run", root);
    return expect_status(make, 0)->out;
}

Test(deps, other_package_managers_are_given_their_own_names)
{
    expect_text(deps_with("dnf"), "...\n  sudo dnf install gcc make ... libevent-devel ...");
    expect_text(deps_with("pacman"), "...\n  sudo pacman -S --needed gcc ... libwslay ...");
    expect_text(deps_with("apk"), "...\n  sudo apk add build-base ... sqlite-dev ...");
    expect_text(deps_with("brew"), "...\n  brew install make pkgconf libevent openssl@3 ...");
    expect_text(deps_with("pkg"), "...Debian packages: gcc ...\nTests ... libcriterion-dev ...");
}

Test(deps, each_library_has_a_name_everywhere_and_is_in_the_debian_package)
{
    const char *rows = "awk '$1 ~ /^(both|server|client)$/";
    expect_text(run(NULL, "awk '!/^#/ && NF != 7' tools/packages.txt")->out, "");
    expect_text(run(NULL, "%s && / -( |$)/' tools/packages.txt", rows)->out, "");
    char *packages = format("%s", run(NULL, "%s { print $3 }' tools/packages.txt", rows)->out);
    expect_text(packages, "...libevent-dev...");
    const char *control = read_file("debian/control", NULL);
    for (const char *package; (package = strsep(&packages, ",\n")) && *package;)
        CHECK(strstr(control, format("\n %s", package)), "%s", package);
}

/* What `make libraries` says where the module has this version. */
static struct process *check_with(const char *module, const char *version)
{
    const char *root = stand_in_machine();
    const char *description = format("Name: x\nDescription: x\nVersion: %s\n", version);
    write_file(format("%s/%s.pc", root, module), description, strlen(description));
    return make_in(root, "PKG_CONFIG_PATH=$PWD libraries");
}

Test(deps, the_oldest_libraries_allowed_are_the_documented_ones)
{
    static const struct {
        const char *name, *module;
    } libraries[] = {{"libevent", "libevent_core"}, {"OpenSSL", "openssl"},
                     {"SQLite", "sqlite3"},         {"libsodium", "libsodium"},
                     {"utf8proc", "libutf8proc"},   {"ncurses", "ncursesw"}};
    const char *page = strstr(read_file("docs/hosting.md", NULL), "needs at least ");
    CHECK(page);
    for (size_t i = 0; i < COUNT_OF(libraries); i++) {
        const char *name = libraries[i].name, *module = libraries[i].module,
                   *at = strstr(page, name);
        CHECK(at, "%s", name);
        at += strlen(name) + 1;
        const char *version = format("%.*s", (int)strspn(at, "0123456789."), at);
        expect_status(check_with(module, version), 0);
        expect_text(expect_status(check_with(module, "1.0.2"), 2)->err,
                    format("Too old: %s is 1.0.2, and %s is needed.\n...", module, version));
    }
}
