package session

import (
	"cmp"
	"context"
	"fmt"
	"sort"
	"time"

	"github.com/latchkey/latchkey/internal/engine"
	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/model/trace"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/plumbing/bug"
	"github.com/latchkey/latchkey/internal/verdict/explain"
)

// probeTime bounds the search after a move, whatever the session's own time-out.
const probeTime = 10 * time.Second

// The answers to "can this play still be won?".
const (
	winnable   = "winnable"
	maybeLate  = "maybe late" // a win remains, but whether within the limit is undecided
	tooLate    = "too late"
	stranded   = "stranded"
	noGoal     = "no goal"
	notDecided = "undecided"
)

type outlookReply struct {
	Answer string `json:"answer"`
	Fatal  *int   `json:"fatal"` // the move that lost the play, 0 if it was lost from the start, or null if that is not known
	Cause  string `json:"cause"` // of that move, with its place
}

// outlook says whether a win remains after the play, and within the limit.
func (s *Session) outlook(ctx context.Context, r playRequest) (*outlookReply, error) {
	l, err := s.levelAt(r.Revision)
	if err != nil {
		return nil, err
	}
	if l.w.CheckGoal() != nil {
		return &outlookReply{Answer: noGoal}, nil
	}
	ctx, cancel := s.search(ctx, min(cmp.Or(s.Timeout, probeTime), probeTime))
	defer cancel()
	defer context.AfterFunc(l.ctx, cancel)()
	select {
	case s.probe <- struct{}{}:
		defer func() { <-s.probe }()
	case <-ctx.Done():
		return &outlookReply{Answer: notDecided}, nil
	}
	s.mu.Lock()
	memory := s.searchMemory()
	s.mu.Unlock()
	b := budget.New(ctx, memory, nil)
	if l.prospects == nil {
		l.prospects = engine.Ask(b, l.w)
	} else {
		l.prospects.Spend(b)
	}
	reply, err := r.on(l.w).outlook(b, l.prospects)
	if bug.Is(err) {
		return nil, err
	}
	return reply, nil
}

// outlook returns what is known, with the reason if a search was cut short.
func (g *game) outlook(b *budget.Budget, prospects *engine.Inquiry) (*outlookReply, error) {
	w := g.w
	lost, fatal, err := g.lostAt(func(now *trace.Walker) (bool, error) { return prospects.WinRemains(now.State) })
	switch {
	case lost:
		reply := &outlookReply{Answer: stranded, Fatal: fatal}
		if fatal != nil && *fatal > 0 {
			reply.Cause = explain.Softlock(w, &world.Play{Starts: g.play.Starts, Turns: g.play.Turns[:*fatal]}, answer.Stranding{})
		}
		return reply, err
	case err != nil:
		return &outlookReply{Answer: notDecided}, err
	case w.Limit == world.NoLimit:
		return &outlookReply{Answer: winnable}, err
	}
	lost, fatal, err = g.lostAt(func(now *trace.Walker) (bool, error) {
		return engine.WinsWithin(b, w, now.State, w.Limit-now.Cost)
	})
	switch {
	case lost:
		reply := &outlookReply{Answer: tooLate, Fatal: fatal}
		if fatal != nil && *fatal > 0 {
			now := trace.After(w, g.play, *fatal)
			at := w.Where(now.At[g.play.Turns[*fatal-1].Player()])
			reply.Cause = fmt.Sprintf("it led to %s at a cost of %d, and from there no win fits the limit of %d", at, now.Cost, w.Limit)
		}
		return reply, err
	case err != nil:
		return &outlookReply{Answer: maybeLate}, err
	}
	return &outlookReply{Answer: winnable}, err
}

// lostAt reports whether the hope is gone after the last move, and if it can, the first move after which it was.
func (g *game) lostAt(hope func(*trace.Walker) (bool, error)) (lost bool, fatal *int, err error) {
	isLost := func(moves int) bool {
		if err != nil {
			return false
		}
		var remains bool
		remains, err = hope(trace.After(g.w, g.play, moves))
		return err == nil && !remains
	}
	if !isLost(len(g.play.Turns)) {
		return false, nil, err
	}
	// A play that is lost stays lost, so the fatal move can be found by halving.
	if first := sort.Search(len(g.play.Turns), isLost); err == nil {
		fatal = &first
	}
	return true, fatal, err
}
