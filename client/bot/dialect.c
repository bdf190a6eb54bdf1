#include "client/bot/dialect.h"

#include <string.h>
#include <strings.h>

#include "common/base/number.h"

enum { ROW_TO_WIN = 5, RULE_EXACTLY_FIVE = 1, RULE_RENJU = 4, RULE_CARO = 8 };

enum { MOVES_IN_RESERVE = 4 };

bool dialect_can_express(struct variant variant, struct problem *problem)
{
    switch (variant.rule->family) {
    case FAMILY_GOMOKU:
    case FAMILY_RENJU:
        break;
    case FAMILY_CONNECT6:
        return problem_set(problem,
                           "a Gomocup engine places one stone a turn, so it can't play %s; "
                           "--level plays every rule",
                           variant.rule->name);
    }
    if (variant.k != ROW_TO_WIN)
        return problem_set(problem,
                           "a Gomocup engine plays five in a row, not %s with %d; "
                           "name gomoku, standard, renju or caro, or use --level",
                           variant.rule->name, variant.k);
    return true;
}

int dialect_rule_code(const struct rule *rule)
{
    if (rule_has_fouls(rule))
        return RULE_RENJU;
    return rule->wins[SIDE_O] == RUN_UNBLOCKED   ? RULE_CARO
           : rule->wins[SIDE_O] == RUN_EXACTLY_K ? RULE_EXACTLY_FIVE
                                                 : 0;
}

struct point dialect_point(const struct board *board, struct cell cell)
{
    return (struct point){cell.col, board->height - 1 - cell.row};
}

struct time_info dialect_time_info(struct time_limits limits, struct time_control time)
{
    if (!time_is_limited(time))
        return (struct time_info){limits.move_ms, INT32_MAX};
    if (!time_has_bank(time))
        return (struct time_info){time_less_margin(limits.move_ms), INT32_MAX};
    /* Some engines spend all of timeout_turn, whatever is left. */
    int64_t share_ms = limits.game_ms / MOVES_IN_RESERVE + time.increment_ms;
    return (struct time_info){time_less_margin(min64(limits.move_ms, share_ms)),
                              time_less_margin(limits.game_ms)};
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " ");
}

/* Engines that give up say -1,-1, which is better told as a point off the board than ignored. */
static bool scan_coordinate(const char **cursor, int *coordinate)
{
    bool is_negative = **cursor == '-';
    int64_t value;
    *cursor += is_negative;
    if (!number_scan(cursor, INT32_MAX, &value))
        return false;
    *coordinate = (int)(is_negative ? -value : value);
    *cursor = skip_blanks(*cursor);
    return true;
}

static bool scan_point(const char **cursor, struct point *point)
{
    if (!scan_coordinate(cursor, &point->x) || **cursor != ',')
        return false;
    *cursor = skip_blanks(*cursor + 1);
    return scan_coordinate(cursor, &point->y);
}

static struct remark read_points(enum remark_kind kind, const char *cursor, int most)
{
    struct remark remark = {.kind = kind};
    do {
        if (remark.point_count == most ||
            !scan_point(&cursor, &remark.points[remark.point_count++]))
            return (struct remark){.kind = REMARK_NONSENSE};
    } while (*cursor);
    return remark;
}

struct remark dialect_read(const char *line)
{
    static const struct {
        const char *word;
        enum remark_kind kind;
    } words[] = {
        {"", REMARK_CHATTER},        {"MESSAGE", REMARK_CHATTER}, {"DEBUG", REMARK_CHATTER},
        {"OK", REMARK_OK},           {"ERROR", REMARK_ERROR},     {"UNKNOWN", REMARK_UNKNOWN},
        {"SUGGEST", REMARK_SUGGEST}, {"SWAP", REMARK_SWAP},
    };
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    if (strncmp(line, byte_order_mark, strlen(byte_order_mark)) == 0)
        line += strlen(byte_order_mark);
    line = skip_blanks(line);

    size_t length = strcspn(line, " :");
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (length != strlen(words[i].word) || strncasecmp(line, words[i].word, length) != 0)
            continue;
        if (words[i].kind == REMARK_SUGGEST)
            return read_points(REMARK_SUGGEST, skip_blanks(line + length), 1);
        return (struct remark){.kind = words[i].kind};
    }
    return read_points(REMARK_POINTS, line, ANSWER_MAX_ACTIONS);
}

/* In playing order, which renju engines need. */
static void write_stones(struct text *out, const struct game *game, bool with_owners)
{
    for (int i = 0; i < game->move_count; i++) {
        struct point point = dialect_point(&game->board, game_move(game, i));
        bool is_own = game_stone(game, i) == game_next_stone(game);
        text_addf(out, "%d,%d%s\n", point.x, point.y, !with_owners ? "" : is_own ? ",1" : ",2");
    }
    text_add(out, "DONE\n");
}

void dialect_write_board(struct text *out, const struct game *game)
{
    text_add(out, "BOARD\n");
    write_stones(out, game, true);
}

void dialect_write_swap2(struct text *out, const struct game *game)
{
    text_add(out, "SWAP2BOARD\n");
    write_stones(out, game, false);
}

bool dialect_swap2_applies(const struct match *match)
{
    struct turn turn = match_turn(match);
    return turn.may_choose || (!turn.settled && match->game.move_count == 0);
}

static void add_action(struct answer *answer, struct action action)
{
    answer->actions[answer->action_count++] = action;
}

static bool has_right_shape(const struct remark *remark, const struct match *match)
{
    struct turn turn = match_turn(match);
    if (!turn.may_choose)
        return remark->point_count == (turn.settled ? 1 : 3);
    return remark->point_count <= (game_choices(&match->game).count == 0 ? 2 : 1);
}

struct answer dialect_interpret(const struct remark *remark, const struct match *match)
{
    const struct board *board = &match->game.board;
    struct answer answer = {.kind = ANSWER_FAULT};
    if (!has_right_shape(remark, match)) {
        problem_set(&answer.why, "gave the wrong number of stones (%d)", remark->point_count);
        return answer;
    }
    if (remark->kind == REMARK_SWAP)
        add_action(&answer, (struct action){.kind = ACTION_CHOOSE, .choice = CHOICE_O});
    if (remark->point_count == 2) {
        /* The engine believes that it is playing swap2. */
        if (!match_turn(match).may_ask_more)
            return (struct answer){.kind = ANSWER_PASS};
        add_action(&answer, (struct action){.kind = ACTION_CHOOSE, .choice = CHOICE_MORE});
    }
    for (int i = 0; i < remark->point_count; i++) {
        struct point point = remark->points[i];
        if (point.x < 0 || point.x >= board->width || point.y < 0 || point.y >= board->height) {
            problem_set(&answer.why, "played %d,%d, which is off the board", point.x, point.y);
            return answer;
        }
        add_action(&answer, (struct action){.kind = ACTION_MOVE,
                                            .cell = cell_at(point.x, board->height - 1 - point.y)});
    }
    answer.kind = ANSWER_ACTIONS;
    return answer;
}
