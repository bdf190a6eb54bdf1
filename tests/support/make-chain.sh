#!/bin/sh
# usage: make-chain.sh FOLDER CURVE|rsa|ed25519 NAMES
# Plays a certificate authority. NAMES is a subjectAltName, such as DNS:localhost. It leaves
# root.pem, which clients trust, and chain.pem and leaf.key, which a server is given.
set -eu
mkdir -p "$1"
cd "$1"
case $2 in
P-* | secp* | brainpool*) kind="ec -pkeyopt ec_paramgen_curve:$2" ;;
*) kind=$2 ;;
esac

issue() {
    name=$1
    shift
    openssl req -x509 -nodes -days 90 -subj "/CN=$name" -keyout "$name.key" -out "$name.pem" \
        -newkey "$@" 2>openssl.log || { cat openssl.log >&2 && exit 1; }
}

issue root ec -pkeyopt ec_paramgen_curve:P-256
issue middle ec -pkeyopt ec_paramgen_curve:P-256 -CA root.pem -CAkey root.key
# shellcheck disable=SC2086 # several words
issue leaf $kind -CA middle.pem -CAkey middle.key \
    -addext basicConstraints=CA:FALSE -addext "subjectAltName=$3"
cat leaf.pem middle.pem >chain.pem
