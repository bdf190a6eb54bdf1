#include <string.h>

#include "common/wire/address.h"
#include "common/wire/message.h"
#include "common/wire/name.h"
#include "common/wire/picture.h"
#include "common/wire/unicode.h"
#include "tests/support/check.h"
#include "tests/support/suite.h"
#include "tests/unit/common/table.h"

SUITE(wire);

static const char *parts_of(const char *string)
{
    static struct line line;
    if (!line_split_message(format("%s", string), &line))
        return "blank";
    const char *parts = line.verb;
    for (int i = 0; i < line.word_count; i++)
        parts = format("%s [%s]", parts, line.words[i]);
    for (int i = 0; i < line.field_count; i++)
        parts = format("%s {%s:%s}", parts, line.fields[i].key, line.fields[i].value);
    return format("%s <%s>", parts, line.text);
}

Test(wire, free_text_is_never_taken_for_fields)
{
    expect_text(parts_of(" ok\tplay  a=b=c d= "), "ok [play] {a:b=c} {d:} <>");
    expect_text(parts_of("said 1 ann token=x  y "), "said [1] [ann] <token=x  y>");
    expect_text(parts_of("err terms k=9 won't do"), "err [terms] <k=9 won't do>");
    expect_text(parts_of("notice a=b"), "notice <a=b>");
    expect_text(parts_of("#   a b"), "# <  a b>");
    expect_text(parts_of("said 1"), "said [1] <>");
    expect_text(parts_of(" \t"), "blank");
}

static const char *name_of(const char *word)
{
    char name[NAME_SIZE];
    struct refusal refusal;
    return name_parse(word, name, &refusal) ? format("%s", name) : error_name(refusal.code);
}

Test(wire, names_may_be_in_any_script)
{
    char *names = format("a _ - 7 Ann_Lee-2 Zoë Дмитрий Ἀλέξανδρος 五目並べ 佐々木 ユーザー 홍길동 "
                         "Nguyễn अर्जुन தமிழ் น้ำผึ้ง محمد דָּוִד ሰላም 𠮷田 %020d "
                         "五五五五五五五五五五五五五五五五五五五五",
                         0);
    for (char *name; (name = strsep(&names, " "));)
        if (strcmp(name_of(name), "bad-name") == 0)
            fail("refused: %s", name);
    expect_text(name_of("Zoe\u0308"), "Zo\u00eb");
}

Test(wire, names_hold_nothing_but_letters_and_digits)
{
    char *names =
        format("|a b|a=b|a,b|#a|a.b|a\033[m|a\n|\xff|a\xc3|\xed\xa0\x80|a\u00a0b|a\u200bb|"
               "\u3164|a\ufe0f|\u0301a|1\u0301|😀|½|x\u0300\u0301\u0302\u0303\u0304|"
               "\xe2\x80\xae%s|%021d",
               "nna\xe2\x80\xac", 0);
    for (char *name; (name = strsep(&names, "|"));)
        expect_text(name_of(name), "bad-name");
}

static const char *key_of(const char *name)
{
    return keep(name_key(name));
}

Test(wire, names_are_compared_without_case_or_form)
{
    static const char *const same[][2] = {
        {"ANN", "ann"},       {"ＡＮＮ", "ann"},        {"𝐀nn", "ann"},   {"STRASSE", "straße"},
        {"ZOE\u0308", "zoë"}, {"ΟΔΥΣΣΕΥΣ", "οδυσσευς"}, {"ДИМА", "дима"}, {"ｶﾞ", "ガ"},
    };
    for (size_t i = 0; i < COUNT_OF(same); i++)
        expect_text(key_of(same[i][0]), key_of(same[i][1]));
    CHECK(strcmp(key_of("zoë"), key_of("zoe")) != 0);
    CHECK(name_key_is_reserved(key_of("Computer")) &&
          name_key_is_reserved(key_of("ＧＵＥＳＴ１２")));
    CHECK(!name_key_is_reserved("guest") && !name_key_is_reserved("guest1a"));
}

static const char *safe(const char *string)
{
    struct text text = {0};
    text_add_safe(&text, string, strlen(string));
    return keep(text.bytes);
}

Test(wire, other_peoples_text_stays_text)
{
    CHECK(unicode_check("é\t😀", 7) == TEXT_CLEAN);
    CHECK(unicode_check("a\0b", 3) == TEXT_HAS_CONTROL);
    CHECK(unicode_check("\xc2\x9b", 2) == TEXT_HAS_CONTROL);
    CHECK(unicode_check("\xc0\x80", 2) == TEXT_NOT_UTF8);
    CHECK(unicode_check("é", 1) == TEXT_NOT_UTF8);
    expect_text(safe("a\tb\r\n\033\x7f\xc2\x9b\u2028\xff é😀"), "a b������� é😀");

    const char *cut = format("%s", excerpt("aéééééééééééééééééééééééééééééé").text);
    CHECK(unicode_check(cut, strlen(cut)) == TEXT_CLEAN && strstr(cut, "é..."));
}

static const char *address_of(const char *word)
{
    struct address address;
    struct problem problem;
    return address_parse(word, 7335, &address, &problem)
               ? format("%s", address_name(address.host, address.port).text)
               : "refused";
}

Test(wire, addresses_take_a_port_or_the_default)
{
    expect_text(address_of("example.org"), "example.org:7335");
    expect_text(address_of("127.0.0.1:1"), "127.0.0.1:1");
    expect_text(address_of("::1"), "[::1]:7335");
    expect_text(address_of("[::1]"), "[::1]:7335");
    expect_text(address_of("[fe80::1%eth0]:65535"), "[fe80::1%eth0]:65535");
    char *wrong = format("|:1|a:|a:65536|a:x|[::1|[::1]1|[]|a b|a/b|%0256d", 0);
    for (char *word; (word = strsep(&wrong, "|"));)
        expect_text(address_of(word), "refused");
}

Test(wire, boards_are_written_from_the_top)
{
    const struct match *match = &table_play("size=4x3", "ann a1; bob b2; ann d3;")->match;
    struct text text = {0};
    message_write_board(&text, match);
    text_add_char(&text, '\n');
    picture_write(&text, &match->game, "# ");
    expect_same_text(keep(text.bytes), "board 1 3 ...o/.x../o...\n"
                                       "#    a b c d\n"
                                       "#  3 . . .[o]\n"
                                       "#  2 . x . .\n"
                                       "#  1 o . . .\n");
}
