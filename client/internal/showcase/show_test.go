package showcase

import (
	"reflect"
	"strings"
	"testing"

	"tankarena/client/internal/camera"
	"tankarena/client/netplay"
	"tankarena/shared/world"
)

// play runs a show from its best moment for some views.
func play(t *testing.T, name string, views int, each func(*netplay.View, camera.Camera)) {
	show, err := New(name)
	if err != nil {
		t.Fatal(err)
	}
	var view netplay.View
	for range moment + views {
		if cam, _ := show.Next(&view); show.tick >= moment {
			each(&view, cam)
		}
	}
}

func inView(cam camera.Camera, at [3]float32) bool {
	pixel, ahead := cam.Project(at, 1280, 720)
	return ahead && pixel[0] > 0 && pixel[0] < 1280 && pixel[1] > 0 && pixel[1] < 720
}

func TestShowsKeepTheirPromises(t *testing.T) {
	promises := map[string]func(*netplay.View, camera.Camera) bool{
		"arena": func(v *netplay.View, cam camera.Camera) bool {
			return len(v.Tanks) == 24 && inView(cam, v.Setup.World.Sphere)
		},
		"water":  func(v *netplay.View, _ camera.Camera) bool { return v.Tanks[0].Pose.Afloat > 0.5 },
		"sphere": func(v *netplay.View, cam camera.Camera) bool { return inView(cam, v.Setup.World.Sphere) },
		"mirror": func(v *netplay.View, cam camera.Camera) bool {
			for _, t := range v.Tanks {
				if at := t.Pose.Position; max(at[0], -at[0], at[2], -at[2]) > world.RoomSide/2 {
					return false
				}
			}
			return len(v.Tanks) == 4 && cam.Dimension == world.Mirror && max(cam.Eye[0], cam.Eye[2]) < world.RoomSide/2
		},
		"snow": func(v *netplay.View, _ camera.Camera) bool { return v.Tanks[0].Pose.Position[1] > world.HighWater },
		"win":  func(v *netplay.View, _ camera.Camera) bool { return v.Round.WonBy(&v.Tank(v.Self).Profile) },
	}
	for _, name := range Names {
		shots := 0
		play(t, name, 1200, func(view *netplay.View, cam camera.Camera) {
			if !promises[name](view, cam) || !inView(cam, view.Tanks[0].Pose.Centre()) {
				t.Fatalf("%s breaks its promise at tick %v", name, view.Tick)
			}
			shots += len(view.Events)
		})
		if shots < 20 {
			t.Errorf("%s has only %d events", name, shots)
		}
	}
}

func TestShowIsTheSameEveryTime(t *testing.T) {
	var views []netplay.View
	for range 2 {
		play(t, "arena", 0, func(view *netplay.View, _ camera.Camera) { views = append(views, *view) })
	}
	if !reflect.DeepEqual(views[0], views[1]) {
		t.Error("two showings differ")
	}
}

func TestUnknownSceneIsNamed(t *testing.T) {
	if _, err := New("desert"); err == nil || !strings.Contains(err.Error(), `"desert"`) || !strings.Contains(err.Error(), "arena") {
		t.Errorf("got %v", err)
	}
}
