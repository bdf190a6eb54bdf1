#!/bin/sh
# usage: embed.sh weights.bin
# Prints the file as C macros, for common/engine/five/weights.c. weights_file.h has its format.
set -eu

if [ "$(head -c 14 "$1")" != inarow-weights ]; then
    echo "embed.sh: $1 is not a file of weights" >&2
    exit 1
fi
od -An -v -j14 -tu1 "$1" | awk '
    { for (i = 1; i <= NF; i++) bytes[count++] = $i }
    END {
        print "#define WEIGHTS_FILE_VERSION " bytes[0] + 256 * bytes[1]
        print "#define WEIGHTS_FILE_BYTES " count - 2
        printf "#define WEIGHTS_FILE_NUMBERS"
        for (i = 2; i < count; i += 2)
            printf " %d,%s", bytes[i] + 256 * (bytes[i + 1] - 256 * (bytes[i + 1] > 127)),
                   (i % 64 ? "" : " \\\n")
        print "\n"
    }'
