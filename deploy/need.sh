#!/bin/sh
# Usage: need.sh GROUP...   where a group is the end of a group_ function's name below.
# Installs what those groups lack on Debian and Ubuntu, and names it on other systems.
set -eu
PATH=$PATH:/usr/sbin:/sbin

packages=
missing=

# need WHAT PACKAGES PROBE...: notes WHAT as missing unless the probe succeeds.
need() {
	what=$1 from=$2
	shift 2
	"$@" >/dev/null 2>&1 && return
	packages="$packages $from"
	missing="$missing
  $what"
}

program() { need "$1" "${2:-$1}" command -v "$1"; }
compiles() { printf '#include <%s>\n' "$@" | "$(go env CC)" -E -; }
linux() { [ "$(uname -s)" = Linux ]; }
debian() { command -v apt-get >/dev/null && command -v dpkg-query >/dev/null; }
installed() { dpkg-query -W -f '${db:Status-Status}' "$1" | grep -q '^installed'; }
browser() { command -v chromium || command -v chromium-browser; }
korean_font() { fc-list :lang=ko | grep -q .; }
hebrew_font() { fc-list :lang=he | grep -q .; }

group_play() {
	need "a C compiler" "gcc libc6-dev" compiles stdio.h
	linux || return 0
	program pkg-config
	need "the X11 headers" "libx11-dev libxcursor-dev libxi-dev libxinerama-dev libxrandr-dev libxxf86vm-dev" \
		compiles X11/Xlib.h X11/Xcursor/Xcursor.h X11/extensions/XInput2.h X11/extensions/Xinerama.h \
		X11/extensions/Xrandr.h X11/extensions/xf86vmode.h
	need "the OpenGL headers" libgl-dev compiles GL/glx.h
	need "the ALSA headers" libasound2-dev compiles alsa/asoundlib.h
	if debian; then
		need "Mesa's drivers" libgl1-mesa-dri installed libgl1-mesa-dri
		need "root certificates, to download Go modules" ca-certificates installed ca-certificates
	fi
}

group_test() {
	need "Chromium" chromium browser
	linux || return 0
	program xvfb-run xvfb
	program xauth
	program xdotool
	program setxkbmap x11-xkb-utils
	program ip iproute2
	need "a Korean font" "fontconfig fonts-noto-cjk" korean_font
	need "a Hebrew font" "fontconfig fonts-dejavu-core" hebrew_font
}

group_pictures() {
	program convert imagemagick
	linux || return 0
	program xvfb-run xvfb
	program xauth
}

group_long() {
	program nginx nginx-light
	program caddy
	program systemd-analyze systemd
}

group_dist() {
	program x86_64-w64-mingw32-gcc gcc-mingw-w64-x86-64
	program dpkg-shlibdeps dpkg-dev
	program zip
}

if ! command -v go >/dev/null; then
	echo "Go is not on the PATH. Get it from https://go.dev/dl/, then try again." >&2
	exit 1
fi
for group; do "group_$group"; done
[ -n "$missing" ] || exit 0

if ! debian; then
	echo "Install these, then try again:$missing" >&2
	exit 1
fi
sudo=
if [ "$(id -u)" != 0 ]; then
	if ! command -v sudo >/dev/null; then
		echo "Some packages are missing. As root, run: apt-get install$packages" >&2
		exit 1
	fi
	sudo=sudo
fi
echo "This machine lacks:$missing"
echo "Installing with${sudo:+ sudo} apt-get:$packages"
$sudo apt-get -qq update || echo "Some package lists could not be updated; trying with those at hand."
# shellcheck disable=SC2086 # one word to a package
$sudo env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 install -y --no-install-recommends $packages
