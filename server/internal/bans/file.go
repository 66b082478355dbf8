package bans

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"tankarena/server/internal/address"
	"tankarena/shared/textfile"
)

const header = `# Tank Arena bans, one to a line: ADDRESS[/BITS] [until TIME] [# note]
# For example: 203.0.113.0/24 until 2030-01-31T18:00:00Z # spam
# A running server picks up edits within seconds.`

// A line of the file keeps its text, so that rewriting the file keeps people's comments and spelling.
type line struct {
	text string
	ban  Ban // zero on a blank or comment line
}

func (b Ban) String() string {
	text := address.Format(b.Range)
	if !b.Until.IsZero() {
		text += " until " + b.Until.UTC().Format(time.RFC3339)
	}
	// A note may hold a player's name, which must not start a line of its own.
	if note := strings.Join(strings.Fields(b.Note), " "); note != "" {
		text += " # " + note
	}
	return text
}

func parseLine(text string) (Ban, error) {
	text, note, _ := strings.Cut(text, "#")
	words := strings.Fields(text)
	if len(words) == 0 {
		return Ban{}, nil
	}
	ban := Ban{Note: strings.TrimSpace(note)}
	var err error
	if ban.Range, err = ParseRange(words[0]); err != nil || len(words) == 1 {
		return ban, err
	}
	if len(words) != 3 || !strings.EqualFold(words[1], "until") {
		return Ban{}, errors.New(`only "until TIME" or "# a note" may follow the address`)
	}
	for _, layout := range []string{time.RFC3339, time.DateOnly} {
		if ban.Until, err = time.Parse(layout, words[2]); err == nil {
			return ban, nil
		}
	}
	return Ban{}, fmt.Errorf("%q is not a time like 2030-01-31 or 2030-01-31T18:00:00Z", words[2])
}

// ParseRange reads what a host typed as the target of a ban. A bare address stands for its household.
func ParseRange(text string) (netip.Prefix, error) {
	prefix, err := address.ParseRange(text)
	if err == nil && !strings.Contains(text, "/") {
		prefix = address.Household(prefix.Addr())
	}
	return prefix, err
}

func readFile(path string) ([]line, error) {
	data, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		data, err = []byte(header), nil
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the bans (%w): mend that, or choose another state-dir", err)
	}
	var lines []line
	for text := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))) {
		ban, err := parseLine(text)
		if err != nil {
			return nil, fmt.Errorf("%s line %d: %w", path, len(lines)+1, err)
		}
		lines = append(lines, line{strings.TrimSuffix(text, "\n"), ban})
	}
	return lines, nil
}

func writeFile(path string, lines []line) error {
	if path == "" {
		return errors.New("there is no home folder, so set state-dir")
	}
	var data bytes.Buffer
	for _, l := range lines {
		data.WriteString(l.text + "\n")
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if err := atomic.WriteFile(path, &data); err != nil {
		return err
	}
	// The rename survives a power cut only once its folder is synced. Windows neither needs nor allows that.
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
	return nil
}
