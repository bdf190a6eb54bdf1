#include "client/pbrain/brain.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "common/base/keyword.h"
#include "common/base/monotonic.h"
#include "common/base/number.h"
#include "common/base/version.h"
#include "common/wire/line.h"

enum {
    SMALLEST_BOARD = 5,
    BYTES_BESIDE_ENGINE = 6 << 20,
    LEAST_ENGINE_BYTES = 1, /* 0 would ask for the default */
    /* A larger table gains little, and touching its pages for the first time is slow. */
    MOST_ENGINE_BYTES = 56 << 20,
};

void brain_init(struct brain *brain, enum level level, uint64_t seed)
{
    *brain = (struct brain){
        .level = level,
        .seed = seed,
        .rule = rule_find("gomoku"),
        .turn_ms = ENGINE_NO_LIMIT,
        .match_ms = ENGINE_NO_LIMIT,
        .left_ms = ENGINE_NO_LIMIT,
    };
}

void brain_free(struct brain *brain)
{
    engine_free(brain->engine);
    brain->engine = NULL;
}

/* The rest of a line that has exactly `count` numbers, none of them below 0. */
static bool parse_numbers(const char *text, int count, int *numbers)
{
    return !strchr(text, '-') && gomocup_scan_numbers(&text, count, numbers) && !*text;
}

static struct gomocup_point point_in(const int *numbers)
{
    return (struct gomocup_point){numbers[0], numbers[1]};
}

static int64_t elapsed_ms(void *context)
{
    const struct brain *brain = context;
    return monotonic_ms() - brain->asked_at_ms;
}

static bool has_heard_end(void *context)
{
    const struct brain *brain = context;
    return input_holds_end(brain->input);
}

static int threads_that_fit(const struct brain *brain)
{
    int64_t spare = brain->max_memory - BYTES_BESIDE_ENGINE - MOST_ENGINE_BYTES;
    return brain->max_memory == 0
               ? brain->threads
               : (int)min64(brain->threads, 1 + max64(0, spare) / ENGINE_BYTES_PER_THREAD);
}

/* May think until `percent` of the time for this answer is gone. */
static struct engine_decision think(struct brain *brain, const struct game *game, int percent)
{
    if (!brain->engine) {
        int64_t bytes = max64(brain->max_memory - BYTES_BESIDE_ENGINE, LEAST_ENGINE_BYTES);
        brain->engine =
            engine_new(brain->max_memory > 0 ? (size_t)min64(bytes, MOST_ENGINE_BYTES) : 0);
    }
    struct engine_clock clock = {
        .left_ms = brain->is_untimed ? ENGINE_NO_LIMIT : brain->left_ms,
        .per_move_ms = brain->turn_ms,
        .move_count = game_ply(game),
    };
    struct engine_request request = {
        .game = game,
        .level = brain->level,
        .seed = brain->seed,
        .budget_ms = engine_budget_ms(clock) * percent / 100,
        .reserve_ms = engine_reserve_ms(clock),
        .max_nodes = brain->max_nodes,
        .threads = threads_that_fit(brain),
        .elapsed_ms = elapsed_ms,
        .should_stop = brain->watches_for_end ? has_heard_end : NULL,
        .context = brain,
    };
    return engine_decide(brain->engine, &request);
}

/* Says the stones from `first` on, and keeps the clock for a manager that sends no time_left. */
static void announce(struct brain *brain, int first)
{
    const struct stones *stones = &brain->stones;
    for (int i = first; i < stones->count; i++) {
        struct gomocup_point point = gomocup_point_of(stones->placed[i].cell, stones->height);
        printf("%d,%d%c", point.x, point.y, i + 1 < stones->count ? ' ' : '\n');
    }
    if (brain->left_ms != ENGINE_NO_LIMIT)
        brain->left_ms -= elapsed_ms(brain);
}

static bool move(struct brain *brain, struct problem *problem)
{
    struct game game;
    stones_to_game(&brain->stones, brain->rule, &game);
    if (!has_legal_stone(&game))
        return problem_set(problem, "there is no legal move left");
    struct engine_decision decision = think(brain, &game, 100);
    printf("MESSAGE depth %d score %d forced %d nodes %" PRId64 " ms %" PRId64 "\n", decision.depth,
           decision.score, decision.forced_plies, decision.nodes, elapsed_ms(brain));
    brain->stones.placed[brain->stones.count++] = (struct stone){decision.cell, OWNER_BRAIN};
    announce(brain, brain->stones.count - 1);
    return true;
}

/* Makes the stones those of `game`, with the brain as `side`. */
static void adopt(struct brain *brain, const struct game *game, enum side side)
{
    brain->stones.count = game->move_count;
    for (int i = 0; i < game->move_count; i++) {
        bool is_own = game_stone(game, i) == side;
        brain->stones.placed[i] =
            (struct stone){game_move(game, i), is_own ? OWNER_BRAIN : OWNER_OPPONENT};
    }
}

static bool open_swap2(struct brain *brain, struct problem *problem)
{
    const struct opening *swap2 = opening_find("swap2");
    const struct stones *listed = &brain->listed;
    struct game game;
    game_start_opening(
        &game, (struct variant){brain->rule, listed->width, listed->height, brain->rule->k, false},
        swap2);
    if (listed->count != 0 && listed->count != 3 && listed->count != 5)
        return problem_set(problem, "SWAP2BOARD takes 0, 3 or 5 stones, not %d", listed->count);
    for (int i = 0; i < listed->count; i++) {
        game_choose(&game, CHOICE_MORE); /* a fourth stone means that this was chosen */
        game_play(&game, listed->placed[i].cell);
    }

    if (listed->count > 0) {
        enum choice choice = think(brain, &game, 50).choice;
        game_choose(&game, choice);
        if (choice != CHOICE_MORE) {
            adopt(brain, &game, choice == CHOICE_O ? SIDE_O : SIDE_X);
            if (choice == CHOICE_X)
                return move(brain, problem);
            puts("SWAP");
            return true;
        }
    }
    while (!game_turn(&game).may_choose)
        game_play(&game, think(brain, &game, 100).cell);
    adopt(brain, &game, SIDE_O);
    announce(brain, listed->count);
    return true;
}

static bool list_stone(struct brain *brain, const char *line, struct problem *problem)
{
    int numbers[3] = {[2] = OWNER_OPPONENT};
    bool has_owner = brain->listing == LISTING_BOARD;
    if (!parse_numbers(line, has_owner ? 3 : 2, numbers) || numbers[2] < OWNER_BRAIN ||
        numbers[2] > OWNER_SPENT)
        return problem_set(problem,
                           has_owner ? "a stone is X,Y,1 or X,Y,2 or X,Y,3" : "a stone is X,Y");
    return stones_add(&brain->listed, point_in(numbers), (enum owner)numbers[2], problem);
}

static bool require_board(const struct brain *brain, struct problem *problem)
{
    return brain->stones.width > 0 || problem_set(problem, "send START first");
}

static bool finish_listing(struct brain *brain, struct problem *problem)
{
    enum listing listing = brain->listing;
    brain->listing = LISTING_NONE;
    if (!require_board(brain, problem))
        return false;
    if (brain->listing_problem.text[0] != '\0')
        return problem_set(problem, "%s", brain->listing_problem.text);
    if (listing == LISTING_SWAP2)
        return open_swap2(brain, problem);
    brain->stones = brain->listed;
    return move(brain, problem);
}

static void start_listing(struct brain *brain, enum listing listing)
{
    brain->listing = listing;
    brain->listed = (struct stones){.width = brain->stones.width, .height = brain->stones.height};
    brain->listing_problem.text[0] = '\0';
}

static bool on_restart(struct brain *brain, const int *numbers, struct problem *problem)
{
    (void)numbers;
    (void)problem;
    brain->stones.count = 0;
    brain->seed++;
    if (brain->match_ms != ENGINE_NO_LIMIT)
        brain->left_ms = brain->match_ms;
    puts("OK");
    return true;
}

static bool on_rectstart(struct brain *brain, const int *numbers, struct problem *problem)
{
    int64_t width = numbers[0];
    int64_t height = numbers[1];
    if (min64(width, height) < SMALLEST_BOARD || max64(width, height) > BOARD_MAX)
        return problem_set(problem, "a board's sides must be from %d to %d", SMALLEST_BOARD,
                           BOARD_MAX);
    brain->stones.width = (uint8_t)width;
    brain->stones.height = (uint8_t)height;
    return on_restart(brain, numbers, problem);
}

static bool on_start(struct brain *brain, const int *numbers, struct problem *problem)
{
    return on_rectstart(brain, (const int[]){numbers[0], numbers[0]}, problem);
}

static bool on_begin(struct brain *brain, const int *numbers, struct problem *problem)
{
    (void)numbers;
    return move(brain, problem);
}

static bool on_turn(struct brain *brain, const int *numbers, struct problem *problem)
{
    return stones_add(&brain->stones, point_in(numbers), OWNER_OPPONENT, problem) &&
           move(brain, problem);
}

static bool on_play(struct brain *brain, const int *numbers, struct problem *problem)
{
    if (!stones_add(&brain->stones, point_in(numbers), OWNER_BRAIN, problem))
        return false;
    announce(brain, brain->stones.count - 1);
    return true;
}

static bool on_takeback(struct brain *brain, const int *numbers, struct problem *problem)
{
    if (!stones_remove(&brain->stones, point_in(numbers), problem))
        return false;
    puts("OK");
    return true;
}

/* INFO is never answered, so a key or a value that makes no sense is passed over. */
static void take_info(struct brain *brain, char *text)
{
    const char *key = line_cut_word(&text);
    const char *word = line_cut_word(&text);
    if (!word)
        return;
    bool is_negative = word[0] == '-';
    int64_t value;
    if (!number_parse(word + is_negative, 0, INT64_MAX, &value))
        return;
    value = is_negative ? 0 : value;
    int64_t limit_ms = value >= INT32_MAX ? ENGINE_NO_LIMIT : value;

    if (keyword_is(key, "timeout_turn")) {
        brain->turn_ms = limit_ms;
    } else if (keyword_is(key, "timeout_match")) {
        brain->is_untimed = value == 0;
        brain->match_ms = brain->is_untimed ? ENGINE_NO_LIMIT : limit_ms;
        if (brain->stones.count == 0 || brain->match_ms < brain->left_ms)
            brain->left_ms = brain->match_ms;
    } else if (keyword_is(key, "time_left")) {
        brain->left_ms = limit_ms;
    } else if (keyword_is(key, "rule")) {
        brain->rule = gomocup_rule_of(value);
    } else if (keyword_is(key, "thread_num")) {
        brain->threads = (int)min64(value, ENGINE_MAX_THREADS);
    } else if (keyword_is(key, "max_node")) {
        brain->max_nodes = value;
    } else if (keyword_is(key, "max_memory") && value != brain->max_memory) {
        brain->max_memory = value;
        brain_free(brain);
    }
}

/* The commands that answer at once and can fail. */
static const struct command {
    const char *name;
    const char *example;
    int number_count;
    bool needs_board;
    bool (*run)(struct brain *brain, const int *numbers, struct problem *problem);
} COMMANDS[] = {
    {"start", "START 15", 1, false, on_start},
    {"rectstart", "RECTSTART 20,15", 2, false, on_rectstart},
    {"restart", "RESTART", 0, true, on_restart},
    {"begin", "BEGIN", 0, true, on_begin},
    {"turn", "TURN 7,7", 2, true, on_turn},
    {"play", "PLAY 7,7", 2, true, on_play},
    {"takeback", "TAKEBACK 7,7", 2, true, on_takeback},
};

static bool run_command(struct brain *brain, char *line, struct problem *problem)
{
    const char *name = line_cut_word(&line);
    for (const struct command *command = COMMANDS; command < COMMANDS + COUNT_OF(COMMANDS);
         command++) {
        if (!keyword_is(name, command->name))
            continue;
        int numbers[2] = {0};
        if (!parse_numbers(line_cut_rest(line), command->number_count, numbers))
            return problem_set(problem, "write it like this: %s", command->example);
        return (!command->needs_board || require_board(brain, problem)) &&
               command->run(brain, numbers, problem);
    }
    if (keyword_is(name, "info"))
        take_info(brain, line);
    else if (keyword_is(name, "board"))
        start_listing(brain, LISTING_BOARD);
    else if (keyword_is(name, "swap2board"))
        start_listing(brain, LISTING_SWAP2);
    else if (keyword_is(name, "about"))
        puts("name=\"inarow\", version=\"" INAROW_VERSION "\", author=\"the inarow project\"");
    else
        puts("UNKNOWN command; pbrain-inarow --help lists them");
    return true;
}

void brain_read_line(struct brain *brain, char *line)
{
    struct problem problem;
    bool went_well = true;
    brain->asked_at_ms = monotonic_ms();
    line = line_cut_rest(line);
    if (line[0] == '\0')
        return;
    brain->watches_for_end = brain->input && !input_holds_end(brain->input);
    if (keyword_is(line, "end"))
        brain->has_ended = true;
    else if (brain->listing == LISTING_NONE)
        went_well = run_command(brain, line, &problem);
    else if (keyword_is(line, "done"))
        went_well = finish_listing(brain, &problem);
    else if (brain->listing_problem.text[0] == '\0')
        list_stone(brain, line, &brain->listing_problem);
    if (!went_well)
        printf("ERROR %s\n", problem.text);
}
