package window_test

import (
	"strings"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"tankarena/client/internal/window/windowtest"
)

func TestMain(m *testing.M) { windowtest.Main(m) }

func TestContextIsOpenGL41Core(t *testing.T) {
	windowtest.Use(t)
	if version := gl.GoStr(gl.GetString(gl.VERSION)); !strings.HasPrefix(version, "4.") {
		t.Errorf("version is %q", version)
	}
	var profile int32
	if gl.GetIntegerv(gl.CONTEXT_PROFILE_MASK, &profile); profile != gl.CONTEXT_CORE_PROFILE_BIT {
		t.Errorf("profile mask is %#x", profile)
	}
}
