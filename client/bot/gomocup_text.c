#include "client/bot/gomocup_text.h"

#include <string.h>
#include <strings.h>

#include "common/base/number.h"
#include "common/base/utf8.h"

enum { ROW_TO_WIN = 5, MOVES_IN_RESERVE = 4 };

bool gomocup_can_express(struct variant variant, const struct opening *opening,
                         struct problem *problem)
{
    switch (variant.rule->family) {
    case FAMILY_GOMOKU:
    case FAMILY_RENJU:
        break;
    case FAMILY_CONNECT4:
    case FAMILY_PENTE:
        return problem_set(
            problem, "a Gomocup engine knows no %s, so it can't play %s; --level plays every rule",
            rule_has_gravity(variant.rule) ? "falling stones" : "captures", variant.rule->name);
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
    if (opening->is_championship)
        return problem_set(
            problem,
            "a Gomocup engine can't offer fifth stones or pass, so it can't play %s; "
            "--level plays every opening",
            opening->name);
    /* To the protocol a foul always loses, so fouls=lose needs no telling. */
    return true;
}

struct time_info gomocup_time_info(struct time_limits limits, struct time_control time)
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

/* Engines that give up say -1,-1, which is better told as a point off the board than ignored. */
static struct gomocup_reply read_points(enum gomocup_reply_kind kind, const char *cursor, int most)
{
    struct gomocup_reply reply = {.kind = kind};
    do {
        int xy[2];
        if (reply.point_count == most || !gomocup_scan_numbers(&cursor, 2, xy))
            return (struct gomocup_reply){.kind = REPLY_OTHER};
        reply.points[reply.point_count++] = (struct gomocup_point){xy[0], xy[1]};
    } while (*cursor);
    return reply;
}

struct gomocup_reply gomocup_read_reply(const char *line)
{
    static const struct {
        const char *word;
        enum gomocup_reply_kind kind;
    } words[] = {
        {"", REPLY_MESSAGE},        {"MESSAGE", REPLY_MESSAGE}, {"DEBUG", REPLY_MESSAGE},
        {"OK", REPLY_OK},           {"ERROR", REPLY_ERROR},     {"UNKNOWN", REPLY_UNKNOWN},
        {"SUGGEST", REPLY_SUGGEST}, {"SWAP", REPLY_SWAP},
    };
    line += utf8_mark_length(line);
    line += strspn(line, " ");

    size_t length = strcspn(line, " :");
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (length != strlen(words[i].word) || strncasecmp(line, words[i].word, length) != 0)
            continue;
        if (words[i].kind == REPLY_SUGGEST)
            return read_points(REPLY_SUGGEST, line + length, 1);
        return (struct gomocup_reply){.kind = words[i].kind};
    }
    return read_points(REPLY_POINTS, line, ANSWER_MAX_ACTIONS);
}

/* In playing order, which renju engines need. */
static void write_stones(struct text *out, const struct game *game, bool with_owners)
{
    for (int i = 0; i < game->move_count; i++) {
        struct gomocup_point point = gomocup_point_of(game_move(game, i), game->board.height);
        bool is_own = game_stone(game, i) == game_next_stone(game);
        text_addf(out, "%d,%d%s\n", point.x, point.y, !with_owners ? "" : is_own ? ",1" : ",2");
    }
    text_add(out, "DONE\n");
}

void gomocup_write_board(struct text *out, const struct game *game)
{
    text_add(out, "BOARD\n");
    write_stones(out, game, true);
}

void gomocup_write_swap2(struct text *out, const struct game *game, bool with_owners)
{
    text_add(out, "SWAP2BOARD\n");
    write_stones(out, game, with_owners);
}

bool gomocup_swap2_applies(const struct match *match)
{
    struct turn turn = match_turn(match);
    return turn.may_choose || (!turn.settled && match->game.move_count == 0);
}

static void add_action(struct answer *answer, struct action action)
{
    answer->actions[answer->action_count++] = action;
}

static bool has_right_shape(const struct gomocup_reply *reply, const struct match *match)
{
    struct turn turn = match_turn(match);
    if (!turn.may_choose)
        return reply->point_count == (turn.settled ? 1 : 3);
    return reply->point_count <= (game_choices(&match->game).count == 0 ? 2 : 1);
}

struct answer gomocup_interpret(const struct gomocup_reply *reply, const struct match *match)
{
    const struct board *board = &match->game.board;
    struct answer answer = {.kind = ANSWER_FAULT};
    if (!has_right_shape(reply, match)) {
        problem_set(&answer.why, "gave the wrong number of stones (%d)", reply->point_count);
        return answer;
    }
    if (reply->kind == REPLY_SWAP)
        add_action(&answer, (struct action){.kind = ACTION_CHOOSE, .choice = CHOICE_O});
    if (reply->point_count == 2) {
        /* The engine believes that it is playing swap2. */
        if (!match_turn(match).may_ask_more)
            return (struct answer){.kind = ANSWER_PASS};
        add_action(&answer, (struct action){.kind = ACTION_CHOOSE, .choice = CHOICE_MORE});
    }
    for (int i = 0; i < reply->point_count; i++) {
        struct gomocup_point point = reply->points[i];
        struct cell cell;
        if (!gomocup_cell_of(point, board->width, board->height, &cell)) {
            problem_set(&answer.why, "played %d,%d, which is off the board", point.x, point.y);
            return answer;
        }
        add_action(&answer, (struct action){.kind = ACTION_MOVE, .cell = cell});
    }
    answer.kind = ANSWER_ACTIONS;
    return answer;
}
