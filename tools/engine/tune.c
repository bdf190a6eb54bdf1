/* Fits the network to selfplay's samples, and writes common/engine/five/weights.c. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/version.h"
#include "common/engine/five/tactics.h"
#include "tools/engine/model.h"
#include "tools/engine/samples.h"
#include "tools/engine/tool.h"

static const char USAGE[] =
    "usage: tune [--epochs N] [--rate MILLIONTHS] [--outcome PERCENT] [--start random|engine]\n"
    "            FILE... > weights.c";

enum {
    BATCH = 256,
    /* Whole stretches are held out, as neighbours in a file come from the same game. */
    STRETCH = 500,
    STRETCHES_PER_HELD_OUT = 40,
    LINE_WIDTH = 100,
};

struct examples {
    struct example *items;
    int count;
    int capacity;
};

struct reader {
    struct position position;
    struct pattern_library library;
    int64_t outcome_percent;
    int64_t read_count;
    struct examples training;
    struct examples held_out;
};

static struct example_cell describe_cell(const struct position *position, const struct game *game,
                                         int index)
{
    struct example_cell described = {0};
    struct cell cell = position_cell(position, index);
    for (int i = 0; i < 2; i++) {
        enum side side = i == 0 ? position->mover : side_other(position->mover);
        int first_row = position->patterns[side]->has_fouls ? FEATURE_COUNT : 0;
        for (int d = 0; d < DIRECTION_COUNT; d++)
            described.rows[i][d] =
                (uint8_t)(first_row + position->cells[index].features.of[side][d]);
    }
    for (int age = 0; age < 2 && age < game->move_count; age++) {
        struct cell past = game_move(game, game->move_count - 1 - age);
        int across = abs(cell.col - past.col);
        int up = abs(cell.row - past.row);
        if (across <= NEAR_REACH && up <= NEAR_REACH)
            described.nearness[age] = (uint8_t)nearness_slot(across, up);
    }
    return described;
}

static float win_chance(const struct reader *reader, const struct sample *sample)
{
    if (score_is_forced(sample->score))
        return sample->score > 0 ? 1 : 0;
    float searched = 1 / (1 + expf((float)-sample->score / SCORE_PER_LOG_ODDS));
    float share = sample->outcome == OUTCOME_UNKNOWN ? 0 : (float)reader->outcome_percent / 100;
    return (1 - share) * searched + share * (float)(sample->outcome + 1) / 2;
}

/* False for a position that the search would never show to the network. */
static bool make_example(struct reader *reader, const struct sample *sample,
                         struct example *example)
{
    struct position *position = &reader->position;
    if (sample->game.variant.k != FIVE)
        return false;
    position_set(position, &reader->library, &sample->game);
    enum pressure pressure = tactics_pressure(position);
    struct search_limit limit = {.next_poll = INT64_MAX};
    struct index_list active;
    position_list_active(position, &active);
    if (active.count == 0 || pressure == PRESSURE_FOUR ||
        tactics_win_by_fours(position, &limit) > 0)
        return false;

    *example = (struct example){.cells = xcalloc((size_t)active.count, sizeof *example->cells),
                                .best = NO_BEST,
                                .win_chance = win_chance(reader, sample)};
    struct index_list moves;
    bool is_move[INDEX_COUNT] = {0};
    tactics_list_moves(position, pressure, &moves);
    for (int i = 0; i < moves.count; i++)
        is_move[moves.indexes[i]] = !position_is_foul(position, position->mover, moves.indexes[i]);
    for (int i = 0; i < active.count; i++) {
        int index = active.indexes[i];
        int place = is_move[index] ? example->move_count++
                                   : active.count - 1 - (example->cell_count - example->move_count);
        example->cells[place] = describe_cell(position, &sample->game, index);
        example->cell_count++;
        if (is_move[index] && index == position_index(position, sample->best) &&
            !score_is_loss(sample->score))
            example->best = place;
    }
    return true;
}

static void read_file(struct reader *reader, const char *path)
{
    FILE *file = samples_open(path);
    struct sample sample;
    while (sample_read(file, &sample)) {
        bool is_held_out = reader->read_count++ / STRETCH % STRETCHES_PER_HELD_OUT == 0;
        struct examples *examples = is_held_out ? &reader->held_out : &reader->training;
        if (examples->count == examples->capacity) {
            examples->capacity = 2 * examples->capacity + STRETCH;
            examples->items =
                xrealloc(examples->items, (size_t)examples->capacity * sizeof *examples->items);
        }
        examples->count += make_example(reader, &sample, &examples->items[examples->count]);
    }
    fclose(file);
}

static void shuffle(struct examples *examples, struct random *random)
{
    for (int i = examples->count - 1; i > 0; i--) {
        int other = random_below(random, i + 1);
        struct example kept = examples->items[i];
        examples->items[i] = examples->items[other];
        examples->items[other] = kept;
    }
}

static void report(const char *name, struct losses losses)
{
    fprintf(stderr, "  %s: value %.4f, policy %.4f, best first %.1f%%", name,
            losses.value / (double)losses.positions, losses.policy / (double)losses.rankings,
            100 * (double)losses.best_ranked_first / (double)losses.rankings);
}

/* The rate falls in a straight line, to nothing at the end. */
static void train(struct model *model, struct reader *reader, int64_t epochs, double rate,
                  struct random *random)
{
    struct examples *training = &reader->training;
    for (int epoch = 0; epoch < epochs; epoch++) {
        struct losses seen = {0};
        struct losses unseen = {0};
        shuffle(training, random);
        for (int i = 0; i < training->count; i++) {
            model_run(model, &training->items[i], true, &seen);
            double progress = (epoch + (double)i / training->count) / (double)epochs;
            if (i % BATCH == BATCH - 1)
                model_step(model, (float)(rate * (1 - progress)));
        }
        for (int i = 0; i < reader->held_out.count; i++)
            model_run(model, &reader->held_out.items[i], false, &unseen);
        fprintf(stderr, "epoch %d", epoch + 1);
        report("training", seen);
        report("held out", unseen);
        fputc('\n', stderr);
    }
}

static void print_row(const int16_t *numbers, int count)
{
    while (count > 1 && numbers[count - 1] == 0)
        count--;
    int column = printf("    {");
    for (int i = 0; i < count; i++) {
        if (column > LINE_WIDTH - (int)sizeof "-1000},")
            column = printf("\n     ") - 1;
        column += printf("%d%s", numbers[i], i + 1 < count ? "," : "},\n");
    }
}

#define PRINT_VECTOR(weights, name)                                                                \
    do {                                                                                           \
        puts("  ." #name " =");                                                                    \
        print_row((weights).name, COUNT_OF((weights).name));                                       \
    } while (0)

#define PRINT_MATRIX(weights, name)                                                                \
    do {                                                                                           \
        puts("  ." #name " = {");                                                                  \
        for (size_t row = 0; row < COUNT_OF((weights).name); row++)                                \
            print_row((weights).name[row], COUNT_OF((weights).name[row]));                         \
        puts("  },");                                                                              \
    } while (0)

static void print_weights(const struct model *model)
{
    struct weights weights;
    model_round(model, &weights);
    puts("/* Written by tools/engine/tune.c, as tools/engine/train.sh runs it. */\n"
         "#include \"common/engine/five/weights.h\"\n\n"
         "/* clang-format off */\n"
         "const struct weights WEIGHTS = {");
    PRINT_MATRIX(weights, lines);
    PRINT_MATRIX(weights, hidden);
    PRINT_VECTOR(weights, hidden_bias);
    PRINT_VECTOR(weights, value);
    PRINT_MATRIX(weights, policy);
    PRINT_VECTOR(weights, policy_bias);
    PRINT_MATRIX(weights, nearness);
    puts("};");
}

int main(int argc, char **argv)
{
    static struct reader reader = {.outcome_percent = 20};
    int64_t epochs = 6;
    int64_t rate = 3000;
    const char *start = "engine";
    const struct tool_option options[] = {
        {"epochs", &epochs, NULL},
        {"rate", &rate, NULL},
        {"outcome", &reader.outcome_percent, NULL},
        {"start", NULL, &start},
    };
    int next = tool_options(argc, argv, USAGE, options, COUNT_OF(options));
    bool from_engine = strcmp(start, "engine") == 0;
    if (next == argc || epochs == 0 || (!from_engine && strcmp(start, "random") != 0))
        tool_exit(EXIT_USAGE, "%s", USAGE);
    for (; next < argc; next++)
        read_file(&reader, argv[next]);
    if (reader.training.count < BATCH)
        tool_exit(EXIT_FAILURE, "There are too few samples to learn from.");
    fprintf(stderr, "%d positions, and %d held out\n", reader.training.count,
            reader.held_out.count);

    struct random random = {1};
    struct model *model = model_new(from_engine, &random);
    train(model, &reader, epochs, (double)rate / 1e6, &random);
    print_weights(model);
    free(model);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
