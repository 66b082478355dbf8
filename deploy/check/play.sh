#!/bin/sh
# Usage: play.sh COMMAND...   where the command starts an installed tankarena, such as "wine tankarena.exe".
# Hosts in one window, joins from another and checks that both draw, on a display and network of their own.
# Needs root, Xvfb, xdotool, curl and ImageMagick. Screenshots go to the folder in SHOTS, if that is set.
set -eu
# Without a socket file or a cookie, the display is open to a chroot but to nothing outside the namespace.
[ -n "${ISOLATED:-}" ] || ISOLATED=1 exec unshare --net xvfb-run -a -s "-screen 0 1280x400x24 -nolisten unix -ac" sh "$0" "$@"
ip link set lo up
work=$(mktemp -d)
started=
trap 'kill $started 2>/dev/null || true; wait; rm -rf "$work"' EXIT
cd "$work"
export XDG_CONFIG_HOME="$work"

await() {
	tries=0
	until "$@"; do
		[ $((tries += 1)) -lt 240 ] || { echo "Gave up waiting for: $*" >&2; exit 1; }
		sleep 1
	done
}
seated() { curl -s --noproxy '*' http://127.0.0.1:7777/api/matches | grep -q "\"$1\""; }
# A blank window or a screen of text has far fewer colours than the arena.
drawn() { [ "$(import -window root -crop 640x360+0+0 png:- | tee "${SHOTS:-$work}/$1.png" | identify -format %k -)" -gt 5000 ]; }

"$@" --version
timeout 600 "$@" host --name Host --size 640x360 --quality low &
started=$!
await seated Host
await drawn host
xdotool search --name '^Tank Arena$' windowmove 640 0
timeout 600 "$@" join 127.0.0.1 --name Guest --size 640x360 --quality low &
started="$started $!"
await seated Guest
await drawn guest
echo "It hosts, joins and draws."
