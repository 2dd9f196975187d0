package web

import (
	"context"
	"sort"
	"time"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/engine"
	"github.com/latchkey/latchkey/internal/model/trace"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/present/render"
)

// probeTime bounds the search after a move, whatever the server's own time-out.
const probeTime = 10 * time.Second

// A playRequest is a whole play, so the server keeps nothing between moves.
type playRequest struct {
	Revision int64           `json:"revision"`
	Moves    string          `json:"moves"`
	Start    *latchkey.Place `json:"start"` // on the ring of an outside start; if it is not, the first cell there
}

type playReply struct {
	render.Frame
	Made    int    `json:"made"` // how many of the moves are legal
	Won     bool   `json:"won"`
	Refusal string `json:"refusal"` // of the next move
}

// replay returns the level, the legal part of the play, and how that ends.
func (s *server) replay(r playRequest) (*level, *world.Play, latchkey.Outcome, error) {
	l, err := s.levelAt(r.Revision)
	if err != nil {
		return nil, nil, latchkey.Outcome{}, err
	}
	var starts []latchkey.Place
	if len(l.w.Ring) > 0 {
		corner := l.w.PlaceOf(l.w.Ring[0])
		starts = []latchkey.Place{{X: corner.X, Y: corner.Y}}
		if r.Start != nil {
			if _, err := trace.Parse(l.w, "", []latchkey.Place{*r.Start}); err == nil {
				starts[0] = *r.Start
			}
		}
	}
	outcome, err := l.public.Replay(r.Moves, starts...)
	if err != nil {
		return nil, nil, outcome, err
	}
	play, err := trace.Parse(l.w, outcome.Route.Moves, starts)
	return l, play, outcome, err
}

func (s *server) play(_ context.Context, r playRequest) (*playReply, error) {
	l, play, outcome, err := s.replay(r)
	if err != nil {
		return nil, err
	}
	p, err := l.picture(bareMap)
	if err != nil {
		return nil, err
	}
	made := len(play.Turns)
	won := l.w.CheckGoal() == nil && l.w.Won(trace.After(l.w, play, made).State)
	return &playReply{p.Playing(play).Frame(made), made, won, outcome.Reason}, nil
}

type winnableReply struct {
	Answer string `json:"answer"` // "yes", "no" or "undecided"
	Fatal  *int   `json:"fatal"`  // for "no": the move that lost the play, 0 if it could never be won, or null if that is not known
}

// winnable says whether a win remains after the play, the limit aside.
func (s *server) winnable(ctx context.Context, r playRequest) (*winnableReply, error) {
	l, play, _, err := s.replay(r)
	if err != nil {
		return nil, err
	}
	timeout := probeTime
	if s.Timeout > 0 {
		timeout = min(timeout, s.Timeout)
	}
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	defer context.AfterFunc(l.ctx, cancel)()
	select {
	case s.probe <- struct{}{}:
		defer func() { <-s.probe }()
	case <-ctx.Done():
		return &winnableReply{Answer: "undecided"}, nil
	}

	var stopped error
	lost := func(moves int) bool {
		if stopped != nil {
			return false
		}
		var remains bool
		remains, stopped = engine.WinRemains(budget.New(ctx, s.Memory/2, nil), l.w, trace.After(l.w, play, moves).State)
		return !remains
	}
	switch isLost := lost(len(play.Turns)); {
	case stopped != nil:
		return &winnableReply{Answer: "undecided"}, nil
	case !isLost:
		return &winnableReply{Answer: "yes"}, nil
	}
	// A play that is lost stays lost, so the fatal move can be found by halving.
	if fatal := sort.Search(len(play.Turns), lost); stopped == nil {
		return &winnableReply{"no", &fatal}, nil
	}
	return &winnableReply{Answer: "no"}, nil
}
