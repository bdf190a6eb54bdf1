/* What a run of results says about the difference in strength between two players. */
#pragma once

/* Independent scores from 0 to 1: of games, or of pairs of games that share an opening. */
struct elo_sample {
    double count;
    double sum;
    double squares;
};

/* A difference is infinite where one player has scored nothing. */
struct elo_estimate {
    double share; /* of the points */
    double difference;
    double low, high; /* the 95% interval */
};

void elo_add(struct elo_sample *sample, double score);

/* The sample must not be empty. */
struct elo_estimate elo_estimate(struct elo_sample sample);
