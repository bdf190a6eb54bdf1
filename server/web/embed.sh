#!/bin/sh
# usage: embed.sh FILE...
# Prints the C source of EMBEDDED_FILES (files.h). A file's URL is its path after the first "web/".
set -eu

type_of() {
    case $1 in
    *.html) echo 'text/html; charset=utf-8' ;;
    *.css) echo 'text/css; charset=utf-8' ;;
    *.js | *.mjs) echo 'text/javascript; charset=utf-8' ;;
    *.txt) echo 'text/plain; charset=utf-8' ;;
    *.json) echo application/json ;;
    *.webmanifest) echo application/manifest+json ;;
    *.wasm) echo application/wasm ;;
    *.svg) echo image/svg+xml ;;
    *.png) echo image/png ;;
    *.ico) echo image/vnd.microsoft.icon ;;
    *.woff2) echo font/woff2 ;;
    *) echo "embed.sh: add the media type of $1 to type_of()" >&2 && return 1 ;;
    esac
}

# The array ends in a spare 0, since C has no empty ones.
array() {
    echo "static const unsigned char $1[] = {"
    od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g; s/ //g'
    echo '0};'
}

echo '#include "server/web/files.h"'
number=0
rows=
for file; do
    number=$((number + 1))
    plain=plain_$number gzipped=gzipped_$number
    type=$(type_of "$file")
    hash=$(sha256sum <"$file" | cut -c -20)
    array $plain <"$file"
    gzip -9n <"$file" | array $gzipped
    rows="$rows{\"/${file#*web/}\", \"$type\", \"$hash\","
    rows="$rows {$plain, sizeof $plain - 1}, {$gzipped, sizeof $gzipped - 1}},
"
done
printf 'const struct web_file EMBEDDED_FILES[] = {\n%s{0}};\n' "$rows"
