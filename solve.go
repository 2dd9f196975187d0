package latchkey

import (
	"context"
	"fmt"

	"github.com/latchkey/latchkey/internal/engine"
	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bug"
	"github.com/latchkey/latchkey/internal/verdict/explain"
)

// A Solution is the answer of [World.Solve], [World.SolveAny] and [World.Most].
type Solution struct {
	Status     Status // Solved, Unsolvable, OverLimit or Undecided
	Route      *Route // nil if no win is known; if Undecided, the best so far
	Gained     int    // for Most: how much of the item the route gains
	LowerBound int    // if Undecided: no win costs less
	Reason     string // why it is not Solved
	Stopped    error  // if Undecided: ErrMemory, or the context's error
	Item       string // for Most: the item
	GainBound  int    // for Most, if Undecided: no play within the limit gains more; 0 if that is not known
}

// Solve returns the cheapest winning play. If time or memory runs out the status is [Undecided] and the error is nil.
// It is an error if the world has no exit, no pickup and no win condition.
func (w *World) Solve(ctx context.Context, opts *Options) (Solution, error) {
	inner := world.Of(w)
	if err := inner.CheckGoal(); err != nil {
		return Solution{}, publicError(err)
	}
	route, stopped := engine.Solve(newBudget(ctx, opts), inner, answer.Query{})
	return solutionOf(ctx, opts, inner, route, stopped)
}

// SolveAny is [World.Solve] that returns the first win that it finds within the limit, which is often far sooner.
// The status is the same.
func (w *World) SolveAny(ctx context.Context, opts *Options) (Solution, error) {
	inner := world.Of(w)
	if err := inner.CheckGoal(); err != nil {
		return Solution{}, publicError(err)
	}
	route, stopped := engine.Any(newBudget(ctx, opts), inner)
	return solutionOf(ctx, opts, inner, route, stopped)
}

// CanWin settles only whether some play wins, the limit aside: [Solved], [Unsolvable] or [Undecided].
// With no route and no reason to give, it is the quickest question.
func (w *World) CanWin(ctx context.Context, opts *Options) (Status, error) {
	inner := world.Of(w)
	if err := inner.CheckGoal(); err != nil {
		return Undecided, publicError(err)
	}
	winnable, stopped := engine.Ask(newBudget(ctx, opts), inner).Winnable()
	return prospect(inner, winnable, stopped)
}

// Most returns the winning play within the limit that gains the most of an item from pickups, the cheapest among equals.
// If the world has neither an exit nor a win condition, the play may end anywhere. If no play within the limit wins,
// the answer is that of [World.Solve]. It is an error if no pickup gives the item.
func (w *World) Most(ctx context.Context, item string, opts *Options) (Solution, error) {
	inner := world.Of(w)
	wanted, err := inner.GivenItem("most", world.Setting{Text: item})
	if err != nil {
		return Solution{}, publicError(err)
	}
	route, stopped := engine.Most(newBudget(ctx, opts), inner, wanted)
	s, err := solutionOf(ctx, opts, inner, route, stopped)
	s.Item = item
	return s, err
}

func solutionOf(ctx context.Context, opts *Options, w *world.World, route answer.Route, stopped error) (Solution, error) {
	if bug.Is(stopped) {
		return Solution{}, ownFault(w, stopped)
	}
	var s Solution
	if route.Found {
		s.Route, s.Gained = routeOf(w, route.Play), route.Gained
	}
	switch {
	case !route.Decided:
		s.LowerBound, s.GainBound = route.LowerBound, route.GainBound
		s.Reason, s.Stopped = whyStopped(stopped)
	case !route.Found:
		s.Status = Unsolvable
		s.Reason = explain.New(newBudget(ctx, opts), w).NoWin().Text
	case route.Cost > w.Limit:
		s.Status, s.Reason = OverLimit, fmt.Sprintf("the cheapest win costs %d, and the limit is %d", route.Cost, w.Limit)
	default:
		s.Status = Solved
	}
	return s, nil
}
