// Package shaders holds the GLSL 410 sources. A program called NAME is the files NAME.vert,
// NAME.frag and, if it tessellates, NAME.tesc and NAME.tese. Files ending in .glsl are included by others.
package shaders

import (
	"embed"
	"regexp"
)

//go:embed *.*
var files embed.FS

var include = regexp.MustCompile(`(?m)^#include "(.+)"`)

// Source returns a file with each #include line replaced by the file that it names.
// Files have no #version line, so that constants from Go can be put ahead of them.
func Source(name string) (text string, found bool) {
	data, err := files.ReadFile(name)
	return include.ReplaceAllStringFunc(string(data), func(line string) string {
		if included, found := Source(include.FindStringSubmatch(line)[1]); found {
			return included
		}
		return "#error missing file in " + line
	}), err == nil
}
