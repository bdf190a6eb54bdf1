#include "server/store/glicko.h"

#include <math.h>

static const double SCALE = 173.7178;
static const double TAU = 0.75;
static const double PERIODS_A_DAY = 0.21436;
static const double MIN_RATING = 400;
static const double MAX_RATING = 1e5;
static const double MAX_CHANGE = 700; /* in one game */
static const double MIN_DEVIATION = 45;
static const double PROVISIONAL_DEVIATION = 110;
static const double MAX_DEVIATION = 500;
static const double MAX_VOLATILITY = 0.1;
static const double PRECISION = 1e-6;

enum { MAX_ROUNDS = 1000 };

const struct rating NEW_RATING = {1500, 500, 0.09};

/* The paper's symbols, for the equation whose root is the log of the new volatility squared. */
struct equation {
    double a, tau, phi, v, delta;
};

static double square(double x)
{
    return x * x;
}

static double f(const struct equation *e, double x)
{
    double spread = square(e->phi) + e->v + exp(x);
    return exp(x) * (square(e->delta) - spread) / (2 * square(spread)) -
           (x - e->a) / square(e->tau);
}

/* Brackets the root, and closes in on it by the Illinois method. */
static double new_volatility(const struct equation *e)
{
    double surprise = square(e->delta) - square(e->phi) - e->v;
    double x_a = e->a;
    double x_b = surprise > 0 ? log(surprise) : e->a - e->tau;
    while (surprise <= 0 && f(e, x_b) < 0)
        x_b -= e->tau;

    double f_a = f(e, x_a);
    double f_b = f(e, x_b);
    for (int i = 0; i < MAX_ROUNDS && fabs(x_b - x_a) > PRECISION; i++) {
        double x_c = x_a + (x_a - x_b) * f_a / (f_b - f_a);
        double f_c = f(e, x_c);
        if (f_c * f_b <= 0) {
            x_a = x_b;
            f_a = f_b;
        } else {
            f_a /= 2;
        }
        x_b = x_c;
        f_b = f_c;
    }
    return exp(x_a / 2);
}

struct rating glicko_period(struct rating player, const struct encounter *games, size_t count,
                            double tau, double elapsed_periods)
{
    double information = 0;
    double gain = 0;
    for (size_t i = 0; i < count; i++) {
        const struct rating *opponent = &games[i].opponent;
        double g = 1 / sqrt(1 + 3 * square(opponent->deviation / SCALE) / square(M_PI));
        double expected = 1 / (1 + exp(-g * (player.value - opponent->value) / SCALE));
        information += square(g) * expected * (1 - expected);
        gain += g * (games[i].score - expected);
    }

    const struct equation equation = {
        .a = log(square(player.volatility)),
        .tau = tau,
        .phi = player.deviation / SCALE,
        .v = 1 / information,
        .delta = gain / information,
    };
    double volatility = new_volatility(&equation);
    double doubt = square(equation.phi) + elapsed_periods * square(volatility);
    double phi = 1 / sqrt(1 / doubt + information);
    return (struct rating){player.value + SCALE * square(phi) * gain, SCALE * phi, volatility};
}

struct rating rating_after_game(struct rating player, struct encounter game)
{
    struct rating rating = glicko_period(player, &game, 1, TAU, 0);
    rating.value = fmin(fmax(rating.value, player.value - MAX_CHANGE), player.value + MAX_CHANGE);
    return (struct rating){fmax(rating.value, MIN_RATING), fmax(rating.deviation, MIN_DEVIATION),
                           fmin(rating.volatility, MAX_VOLATILITY)};
}

struct rating rating_after_rest(struct rating player, double days)
{
    double doubt = fmax(days, 0) * PERIODS_A_DAY * square(SCALE * player.volatility);
    player.deviation = fmin(sqrt(square(player.deviation) + doubt), MAX_DEVIATION);
    return player;
}

bool rating_is_provisional(struct rating rating)
{
    return rating.deviation >= PROVISIONAL_DEVIATION;
}

bool rating_is_possible(struct rating rating)
{
    return rating.value >= MIN_RATING && rating.value <= MAX_RATING &&
           rating.deviation >= MIN_DEVIATION && rating.deviation <= MAX_DEVIATION &&
           rating.volatility > 0 && rating.volatility <= MAX_VOLATILITY;
}
