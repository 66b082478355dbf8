package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tankarena/client/internal/input"
)

func openText(t *testing.T, text string) (*Store, error) {
	t.Helper()
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "settings.toml"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Open(folder)
}

func TestSavedSettingsReadBack(t *testing.T) {
	store, err := Open(filepath.Join(t.TempDir(), "not", "yet"))
	if err != nil || !reflect.DeepEqual(store.Settings, Default()) {
		t.Fatalf("a first start gives %+v, %v", store.Settings, err)
	}
	store.Name, store.FrameCap, store.InvertY = `민수 "the \ tank"`, 144, true
	store.AddRecentServer("example.org:7777")
	store.Keys.Bind(input.Fire, '\'')
	store.Keys.Bind(input.Scores, input.PadY)
	store.Keys[input.Help.Key()] = []input.Button{}
	if err := store.Save(); err != nil {
		t.Fatal(err)
	}
	if again, err := Open(store.folder); err != nil || !reflect.DeepEqual(again.Settings, store.Settings) {
		t.Errorf("saved %+v\nread  %+v, %v", store.Settings, again.Settings, err)
	}
}

// The file in testdata is from the first release, and must open in every later one.
func TestFirstReleaseFileOpens(t *testing.T) {
	store, err := Open("testdata")
	if err != nil || store.Name != "민수" || store.Sensitivity != 150 || store.Quality != "medium" || store.Keys.Of(input.Forward)[0] != 'I' {
		t.Errorf("read %+v, %v", store.Settings, err)
	}
}

func TestWhatAFileLeavesOutIsTheDefault(t *testing.T) {
	store, err := openText(t, "\ufeffhud_scale = 120\r\n[keys]\r\nfire = ['g']\r\n")
	want := Default()
	want.HUDScale, want.Keys[input.Fire.Key()] = 120, []input.Button{'G'}
	if err != nil || !reflect.DeepEqual(store.Settings, want) {
		t.Errorf("read %+v, %v", store.Settings, err)
	}
}

func TestDamagedFileIsReportedAndKept(t *testing.T) {
	for third, cause := range map[string]string{
		"quality = 'low":          "string",
		"vsync = 'perhaps'":       "string into bool",
		"feild_of_view = 70":      `no setting is called "feild_of_view"`,
		"field_of_view = 700":     "from 40 to 100",
		"quality = 'ultra'":       "auto, low",
		"hud_scale = 90":          "already",
		"keys.fire = ['Any Key']": `"Any Key"`,
		"keys.fire = [99999]":     "key",
		"keys.jump = ['J']":       `no action is called "jump"`,
	} {
		text := "name = 'Ada'\nhud_scale = 120\n" + third + "\n"
		store, err := openText(t, text)
		if message := fmt.Sprint(err); !strings.Contains(message, "line 3") || !strings.Contains(message, cause) {
			t.Errorf("%s: %v", third, err)
		}
		if !reflect.DeepEqual(store.Settings, Default()) {
			t.Errorf("%s: started on %+v", third, store.Settings)
		}
		err = store.Save()
		if kept, _ := os.ReadFile(store.Path()); err == nil || string(kept) != text {
			t.Errorf("%s: the file became %q (%v)", third, kept, err)
		}
	}
}

func TestSaveKeepsWhatAnotherWindowSaved(t *testing.T) {
	first, _ := Open(t.TempDir())
	second, _ := Open(first.folder)
	first.Name = "Ada"
	if err := first.Save(); err != nil {
		t.Fatal(err)
	}
	for _, address := range []string{"a:1", "b:2", "a:1"} {
		second.AddRecentServer(address)
		if err := second.Save(); err != nil {
			t.Fatal(err)
		}
	}
	if both, _ := Open(first.folder); both.Name != "Ada" || !slices.Equal(both.RecentServers, []string{"a:1", "b:2"}) {
		t.Errorf("read %+v", both.Settings)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("name = 'Ada'\n[keys]\nfire = ['Space']")
	f.Fuzz(func(t *testing.T, text string) {
		if _, line, err := parse([]byte(text)); err != nil && (line < 1 || line > strings.Count(text, "\n")+1) {
			t.Errorf("%v at line %d", err, line)
		}
	})
}

func TestSaveKeepsWhatWasWrittenToTheFileMeanwhile(t *testing.T) {
	store, _ := openText(t, "name = 'Ada") // so it starts on the defaults
	if err := os.WriteFile(store.Path(), []byte("name = 'Ada'\nhud_scale = 120\n[keys]\nfire = ['G']"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, forward := range []input.Button{'I', 'O'} {
		store.VSync = !store.VSync
		store.Keys.Bind(input.Forward, forward)
		if err := store.Save(); err != nil {
			t.Fatal(err)
		}
		want := Default()
		want.Name, want.HUDScale, want.VSync = "Ada", 120, store.VSync
		want.Keys[input.Fire.Key()], want.Keys[input.Forward.Key()] = []input.Button{'G'}, []input.Button{forward}
		if both, _ := Open(store.folder); fmt.Sprint(both.Settings) != fmt.Sprint(want) {
			t.Errorf("read %+v", both.Settings)
		}
	}
}
