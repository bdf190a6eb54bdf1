#!/bin/sh
# usage: tools/engine/train.sh [present|nothing|connect6] [PERCENT]
# Run it from the project's root. PERCENT does only that share of the work.
# Each round overwrites weights.bin, for better or worse; git has the one from before.
#   present   retrains common/engine/five/weights.bin by self-play, starting from today's weights,
#             and prints values for the constants in five/tuning.h. It also learns from the samples
#             that earlier such runs left in build/engine/samples. About 25 minutes of one core.
#   nothing   the same, from random weights and no samples. About 40 minutes.
#   connect6  only prints values for the constants in general/search.c.
# Most rounds are limited by CPU time, so no two runs give the same numbers.
# shellcheck disable=SC2086 # the lists of constants and of samples are meant to be split into words
set -euf
mode=${1:-present}
percent=${2:-100}
case $#/$mode/$percent in
*/*/*[!0-9]* | */*/0*) mode= ;;
[0-2]/present/* | [0-2]/nothing/* | [0-2]/connect6/*) ;;
*) mode= ;;
esac
if [ -z "$mode" ]; then
    echo "usage: $0 [present|nothing|connect6] [PERCENT]" >&2
    exit 2
fi

weights=common/engine/five/weights.bin
data=build/engine/samples
run=$(($(date +%s) % 100000000))
mkdir -p $data

# play ROUND SAMPLES OPTION... leaves the name of the new file in $samples.
play() {
    round=$1 count=$(($2 * percent / 100))
    samples=$data/$run-$round
    shift 2
    make build/engine/selfplay build/engine/tune
    echo "Round $round: $count samples" >&2
    build/engine/selfplay --seed "$run$round" --samples $count "$@" >$samples
}

# Adds the round to those that are learnt from. A young network's games would mislead a later run.
keep() {
    if [ "$mode" = present ]; then
        mv $samples $samples.kept
        samples=$samples.kept
    fi
    kept="$kept $samples"
}

fit() {
    build/engine/tune "$@" >$data/weights.bin
    mv $data/weights.bin $weights
}

five='COST[0]=4 COST[1]=5 COST[2]=4 LEAD_BONUS=4 LEAF_DEPTH[0]=6 LEAF_DEPTH[1]=10 LEAF_DEPTH[2]=10
    UNGUIDED_PERCENT=14 KILLER_BONUS=35 ANSWER_BONUS=40 HISTORY_BONUS=50 REDUCTION[0]=12
    REDUCTION[1]=15 REDUCTION[2]=14 DEEP_REDUCTION=50 BEHIND_PERCENT=20 RANK_REDUCTION=14
    PRUNING_SLACK=10 BEHIND_PRUNING=20 MAIN_LINE_PERCENT=22 THREE_PERCENT=25 FOUR_PERCENT=30
    ROOT_PERCENT=28 ROOT_GROWTH=5 REFUTED_PERCENT=35 MOVE_COUNT_BASE=12 CORRECTION_PERCENT[0]=30
    CORRECTION_PERCENT[1]=20 FUTILITY_BASE[0]=45 FUTILITY_BASE[1]=80 FUTILITY_BASE[2]=100
    FUTILITY_PER_PLY=28 RAZOR_BASE=110 RAZOR_PER_PLY=70 TRUST_PERCENT=30 CAUTION_PERCENT=25'
general='LEAST_WIDTH=2 UNREDUCED_MOVES=1 HUNT_WIDTH=2 HUNT_NODES=4 HUNT_TURNS=1
    WORTH_TO_MOVER[1]=14 WORTH_TO_MOVER[2]=5 WORTH_TO_MOVER[3]=2
    WORTH_TO_WAITER[1]=10 WORTH_TO_WAITER[2]=4 WORTH_TO_WAITER[3]=1
    WORTH_OF_FILLING[1]=14 WORTH_OF_FILLING[2]=6 WORTH_OF_FILLING[3]=2
    WORTH_OF_BLOCKING[1]=11 WORTH_OF_BLOCKING[2]=5 WORTH_OF_BLOCKING[3]=2'

kept=
case $mode in
connect6)
    play 0 80000 --rule connect6 --nodes 4000 --pace 25 $general
    exit
    ;;
nothing)
    # The novice's games are the only teacher of the first network; each later one teaches the next.
    play 0 200000 --level 1 --nodes 10
    fit --hindsight 100 --epochs 3 --rate 9000 $samples
    play 1 200000 --nodes 200
    fit --start $weights --hindsight 85 --epochs 4 --rate 9000 $samples
    play 2 300000 --nodes 500
    fit --start $weights --epochs 5 --rate 9000 $samples
    play 3 400000 --nodes 1400
    keep
    fit --start $weights --epochs 5 --rate 7000 $kept
    ;;
present)
    kept=$(find $data -name '*.kept')
    ;;
esac
play 4 450000 --us 2000 --pace 4 $five
keep
fit --start $weights --epochs 4 --rate 4000 $kept
play 5 100000 --us 6000 --pace 4 $five
keep
fit --start $weights --epochs 6 --rate 2500 $kept
