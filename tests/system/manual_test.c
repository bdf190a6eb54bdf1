/* The man pages and the completion keep up with each --help, and the demo plays. */
#include <string.h>

#include "tests/support/system.h"

SYSTEM_SUITE(manual);

#define BASH_COMPLETION "/usr/share/bash-completion/bash_completion"

/* Prints what bash would offer for each line of its input, with a space around each word. */
static const char COMPLETER[] =
    ". " BASH_COMPLETION "\n"
    ". docs/completion/inarow.bash\n"
    "compopt() { :; }\n"
    "while IFS= read -r COMP_LINE; do\n"
    "    read -ra COMP_WORDS <<<\"$(sed 's/[=:]/ & /g' <<<\"$COMP_LINE\")\"\n"
    "    [[ $COMP_LINE != *' ' ]] || COMP_WORDS+=('')\n"
    "    COMP_CWORD=$((${#COMP_WORDS[@]} - 1)) COMP_POINT=${#COMP_LINE} COMPREPLY=()\n"
    "    read -r _ _ function program < <(complete -p \"${COMP_WORDS[0]}\")\n"
    "    \"$function\" \"$program\"\n"
    "    echo \" ${COMPREPLY[*]} \"\n"
    "done\n";

static const char *complete(const char *line)
{
    struct process *bash =
        run(format("%s\n", line), "bash %s", scratch_file("completer", COMPLETER));
    expect_text(bash->err, "");
    return bash->out;
}

/* The words that `filter` picks from the command's --help, for strsep(). */
static char *from_help(const char *command, const char *filter)
{
    const char *help = expect_status(run(NULL, "%s --help", command), 0)->out;
    return format("%s", run(help, "%s | sort -u | xargs printf '%%s '", filter)->out);
}

#define FLAGS "grep -oE -e '--[a-z][a-z-]*'"
#define COMMANDS "sed -n 's/^  \\([a-z][a-z]*\\) .*/\\1/p'"

static void expect_covered(char *words, const char *page, const char *line)
{
    const char *source = read_file(format("docs/man/%s.scd", page), NULL);
    const char *offered = complete(line);
    CHECK(words[0] != ' ');
    for (const char *word; (word = strsep(&words, " ")) && *word;) {
        if (!strstr(source, format("*%s*", word)))
            fail("%s has no *%s*", page, word);
        if (!strstr(offered, format(" %s ", word)))
            fail("\"%s\" is completed with%s, and not with %s", line, offered, word);
    }
}

Test(manual, covers_the_server_and_the_engine)
{
    expect_covered(from_help("inarowd", FLAGS), "inarowd.8", "inarowd --");
    expect_covered(from_help("inarowd admin", FLAGS), "inarowd.8", "inarowd admin --");
    expect_covered(from_help("inarowd admin", COMMANDS), "inarowd.8", "inarowd admin --data x ");
    expect_covered(from_help("pbrain-inarow", FLAGS), "pbrain-inarow.6", "pbrain-inarow --");
}

Test(manual, covers_each_command_of_the_client)
{
    expect_covered(from_help("inarow", COMMANDS), "inarow.6", "inarow ");
    char *commands = from_help("inarow", COMMANDS);
    for (const char *name; (name = strsep(&commands, " ")) && *name;) {
        const char *command = format("inarow %s", name);
        expect_covered(from_help(command, "{ echo --help; " FLAGS "; }"), "inarow.6",
                       format("%s --", command));
    }
}

Test(manual, completion_knows_where_it_is)
{
    static const struct {
        const char *line, *offered;
    } cases[] = {
        {"inarowd ad", "admin"},
        {"inarowd --sync ", "full normal"},
        {"inarowd --port ", ""},
        {"inarowd admin ban ", ""},
        {"inarowd admin backup protocol.", "protocol.md"},
        {"inarow convert protocol.", "protocol.md"},
        {"inarow convert x --to s", "sgf"},
        {"inarow --pl", "--plain"},
        {"inarow lobby --name ann l", "localhost"},
        {"inarow local gomoku op", "opening="},
        {"inarow local opening=sw", "swap swap2"},
        {"inarow play --plain example:7335 re", "renju"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_text(complete(cases[i].line), format(" %s \n", cases[i].offered));
}

Test(manual, the_demo_plays_and_leaves_nothing)
{
    const char *temporary = scratch_folder();
    struct process *demo =
        run(NULL, "TMPDIR=%s sh docs/examples/demo.sh %s", temporary, programs_folder());
    expect_text(expect_status(demo, 0)->out, "...\nover 1 o line ...\nok queue result=o\n...");
    expect_text(
        run(NULL, "find %s $HOME $XDG_CONFIG_HOME $XDG_DATA_HOME ! -type d", temporary)->out, "");
}
