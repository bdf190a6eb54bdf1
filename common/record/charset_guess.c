/*
 * uchardet needs a few sentences, and a record often has only two names. So its answer is one
 * candidate beside the charsets that players' programs use, and each is scored by how everyday the
 * text would be in it. A good reading scores about three for each byte that is not ASCII.
 */
#include "common/record/charset_guess.h"

#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#include "common/base/keyword.h"
#include "common/base/utf8.h"
#include "common/record/charset.h"
#include "common/record/scan.h"

enum {
    SAMPLE_BYTES = 8192,
    ENOUGH_FOR_DETECTOR = 48, /* bytes that are not ASCII */
    FREQUENT = 4,
    EVERYDAY = 3,
    RARE = -3,
    BROKEN = -20,
};

/* Surnames, the commonest characters of given names and prose, and the words of the game. */
#define BOTH_CHINESE                                                                                                                             \
    "王李林黄吴周徐朱高何郭胡曹梁宋唐董袁潘蔡彭田丁沈姜范江傅任姚石金白黑方先手子五棋局和的一是不" \
    "了在有人我他大小中上下天文明志建平海永玉德家子生成安美思宇俊佳光春天山水月星花三四二六七八九" \
    "十必禁活眠打交第段名好可以要也就之此如本最正解防守攻位杯年日老新公友玩"
#define SIMPLIFIED                                                                                                                               \
    "张刘陈杨赵孙马罗郑谢韩冯邓许吕苏卢叶钟陆华伟国军强杰涛刚丽敏静东龙云飞峰胜负后连对开这个为们" \
    "来时会说赛队换点变冲题电脑无"
#define TRADITIONAL                                                                                                                              \
    "張劉陳楊趙孫馬羅鄭謝韓馮鄧許呂蘇盧葉鍾陸黃吳賴洪邱廖曾華偉國強傑豪婷怡雅東龍雲飛勝負後連對開" \
    "這個為們來時會說賽隊換點變題電腦無"
#define JAPANESE                                                                                                                                 \
    "佐藤鈴木高橋田中伊渡辺山本村小林加吉松井清水森池石川岡長谷野島原大西河久保神磯部飯尾太郎一二" \
    "三四五九子雄夫彦樹美健茂黒白先後手勝負連珠名人戦局段級番第年月日表"
#define KOREAN                                                                                                                                   \
    "김이박최정강조윤장임한오서신권황안송류전홍고문양손배백허남민준현지영수진성호우재동철희은경상" \
    "훈원석태길흑승패목의는을를에가다하기대국선공돌자사니요로도"

struct double_byte {
    const char *name;
    const char *frequent;
    unsigned char leads[2][2]; /* the two ranges of first bytes that hold its everyday characters */
    unsigned char least_trail;
};

static const struct double_byte DOUBLE_BYTE[] = {
    {"GB18030", BOTH_CHINESE SIMPLIFIED, {{0xa1, 0xa3}, {0xb0, 0xd7}}, 0xa1},
    {"BIG5", BOTH_CHINESE TRADITIONAL, {{0xa1, 0xa1}, {0xa4, 0xc6}}, 0x40},
    {"CP932", JAPANESE, {{0x81, 0x83}, {0x88, 0x98}}, 0x40},
    {"CP949", KOREAN, {{0xa1, 0xa1}, {0xb0, 0xc8}}, 0xa1},
    {"EUC-JP", JAPANESE, {{0xa4, 0xa5}, {0xb0, 0xcf}}, 0xa1},
};

static size_t decode(const char *bytes, size_t length, int32_t *point)
{
    utf8proc_ssize_t step =
        utf8proc_iterate((const uint8_t *)bytes, (utf8proc_ssize_t)length, point);
    return step > 0 ? (size_t)step : 0;
}

size_t utf8_longest_character(const char *bytes, size_t length)
{
    size_t longest = 1;
    for (size_t i = 0, step; i < length; i += step) {
        int32_t point;
        step = bytes[i] & 0x80 ? decode(bytes + i, length - i, &point) : 1;
        if (step == 0)
            return 0;
        if (step > longest)
            longest = step;
    }
    return longest;
}

static int count_in(const char *text, const char *wanted)
{
    int count = 0;
    for (; (text = strstr(text, wanted)); text++)
        count++;
    return count;
}

static int score_double_byte(const struct double_byte *charset, const struct text *sample)
{
    struct text text = {0};
    int score = charset_convert(charset->name, sample->bytes, sample->length, &text) ? 0 : BROKEN;
    score += BROKEN * count_in(text_string(&text), REPLACEMENT_CHARACTER);
    for (size_t i = 0; i + 3 <= text.length; i++) {
        const char character[] = {text.bytes[i], text.bytes[i + 1], text.bytes[i + 2], '\0'};
        bool is_kana = strcmp(character, "ぁ") >= 0 && strcmp(character, "ー") <= 0;
        if ((character[0] & 0xf0) == 0xe0 &&
            (strstr(charset->frequent, character) || (is_kana && strstr(charset->frequent, "辺"))))
            score += FREQUENT;
    }
    text_free(&text);
    const unsigned char *bytes = (const unsigned char *)sample->bytes;
    for (size_t i = 0; i < sample->length; i++) {
        if (bytes[i] < 0x80)
            continue;
        bool is_everyday = false;
        for (int range = 0; range < 2; range++)
            is_everyday |=
                bytes[i] >= charset->leads[range][0] && bytes[i] <= charset->leads[range][1];
        score += is_everyday && bytes[i + 1] >= charset->least_trail ? EVERYDAY : RARE;
        i++;
    }
    return score;
}

/* In Windows-1251 and 1252 the capitals are 0xc0 to 0xdf, and the small letters follow. */
static bool is_capital(unsigned char byte)
{
    return byte >= 0xc0 && byte < 0xe0;
}

static bool is_small(unsigned char byte)
{
    return byte >= 0xe0;
}

/* Whole words are Cyrillic, with a capital at most at the start, or capitals throughout. */
static int score_cyrillic(const struct text *sample)
{
    static const char frequent[] =
        "\xee\xe5\xe0\xe8\xed\xf2\xf1\xf0\xe2\xeb\xea\xec"; /* оеаинтсрвлкм */
    const unsigned char *bytes = (const unsigned char *)sample->bytes;
    int score = 0;
    for (size_t i = 1, capitals = 0; i < sample->length; i++) {
        unsigned char before = bytes[i - 1];
        capitals = is_capital(bytes[i]) ? capitals + 1 : 0; /* a short run is often Chinese */
        if (bytes[i] < 0x80)
            continue;
        if (is_letter((char)before) || is_letter((char)bytes[i + 1]))
            score += RARE;
        else if (is_small(bytes[i]) || bytes[i] == 0xb8) /* ё */
            score += is_capital(before) && i > 1 && is_capital(bytes[i - 2]) ? RARE
                     : strchr(frequent, bytes[i])                            ? EVERYDAY
                                                                             : 2;
        else if (is_capital(bytes[i]))
            score += is_small(before) ? 2 * RARE : capitals == 2 || capitals == 3 ? 1 : 2;
        else
            score += strchr("\x85\x96\x97\xa8\xab\xb9\xbb", bytes[i]) ? 0 : RARE;
    }
    return score;
}

/* An accented letter stands among plain ones. */
static int score_western(const struct text *sample)
{
    const unsigned char *bytes = (const unsigned char *)sample->bytes;
    int score = 0;
    for (size_t i = 1; i < sample->length; i++) {
        bool is_in_word = is_letter((char)bytes[i - 1]) || is_letter((char)bytes[i + 1]);
        bool is_alone = bytes[i - 1] < 0x80 && bytes[i + 1] < 0x80;
        if (bytes[i] >= 0xc0 || (bytes[i] >= 0x80 && strchr("\x8a\x8e\x9a\x9e", bytes[i])))
            score += is_in_word ? (is_alone ? FREQUENT : 1) : -1;
        else if (bytes[i] >= 0x80)
            score += is_alone ? 1 : RARE;
    }
    return score;
}

/* Appends the lines or SGF values that hold anything but ASCII, and counts such bytes. */
static int take_sample(const char *bytes, size_t length, struct text *sample)
{
    int count = 0;
    text_add_char(sample, ' ');
    for (size_t start = 0, end; start < length && sample->length < SAMPLE_BYTES; start = end + 1) {
        int high = 0;
        /* After a high byte, a bracket may be the second half of a character. */
        for (end = start; end < length && bytes[end] && !strchr("\r\n<>\"", bytes[end]) &&
                          !(bytes[end] == '[' && !(end > start && bytes[end - 1] & 0x80)) &&
                          !(end - start > SAMPLE_BYTES && !(high % 2));
             end++)
            high += (unsigned char)bytes[end] >> 7;
        size_t kept = end - start;
        if (high && utf8_longest_character(bytes + start, kept) < 3) {
            text_add_bytes(sample, bytes + start, kept);
            text_add_char(sample, ' ');
            count += high;
        }
    }
    return count;
}

/* Sets the name, and gives its score. */
static int choose(const struct text *sample, char name[CHARSET_NAME_SIZE])
{
    const char *best = WESTERN;
    int best_score = score_western(sample);
    for (size_t i = 0; i <= COUNT_OF(DOUBLE_BYTE); i++) {
        bool is_cyrillic = i == COUNT_OF(DOUBLE_BYTE);
        int score =
            is_cyrillic ? score_cyrillic(sample) : score_double_byte(&DOUBLE_BYTE[i], sample);
        if (score > best_score) {
            best = is_cyrillic ? "WINDOWS-1251" : DOUBLE_BYTE[i].name;
            best_score = score;
        }
    }
    snprintf(name, CHARSET_NAME_SIZE, "%s", best);
    return best_score;
}

static bool reads_cleanly(const char *charset, const struct text *sample)
{
    struct text text = {0};
    bool is_clean = charset_convert(charset, sample->bytes, sample->length, &text) &&
                    !strstr(text_string(&text), REPLACEMENT_CHARACTER) &&
                    text_string(&text)[0] == ' ';
    text_free(&text);
    return is_clean;
}

void charset_guess(const char *bytes, size_t length, char name[CHARSET_NAME_SIZE])
{
    struct text sample = {0};
    struct text detected = {0};
    int count = take_sample(bytes, length, &sample);
    int score = choose(&sample, name);
    /* The score can't tell one Latin charset from another, and knows no Greek or KOI8-R. */
    bool is_western = strcmp(name, WESTERN) == 0;
    if (is_western ? count >= ENOUGH_FOR_DETECTOR / 4
                   : count >= ENOUGH_FOR_DETECTOR && score < 2 * count)
        charset_detect(sample.bytes, sample.length, &detected);
    if (detected.length && detected.length < CHARSET_NAME_SIZE &&
        !begins_with(detected.bytes, "utf") && reads_cleanly(detected.bytes, &sample))
        snprintf(name, CHARSET_NAME_SIZE, "%s", detected.bytes);
    text_free(&sample);
    text_free(&detected);
}
