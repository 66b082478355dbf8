package netplay

import (
	"slices"

	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/world"
)

// keptChats is how many lines wait for a window that is not being drawn.
const keptChats = 64

type timedEvent struct {
	tick float64
	Event
}

// flight is a shell on the timeline.
type flight struct {
	game.Shell
	lifetime float32 // in ticks; tank.ShellLife until its impact is known
	drawn    bool
}

// sighting is how a tank was last shown.
type sighting struct {
	alive     bool
	jumps     int32
	dimension world.Dimension
}

func (t *Timeline) addFlight(shell game.Shell) {
	t.flights = append(t.flights, flight{Shell: shell, lifetime: tank.ShellLife})
}

func (t *Timeline) addEvents(events *game.Events) {
	for _, shell := range events.Launches {
		if t.own != game.Nobody && shell.Owner == t.own {
			continue
		}
		if !shell.Blank {
			t.addFlight(shell)
		}
		t.pending = append(t.pending, timedEvent{float64(shell.Tick), firedEvent(shell)})
	}
	for _, impact := range events.Impacts {
		if i := slices.IndexFunc(t.flights, func(f flight) bool { return f.Shell == impact.Shell }); i >= 0 {
			t.flights[i].lifetime = impact.Ticks()
		} else if impact.Surface != world.OnTank {
			continue // an own shell, whose end on the ground is predicted
		}
		if impact.Surface == world.Nothing {
			continue
		}
		event := struckEvent(&t.setup.Tuning, impact.Shell, impact.Surface, impact.Ticks())
		event.Victim, event.Hurt = impact.Victim, impact.Hurt
		t.pending = append(t.pending, timedEvent{impact.Tick(), event})
		if impact.Fatal {
			event.Kind = Destroyed
			t.pending = append(t.pending, timedEvent{impact.Tick(), event})
		}
	}
	t.addChats(events.Chats)
}

func firedEvent(shell game.Shell) Event {
	event := Event{Kind: Fired, Tank: shell.Owner, Shot: shell.Shot}
	if shell.Blank {
		event.Dimension = world.Mirror
	}
	return event
}

func struckEvent(tuning *tank.Tuning, shell game.Shell, surface world.Surface, age float32) Event {
	position, _ := tuning.Flight(shell.Shot, age)
	return Event{Kind: Struck, Tank: shell.Owner, Shot: shell.Shot, Surface: surface, Position: position}
}

// addChats queues lines for the very next View.
func (t *Timeline) addChats(chats []game.Chat) {
	for _, chat := range chats {
		t.pending = append(t.pending, timedEvent{Kind: Said, Tank: chat.From, Chat: chat})
	}
	if len(chats) > 0 {
		t.dropEventsBefore(0)
	}
}

// forgetBefore keeps memory flat while nobody samples.
func (t *Timeline) forgetBefore(tick float64) {
	t.flights = slices.DeleteFunc(t.flights, func(f flight) bool { return float64(f.Tick)+float64(f.lifetime) < tick-keptFrames })
	if t.dropEventsBefore(tick - keptFrames) {
		t.skipped = true
	}
}

// dropEventsBefore spares the latest chat, which is still worth reading. It reports whether anything else went.
func (t *Timeline) dropEventsBefore(tick float64) (dropped bool) {
	chats := 0
	for i := range t.pending {
		if t.pending[i].Kind == Said {
			chats++
		}
	}
	t.pending = slices.DeleteFunc(t.pending, func(e timedEvent) bool {
		if e.Kind == Said {
			chats--
			return chats >= keptChats
		}
		dropped = dropped || e.tick < tick
		return e.tick < tick
	})
	return dropped
}

func (t *Timeline) sampleFlights(view *View) {
	kept := t.flights[:0]
	for _, f := range t.flights {
		age := float32(view.Tick - float64(f.Tick))
		// A shell that was born and spent between two views is still drawn once, at its end.
		if age >= 0 && (age <= f.lifetime || !f.drawn) {
			f.drawn = true
			view.Shells = append(view.Shells, shellAt(&t.setup.Tuning, f.Shell, min(age, f.lifetime)))
		}
		if age <= f.lifetime {
			kept = append(kept, f)
		}
	}
	t.flights = kept
}

func shellAt(tuning *tank.Tuning, shell game.Shell, age float32) Shell {
	position, velocity := tuning.Flight(shell.Shot, age)
	return Shell{Owner: shell.Owner, Shot: shell.Shot, Age: age, Position: position, Velocity: velocity}
}

// sampleEvents adds what has come due, and places it on the tanks as they are drawn.
func (t *Timeline) sampleEvents(view *View) {
	t.noteArrivals(view)
	t.pending = slices.DeleteFunc(t.pending, func(e timedEvent) bool {
		if e.tick <= view.Tick {
			view.Events = append(view.Events, e.Event)
		}
		return e.tick <= view.Tick
	})
	for i := range view.Events {
		switch event := &view.Events[i]; event.Kind {
		case Fired:
			event.Position, _ = t.setup.Tuning.Flight(event.Shot, tank.BarrelLength/t.setup.Tuning.ShellSpeed*tank.TickRate)
			if shooter := view.Tank(event.Tank); shooter != nil && shooter.Tank.Dimension == event.Dimension {
				event.Position = shooter.Pose.Muzzle()
			}
		case Destroyed:
			if victim := view.Tank(event.Victim); victim != nil && victim.Tank.Dimension == world.Arena {
				event.Position = victim.Pose.Position
			}
		}
	}
}

// noteArrivals makes the events for tanks that have respawned or come through a portal since the last view.
func (t *Timeline) noteArrivals(view *View) {
	last := t.shown
	clear(t.shown[:])
	for i := range view.Tanks {
		shown := &view.Tanks[i]
		before, now := last[shown.ID], sighting{shown.Tank.Alive(), shown.Tank.Jumps, shown.Tank.Dimension}
		t.shown[shown.ID] = now
		if !now.alive || now == before || view.Skipped && shown.ID != view.Self {
			continue
		}
		kind := Spawned
		if before.alive && before.dimension != now.dimension {
			kind = Jumped
		}
		view.Events = append(view.Events, Event{Kind: kind, Tank: shown.ID, Dimension: now.dimension, Position: shown.Pose.Position})
	}
}
