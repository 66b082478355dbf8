package netplay

import (
	"context"
	"sync"
	"time"

	pb "tankarena/proto"
	"tankarena/shared/dial"
	"tankarena/shared/game"
	"tankarena/shared/tank"
	"tankarena/shared/wire"
	"tankarena/shared/world"
)

// Options say how to join.
type Options struct {
	Name, Match, Password string
	Spectate              bool

	// Each of these may be nil.
	Now     func() time.Duration // a monotonic clock; stopping it pauses the client
	Tap     wire.Tap
	Network dial.Network
}

// Client is a Session on a real connection, which it restores when it is lost. It runs by
// itself, whether or not anything is drawn. Any goroutine may call its methods.
type Client struct {
	address wire.Address
	options Options
	wake    chan struct{} // there may be something to send
	stop    context.CancelFunc
	done    chan struct{}

	mu           sync.Mutex
	session      Session
	heardAt      time.Duration
	pingedAt     time.Duration
	reconnecting bool
	err          error
}

// Dial joins a server. The context covers the joining alone. Errors are sentences for a player.
func Dial(ctx context.Context, address string, options Options) (*Client, error) {
	parsed, err := wire.ParseAddress(address)
	if err != nil {
		return nil, err
	}
	if options.Now == nil {
		start := time.Now()
		options.Now = func() time.Duration { return time.Since(start) }
	}
	c := &Client{address: parsed, options: options, wake: make(chan struct{}, 1), done: make(chan struct{})}
	c.session.Tap = options.Tap
	socket, err := c.connect(ctx, wire.Hello{Name: options.Name, Match: options.Match, Password: options.Password, Spectate: options.Spectate})
	if err != nil {
		return nil, err
	}
	ctx, c.stop = context.WithCancel(context.WithoutCancel(ctx))
	go c.run(ctx, socket)
	return c, nil
}

// Close leaves the match for good.
func (c *Client) Close() {
	c.stop()
	<-c.done
}

// Done is closed when the visit has ended.
func (c *Client) Done() <-chan struct{} { return c.done }

// Err returns why the visit ended, unless it goes on or Close ended it.
func (c *Client) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.err
}

// View fills a view with the match as it should be shown now.
func (c *Client) View(view *View) {
	c.with(func(now time.Duration) {
		c.session.View(now, view)
		view.Link.Lost = view.Link.Lost || c.reconnecting
	})
}

// SetControls sets what the player holds. Call it every frame: controls that are not renewed go neutral.
func (c *Client) SetControls(controls tank.Input) {
	c.with(func(now time.Duration) { c.session.SetControls(now, controls) })
}

// Say sends a chat line, cut to wire.MaxChat. As for every request, a refusal comes back as a Said event.
func (c *Client) Say(text string, teamOnly bool) {
	c.ask(wire.Request{Action: either(teamOnly, pb.Action_ACTION_SAY_TO_TEAM, pb.Action_ACTION_SAY), Text: text})
}

// AskPortal asks to go straight to a dimension.
func (c *Client) AskPortal(to world.Dimension) {
	c.ask(wire.Request{Action: either(to == world.Mirror, pb.Action_ACTION_ENTER_ROOM, pb.Action_ACTION_LEAVE_ROOM)})
}

// AskSeat asks to become a player, or a spectator.
func (c *Client) AskSeat(take bool) {
	c.ask(wire.Request{Action: either(take, pb.Action_ACTION_TAKE_SEAT, pb.Action_ACTION_GIVE_UP_SEAT)})
}

// CallVote opens a vote. The target is the tank to kick.
func (c *Client) CallVote(motion game.Motion, target game.TankID) {
	c.ask(wire.Request{Action: pb.Action_ACTION_CALL_VOTE, Motion: motion, Target: target})
}

// Vote answers the open vote.
func (c *Client) Vote(yes bool) {
	c.ask(wire.Request{Action: either(yes, pb.Action_ACTION_VOTE_YES, pb.Action_ACTION_VOTE_NO)})
}

func either(first bool, a, b pb.Action) pb.Action {
	if first {
		return a
	}
	return b
}

func (c *Client) ask(request wire.Request) {
	c.with(func(time.Duration) { c.session.Ask(request) })
}

// with calls do with the lock, and has whatever it queued sent.
func (c *Client) with(do func(now time.Duration)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	do(c.options.Now())
	if len(c.session.outbox) > 0 {
		select {
		case c.wake <- struct{}{}:
		default:
		}
	}
}
