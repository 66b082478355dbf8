#!/bin/sh
# Usage: install.sh BIN PREFIX [DESTDIR]. Installs the programs in BIN, with a menu entry and an icon.
set -eu
umask 022
from=$1
case $2 in
/*) prefix=$2 ;;
"~" | "~/"*) prefix=$HOME${2#"~"} ;; # some shells leave the tilde of PREFIX=~/.local alone
*) prefix=$PWD/$2 ;;
esac
root=${3:-}$prefix
icons=$root/share/icons/hicolor/256x256/apps

if ! mkdir -p "$root/bin" "$root/share/applications" "$root/share/doc/tankarena" "$icons" 2>/dev/null || ! [ -w "$root/bin" ]; then
	echo "Cannot write to $root: try PREFIX=~/.local, or sudo." >&2
	exit 1
fi
install -m 755 "$from/tankarena" "$from/tankarena-server" "$from/tankarena-bot" "$root/bin"
install -m 644 "$from/tankarena.png" "$icons"
install -m 644 LICENSE deploy/server.toml "$root/share/doc/tankarena"
# The full path, because a desktop's PATH seldom has PREFIX/bin.
{
	grep -v '^Exec=' deploy/packaging/tankarena.desktop
	printf 'Exec="%s"\n' "$(printf %s "$prefix/bin/tankarena" | sed 's/[\\"`$]/\\&/g; s/\\/\\\\/g; s/%/%%/g')"
} >"$root/share/applications/tankarena.desktop"
echo "Installed in $root."
