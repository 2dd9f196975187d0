package web

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/latchkey/latchkey/internal/present/render"
)

// gathering is how long a change waits for the next, so that a quick answer reaches the page with its level.
const gathering = 40 * time.Millisecond

// A board holds the latest good level, and what the page is told about it.
type board struct {
	ctx     context.Context
	mu      sync.Mutex
	level   *level // or nil
	news    news
	changed chan struct{} // closed at the next change
}

// news is all that the page is told without asking.
type news struct {
	File       string   `json:"file"`
	Playground bool     `json:"playground"`
	Source     string   `json:"source"` // the playground's text
	Edit       int64    `json:"edit"`   // rises with each text or save, good or broken
	Problem    *problem `json:"problem"`

	// Of the latest good level.
	Revision  int64          `json:"revision"` // the Edit that it came from; 0 if there is none yet
	Players   int            `json:"players"`
	Outside   bool           `json:"outside"`
	Limit     *int           `json:"limit"`
	Searching bool           `json:"searching"`
	Check     render.Caption `json:"check"`
	Views     []view         `json:"views"`
	Remarks   []string       `json:"remarks"`
}

// A problem is why the latest text is no world.
type problem struct {
	Where   string `json:"where"`
	Message string `json:"message"`
	Hint    string `json:"hint"`
}

func newBoard(ctx context.Context) *board {
	// Counting from the clock keeps a page that outlives a restart from taking a new level for its old one.
	return &board{ctx: ctx, changed: make(chan struct{}), news: news{Edit: time.Now().UnixMilli(), Views: []view{}, Remarks: []string{}}}
}

// update changes the board, and wakes the pages.
func (b *board) update(change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change()
	close(b.changed)
	b.changed = make(chan struct{})
}

func (b *board) latest() (news, <-chan struct{}) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.news, b.changed
}

// levelAt returns the level that a page is asking about, unless a newer one has replaced it.
func (b *board) levelAt(revision int64) (*level, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.level == nil || b.news.Revision != revision {
		return nil, errStale
	}
	return b.level, nil
}

// events sends the news now and after each change, as server-sent events.
func (b *board) events(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		latest, changed := b.latest()
		data, err := json.Marshal(latest)
		if err != nil {
			return
		}
		fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", data)
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-changed:
			time.Sleep(gathering)
		case <-r.Context().Done():
			return
		}
	}
}
