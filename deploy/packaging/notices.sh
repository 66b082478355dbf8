#!/bin/sh
# Prints the licences of everything that the released programs contain, on any system.
set -eu

notice() {
	printf '\n================================================================\n%s\n\n' "$1"
	cat "$2"
}

modules=$(for system in linux windows darwin; do
	GOOS=$system CGO_ENABLED=1 go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}} {{.Dir}}{{end}}{{end}}' \
		./client/cmd/... ./server/cmd/tankarena-server
done)

echo "Tank Arena's programs contain the following software, under these terms."
go_licence=$(go env GOROOT)/LICENSE
[ -f "$go_licence" ] || go_licence=$(go list -m -f '{{.Dir}}' golang.org/x/text)/LICENSE # the same text; Debian's Go has none
notice "The Go standard library" "$go_licence"
echo "$modules" | sort -u | while read -r path version dir; do
	# Modules bundle others' work too, such as GLFW itself and the Go fonts.
	files=$(find "$dir" -type f ! -path '*/testdata/*' ! -name '*.go' \
		\( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' -o -path '*/gofont/ttfs/README' \) | sort)
	[ -n "$files" ] || { echo "$path has no licence file." >&2; exit 1; }
	echo "$files" | while read -r file; do notice "$path $version: ${file#"$dir"/}" "$file"; done
done
notice "The mingw-w64 runtime, in the Windows build" /usr/share/doc/mingw-w64-common/copyright
