package web

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"tankarena/shared/atlas"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// The JSON of the live view, which static/timeline.js reads and docs/web.md describes.

type object = map[string]any

var (
	kindNames    = map[game.Kind]string{game.Human: "human", game.Bot: "bot", game.Enemy: "enemy"}
	teamNames    = map[game.Team]string{game.Blue: "blue", game.Orange: "orange"}
	surfaceNames = map[world.Surface]string{
		world.Nothing: "nothing", world.OnGround: "ground", world.OnWater: "water",
		world.OnTree: "tree", world.OnSphere: "sphere", world.OnTank: "tank",
	}
)

// event returns a server-sent event. JSON holds no line break, so no name can end one early.
func event(name string, data object) []byte {
	encoded, _ := json.Marshal(data) // only NaN could fail, and the wire refuses that
	return slices.Concat([]byte("event: "+name+"\ndata: "), encoded, []byte("\n\n"))
}

func tenths(value float32) float64 { return math.Round(float64(value)*10) / 10 }

func degrees(angle tank.Angle) float64 { return math.Round(float64(mgl32.RadToDeg(angle.Radians()))) }

func flag(set bool) float64 {
	if set {
		return 1
	}
	return 0
}

func setupEvent(setup *game.Setup) []byte {
	w := setup.World
	trees := make([][2]float64, len(w.Trees))
	for i, tree := range w.Trees {
		trees[i] = [2]float64{tenths(tree.Position.X()), tenths(tree.Position.Z())}
	}
	return event("setup", object{
		"match": setup.Match, "map": w.Name, "win_score": setup.Rules.WinScore, "size": world.Size, "room": world.RoomSide,
		"trees": trees, "sea": fmt.Sprintf("#%02x%02x%02x", atlas.Sea.R, atlas.Sea.G, atlas.Sea.B),
		"sphere": object{"x": tenths(w.Sphere.X()), "z": tenths(w.Sphere.Z()), "radius": world.SphereRadius},
	})
}

type identity struct {
	ID   game.TankID `json:"id"`
	Name string      `json:"name"`
	Kind string      `json:"kind"`
	Team string      `json:"team,omitempty"`
}

func identify(p *game.Profile) identity {
	return identity{p.ID, p.Name, kindNames[p.Kind], teamNames[p.Team]}
}

type scoreLine struct {
	identity
	Score  int32 `json:"score"`
	Wins   int32 `json:"wins"`
	Kills  int32 `json:"kills"`
	Deaths int32 `json:"deaths"`
	Away   bool  `json:"away,omitempty"`
}

type kill struct {
	Tick   int64    `json:"tick"`
	By     identity `json:"by"`
	Victim identity `json:"victim"`
}

func scoresEvent(setup *game.Setup, now *game.Snapshot, kills []kill) []byte {
	lines, sides := make([]scoreLine, len(now.Members)), []object{}
	for i := range now.Members {
		p := &now.Members[i].Profile
		lines[i] = scoreLine{identify(p), p.Score, p.Wins, p.Kills, p.Deaths, p.Away}
	}
	for _, team := range []game.Team{game.Blue, game.Orange} {
		if standing := now.Standing(&game.Profile{Team: team}, &setup.Rules); standing.Goal > 0 {
			sides = append(sides, object{"team": teamNames[team], "score": standing.Points, "goal": standing.Goal})
		}
	}
	round := &now.Round
	return event("scores", object{"tanks": lines, "sides": sides, "kills": kills, "round": object{
		"number": round.Number, "deadline": round.Deadline, "over": round.Over(),
		"winner": round.WinnerName, "winner_team": teamNames[round.WinnerTeam],
	}})
}

// frameEvent has rows rather than objects for what repeats, which makes it a third of the size.
func frameEvent(tuning *tank.Tuning, now *game.Snapshot, events *game.Events) []byte {
	tanks := make([][9]float64, 0, len(now.Members))
	for _, member := range now.Members {
		if s := &member.Tank; s.Alive() {
			x, z := s.XZ()
			tanks = append(tanks, [9]float64{
				float64(member.ID), tenths(x), tenths(z), degrees(s.Yaw), degrees(s.AimYaw),
				math.Ceil(100 * float64(s.Health) / float64(tuning.Health)), float64(s.Jumps), flag(s.Dimension == world.Mirror), flag(s.Shield > 0),
			})
		}
	}
	shells := make([][6]float64, len(now.Shells))
	for i, shell := range now.Shells {
		shells[i] = shellRow(tuning, shell)
	}
	shots := make([][2]int64, len(events.Launches))
	for i, shell := range events.Launches {
		shots[i] = [2]int64{int64(shell.Owner), shell.Tick}
	}
	// An impact repeats its shell, which may have flown entirely between two frames.
	impacts := make([]object, len(events.Impacts))
	for i, impact := range events.Impacts {
		impacts[i] = object{"shell": shellRow(tuning, impact.Shell), "tick": impact.Tick(), "surface": surfaceNames[impact.Surface], "fatal": impact.Fatal}
	}
	return event("frame", object{"tick": now.Tick, "tanks": tanks, "shells": shells, "shots": shots, "impacts": impacts})
}

func shellRow(tuning *tank.Tuning, shell game.Shell) [6]float64 {
	origin, velocity := tuning.Flight(shell.Shot, 0)
	return [6]float64{float64(shell.ID), float64(shell.Tick), tenths(origin.X()), tenths(origin.Z()), tenths(velocity.X()), tenths(velocity.Z())}
}
