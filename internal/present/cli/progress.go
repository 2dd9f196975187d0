package cli

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/plumbing/term"
	"github.com/latchkey/latchkey/internal/plumbing/wording"
)

const (
	progressDelay    = time.Second
	progressInterval = 200 * time.Millisecond
	eraseLine        = "\r\x1b[K"
)

// A progressLine says on a terminal what a long run is doing. A nil one shows nothing.
type progressLine struct {
	mu          sync.Mutex
	out         io.Writer
	width       int
	began       time.Time
	timer       *time.Timer
	files, done int
	file        string // of the latest report
	latest      latchkey.Progress
	shown       bool
	stopped     bool
}

func startProgress(out io.Writer, files int) *progressLine {
	screen := term.Of(out)
	if !screen.Live {
		return nil
	}
	return newProgressLine(out, screen.Width, files)
}

func newProgressLine(out io.Writer, width, files int) *progressLine {
	p := &progressLine{out: out, width: width, began: time.Now(), files: files}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.timer = time.AfterFunc(progressDelay, p.draw)
	return p
}

// watch returns the callback for the searches of one file.
func (p *progressLine) watch(file string) func(latchkey.Progress) {
	if p == nil {
		return nil
	}
	return func(latest latchkey.Progress) {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.file, p.latest = file, latest
	}
}

func (p *progressLine) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.stopped {
		fmt.Fprint(p.out, eraseLine, term.Cut(term.Clean(p.text()), p.width-1))
		p.shown = true
		p.timer.Reset(progressInterval)
	}
}

func (p *progressLine) text() string {
	text := time.Since(p.began).Truncate(time.Second).String()
	if p.files > 1 {
		text += fmt.Sprintf(", %d of %d files", p.done, p.files)
	}
	if p.file == "" {
		return text
	}
	if p.latest.Question != "" {
		text += ", " + p.latest.Question
	}
	if p.latest.States > 0 {
		text += ", " + wording.Counted(p.latest.States, "state")
	}
	if p.latest.LowerBound > 0 {
		text += fmt.Sprintf(", cost at least %d", p.latest.LowerBound)
	}
	return text + ": " + p.file
}

// fileDone counts a file, and runs print while the line is off the screen.
func (p *progressLine) fileDone(print func()) {
	if p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.erase()
		p.done, p.file = p.done+1, ""
	}
	print()
}

func (p *progressLine) stop() {
	if p != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.erase()
		p.stopped = true
		p.timer.Stop()
	}
}

func (p *progressLine) erase() {
	if p.shown {
		fmt.Fprint(p.out, eraseLine)
		p.shown = false
	}
}
