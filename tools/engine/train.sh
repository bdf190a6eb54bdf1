#!/bin/sh
# Makes common/engine/five/weights.c from nothing, in about an hour on one core, and prints values
# for the constants in five/tuning.h and general/search.c. Run it from the project's root.
# The last rounds are limited by CPU time, so a rerun gives a network as good, but not the same.
# shellcheck disable=SC2086 # the lists of constants are meant to be split into words
set -euf
data=build/engine/samples
mkdir -p $data

play() {
    round=$1
    shift
    make engine-tools
    build/engine/selfplay --seed $((round + 1)) "$@" >"$data/$round"
}

fit() {
    (cd $data && ../tune "$@" >weights.c)
    cp $data/weights.c common/engine/five/weights.c
}

five='QUIET_COST=5 DEFENCE_COST=6 LEAD_BONUS=6 FOUR_BONUS=8 LEAF_DEFENCE=8 KILLER_BONUS=50
    HISTORY_BONUS=60 HISTORY_GAIN=32 HISTORY_LOSS=12 QUIET_REDUCTION=16 DEFENCE_REDUCTION=20
    DEEP_REDUCTION=30 RANK_REDUCTION=14 ROOT_PERCENT=30 PRUNING_SLACK=12 BEHIND_PRUNING=20
    MOVE_COUNT_BASE=16 MOVE_COUNT_PER_PLY=6 KEEP_DEEPER=36 FUTILITY_BASE=60 FUTILITY_PRESSED=80
    FUTILITY_PER_PLY=35 RAZOR_BASE=130 RAZOR_PER_PLY=80 TRUST_PERCENT=50'
general='LEAST_WIDTH=2 UNREDUCED_MOVES=1 HUNT_WIDTH=2 HUNT_NODES=4 HUNT_TURNS=1
    WORTH_TO_MOVER[1]=14 WORTH_TO_MOVER[2]=5 WORTH_TO_MOVER[3]=2
    WORTH_TO_WAITER[1]=10 WORTH_TO_WAITER[2]=4 WORTH_TO_WAITER[3]=1
    WORTH_OF_FILLING[1]=14 WORTH_OF_FILLING[2]=6 WORTH_OF_FILLING[3]=2
    WORTH_OF_BLOCKING[1]=11 WORTH_OF_BLOCKING[2]=5 WORTH_OF_BLOCKING[3]=2'

# The novice's games are the only teacher of the first network; each later one teaches the next.
play 0 --samples 60000 --level 1 --nodes 10
fit --start random --outcome 100 --epochs 3 0
play 1 --samples 50000 --nodes 200
fit --outcome 50 --epochs 4 1
play 2 --samples 80000 --nodes 400
fit --outcome 30 --epochs 4 2
play 3 --samples 100000 --nodes 600
fit --outcome 25 --epochs 5 3
play 4 --samples 150000 --nodes 1000
fit --epochs 5 3 4
play 5 --samples 250000 --nodes 1500
fit --epochs 6 4 5
play 6 --samples 200000 --us 2500 --pace 12 $five
fit --epochs 6 4 5 6
play 7 --samples 115000 --us 4000 --pace 7 $five
fit --epochs 7 --rate 2000 5 6 7
play 8 --samples 155000 --us 7000 --pace 8 $five
fit --epochs 14 --rate 2500 5 6 7 8

play 9 --rule connect6 --samples 80000 --nodes 4000 --pace 25 $general
