#!/bin/sh
# Usage, as root from the top of the repository:
#   installs.sh clone        "make install" from a clone that is then deleted
#   installs.sh wine ROOT    the Windows zip in dist/, under the Wine of ROOT (Debian 13 or later)
#   installs.sh deb ROOT     the .deb in dist/, installed in ROOT
#   installs.sh fresh ROOT   "make play" and "make test" in ROOT, with this machine's Go; ARGS narrows the tests
# ROOT is a throw-away system from: debootstrap --variant=minbase --include=make trixie ROOT
set -eu
[ -n "${OWN_MOUNTS:-}" ] || OWN_MOUNTS=1 exec unshare --mount sh "$0" "$@"
play() { sh deploy/check/play.sh "$@"; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

add() { chroot "$root" sh -c 'apt-get -qq update && apt-get -qq install -y --no-install-recommends "$@" >/dev/null' sh "$@"; }

# enter ROOT PATH...: lends the root those paths of this machine, until the script ends.
enter() {
	root=${1:?}
	shift
	for path in /proc /dev "$@"; do
		mkdir -p "$root$path"
		mount --rbind "$path" "$root$path"
	done
}

case $1 in
clone)
	git clone -q "file://$PWD" "$work/clone"
	make -C "$work/clone" install PREFIX="$work/my games"
	rm -rf "$work/clone"
	"$work/my games/bin/tankarena-server" check
	play "$work/my games/bin/tankarena"
	;;
wine)
	enter "$2"
	add wine wine64 libgl1 libgl1-mesa-dri
	unzip -qoj dist/*-windows-amd64.zip '*.exe' -d "$root/opt"
	export WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' # no offer to download those two
	play chroot "$root" wine /opt/tankarena.exe
	chroot "$root" wineserver --wait
	chroot "$root" wine /opt/tankarena-server.exe check
	;;
deb)
	enter "$2"
	cp dist/*.deb "$root/tmp/tankarena.deb"
	add /tmp/tankarena.deb
	chroot "$root" tankarena-server check --config /etc/tankarena/server.toml
	play chroot --userspec nobody "$root" tankarena
	;;
fresh)
	enter "$2" "$(go env GOROOT)" "$(go env GOMODCACHE)" "$(go env GOCACHE)"
	git clone -q "file://$PWD" "$root/tankarena"
	run_make() { chroot "$root" env PATH="$(go env GOROOT)/bin:/usr/sbin:/usr/bin" make -C /tankarena "$@"; }
	# There is no display, so the game must get as far as saying so.
	(unset DISPLAY && run_make play ARGS= 2>&1) | tee "$work/log"
	grep -q '^tankarena: .*display' "$work/log"
	play chroot "$root" /tankarena/bin/tankarena
	run_make test
	;;
*)
	echo "Choose clone, wine, deb or fresh." >&2
	exit 1
	;;
esac
