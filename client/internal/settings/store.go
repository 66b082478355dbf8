package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/natefinch/atomic"
	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"tankarena/shared/textfile"
)

// Store is the settings in use, and the folder of the player's files.
type Store struct {
	Settings
	folder string
}

// UserFolder returns the game's place in the user's config folder.
func UserFolder() (string, error) {
	config, err := os.UserConfigDir()
	if err != nil {
		return "", fmt.Errorf("there is no folder for settings: %w", err)
	}
	return filepath.Join(config, "tankarena"), nil
}

// Open reads the settings in a folder. If the file cannot be used, it says why and
// returns a store with the defaults as well.
func Open(folder string) (*Store, error) {
	store := &Store{folder: folder}
	var err error
	store.Settings, err = read(store.Path())
	return store, err
}

// Path returns the settings file.
func (s *Store) Path() string { return filepath.Join(s.folder, "settings.toml") }

// Replays returns the folder that matches are recorded to.
func (s *Store) Replays() string { return filepath.Join(s.folder, "replays") }

// Screenshots returns the folder that screenshots go to.
func (s *Store) Screenshots() string { return filepath.Join(s.folder, "screenshots") }

// Save writes the settings in use. A file that cannot be read is never replaced.
func (s *Store) Save() error {
	return s.rewrite(func(saved *Settings) { *saved = s.Settings })
}

// Change makes one change, both here and in the file, and leaves whatever else an editor
// or another window has put there meanwhile.
func (s *Store) Change(change func(*Settings)) error {
	change(&s.Settings)
	return s.rewrite(change)
}

func (s *Store) rewrite(change func(*Settings)) error {
	saved, err := read(s.Path())
	if err == nil {
		change(&saved)
		err = write(s.Path(), saved)
	}
	if err != nil {
		return fmt.Errorf("the settings were not saved: %w", err)
	}
	return nil
}

func write(path string, settings Settings) error {
	if _, err := settings.check(); err != nil {
		return err
	}
	text, err := toml.Marshal(settings)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	// People link their settings to a folder under version control: keep the link.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return atomic.WriteFile(path, bytes.NewReader(text))
}

func read(path string) (Settings, error) {
	text, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Default(), nil
	}
	if err != nil {
		return Default(), err
	}
	settings, line, err := parse(text)
	if err != nil {
		return Default(), fmt.Errorf("%s is damaged at line %d: %w", path, line, err)
	}
	return settings, nil
}

// jargon is what the decoder's errors say about itself and about Go.
var jargon = regexp.MustCompile(`^toml: |struct field \S+ of type `)

func parse(text []byte) (settings Settings, line int, err error) {
	settings = Default()
	err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(&settings)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ = unknown.Errors[0].Position()
		return settings, line, fmt.Errorf("no setting is called %q", strings.Join(unknown.Errors[0].Key(), "."))
	}
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = malformed.Position()
		return settings, line, errors.New(jargon.ReplaceAllString(malformed.Error(), ""))
	}
	var key string
	if err == nil {
		settings.Quality = strings.ToLower(settings.Quality)
		key, err = settings.check()
	}
	return settings, lineOf(text, key), err
}

// lineOf returns the line that sets a key, or else 1.
func lineOf(text []byte, key string) int {
	var parser unstable.Parser
	for parser.Reset(text); parser.NextExpression(); {
		if expression := parser.Expression(); expression.Kind == unstable.KeyValue {
			for parts := expression.Key(); parts.Next(); {
				if part := parts.Node(); strings.EqualFold(string(part.Data), key) {
					return parser.Shape(part.Raw).Start.Line
				}
			}
		}
	}
	return 1
}
