package config

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/alecthomas/kong"

	"tankarena/server"
)

const example = "../../../deploy/server.toml"

func parse(args ...string) (*Config, error) {
	var c Config
	ctx, err := kong.Must(&c, Flags()...).Parse(args)
	if err != nil {
		return nil, err
	}
	return &c, c.Complete(ctx)
}

func write(t testing.TB, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func parseFile(t testing.TB, text string, args ...string) (*Config, error) {
	return parse(append(args, "--config", write(t, filepath.Join(t.TempDir(), "s.toml"), text))...)
}

func TestDefaultsAreTheStandardGame(t *testing.T) {
	c, err := parse()
	if err != nil {
		t.Fatal(err)
	}
	library := server.DefaultOptions()
	if got := c.Server(); !reflect.DeepEqual(got, library) {
		t.Errorf("got %+v\nwant %+v", got, library)
	}
	if c.Listen != ":7777" || c.AdminListen != "" || c.LAN || c.RecordPrune || c.RecordBudget != 2e9 {
		t.Errorf("%+v", c)
	}
}

func TestFlagBeatsVariableBeatsFile(t *testing.T) {
	t.Setenv("TANKARENA_ENEMIES", "2")
	t.Setenv("TANKARENA_WIN_SCORE", "300")
	t.Setenv("TANKARENA_MAP", "canyons, skerries")
	t.Setenv("TANKARENA_BOTS", "")
	c, err := parseFile(t, "\ufeffenemies = 3\r\nwin_score = 400\r\nbots = 5\r\nlan = true\r\nadmin-listen = 7778\r\n", "--enemies=0", "--no-lan")
	if err != nil {
		t.Fatal(err)
	}
	if c.Enemies != 0 || c.WinScore != 300 || c.Bots != 5 || c.LAN || c.AdminListen != "127.0.0.1:7778" ||
		!slices.Equal(c.Map, []string{"canyons", "skerries"}) {
		t.Errorf("%+v", c)
	}
}

func TestStandingMatchesStartFromTheServersOptions(t *testing.T) {
	dir := t.TempDir()
	picture := write(t, filepath.Join(dir, "hills, wet.png"), "")
	c, err := parse("--enemies=3", "--config", write(t, filepath.Join(dir, "s.toml"), `
password = "outer"
bots = 6
[match."결투-1"]
max-players = 2
time-limit = "90s"
map = ["hills, wet.png", "island"]
[match.open]
password = ""
`))
	if err != nil {
		t.Fatal(err)
	}
	duel := c.Rules
	duel.MaxPlayers, duel.Bots, duel.TimeLimit, duel.Map = 2, 2, 90*time.Second, []string{picture, "island"}
	want := []Standing{{"결투-1", "outer", duel}, {"open", "", c.Rules}}
	if !reflect.DeepEqual(c.Standing, want) || duel.Enemies != 3 || len(c.Map) != 3 {
		t.Errorf("got %+v\nwant %+v", c.Standing, want)
	}
}

func TestMistakesNameTheKeyAndLine(t *testing.T) {
	for text, want := range map[string]string{
		"# hello\nwin-scor = 1":               "line 2: win-scor is not an option",
		"\n\nmax-players = 129":               `line 3: max-players: "129" is not a whole number from 1 to 128`,
		"enemies = 'many'":                    "line 1: enemies:",
		"enemies = 2.5":                       "line 1: enemies:",
		"enemies = [1]":                       "line 1: enemies: takes one value",
		"mode = 'ctf'":                        `line 1: mode: "ctf" is not one of ffa, teams, coop`,
		"\nmode = teams":                      "line 2: mode: not valid TOML",
		"time-limit = 300":                    "line 1: time-limit: \"300\" is not a time with its unit",
		"record-budget = 500":                 "line 1: record-budget: \"500\" is not a size",
		"[match.'a b']":                       "line 1: a b: \"a b\" is no match name",
		"listen = 'here'":                     "line 1: listen:",
		"map = ['island',\n 'atlantis']":      `line 1: map: "atlantis" is neither`,
		"map = []":                            "line 1: map: needs at least one",
		"trusted-proxies = ['proxy.local']":   "line 1: trusted-proxies:",
		"password = 1_000":                    "line 1: password: must be in quotes",
		"win-score = 1\nwin_score = 2":        "line 2: win_score is already set on line 1",
		"bots = 1\nbots = 2":                  "line 2: bots:",
		"\ntls-cert = 'a.pem'":                "line 2: tls-cert: needs tls-key",
		"\nbots = 17":                         "line 2: bots: 17 is more than max-players",
		"config = 'other.toml'":               "line 1: config is not an option",
		"[server]\nlisten = ':1'":             "line 1: server is not an option",
		"[[match]]\nname = 'a'":               "line 1: match: a standing match is a table with a name",
		"[match.a]\n\nlisten = ':1'":          "line 3: listen is not an option of a match",
		"[match.a]\n[match.b]\nenemies = -1":  "line 3: enemies:",
		"[match.a]\n[match.A]":                "line 2: A: another match has that name",
		"\n\nmatch = { a = { enemies = 99 }}": "line 3: enemies:",
	} {
		if _, err := parseFile(t, text); err == nil || !strings.Contains(err.Error(), "s.toml "+want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
	if _, err := parse("--enemies", "-1"); err == nil || !strings.HasPrefix(err.Error(), `--enemies: "-1" is not`) {
		t.Errorf("a bad flag: %v", err)
	}
	t.Setenv("TANKARENA_LAN", "perhaps")
	if _, err := parse(); err == nil || !strings.HasPrefix(err.Error(), "TANKARENA_LAN: ") {
		t.Errorf("a bad variable: %v", err)
	}
}

func TestSecretsAreNeverPrinted(t *testing.T) {
	c, err := parseFile(t, "admin-token = 'Zebra'\n[match.a]\npassword = 'Zebra'", "--password=Zebra")
	if err != nil {
		t.Fatal(err)
	}
	asJSON, _ := json.Marshal(c)
	printed := fmt.Sprintf("%v %+v %s", c.Standing, c.AdminToken, asJSON)
	for _, text := range []string{"password = Zebra", `password "Zebra=1"`, `admin-token = "\Zebra"`, "password = '" + strings.Repeat("Zebra", 30) + "'"} {
		_, err := parseFile(t, text)
		if err == nil {
			t.Fatalf("%s was taken", text)
		}
		printed += strings.SplitN(err.Error(), " line ", 2)[1]
	}
	if strings.Contains(printed, "Z") {
		t.Error(printed)
	}
}

// The example must keep up with the options: each is there, and its commented value is usable.
func TestExampleShowsEveryOption(t *testing.T) {
	data, err := os.ReadFile(example)
	if err != nil {
		t.Fatal(err)
	}
	text := regexp.MustCompile(`(?m)^#(\S)`).ReplaceAllString(string(data), "$1")
	c, err := parseFile(t, text)
	if err != nil {
		t.Fatal(err)
	}
	for name := range options(kong.Must(c, Flags()...)) {
		if c.origins[name] == "" {
			t.Errorf("%s is missing", name)
		}
	}
}

func FuzzFile(f *testing.F) {
	f.Add("enemies = 1\n[match.a]\nmap = ['island']\nb.c = {d = 1}")
	f.Add("mode = \"\n")
	path := filepath.Join(f.TempDir(), "s.toml")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := parse("--config", write(t, path, text)); err != nil && !strings.Contains(err.Error(), "s.toml") {
			t.Errorf("the error does not name the file: %v", err)
		}
	})
}
