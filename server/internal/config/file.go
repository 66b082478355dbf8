package config

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"tankarena/shared/textfile"
)

// An entry is a key of the file with its value, which for a table is more entries.
type entry struct {
	key      string
	file     string
	line     int
	value    any
	children []entry
}

func (e entry) String() string { return fmt.Sprintf("%s line %d: %s", e.file, e.line, e.key) }

// readFile returns the file's top-level entries in the order that they were written.
func readFile(path string) ([]entry, error) {
	data, err := textfile.Read(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the config: %w", err)
	}
	var document map[string]any
	if err := toml.Unmarshal(data, &document); err != nil {
		return nil, explain(path, data, err)
	}
	return entries(entry{file: path}, nil, document, keyLines(data)), nil
}

// explain names the line and key of a syntax error. The parser's own words can quote
// the value, so they are left out wherever that might be a secret.
func explain(path string, data []byte, err error) error {
	syntax, ok := errors.AsType[*toml.DecodeError](err)
	if !ok {
		return fmt.Errorf("%s: %w", path, err)
	}
	line, _ := syntax.Position()
	reason := strings.TrimPrefix(syntax.Error(), "toml: ")
	pair := keyAndQuote.FindStringSubmatch(strings.Split(string(data), "\n")[line-1])
	if pair == nil {
		return fmt.Errorf("%s line %d is not valid TOML: %s", path, line, reason)
	}
	switch key := pair[1]; {
	case (strings.Contains(key, "password") || strings.Contains(key, "token")) && !strings.Contains(reason, "already"):
		reason = "write it as " + key + " = 'text'"
	case pair[2] == "":
		reason += "; text goes in quotes"
	}
	return fmt.Errorf("%v: not valid TOML (%s)", entry{key: pair[1], file: path, line: line}, reason)
}

var keyAndQuote = regexp.MustCompile(`^\s*([\w.-]+)[\s=]*(["']?)`)

func entries(parent entry, path []string, table map[string]any, lines map[string]int) []entry {
	var list []entry
	for _, key := range slices.Sorted(maps.Keys(table)) {
		path := append(slices.Clip(path), key)
		e := entry{key: key, file: parent.file, line: parent.line, value: table[key]}
		if line, ok := lines[strings.Join(path, "\x00")]; ok { // else it is inside an inline table
			e.line = line
		}
		if inner, ok := e.value.(map[string]any); ok {
			e.children = entries(e, path, inner, lines)
		}
		list = append(list, e)
	}
	slices.SortStableFunc(list, func(a, b entry) int { return a.line - b.line })
	return list
}

// keyLines finds the first line of each key of a valid document, as decoding forgets them.
func keyLines(data []byte) map[string]int {
	lines := map[string]int{}
	var parser unstable.Parser
	var table []string
	line, counted := 1, uint32(0)
	for parser.Reset(data); parser.NextExpression(); {
		expression := parser.Expression()
		var path []string
		if expression.Kind == unstable.KeyValue {
			path = slices.Clone(table)
		}
		for keys := expression.Key(); keys.Next(); {
			key := keys.Node()
			line += strings.Count(string(data[counted:key.Raw.Offset]), "\n")
			counted = key.Raw.Offset
			path = append(path, string(key.Data))
			if name := strings.Join(path, "\x00"); lines[name] == 0 {
				lines[name] = line
			}
		}
		if expression.Kind != unstable.KeyValue {
			table = path
		}
	}
	return lines
}
