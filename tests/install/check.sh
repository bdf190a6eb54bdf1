#!/bin/sh
# Installs a clone of the last commit in each way, and plays a match with what was installed.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM
here=$PWD/tests/install
# shellcheck source=tests/install/steps.sh
. "$here/steps.sh"

quietly git clone . "$scratch/clone"
cd "$scratch/clone"

echo "install: building the tarball, and the package from it"
# Optimising would double the time, and `make test-static` plays with optimised programs.
quietly env DEB_BUILD_OPTIONS=noopt make deb
mv build/inarow_*.deb "$scratch/inarow.deb"
# The same sources have just been compiled, so the clone borrows the objects.
cp -a build/deb/inarow-*/build/obj build/deb/inarow-*/build/wasm build/

echo "install: into a prefix"
prefix="$scratch/a prefix"
quietly make install PREFIX="$prefix"
quietly make install PREFIX=/opt/inarow DESTDIR="$scratch/stage"
[ -z "$(git status --porcelain)" ] || fail "building changed the checkout: $(git status --short)"
quietly diff -r "$prefix" "$scratch/stage/opt/inarow"

quietly make clean
check_prefix "$prefix"

touch "$prefix/bin/other"
quietly make uninstall PREFIX="$prefix"
quietly make uninstall PREFIX=/opt/inarow DESTDIR="$scratch/stage"
left=$(find "$prefix" "$scratch/stage" ! -type d)
[ "$left" = "$prefix/bin/other" ] || fail "uninstall should leave only bin/other, but left: $left"

cd /
rm -rf "$scratch/clone"
status=77
if unshare --mount true 2>/dev/null; then
    echo "install: the package, in a private view of this machine"
    status=0
    unshare --mount sh "$here/package.sh" "$scratch" || status=$?
fi
if [ "$status" = 77 ]; then
    echo "install: the package, only unpacked, as dpkg's own run needs root and overlayfs"
    dpkg-deb --extract "$scratch/inarow.deb" "$scratch/unpacked"
    check_prefix "$scratch/unpacked/usr"
elif [ "$status" != 0 ]; then
    exit 1
fi
echo "install: passed"
