#include "common/record/charset_label.h"

#include <string.h>

#include "common/base/keyword.h"
#include "common/record/charset.h"
#include "common/record/scan.h"

/* Programs name the standard, and write Windows' larger version of it. */
const char *charset_meant(const char *name)
{
    static const char *const supersets[][2] = {
        {"ISO-8859-1", WESTERN}, {"ISO8859-1", WESTERN}, {"Latin1", WESTERN},
        {"Latin-1", WESTERN},    {"GB2312", "GB18030"},  {"GBK", "GB18030"},
        {"Shift_JIS", "CP932"},  {"Shift-JIS", "CP932"}, {"SJIS", "CP932"},
        {"EUC-KR", "CP949"},
    };
    for (size_t i = 0; i < COUNT_OF(supersets); i++)
        if (keyword_is(name, supersets[i][0]))
            return supersets[i][1];
    return begins_with(name, "utf") ? NULL : name;
}

/* A record's syntax is ASCII, so a charset that spells ASCII otherwise is no record's. */
bool charset_is_usable(const char *charset)
{
    static const char sample[] = "(;B[az]C[\\09])\n";
    if (!*charset || strlen(charset) >= CHARSET_NAME_SIZE)
        return false;
    if (!charset_meant(charset))
        return true;
    struct text text = {0};
    charset_convert(charset_meant(charset), sample, strlen(sample), &text);
    bool is_kept = strcmp(text_string(&text), sample) == 0;
    text_free(&text);
    return is_kept;
}

/* These bytes are never half of a character. */
bool starts_sgf_game(const char *at)
{
    static const char *const firsts[] = {"gm[", "ff[", "ca[", "ap[", "sz["};
    if (*at != '(' || *(at = skip_space(at + 1)) != ';')
        return false;
    for (size_t i = 0; i < COUNT_OF(firsts); i++)
        if (begins_with(skip_space(at + 1), firsts[i]))
            return true;
    return false;
}

static bool scan_charset_name(const char *at, char closing, char name[CHARSET_NAME_SIZE])
{
    size_t length = 0;
    while (is_letter(at[length]) || is_digit(at[length]) || at[length] == '-' || at[length] == '_')
        length++;
    if (length == 0 || length >= CHARSET_NAME_SIZE || at[length] != closing)
        return false;
    memcpy(name, at, length);
    name[length] = '\0';
    return true;
}

/* SGF's CA[...] has to be found before parsing: in Shift JIS, half a character can be a `]`. */
bool charset_find_label(const char *bytes, const char *end, bool may_be_sgf,
                        char name[CHARSET_NAME_SIZE])
{
    const char *at = skip_space(bytes);
    const char *closing = begins_with(at, "<?xml") ? find_before(at, end, "?>") : NULL;
    if (closing && (at = find_before(at, closing, "encoding=")))
        return scan_charset_name(at + strlen("encoding='"), at[strlen("encoding=")], name);
    at = may_be_sgf ? memchr(bytes, '(', (size_t)(end - bytes)) : NULL;
    if (!at)
        return false;
    while ((at = memchr(at + 1, '[', (size_t)(end - at - 1))))
        if (at - bytes > 2 && begins_with(at - 2, "ca") && !is_letter(at[-3]) &&
            scan_charset_name(at + 1, ']', name))
            return true;
    return false;
}
