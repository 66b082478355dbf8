#!/bin/sh
# Usage: fuzz.sh DURATION. Runs every fuzz target in turn, as go test takes only one at a time.
set -eu
grep -rHo --include='*_test.go' '^func Fuzz[A-Za-z0-9_]*' . | while IFS=: read -r file declaration; do
	go test -run '^$' -fuzz "^${declaration#func }\$" -fuzztime "$1" -fuzzminimizetime 20x "$(dirname "$file")"
done
