package hud

import (
	"slices"

	"tankarena/client/internal/input"
	"tankarena/client/internal/ui"
)

// helpRow is one or more actions that belong together.
type helpRow struct {
	text    string
	actions []input.Action
	// Controls that cannot be changed, for keyboard and mouse and for a gamepad.
	desk, pad string
}

func row(text string, actions ...input.Action) helpRow { return helpRow{text: text, actions: actions} }

func (r helpRow) or(desk, pad string) helpRow {
	r.desk, r.pad = desk, pad
	return r
}

const leftStick, rightStick = "Left stick", "Right stick"

var (
	drivingHelp = []helpRow{
		row("Drive and steer", input.Forward, input.SteerLeft, input.Back, input.SteerRight).or("", leftStick),
		row("Aim", input.AimUp, input.AimLeft, input.AimDown, input.AimRight).or("Mouse", rightStick),
		row("Fire", input.Fire),
		row("Zoom", input.ZoomIn, input.ZoomOut).or("Wheel", ""),
		row("Go to the mirror room", input.ToMirrorRoom),
		row("Back to the arena", input.ToArena),
		row("Vote yes, no", input.VoteYes, input.VoteNo),
	}
	watchingHelp = []helpRow{
		row("Next camera", input.NextCamera),
		row("Previous, next player", input.PreviousPlayer, input.NextPlayer),
		row("Other dimension", input.OtherDimension),
		row("Fly", input.Forward, input.SteerLeft, input.Back, input.SteerRight).or("", leftStick),
		row("Fly up, down", input.Rise, input.Sink),
		row("Fly faster", input.Hurry),
		row("Turn round", input.TurnRound),
		row("Zoom", input.ZoomIn, input.ZoomOut).or("Wheel", ""),
	}
	onlineHelp = []helpRow{row("Chat, team chat", input.Chat, input.TeamChat)}
	replayHelp = []helpRow{
		row("Pause", input.Pause),
		row("Seek", input.SeekBack, input.SeekOn),
		row("Slower, faster", input.Slower, input.Faster),
		row("To a kill", input.PreviousKill, input.NextKill),
	}
	commonHelp = []helpRow{
		row("Scores", input.Scores),
		row("Map", input.Map),
		row("Screenshot, full screen", input.Screenshot, input.FullScreen),
		row("Ground detail", input.FixedDetail, input.DistanceDetail, input.ScreenDetail),
		row("Debug view", input.DebugView),
		row("Menu").or(input.Escape.String(), input.PadStart.String()),
	}
)

func drawHelp(c *ui.Canvas, f *Frame) {
	const rowHeight = 28
	left, right := watchingHelp, onlineHelp
	if f.playing() {
		left = drivingHelp
	} else if f.Timeline != nil {
		right = replayHelp
	}
	box := sheet(c, 800, float32(max(len(left), len(right)+len(commonHelp))*rowHeight)+140)
	title := box.CutTop(48)
	c.TextIn(title, "Help", heading)
	c.Prompts(title.At(1, 0.5), ui.Right, ui.Prompt{Key: f.Legend.Name(input.Help), Text: "Close"})

	footer := box.CutBottom(48)
	c.Fill(ui.Box(footer.X, footer.Y, footer.W, 1), track)
	footer.CutTop(8)
	c.TextIn(footer.CutTop(20), goal(c, &f.View.Setup.Rules), small)
	c.TextIn(footer.CutTop(20), "The sphere leads to the mirror room, where nobody is hurt. Its side walls lead back.", small)

	first := box.CutLeft(box.W/2 - 16)
	box.CutLeft(32)
	for _, row := range left {
		row.draw(c, f.Legend, first.CutTop(rowHeight))
	}
	for _, rows := range [...][]helpRow{right, commonHelp} {
		for _, row := range rows {
			row.draw(c, f.Legend, box.CutTop(rowHeight))
		}
	}
}

// draw shows a lone action with all its buttons on the device in use, and each of several with one.
func (r helpRow) draw(c *ui.Canvas, legend *input.Legend, box ui.Rect) {
	key := func(name string) {
		c.Key(box.CutRight(c.KeyWidth(name)).At(0, 0.5), name)
		box.CutRight(4)
	}
	if legend.OnPad && r.pad != "" {
		key(r.pad)
		r.actions = nil
	}
	if len(r.actions) == 1 {
		for _, button := range legend.Bindings.Of(r.actions[0]) {
			if name := legend.Label(button); button.OnPad() == legend.OnPad && name != legend.Name(r.actions[0]) {
				key(name)
			}
		}
	}
	for _, action := range slices.Backward(r.actions) {
		key(legend.Name(action))
	}
	if !legend.OnPad && r.desk != "" {
		key(r.desk)
	}
	c.TextIn(box, r.text, body)
}

func drawMapKeys(c *ui.Canvas, f *Frame, area ui.Rect) {
	name := f.Legend.Name
	prompts := [...]ui.Prompt{
		{Key: driveKeys(c, f.Legend), Text: "Pan"}, {Key: c.Join(name(input.MapLeft), " ", name(input.MapRight)), Text: "Turn"},
		{Key: name(input.MapOut), Text: "Zoom out"}, {Key: name(input.MapIn), Text: "Zoom in"}, {Key: name(input.Map), Text: "Close"},
	}
	if f.Legend.OnPad {
		prompts[1].Key, prompts[2].Key, prompts[3].Key = rightStick, name(input.ZoomOut), name(input.ZoomIn)
	}
	box := ui.Around(area.CutBottom(40).Centre(), c.PromptsWidth(prompts[:]...)+32, 40)
	c.Plate(box, panel)
	c.Prompts(box.Centre(), ui.Centre, prompts[:]...)
}
