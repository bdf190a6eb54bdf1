#!/bin/sh
# usage: gather.sh PROGRAM FOLDER
#
# Fills FOLDER with a program and what it needs of this machine, and prints C that embeds it all.
set -eu
program=$1 folder=$2 name=${1##*/}

rm -rf "$folder"
mkdir -p "$folder/lib"
strip -o "$folder/lib/$name" "$program"

# The loader is what runs, so it gets the name that ps should show.
libraries=$(ldd "$program")
cp -L "$(echo "$libraries" | awk '$1 ~ /^\// { print $1; exit }')" "$folder/$name"
echo "$libraries" | awk '$2 == "=>" { print $1, $3 }' | while read -r library path; do
    cp -L "$path" "$folder/lib/${library##*/}"
done

# $1 is where to put those of the other arguments that exist.
take() {
    target=$folder/$1
    shift
    for path; do
        if [ -e "$path" ]; then
            mkdir -p "$target"
            cp -RL "$path" "$target"
        fi
    done
}

if [ "$name" = inarow ]; then
    for terminal in 'xterm' 'xterm-256color' 'screen*' 'tmux*' linux vt100 vt220 'rxvt-unicode*'; do
        initial=$(printf %.1s "$terminal")
        for terminfo in /usr/share/terminfo /lib/terminfo /etc/terminfo; do
            # shellcheck disable=SC2086 # a pattern
            take "terminfo/$initial" "$terminfo/$initial"/$terminal
        done
    done
    take locale/C.utf8 /usr/lib/locale/C.utf8/LC_CTYPE

    # The character sets that game records come in.
    gconv=$(dirname "$(realpath "$(echo "$libraries" | awk '$1 ~ /^libc\./ { print $3 }')")")/gconv
    take gconv "$gconv"/gconv-modules "$gconv"/gconv-modules.d "$gconv"/UTF-*.so "$gconv"/ISO8859-*.so \
        "$gconv"/CP125?.so "$gconv"/KOI8-?.so "$gconv"/GBK.so "$gconv"/GB18030.so "$gconv"/BIG5.so \
        "$gconv"/SJIS.so "$gconv"/CP932.so "$gconv"/UHC.so "$gconv"/EUC-CN.so "$gconv"/EUC-JP.so \
        "$gconv"/EUC-KR.so "$gconv"/libGB.so "$gconv"/libJIS.so "$gconv"/libKSC.so
fi

files=$(cd "$folder" && find . -type f | cut -c3- | LC_ALL=C sort)
echo '#include "tools/static/parts.h"'
echo "$files" | awk -v folder="$folder" '{
    printf "__asm__(\".pushsection .rodata; start%d: .incbin \\\"%s/%s\\\"; end%d: .popsection\");\n",
        NR, folder, $0, NR
    printf "extern const char start%d[], end%d[];\n", NR, NR
    rows = rows sprintf("    {\"%s\", start%d, end%d},\n", $0, NR, NR)
} END { printf "const struct part PARTS[] = {\n%s    {0},\n};\n", rows }'
echo "const char PROGRAM[] = \"$name\";"
echo "const char DIGEST[] = \"$(cd "$folder" && echo "$files" | xargs sha256sum | sha256sum | cut -c1-16)\";"
