#!/bin/sh
# usage: tools/engine/train.sh [nothing|present] [PERCENT]
# Retrains common/engine/five/weights.bin by self-play, and prints values for the constants in
# five/tuning.h and general/search.c. It starts from nothing, the default, or from the present
# weights. Run it from the project's root. It takes about 45 minutes on one core, or PERCENT of that
# for a weaker network. Most rounds are limited by CPU time, so no two runs give the same numbers.
# shellcheck disable=SC2086 # the lists of constants are meant to be split into words
set -euf
start=${1:-nothing}
percent=${2:-100}
case $start/$percent in
nothing/*[!0-9]* | present/*[!0-9]* | */0*) start= ;;
esac
if [ $# -gt 2 ] || { [ "$start" != nothing ] && [ "$start" != present ]; }; then
    echo "usage: $0 [nothing|present] [PERCENT]" >&2
    exit 2
fi

weights=$PWD/common/engine/five/weights.bin
data=build/engine/samples
mkdir -p $data

# play ROUND SAMPLES OPTION...
play() {
    round=$1 samples=$(($2 * percent / 100))
    shift 2
    make build/engine/selfplay build/engine/tune
    echo "Round $round: $samples samples" >&2
    build/engine/selfplay --seed $((round + 1)) --samples $samples "$@" >"$data/$round"
}

fit() {
    (cd $data && ../tune "$@" >weights.bin)
    cp $data/weights.bin "$weights"
}

five='COST[0]=5 COST[1]=6 COST[2]=5 LEAD_BONUS=6 FOUR_BONUS=6 LEAF_DEPTH[0]=6 LEAF_DEPTH[1]=12
    LEAF_DEPTH[2]=12 UNGUIDED_PERCENT=16 KILLER_BONUS=40 HISTORY_BONUS=60 REDUCTION[0]=18
    REDUCTION[1]=22 REDUCTION[2]=22 MAIN_LINE_PERCENT=28 THREE_PERCENT=35 FOUR_PERCENT=35
    REFUTED_PERCENT=38 ROOT_GROWTH=5 DEEP_REDUCTION=36 RANK_REDUCTION=16 ROOT_PERCENT=32
    PRUNING_SLACK=12 BEHIND_PRUNING=20 MOVE_COUNT_BASE=14 FUTILITY_BASE[0]=50 FUTILITY_BASE[1]=90
    FUTILITY_BASE[2]=110 CAUTION_PERCENT=30 FUTILITY_PER_PLY=32 RAZOR_BASE=120 RAZOR_PER_PLY=70
    TRUST_PERCENT=40'
general='LEAST_WIDTH=2 UNREDUCED_MOVES=1 HUNT_WIDTH=2 HUNT_NODES=4 HUNT_TURNS=1
    WORTH_TO_MOVER[1]=14 WORTH_TO_MOVER[2]=5 WORTH_TO_MOVER[3]=2
    WORTH_TO_WAITER[1]=10 WORTH_TO_WAITER[2]=4 WORTH_TO_WAITER[3]=1
    WORTH_OF_FILLING[1]=14 WORTH_OF_FILLING[2]=6 WORTH_OF_FILLING[3]=2
    WORTH_OF_BLOCKING[1]=11 WORTH_OF_BLOCKING[2]=5 WORTH_OF_BLOCKING[3]=2'

# The novice's games are the only teacher of the first network; each later one teaches the next.
if [ "$start" = nothing ]; then
    play 0 200000 --level 1 --nodes 10
    fit --hindsight 100 --epochs 3 --rate 9000 0
    play 1 200000 --nodes 200
    fit --start "$weights" --hindsight 85 --epochs 4 --rate 9000 1
    play 2 300000 --nodes 500
    fit --start "$weights" --epochs 5 --rate 9000 2
fi
play 3 400000 --nodes 1400
fit --start "$weights" --epochs 5 --rate 7000 3
play 4 500000 --us 1500 --pace 12 $five
fit --start "$weights" --epochs 5 --rate 6000 3 4
play 5 500000 --us 2500 --pace 8 $five
fit --start "$weights" --epochs 8 --rate 5000 3 4 5

play 6 80000 --rule connect6 --nodes 4000 --pace 25 $general
