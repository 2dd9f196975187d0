package engine

import (
	"context"
	"errors"
	"math"

	"github.com/latchkey/latchkey/internal/compile/lower"
	"github.com/latchkey/latchkey/internal/compile/simplify"
	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/engine/astar"
	"github.com/latchkey/latchkey/internal/engine/layers"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/plumbing/bug"
)

// general runs the engines that find a route in any world. The zero value chooses freely; tests set the rest to force each path.
type general struct {
	astar.Solver
	layers, noLayers bool // search a copy of the canvas for each set of holdings whenever that can be done, or never
	keepAll          bool // contract no paths
}

func isOutOfMemory(err error) bool { return errors.Is(err, budget.ErrMemory) }

func (g general) solve(b *budget.Budget, w *world.World, q answer.Query) (answer.Route, error) {
	mark := b.Mark()
	defer b.Release(mark)
	var some answer.Route // to beat, and to show if time runs out
	g.AnyWin = func() (int, bool, error) {
		inquiry := ask(b, w, lower.Focus{})
		defer inquiry.Close()
		var err error
		some, err = inquiry.Win()
		return some.Cost, some.Found, err
	}
	l, err := lower.New(b, w, lower.Focus{Costs: true, Route: true})
	if err == nil && !g.noLayers && (g.layers || layers.Suits(l)) {
		// If they do not fit, the graph's bound may still keep its search small.
		if route, err := layers.Solve(b, l); err != answer.ErrUnsuited && !isOutOfMemory(err) {
			return route, err
		}
	}
	var paths *simplify.Stage
	if err == nil {
		paths, err = simplify.Paths(b, &l.Lazy, g.keepAll)
	}
	var best *astar.Trail
	if bound := b.LowerBound; isOutOfMemory(err) {
		b.Release(mark)
		if _, found, winErr := g.AnyWin(); !found && winErr == nil || bug.Is(winErr) {
			return some, winErr
		}
		b.LowerBound = bound
	} else if err == nil {
		best, err = g.Solve(b, paths.Task, world.NoLimit)
	}
	route := answer.Route{Decided: err == nil, Found: some.Found, Cost: some.Cost, Play: some.Play, LowerBound: b.LowerBound}
	if best == nil {
		return route, err
	}
	if route.Found, route.Cost, route.Play = true, best.Cost(), nil; q.CostOnly {
		return route, err
	}
	return raise(l, paths, best, route, err)
}

func (g general) most(b *budget.Budget, w *world.World, item world.Item, anywhere bool) (answer.Route, error) {
	defer b.Release(b.Mark())
	l, err := lower.New(b, w, lower.Focus{Costs: true, Haul: &item, NoWin: anywhere})
	if err != nil {
		return answer.Route{}, err
	}
	paths, err := simplify.Paths(b, &l.Lazy, g.keepAll)
	if err != nil {
		return answer.Route{}, err
	}
	best, err := g.Most(b, paths.Task, l.Haul, w.Limit, anywhere)
	if best == nil {
		return answer.Route{Decided: err == nil}, err
	}
	return raise(l, paths, best, answer.Route{Decided: err == nil, Found: true, Gained: best.Haul}, err)
}

// raise fills in the route's moves and their cost, which is below the trail's only if that was not the cheapest.
// It has a budget of its own, so that a search that was cut short can still show its route.
func raise(l *lower.Lowering, paths *simplify.Stage, trail *astar.Trail, route answer.Route, stopped error) (answer.Route, error) {
	steps, err := paths.Back(budget.New(context.Background(), math.MaxInt64, nil), trail.Play)
	if err != nil {
		return answer.Route{}, err
	}
	if route.Play, route.Cost = l.Raise(steps), steps.Cost(); route.Cost > trail.Cost() || route.Decided && route.Cost < trail.Cost() {
		return answer.Route{}, bug.Errorf("the cheapest route costs %d on the graph and %d on the map", trail.Cost(), route.Cost)
	}
	return route, stopped
}

// WinsWithin reports whether a play that has come to that state can be won for no more than so much.
func WinsWithin(b *budget.Budget, w *world.World, now *world.State, cost int) (bool, error) {
	defer b.Release(b.Mark())
	l, err := lower.New(b, w, lower.Focus{Costs: true})
	if err != nil || now.Caught || cost < 0 {
		return false, err
	}
	l.Start = *l.StateOf(now)
	paths, err := simplify.Paths(b, &l.Lazy, false)
	if err != nil {
		return false, err
	}
	best, err := astar.Solver{}.Solve(b, paths.Task, cost)
	if best != nil {
		return true, nil
	}
	return false, err
}
