package bans

import (
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

type fixture struct {
	*testing.T
	path string
	now  time.Time
}

func newFixture(t *testing.T) *fixture {
	return &fixture{t, filepath.Join(t.TempDir(), "bans.txt"), time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)}
}

func (f *fixture) must(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) write(text string) { f.must(os.WriteFile(f.path, []byte(text), 0o600)) }

func (f *fixture) read() string {
	data, err := os.ReadFile(f.path)
	f.must(err)
	return string(data)
}

func (f *fixture) open() *List {
	f.Helper()
	l, err := Open(f.path, func() time.Time { return f.now })
	f.must(err)
	return l
}

func (f *fixture) expect(l *List, banned map[string]bool) {
	f.Helper()
	for text, want := range banned {
		if _, got := l.Find(netip.MustParseAddr(text)); got != want {
			f.Errorf("%s: banned is %v, want %v", text, got, want)
		}
	}
}

func TestBansAreOnDiskAtOnceAndExpire(t *testing.T) {
	f := newFixture(t)
	l := f.open()
	f.must(l.Add(Ban{Range: netip.MustParsePrefix("192.0.2.1/32"), Note: "Eve\n198.51.100.1\r198.51.100.1"}))
	f.must(l.Add(Ban{Range: netip.MustParsePrefix("2001:db8::/64"), Until: f.now.Add(time.Hour)}))

	again := f.open()
	f.expect(again, map[string]bool{
		"192.0.2.1": true, "::ffff:192.0.2.1": true, "192.0.2.2": false, "198.51.100.1": false,
		"2001:db8::99": true, "2001:db8:0:1::99": false,
	})
	f.now = f.now.Add(time.Hour)
	f.expect(again, map[string]bool{"192.0.2.1": true, "2001:db8::99": false})
	if got := again.Active(); len(got) != 1 {
		t.Errorf("active bans: %v", got)
	}
}

func TestEditsByPeopleAreReadAndKept(t *testing.T) {
	f := newFixture(t)
	l := f.open()
	f.write("\ufeff# mine\r\n10.0.0.0/8\tuntil 2031-01-01  # 스팸\r\n10.0.0.0/8 until 2020-01-01\r\n2001:db8::5\r\n")
	f.must(l.Add(Ban{Range: netip.MustParsePrefix("192.0.2.1/32")}))
	f.expect(l, map[string]bool{"10.2.3.4": true, "192.0.2.1": true, "2001:db8::6": true})

	if err := l.Remove(netip.MustParsePrefix("10.2.3.4/32")); err == nil || !strings.Contains(err.Error(), "10.0.0.0/8") {
		t.Errorf("lifting part of a range: %v", err)
	}
	f.must(l.Remove(netip.MustParsePrefix("2001:db8::/64")))
	want := "# mine\n10.0.0.0/8\tuntil 2031-01-01  # 스팸\n10.0.0.0/8 until 2020-01-01\n192.0.2.1\n"
	if got := f.read(); got != want {
		t.Errorf("the file holds %q", got)
	}

	f.write("192.0.2.2")
	_, err := l.Reload()
	f.must(err)
	f.expect(l, map[string]bool{"192.0.2.1": false, "192.0.2.2": true})
}

func TestDamagedFileIsNamedAndNeverOverwritten(t *testing.T) {
	f := newFixture(t)
	f.write("192.0.2.1\n")
	l := f.open()
	const damaged = "192.0.2.1\n192.0.2.2 192.0.2.3\n"
	f.write(damaged)

	_, reloadErr := l.Reload()
	_, openErr := Open(f.path, time.Now)
	for _, err := range []error{reloadErr, openErr, l.Add(Ban{Range: netip.MustParsePrefix("10.0.0.1/32")})} {
		if err == nil || !strings.Contains(err.Error(), "bans.txt line 2") {
			t.Errorf("got %v", err)
		}
	}
	f.expect(l, map[string]bool{"192.0.2.1": true})
	if f.read() != damaged {
		t.Error("the file was overwritten")
	}
}

func FuzzLineSurvivesRewriting(f *testing.F) {
	f.Add("192.0.2.1 until 2030-01-31T18:00:00+09:00 # note")
	f.Add("2001:db8::1/128")
	f.Fuzz(func(t *testing.T, text string) {
		ban, err := parseLine(text)
		if year := ban.Until.UTC().Year(); err != nil || !ban.Range.IsValid() || year < 2 || year > 9999 {
			return
		}
		again, err := parseLine(ban.String())
		if err != nil || again.Range != ban.Range || again.Until.Unix() != ban.Until.Unix() {
			t.Errorf("%q became %q, then %v, %v", text, ban, again, err)
		}
	})
}
