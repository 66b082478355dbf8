package menu

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"tankarena/client/internal/session"
	"tankarena/shared/replay"
)

// OpenMain shows the first page, in place of any others.
func (m *Menu) OpenMain() {
	m.Close()
	m.push(&page{grand: true, back: func() {}, build: func() []item {
		return []item{
			grandButton("Play", func() { m.Game.Start(session.Plan{Hosting: new(session.Solo())}) }),
			grandButton("Host", func() { m.openMatchForm(true) }),
			grandButton("Join", func() { m.openServers(false) }),
			grandButton("Spectate", func() { m.openServers(true) }),
			grandButton("Custom game", func() { m.openMatchForm(false) }),
			grandButton("Replays", m.openReplays),
			grandButton("Settings", m.openSettings),
			grandButton("Quit", m.Game.Quit),
		}
	}})
}

// ShowProgress says how joining is going, on a page that can only cancel it.
func (m *Menu) ShowProgress(text string) {
	if !m.joining() {
		m.push(m.progressPage())
	}
	m.progress = waiting(text)
}

// progressPage offers Cancel only after a moment, or the second half of a double click would land on it.
func (m *Menu) progressPage() *page {
	const moment = 0.5 // seconds
	p := &page{title: joiningTitle, grand: true, back: m.Game.Leave}
	p.stale = func() bool { return p.age >= moment && len(p.items) == 1 }
	p.build = func() []item {
		if p.age < moment {
			return []item{&m.progress}
		}
		return []item{&m.progress, grandButton("Cancel", m.Game.Leave)}
	}
	return p
}

// EndProgress goes back to the page from which joining started, or else to the first.
func (m *Menu) EndProgress() {
	if m.joining() && len(m.stack) > 1 {
		m.pop()
	} else {
		m.OpenMain()
	}
}

const joiningTitle = "Connecting"

func (m *Menu) joining() bool { return m.IsOpen() && m.top().title == joiningTitle }

func (m *Menu) openReplays() {
	files, err := replay.List(m.Settings.Replays())
	m.push(&page{title: "Replays", build: func() []item {
		var items []item
		for _, file := range files {
			items = append(items, &button{
				label:  dayAndTime(file.Modified),
				detail: strings.TrimSuffix(filepath.Base(file.Path), replay.Extension),
				value:  fmt.Sprintf("%d KB", (file.Size+999)/1000),
				do:     func() { m.Game.Replay(file.Path) },
			})
		}
		if len(files) == 0 {
			items = append(items, note("Nothing has been recorded yet."))
		}
		return append(items,
			heading("Recording"),
			toggle(m.setting("Record my matches"), &m.Settings.RecordReplays),
			m.copyButton("Folder", m.Settings.Replays()))
	}})
	if err != nil {
		m.Fail(err)
	}
}

func dayAndTime(t time.Time) string {
	if t.Format(time.DateOnly) == time.Now().Format(time.DateOnly) {
		return t.Format("Today, 15:04")
	}
	return t.Format("2 January 2006, 15:04")
}

func (m *Menu) copyButton(label, text string) *button {
	return &button{label: label, detail: text, value: "Copy", do: m.copier(text)}
}

func (m *Menu) copier(text string) func() {
	return func() {
		m.Desktop.Copy(text)
		m.notice = notice{text: "Copied: " + text}
	}
}
