#!/bin/sh
# Builds every release file in dist/. It runs on Debian or Ubuntu for amd64; VERSION overrides the source's.
set -eu
umask 022
version=${VERSION:-$(sed -n 's/^var Version = "\(.*\)"/\1/p' shared/build/build.go)}
version=${version#v}
dist=$PWD/dist
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# build FOLDER LDFLAGS PACKAGE...
build() {
	out=$work/$1/ flags=$2
	shift 2
	go build -trimpath -ldflags "-s -w -X tankarena/shared/build.Version=$version $flags" -o "$out" "$@"
}

# headless FOLDER OS ARCH: the programs that need no C compiler, with the documents.
headless() {
	echo "Building $1"
	(
		export CGO_ENABLED=0 GOOS="$2" GOARCH="$3"
		build "$1" "" ./server/cmd/tankarena-server ./client/cmd/tankarena-bot
	)
	cp -R LICENSE README.md docs "$work/THIRD-PARTY-NOTICES.txt" "$work/$1"
	mkdir "$work/$1/deploy"
	cp -R deploy/server.toml deploy/systemd deploy/proxy deploy/kubernetes "$work/$1/deploy"
}

tarball() { tar -C "$work" --owner=0 --group=0 --sort=name -czf "$dist/$1.tar.gz" "$1"; }

deb() {
	root=$work/deb
	go run ./deploy/packaging/writeicon "$work/$1/tankarena.png"
	sh deploy/packaging/install.sh "$work/$1" /usr "$root" >/dev/null
	cp -R README.md docs deploy/proxy "$work/THIRD-PARTY-NOTICES.txt" "$root/usr/share/doc/tankarena"
	mv "$root/usr/share/doc/tankarena/LICENSE" "$root/usr/share/doc/tankarena/copyright"
	install -D -m 644 -t "$root/lib/systemd/system" deploy/systemd/tankarena-server.service
	install -D -m 644 deploy/systemd/sysusers.conf "$root/usr/lib/sysusers.d/tankarena.conf"
	install -D -m 640 -t "$root/etc/tankarena" deploy/server.toml
	install -D -t "$root/DEBIAN" deploy/packaging/postinst deploy/packaging/prerm
	echo /etc/tankarena/server.toml >"$root/DEBIAN/conffiles"
	mkdir "$work/debian" && : >"$work/debian/control" # dpkg-shlibdeps insists on one
	libraries=$(cd "$work" && dpkg-shlibdeps --warnings=0 -O "$root/usr/bin/tankarena")
	cat >"$root/DEBIAN/control" <<-CONTROL
		Package: tankarena
		Version: $version
		Architecture: amd64
		Maintainer: The Tank Arena authors
		Section: games
		Priority: optional
		Installed-Size: $(du -sk "$root" | cut -f1)
		Depends: ${libraries#*=}, libxcursor1, libxi6, libxinerama1, libxrandr2, libxxf86vm1
		Recommends: fonts-noto-cjk
		Description: 3D multiplayer tank game
		 The game, its dedicated server and a load-testing bot.
	CONTROL
	dpkg-deb --root-owner-group --build "$root" "$dist/tankarena_${version}_amd64.deb" >/dev/null
}

windows() {
	headless "$1" windows amd64
	go run ./deploy/packaging/writeicon "$work/icon.ico"
	# Explorer shows the first icon, and GLFW gives the window the one with this name.
	(cd "$work" && echo 'GLFW_ICON ICON "icon.ico"' | x86_64-w64-mingw32-windres -o icon.o)
	(
		export CGO_ENABLED=1 GOOS=windows CC=x86_64-w64-mingw32-gcc
		build "$1" "-extldflags '-static $work/icon.o'" ./client/cmd/tankarena
	)
	(cd "$work" && zip -qr "$dist/$1.zip" "$1")
}

rm -rf "$dist"
mkdir "$dist"
sh deploy/packaging/notices.sh >"$work/THIRD-PARTY-NOTICES.txt"

linux=tankarena-$version-linux-amd64
headless "$linux" linux amd64
build "$linux" "" ./client/cmd/tankarena
deb "$linux"
tarball "$linux"
windows "tankarena-$version-windows-amd64"
for target in linux-amd64 linux-arm64 darwin-amd64 darwin-arm64; do
	headless "tankarena-server-$version-$target" "${target%-*}" "${target#*-}"
	tarball "tankarena-server-$version-$target"
done

cd "$dist"
sha256sum -- * >"$work/SHA256SUMS"
mv "$work/SHA256SUMS" .
ls
