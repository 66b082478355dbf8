// Package bans keeps the addresses that may not connect, in a text file that people may also edit.
package bans

import (
	"errors"
	"fmt"
	"net/netip"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"tankarena/server/internal/address"
)

// Ban shuts out a range of addresses.
type Ban struct {
	Range netip.Prefix
	Until time.Time // zero is for good
	Note  string
}

func (b Ban) holds(now time.Time) bool {
	return b.Range.IsValid() && (b.Until.IsZero() || now.Before(b.Until))
}

// List is the ban file as last read. A change is on disk before it takes effect.
type List struct {
	path string
	now  func() time.Time

	fileMu sync.Mutex // never held by a look-up, so that a slow disk holds up no joiner
	seen   stamp
	index  atomic.Pointer[index]
}

// A stamp changes when the file does.
type stamp struct{ modified, size int64 }

// An index answers in one map look-up for each prefix length in use, however many bans there are.
type index struct {
	all     []Ban
	longest map[netip.Prefix]Ban
	lengths []int
}

// Open reads the list at path. The file need not exist, and is first written by Add.
func Open(path string, now func() time.Time) (*List, error) {
	l := &List{path: path, now: now, seen: stamp{size: -1}}
	_, err := l.Reload()
	return l, err
}

// Reload reads the file again if it changed. A damaged file is reported once, and the earlier bans stay.
func (l *List) Reload() (changed bool, err error) {
	l.fileMu.Lock()
	defer l.fileMu.Unlock()
	var current stamp
	if info, err := os.Stat(l.path); err == nil {
		current = stamp{info.ModTime().UnixNano(), info.Size()}
	}
	if current == l.seen {
		return false, nil
	}
	l.seen = current
	lines, err := readFile(l.path)
	if err != nil {
		return false, err
	}
	l.adopt(lines)
	return true, nil
}

func (l *List) adopt(lines []line) {
	x := &index{longest: map[netip.Prefix]Ban{}}
	for _, line := range lines {
		ban := line.ban
		if !ban.Range.IsValid() {
			continue
		}
		x.all = append(x.all, ban)
		if other, ok := x.longest[ban.Range]; !ok || ban.holds(other.Until) && !other.Until.IsZero() {
			x.longest[ban.Range] = ban
		}
		if !slices.Contains(x.lengths, ban.Range.Bits()) {
			x.lengths = append(x.lengths, ban.Range.Bits())
		}
	}
	l.index.Store(x)
}

// Find returns a ban that covers addr now.
func (l *List) Find(addr netip.Addr) (Ban, bool) {
	x := l.index.Load()
	for _, bits := range x.lengths {
		prefix, err := addr.Unmap().Prefix(bits)
		if ban := x.longest[prefix]; err == nil && ban.holds(l.now()) {
			return ban, true
		}
	}
	return Ban{}, false
}

// Admit returns what a banned client is told, which leaves out the host's note.
func (l *List) Admit(addr netip.Addr) error {
	switch ban, banned := l.Find(addr); {
	case !banned:
		return nil
	case ban.Until.IsZero():
		return errors.New("you are banned from this server")
	default:
		return fmt.Errorf("you are banned from this server until %s", ban.Until.UTC().Format("2006-01-02 15:04 UTC"))
	}
}

// Active returns the bans that hold now, in the file's order.
func (l *List) Active() []Ban {
	now := l.now()
	return slices.DeleteFunc(slices.Clone(l.index.Load().all), func(b Ban) bool { return !b.holds(now) })
}

// Add stores a ban, in place of any other on the same range.
func (l *List) Add(ban Ban) error {
	return l.edit(func(lines []line) ([]line, error) {
		return append(without(lines, ban.Range), line{ban.String(), ban}), nil
	})
}

// Remove lifts the ban on exactly that range.
func (l *List) Remove(prefix netip.Prefix) error {
	return l.edit(func(lines []line) ([]line, error) {
		if rest := without(lines, prefix); len(rest) < len(lines) {
			return rest, nil
		}
		if wider, ok := l.Find(prefix.Addr()); ok {
			return nil, fmt.Errorf("%s has no ban of its own, but %s has", address.Format(prefix), address.Format(wider.Range))
		}
		return nil, fmt.Errorf("%s is not banned", address.Format(prefix))
	})
}

func without(lines []line, prefix netip.Prefix) []line {
	return slices.DeleteFunc(lines, func(l line) bool { return l.ban.Range == prefix })
}

// edit starts from the file rather than from memory, so that it loses nothing that a person just wrote there.
func (l *List) edit(change func([]line) ([]line, error)) error {
	l.fileMu.Lock()
	defer l.fileMu.Unlock()
	lines, err := readFile(l.path)
	if err != nil {
		return err
	}
	if lines, err = change(lines); err != nil {
		return err
	}
	if err := writeFile(l.path, lines); err != nil {
		return fmt.Errorf("the bans could not be saved: %w", err)
	}
	l.adopt(lines)
	return nil
}
