package session

import "context"

// Attempt is New and Join, run in the background.
type Attempt struct {
	cancel  context.CancelFunc
	done    chan struct{}
	session *Session
	err     error
}

// Try starts carrying out a plan. Take its Result or Abandon it.
func Try(plan Plan, start Starter) *Attempt {
	ctx, cancel := context.WithCancel(context.Background())
	a := &Attempt{cancel: cancel, done: make(chan struct{})}
	go func() {
		defer close(a.done)
		defer cancel()
		if a.session, a.err = New(plan, start); a.err != nil {
			return
		}
		if a.err = a.session.Join(ctx); a.err != nil {
			a.session.Close()
		}
	}()
	return a
}

// Done reports whether Result would return at once.
func (a *Attempt) Done() bool {
	select {
	case <-a.done:
		return true
	default:
		return false
	}
}

// Result waits for the session, or for why there is none.
func (a *Attempt) Result() (*Session, error) {
	<-a.done
	return a.session, a.err
}

// Abandon ends the attempt, and any session that came of it.
func (a *Attempt) Abandon() {
	a.cancel()
	if session, err := a.Result(); err == nil {
		session.Close()
	}
}
