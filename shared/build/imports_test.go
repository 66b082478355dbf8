package build

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

type listed struct {
	ImportPath string
	Standard   bool
	Imports    []string
	CgoFiles   []string
}

// list describes the packages that match the arguments, leaving out their tests.
func list(t *testing.T, args ...string) []listed {
	t.Helper()
	cmd := exec.Command("go", append([]string{"list", "-json=ImportPath,Standard,Imports,CgoFiles"}, args...)...)
	cmd.Dir = "../.."
	cmd.Env = append(os.Environ(), "CGO_ENABLED=1")
	cmd.Stderr = t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	var packages []listed
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p listed
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		packages = append(packages, p)
	}
	if len(packages) == 0 {
		t.Fatalf("no package matches %v", args)
	}
	return packages
}

func under(path string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return strings.HasPrefix(path+"/", root+"/") })
}

func TestImportRules(t *testing.T) {
	const client, server = "tankarena/client", "tankarena/server"
	rules := []struct {
		name            string
		within, allowed []string
		forbidden       []string
	}{
		{
			name:      "common code imports neither end",
			within:    []string{"tankarena/shared", "tankarena/proto", "tankarena/assets", "tankarena/shaders"},
			forbidden: []string{client, server},
		},
		{
			name:      "the server does not import the client",
			within:    []string{server},
			forbidden: []string{client},
		},
		{
			name:      "the container image is built without the artwork",
			within:    []string{server, "tankarena/shared"},
			forbidden: []string{"tankarena/assets", "tankarena/shaders"},
		},
		{
			name:      "the client meets the server only in its command",
			within:    []string{client},
			allowed:   []string{client + "/cmd/tankarena"},
			forbidden: []string{server},
		},
		{
			name:      "only gfx, render and window use GL or GLFW",
			within:    []string{"tankarena"},
			allowed:   []string{client + "/internal/gfx", client + "/internal/render", client + "/internal/window"},
			forbidden: []string{"github.com/go-gl/gl", "github.com/go-gl/glfw"},
		},
	}
	for _, p := range list(t, "./...") {
		for _, rule := range rules {
			if !under(p.ImportPath, rule.within...) || under(p.ImportPath, rule.allowed...) {
				continue
			}
			for _, imported := range p.Imports {
				if under(imported, rule.forbidden...) {
					t.Errorf("%s, but %s imports %s", rule.name, p.ImportPath, imported)
				}
			}
		}
	}
}

func TestServerAndBotNeedNoCgo(t *testing.T) {
	for _, p := range list(t, "-deps", "./server/...", "./client/cmd/tankarena-bot") {
		if !p.Standard && len(p.CgoFiles) > 0 {
			t.Errorf("%s needs cgo", p.ImportPath)
		}
	}
}
