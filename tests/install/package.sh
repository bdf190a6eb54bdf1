#!/bin/sh
# usage: unshare --mount sh package.sh SCRATCH
# Really installs SCRATCH/inarow.deb, but onto overlays that vanish with this mount namespace.
# Exits with 77 if it can't make them.
set -eu
scratch=$1
# shellcheck source=tests/install/steps.sh
. "$(dirname "$0")/steps.sh"

[ "$(readlink /proc/self/ns/mnt)" != "$(readlink "/proc/$PPID/ns/mnt")" ] ||
    fail "this needs a mount namespace of its own"
layers=$scratch/layers
mkdir "$layers"
mount -t tmpfs tmpfs "$layers" || exit 77
for top in etc usr var; do
    mkdir -m 755 "$layers/$top" "$layers/$top.work"
    mount -t overlay overlay "/$top" \
        -o "lowerdir=/$top,upperdir=$layers/$top,workdir=$layers/$top.work" || exit 77
done
[ -L /lib ] || exit 77
# With these hidden, the package's scripts find no running systemd, and no server of the machine's.
mount -t tmpfs tmpfs /run
if [ -d /var/lib/inarowd ] || dpkg-query -s inarow >/dev/null 2>&1; then
    quietly dpkg --purge inarow
    rm -rf /var/lib/inarowd
fi
# Container images tell dpkg to leave out documents, and man-db takes long over its index.
rm -f /etc/dpkg/dpkg.cfg.d/* /var/lib/man-db/auto-update

quietly dpkg --install "$scratch/inarow.deb"
check_prefix /usr
[ -z "$(find /etc/systemd -name inarowd.service)" ] || fail "installing enabled the service"

# Runs the service's own command as its own user, as systemd would, though with no sandbox.
setting() {
    sed -n "s/^$1=//p" /lib/systemd/system/inarowd.service
}
user=$(setting User)
[ "$(id -u "$user")" != 0 ] || fail "the service runs as root"
mkfifo "$scratch/banner"
INAROWD_FLAGS='--listen 127.0.0.1 --port 0 --log-level warning' \
    setpriv --reuid "$user" --regid "$user" --clear-groups --no-new-privs \
    sh -c "exec $(setting ExecStart)" >"$scratch/banner" &
server=$!
trap 'kill "$server"' EXIT
exec 3<"$scratch/banner"
read -r _ <&3 || fail "the service's command did not start"
quietly inarowd admin --data /var/lib/inarowd status
quietly inarowd admin --data /var/lib/inarowd backup "$scratch/backup.db"
trap - EXIT
kill "$server"
wait "$server" || fail "the service did not stop cleanly"

quietly dpkg --purge inarow
[ ! -e /usr/bin/inarowd ] || fail "purging left the server"
[ ! -e /etc/default/inarowd ] || fail "purging left the settings"
[ -s /var/lib/inarowd/key.pem ] || fail "purging lost the server's key"
