package replay

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"tankarena/shared/wire"
)

// DefaultBudget holds about 200 hours of a full match.
const DefaultBudget = 2_000_000_000

// Options say where replays go, and how much room they get.
type Options struct {
	Dir    string
	Budget int64 // bytes that the folder's replays may take together; 0 is no limit
	// Prune makes room by deleting the oldest finished recordings. Without it, nothing is
	// ever deleted, and recording pauses while the budget is spent.
	Prune bool
	Log   *slog.Logger // nil is the default logger
}

// Archive is a folder that matches are recorded into. It is safe for concurrent use.
type Archive struct {
	options Options
	closing chan struct{}
	running sync.WaitGroup

	mutex sync.Mutex // held across disk access, so no Tap may take it
	used  int64      // bytes, as last counted and written since
}

// NewArchive makes the folder if need be, and checks that it can be written to.
func NewArchive(options Options) (*Archive, error) {
	options.Log = cmp.Or(options.Log, slog.Default())
	if err := prepare(options.Dir); err != nil {
		return nil, fmt.Errorf("replays cannot be saved in %s: %w", options.Dir, cause(err))
	}
	return &Archive{options: options, closing: make(chan struct{})}, nil
}

func prepare(dir string) error {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return err
	}
	probe, err := os.CreateTemp(dir, ".probe")
	if err != nil {
		return err
	}
	return cmp.Or(probe.Close(), os.Remove(probe.Name()))
}

// Close ends every recording, and returns once their files are finished. Call it once.
func (a *Archive) Close() {
	close(a.closing)
	a.running.Wait()
}

// File is a replay in a folder.
type File struct {
	Path     string
	Size     int64
	Modified time.Time
}

// List returns the replays in a folder, newest first. A folder that is not there has none.
func List(dir string) ([]File, error) {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s %w", dir, unreadable(err))
	}
	var files []File
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), Extension) || !entry.Type().IsRegular() {
			continue
		}
		if info, err := entry.Info(); err == nil { // or it has just been deleted
			files = append(files, File{filepath.Join(dir, entry.Name()), info.Size(), info.ModTime()})
		}
	}
	slices.SortFunc(files, func(a, b File) int { return cmp.Or(b.Modified.Compare(a.Modified), cmp.Compare(b.Path, a.Path)) })
	return files, nil
}

// givenName matches the names that create gives. Renaming a replay keeps it from being pruned.
var givenName = regexp.MustCompile(`^\d{4}-\d\d-\d\d_\d{6}_[^ ]+` + regexp.QuoteMeta(Extension) + `$`)

// create opens a new file for a match, and never one that exists.
func (a *Archive) create(match string, started time.Time) (*os.File, error) {
	if wire.CheckMatchName(match) != nil {
		match = "match"
	}
	stem := filepath.Join(a.options.Dir, started.Format("2006-01-02_150405_")+match)
	for path, number := stem, 2; ; path, number = fmt.Sprintf("%s~%d", stem, number), number+1 {
		file, err := os.OpenFile(path+Extension, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o640)
		if !errors.Is(err, fs.ErrExist) {
			return file, err
		}
	}
}

// errBudget ends a file that has no more room.
var errBudget = errors.New("the disk budget for replays is spent")

// reserve takes room from the budget. With recount, or when room is short, it looks at
// the folder again, as the host may have changed it.
func (a *Archive) reserve(size int64, recount bool) error {
	if a.options.Budget == 0 {
		return nil
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if recount || a.used+size > a.options.Budget {
		if err := a.makeRoom(size); err != nil {
			return err
		}
	}
	a.used += size
	return nil
}

func (a *Archive) makeRoom(size int64) error {
	files, err := List(a.options.Dir)
	if err != nil {
		return err
	}
	a.used = 0
	for _, file := range files {
		a.used += file.Size
	}
	excess := a.used + size - a.options.Budget
	var doomed []File
	for _, file := range slices.Backward(files) {
		if a.options.Prune && excess > 0 && isFinishedRecording(file) {
			doomed, excess = append(doomed, file), excess-file.Size
		}
	}
	if excess > 0 { // deleting would not help, so nothing is deleted
		return errBudget
	}
	for _, file := range doomed {
		if err := os.Remove(file.Path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		a.used -= file.Size
		a.options.Log.Info("deleted the oldest replay to make room", "file", file.Path)
	}
	return nil
}

func isFinishedRecording(f File) bool {
	if !givenName.MatchString(filepath.Base(f.Path)) {
		return false
	}
	file, err := os.Open(f.Path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	holds := func(want []byte, offset int64) bool {
		got := make([]byte, len(want))
		_, err := file.ReadAt(got, offset)
		return err == nil && bytes.Equal(got, want)
	}
	return holds([]byte(magic), 0) && holds(ending, f.Size-int64(len(ending)))
}
