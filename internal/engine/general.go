package engine

import (
	"errors"

	"github.com/latchkey/latchkey/internal/compile/lower"
	"github.com/latchkey/latchkey/internal/compile/simplify"
	"github.com/latchkey/latchkey/internal/compile/task"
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
	if isOutOfMemory(err) {
		b.Release(mark)
		return withoutPaths(b, w)
	} else if err != nil {
		return answer.Route{LowerBound: b.LowerBound}, err
	}
	g.AnyWin, g.Enough = anyWin(paths.Task), q.Enough
	best, err := g.Solve(b, paths.Task, world.NoLimit)
	route := answer.Route{Decided: err == nil, Found: best.Trail != nil, LowerBound: b.LowerBound}
	if !route.Found {
		return route, err
	}
	if route.Cost, route.Decided = best.Cost(), err == nil && best.Cost() > q.Enough || best.Cost() <= route.LowerBound; q.CostOnly {
		return route, err
	}
	return raise(l, paths, best.Trail, route, err)
}

// improve takes over from a fast path that has given up, and keeps its route and its bound until it has better.
func (g general) improve(b *budget.Budget, w *world.World, q answer.Query, known answer.Route) (answer.Route, error) {
	if known.Found && known.Cost <= q.Enough {
		return known, nil
	}
	route, err := g.solve(b, w, q)
	if known.Found && (!route.Found || route.Cost > known.Cost) && !bug.Is(err) {
		if route.Decided {
			return answer.Route{}, bug.Errorf("the search for the cheapest win missed one that costs %d", known.Cost)
		}
		route.Found, route.Cost, route.Play = true, known.Cost, known.Play
	}
	route.LowerBound = max(route.LowerBound, known.LowerBound)
	return route, err
}

// withoutPaths answers with any win, or with the proof that there is none. Those need only each node's neighbours.
func withoutPaths(b *budget.Budget, w *world.World) (answer.Route, error) {
	bound, inquiry := b.LowerBound, ask(b, w, lower.Focus{})
	defer inquiry.Close()
	some, err := inquiry.Win()
	if !some.Found && err == nil || bug.Is(err) {
		return some, err
	}
	some.Decided, some.LowerBound = false, bound
	return some, budget.ErrMemory
}

// anyWin returns the function that asks the logic engine for some play to a goal of the task.
func anyWin(t *task.Task) func(*budget.Budget, task.Goal) (*task.Trail, error) {
	return func(b *budget.Budget, g task.Goal) (*task.Trail, error) {
		defer b.Release(b.Mark())
		regions, err := simplify.Reduce(b, g.AsWin(t).AsLazy())
		if err != nil {
			return nil, err
		}
		r, err := newReasoner(b, regions, !regions.Facts().Steady)
		if err != nil {
			return nil, err
		}
		play, found, err := r.FindWin(nil)
		if !found {
			return nil, err
		}
		if play, err = r.stage.Back(b, play); err != nil {
			return nil, err
		}
		end := t.Start.Clone()
		for i, step := range play {
			if t.Won(end) {
				play = play[:i]
				break
			}
			t.Cross(end, step)
		}
		return &task.Trail{Play: play, Haul: g.Held(end)}, nil
	}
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
	t, err := paths.EndAtExits(b)
	if err != nil {
		return answer.Route{}, err
	}
	g.AnyWin = anyWin(t)
	best, err := g.Most(b, t, l.Haul, w.Limit, anywhere)
	route := answer.Route{Decided: err == nil, Found: best.Trail != nil, LowerBound: best.LowerBound, GainBound: best.MostHaul}
	if !route.Found {
		return route, err
	}
	route.Gained = best.Haul
	return raise(l, paths, best.Trail, route, err)
}

// raise fills in the route's moves and their cost, which is below the trail's only if that was not the cheapest.
// It has a budget of its own, so that a search that was cut short can still show its route.
func raise(l *lower.Lowering, paths *simplify.Stage, trail *task.Trail, route answer.Route, stopped error) (answer.Route, error) {
	steps, err := paths.Back(budget.Unbounded(), trail.Play)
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
	best, err := astar.Solver{Enough: cost}.Solve(b, paths.Task, cost)
	if best.Trail != nil {
		return true, nil
	}
	return false, err
}
