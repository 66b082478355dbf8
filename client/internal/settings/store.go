package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/natefinch/atomic"
	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"tankarena/client/internal/input"
	"tankarena/shared/textfile"
)

// Store is the settings in use, and the folder of the player's files.
type Store struct {
	Settings
	folder string
	before Settings // as they were in use when last read or saved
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
	store.before = store.clone()
	return store, err
}

// Path returns the settings file.
func (s *Store) Path() string { return filepath.Join(s.folder, "settings.toml") }

// Replays returns the folder that matches are recorded to.
func (s *Store) Replays() string { return filepath.Join(s.folder, "replays") }

// Screenshots returns the folder that screenshots go to.
func (s *Store) Screenshots() string { return filepath.Join(s.folder, "screenshots") }

// Save writes the settings that have changed here, and leaves whatever else an editor or
// another window has put in the file meanwhile. A file that cannot be read is never replaced.
func (s *Store) Save() error {
	saved, err := read(s.Path())
	if err == nil {
		saved.takeChanges(&s.before, &s.Settings)
		err = write(s.Path(), saved)
	}
	if err != nil {
		return fmt.Errorf("the settings were not saved: %w", err)
	}
	s.before = s.clone()
	return nil
}

func (s *Settings) clone() Settings {
	clone := *s
	clone.RecentServers, clone.Keys = slices.Clone(s.RecentServers), input.Bindings{}
	for action, buttons := range s.Keys {
		clone.Keys[action] = slices.Clone(buttons)
	}
	return clone
}

// takeChanges copies each setting, and each action's keys, that differs between two others.
func (s *Settings) takeChanges(before, after *Settings) {
	keys := s.Keys
	for action, buttons := range after.Keys {
		if !slices.Equal(buttons, before.Keys[action]) {
			keys[action] = buttons
		}
	}
	into, was, is := reflect.ValueOf(s).Elem(), reflect.ValueOf(*before), reflect.ValueOf(*after)
	for i := range into.NumField() {
		if !reflect.DeepEqual(was.Field(i).Interface(), is.Field(i).Interface()) {
			into.Field(i).Set(is.Field(i))
		}
	}
	s.Keys = keys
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
