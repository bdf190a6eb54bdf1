/* Fits the network to selfplay's samples, and writes its weights. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/alloc.h"
#include "common/base/version.h"
#include "common/engine/five/tactics.h"
#include "tools/engine/model.h"
#include "tools/engine/samples.h"
#include "tools/engine/tool.h"
#include "tools/engine/weights_file.h"

static const char USAGE[] =
    "usage: tune [--epochs N] [--rate MILLIONTHS] [--hindsight PERCENT] [--start WEIGHTS]\n"
    "            FILE... > WEIGHTS\n"
    "--hindsight is the share of a position's worth that comes from the next one in its game.\n"
    "Without --start it starts from random weights.";

enum {
    MOST_STONES = MAX_PLY - 16, /* leaves the position room for a run of fours */
    BATCH = 256,
    WARM_UP_EXAMPLES = 100 * BATCH,
    /* Whole stretches are held out, as neighbours in a file come from the same game. */
    STRETCH = 500,
    STRETCHES_PER_HELD_OUT = 30,
};

/* A move after which the mover's chance fell by more than this is no example to follow. */
static const float BLUNDER = 0.25F;

struct examples {
    struct example *items;
    int count;
    int capacity;
};

struct reader {
    struct position position; /* played out from an empty board */
    struct variant variant;
    struct pattern_library library;
    int64_t hindsight_percent;
    int64_t read_count;
    struct examples training;
    struct examples held_out;

    /* A game's samples come last first. This is about the one before, for its mover. */
    struct {
        int move_count;
        float searched_chance;
        float win_chance;
    } later;
};

struct label {
    float win_chance;
    bool has_best;
};

/* Blends the search's score with what came of it, which looks deeper for free: TD(lambda). */
static struct label label_sample(struct reader *reader, const struct sample *sample)
{
    float searched =
        1 / (1 + expf((float)-clamp_int(sample->score, -4000, 4000) / SCORE_PER_LOG_ODDS));
    struct label label = {searched, !score_is_loss(sample->score)};
    if (sample->outcome == OUTCOME_UNKNOWN)
        return label;
    bool has_later = reader->later.move_count == sample->game.move_count + 1;
    if (!score_is_forced(sample->score)) {
        float later = has_later ? 1 - reader->later.win_chance : (float)(sample->outcome + 1) / 2;
        label.win_chance += (later - searched) * (float)reader->hindsight_percent / 100;
        if (has_later && 1 - reader->later.searched_chance < searched - BLUNDER)
            label.has_best = false;
    }
    reader->later.move_count = sample->game.move_count;
    reader->later.searched_chance = searched;
    reader->later.win_chance = label.win_chance;
    return label;
}

/* One sample differs little from the next, so this is much quicker than position_set(). */
static void follow(struct reader *reader, const struct game *game)
{
    struct position *position = &reader->position;
    if (reader->variant.rule != game->variant.rule ||
        reader->variant.width != game->variant.width) {
        struct game empty;
        reader->variant = game->variant;
        game_start(&empty, game->variant);
        position_set(position, &reader->library, &empty);
    }
    for (int ply = 0; ply <= game->move_count; ply++) {
        int move =
            ply < game->move_count ? position_index(position, game_move(game, ply)) : NO_MOVE;
        if (ply < position->ply && position->plies[ply + 1].last_move == move)
            continue;
        while (position->ply > ply)
            position_undo(position);
        if (move != NO_MOVE)
            position_play(position, move);
    }
}

/* False for a position that the search would never show to the network. */
static bool make_example(struct reader *reader, const struct sample *sample,
                         struct example *example)
{
    struct label label = label_sample(reader, sample);
    struct position *position = &reader->position;
    if (sample->game.variant.k != FIVE || sample->game.move_count > MOST_STONES)
        return false;
    follow(reader, &sample->game);
    enum pressure pressure = tactics_pressure(position);
    struct search_limit limit = {.next_poll = INT64_MAX};
    if (pressure == PRESSURE_FOUR || tactics_win_by_fours(position, &limit) > 0)
        return false;

    struct index_list listed;
    struct index_list moves = {0};
    int best = NO_BEST;
    tactics_list_moves(position, pressure, &listed);
    for (int i = 0; i < listed.count; i++) {
        int index = listed.indexes[i];
        if (position_is_foul(position, position->mover, index) ||
            !features_are_active(position->cells[index].features))
            continue;
        if (label.has_best && index == position_index(position, sample->best))
            best = moves.count;
        index_list_add(&moves, index);
    }
    if (moves.count == 0)
        return false;
    *example = example_make(position, &sample->game, &moves);
    example->best = best;
    example->win_chance = label.win_chance;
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

/* Examples are visited at random, and there are far more than any cache holds. */
static void prefetch(const struct example *example)
{
    for (int i = 0; i < example->cell_count; i += 4)
        __builtin_prefetch(&example->cells[i]);
}

/* The rate rises briefly, then falls in a straight line, to nothing at the end. */
static void train(struct model *model, struct reader *reader, int64_t epochs, double rate,
                  struct random *random)
{
    struct examples *training = &reader->training;
    for (int epoch = 0; epoch < epochs; epoch++) {
        struct losses seen = {0};
        struct losses unseen = {0};
        shuffle(training, random);
        for (int i = 0; i < training->count; i++) {
            if (i + 1 < training->count)
                prefetch(&training->items[i + 1]);
            model_run(model, &training->items[i], true, &seen);
            double done = (double)epoch * training->count + i;
            double share =
                fmin(done / WARM_UP_EXAMPLES, 1 - done / training->count / (double)epochs);
            if (i % BATCH == BATCH - 1)
                learner_step(model_learner(model), (float)(rate * share));
        }
        for (int i = 0; i < reader->held_out.count; i++)
            model_run(model, &reader->held_out.items[i], false, &unseen);
        fprintf(stderr, "epoch %d", epoch + 1);
        report("training", seen);
        report("held out", unseen);
        fputc('\n', stderr);
    }
}

int main(int argc, char **argv)
{
    static struct reader reader = {.hindsight_percent = 60};
    static struct weights weights;
    int64_t epochs = 6;
    int64_t rate = 3000;
    const char *start = NULL;
    const struct tool_option options[] = {
        {"epochs", &epochs, NULL},
        {"rate", &rate, NULL},
        {"hindsight", &reader.hindsight_percent, NULL},
        {"start", NULL, &start},
    };
    int next = tool_options(argc, argv, USAGE, options, COUNT_OF(options));
    if (next == argc || epochs == 0 || reader.hindsight_percent > 100)
        tool_exit(EXIT_USAGE, "%s", USAGE);
    if (start)
        weights_read(start, &weights);
    for (; next < argc; next++)
        read_file(&reader, argv[next]);
    if (reader.training.count < BATCH)
        tool_exit(EXIT_FAILURE, "There are too few samples to learn from.");
    fprintf(stderr, "%d positions, and %d held out\n", reader.training.count,
            reader.held_out.count);

    struct random random = {1};
    struct model *model = model_new(start ? &weights : NULL, &random);
    train(model, &reader, epochs, (double)rate / 1e6, &random);
    learner_round(model_learner(model), &weights);
    weights_write(stdout, &weights);
    free(model);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
