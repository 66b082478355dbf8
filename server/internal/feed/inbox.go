package feed

import (
	"slices"
	"sync"
)

// Inbox is the links that a match reads for itself, just before each frame. Their messages are
// of no use any sooner, and waking the process for each one would cost more than playing it.
type Inbox struct {
	ended <-chan struct{}

	mu    sync.Mutex // taken before the match's
	loans []loan
}

type loan struct {
	read func() (again bool)
	over chan struct{}
}

// NewInbox returns an inbox that is collected until a channel closes.
func NewInbox(ended <-chan struct{}) *Inbox { return &Inbox{ended: ended} }

// Lend has each Collect call read, which must not wait. It returns once that has said no, or the match has ended.
func (i *Inbox) Lend(read func() (again bool)) {
	over := make(chan struct{})
	i.mu.Lock()
	i.loans = append(i.loans, loan{read, over})
	i.mu.Unlock()
	select {
	case <-over:
	case <-i.ended:
		i.mu.Lock()
		defer i.mu.Unlock()
		i.loans = slices.DeleteFunc(i.loans, func(l loan) bool { return l.over == over })
	}
}

// Collect reads every link.
func (i *Inbox) Collect() {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.loans = slices.DeleteFunc(i.loans, func(l loan) bool {
		again := l.read()
		if !again {
			close(l.over)
		}
		return !again
	})
}
