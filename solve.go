package latchkey

import (
	"context"
	"fmt"

	"github.com/latchkey/latchkey/internal/answer"
	"github.com/latchkey/latchkey/internal/budget"
	"github.com/latchkey/latchkey/internal/engine"
	"github.com/latchkey/latchkey/internal/explain"
	"github.com/latchkey/latchkey/internal/world"
)

// Solve returns the cheapest winning play. If time or memory runs out the status is [Undecided] and the error is nil.
// It is an error if the world has no exit, no pickup and no win condition.
func (w *World) Solve(ctx context.Context, opts *Options) (Solution, error) {
	inner := world.Of(w)
	if err := inner.CheckGoal(); err != nil {
		return Solution{}, publicError(err)
	}
	b := newBudget(ctx, opts)
	route, stopped := engine.Solve(b, inner, answer.Query{})
	return solutionOf(b, inner, route, stopped), nil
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
	b := newBudget(ctx, opts)
	route, stopped := engine.Most(b, inner, wanted)
	s := solutionOf(b, inner, route, stopped)
	if s.Route != nil {
		for _, e := range s.Route.Events {
			if e.Kind == Gained && e.Item == item {
				s.Gained += e.Count
			}
		}
	}
	return s, nil
}

func solutionOf(b *budget.Budget, w *world.World, route answer.Route, stopped error) Solution {
	var s Solution
	if route.Found {
		s.Route = routeOf(w, route.Play)
	}
	switch {
	case !route.Decided:
		s.LowerBound, s.Reason, s.Stopped = route.LowerBound, whyStopped(stopped), stopped
	case !route.Found:
		s.Status = Unsolvable
		reach, _ := engine.Reach(b, w) // a search that is cut short only makes the reason less exact
		s.Reason, _ = explain.New(w, reach).NoWin()
	case route.Cost > w.Limit:
		s.Status, s.Reason = OverLimit, fmt.Sprintf("the cheapest win costs %d, and the limit is %d", route.Cost, w.Limit)
	default:
		s.Status = Solved
	}
	return s
}
