package input

import "slices"

// Action is something that the player can put on a button.
type Action int

const (
	Forward Action = iota
	Back
	SteerLeft
	SteerRight
	AimUp
	AimDown
	AimLeft
	AimRight
	Fire
	ZoomIn
	ZoomOut
	ToMirrorRoom
	ToArena

	Scores
	Map
	Chat
	TeamChat
	VoteYes
	VoteNo
	Help
	Screenshot
	FullScreen
	DebugView
	FixedDetail
	DistanceDetail
	ScreenDetail

	NextCamera
	NextPlayer
	PreviousPlayer
	OtherDimension
	TakeSeat
	Rise
	Sink
	Hurry
	TurnRound

	Pause
	SeekBack
	SeekOn
	Faster
	Slower
	PreviousKill
	NextKill

	MapLeft
	MapRight
	MapOut
	MapIn

	// Actions is how many there are.
	Actions
)

// scope is when an action is live. Two actions can share a button if theirs do not overlap.
type scope int

const (
	driving scope = 1 << iota
	spectating
	replaying

	watching = spectating | replaying
	online   = driving | spectating
	always   = driving | watching
)

var actions = [Actions]struct {
	key, title string // the key is what settings files call it, for good
	scope      scope
	buttons    []Button
}{
	Forward:      {"forward", "Forward", always, []Button{'W'}},
	Back:         {"back", "Back", always, []Button{'S'}},
	SteerLeft:    {"left", "Left", always, []Button{'A'}},
	SteerRight:   {"right", "Right", always, []Button{'D'}},
	AimUp:        {"aim_up", "Aim up", driving, []Button{Up}},
	AimDown:      {"aim_down", "Aim down", driving, []Button{Down}},
	AimLeft:      {"aim_left", "Aim left", driving, []Button{Left}},
	AimRight:     {"aim_right", "Aim right", driving, []Button{Right}},
	Fire:         {"fire", "Fire", driving, []Button{MouseLeft, Space, PadRightTrigger}},
	ZoomIn:       {"zoom_in", "Zoom in", always, []Button{'=', PadRightBumper}},
	ZoomOut:      {"zoom_out", "Zoom out", always, []Button{'-', PadLeftBumper}},
	ToMirrorRoom: {"mirror_room", "Go to the mirror room", driving, []Button{F(7), PadUp}},
	ToArena:      {"arena", "Back to the arena", driving, []Button{F(6), PadDown}},

	Scores:         {"scores", "Scores", always, []Button{Tab, PadBack}},
	Map:            {"map", "Map", always, []Button{'M', PadY}},
	Chat:           {"chat", "Chat", online, []Button{Enter}},
	TeamChat:       {"team_chat", "Team chat", online, []Button{'T'}},
	VoteYes:        {"vote_yes", "Vote yes", driving, []Button{'Y', PadRight}},
	VoteNo:         {"vote_no", "Vote no", driving, []Button{'N', PadLeft}},
	Help:           {"help", "Help", always, []Button{F(1)}},
	Screenshot:     {"screenshot", "Screenshot", always, []Button{F(12)}},
	FullScreen:     {"full_screen", "Full screen", always, []Button{F(11)}},
	DebugView:      {"debug_view", "Debug view", always, []Button{F(5)}},
	FixedDetail:    {"detail_fixed", "Fixed ground detail", always, []Button{F(2)}},
	DistanceDetail: {"detail_distance", "Detail by distance", always, []Button{F(3)}},
	ScreenDetail:   {"detail_screen", "Detail by screen error", always, []Button{F(4)}},

	NextCamera:     {"camera", "Next camera", watching, []Button{'C', PadX}},
	NextPlayer:     {"next_player", "Next player", watching, []Button{'X', MouseLeft, PadRightTrigger}},
	PreviousPlayer: {"previous_player", "Previous player", watching, []Button{'Z', PadLeftTrigger}},
	OtherDimension: {"other_dimension", "Other dimension", watching, []Button{'V', PadB}},
	TakeSeat:       {"take_seat", "Take a seat", spectating, []Button{'J', PadA}},
	Rise:           {"rise", "Fly up", watching, []Button{Space, PadRightThumb}},
	Sink:           {"sink", "Fly down", watching, []Button{LeftShift, PadLeftThumb}},
	Hurry:          {"hurry", "Fly faster", watching, []Button{LeftCtrl}},
	TurnRound:      {"turn_round", "Turn round", watching, []Button{'F'}},

	Pause:        {"pause", "Pause", replaying, []Button{'P', PadA}},
	SeekBack:     {"seek_back", "Seek back", replaying, []Button{Left, PadLeft}},
	SeekOn:       {"seek_on", "Seek on", replaying, []Button{Right, PadRight}},
	Faster:       {"faster", "Faster", replaying, []Button{Up, PadUp}},
	Slower:       {"slower", "Slower", replaying, []Button{Down, PadDown}},
	PreviousKill: {"previous_kill", "Previous kill", replaying, []Button{PageUp}},
	NextKill:     {"next_kill", "Next kill", replaying, []Button{PageDown}},

	MapLeft:  {"map_turn_left", "Turn the map left", always, []Button{'Q'}},
	MapRight: {"map_turn_right", "Turn the map right", always, []Button{'E'}},
	MapOut:   {"map_zoom_out", "Zoom the map out", always, []Button{','}},
	MapIn:    {"map_zoom_in", "Zoom the map in", always, []Button{'.'}},
}

// Key returns the action's name in a settings file.
func (a Action) Key() string { return actions[a].key }

// String returns the action's name for the player.
func (a Action) String() string { return actions[a].title }

// Bindings are the buttons of each action, by its Key.
type Bindings map[string][]Button

// DefaultBindings returns the standard controls.
func DefaultBindings() Bindings {
	bindings := Bindings{}
	for _, action := range actions {
		bindings[action.key] = slices.Clone(action.buttons)
	}
	return bindings
}

// Of returns an action's buttons.
func (b Bindings) Of(action Action) []Button { return b[action.Key()] }

// Match returns whether an event presses one of an action's buttons.
func (b Bindings) Match(e Event, action Action) bool {
	return e.Kind == Pressed && slices.Contains(b.Of(action), e.Button)
}

// Held reports whether one of an action's buttons is down.
func (b Bindings) Held(s *State, action Action) bool {
	return slices.ContainsFunc(b.Of(action), s.Held)
}

// Axis returns 1, -1 or 0 from the buttons of two opposite actions.
func (b Bindings) Axis(s *State, positive, negative Action) (value float32) {
	if b.Held(s, positive) {
		value++
	}
	if b.Held(s, negative) {
		value--
	}
	return value
}

// Bind gives an action a button in place of the one that it had on the same device.
// An action that would clash takes the old button instead, if it can; Bind reports which.
func (b Bindings) Bind(action Action, button Button) (displaced Action, clashed bool) {
	if slices.Contains(b.Of(action), button) {
		return 0, false
	}
	old := None
	if i := slices.IndexFunc(b.Of(action), button.sameDevice); i >= 0 {
		old, b.Of(action)[i] = b.Of(action)[i], button
	} else {
		b[action.Key()] = append(b.Of(action), button)
	}
	for {
		other, found := b.rival(action, button)
		if !found {
			return displaced, clashed
		}
		displaced, clashed = other, true
		b[other.Key()] = slices.DeleteFunc(b.Of(other), func(its Button) bool { return its == button })
		if _, taken := b.rival(other, old); old != None && !taken {
			b[other.Key()] = append(b.Of(other), old)
		}
	}
}

// rival finds another action that is on a button while an action is live.
func (b Bindings) rival(action Action, button Button) (Action, bool) {
	for other := range Actions {
		if other != action && actions[other].scope&actions[action].scope != 0 && slices.Contains(b.Of(other), button) {
			return other, true
		}
	}
	return 0, false
}

func (b Button) sameDevice(other Button) bool {
	return b.OnPad() == other.OnPad() && b.OnMouse() == other.OnMouse()
}

// Legend names the buttons of actions, for the device that the player last touched.
type Legend struct {
	Bindings Bindings
	Label    func(Button) string // what is printed on it
	OnPad    bool
}

// Name returns the label of an action's first button on that device, or else of any.
func (l *Legend) Name(action Action) string {
	buttons := l.Bindings.Of(action)
	if len(buttons) == 0 {
		return "unbound"
	}
	return l.Label(buttons[max(slices.IndexFunc(buttons, func(b Button) bool { return b.OnPad() == l.OnPad }), 0)])
}
