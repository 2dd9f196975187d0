// Package engine picks the engine for a question by what the world contains.
//
// Each function returns what is known together with the budget's error if the search was cut short.
package engine

import (
	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/engine/astar"
	"github.com/latchkey/latchkey/internal/engine/flood"
	"github.com/latchkey/latchkey/internal/engine/logic"
	"github.com/latchkey/latchkey/internal/engine/push"
	"github.com/latchkey/latchkey/internal/engine/tour"
	"github.com/latchkey/latchkey/internal/engine/wave"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// Solve returns the cheapest winning play, whatever the world's limit.
// Each fast engine checks for itself that it applies; the last takes any world.
func Solve(b *budget.Budget, w *world.World, q answer.Query) (answer.Route, error) {
	b.Progress = budget.Progress{Question: "route"}
	route, err := push.Solve(b, w, q)
	if err == answer.ErrUnsuited {
		route, err = wave.Charges(b, w, q)
	}
	if err == answer.ErrUnsuited {
		route, err = tour.Solve(b, w, q)
	}
	if err == answer.ErrUnsuited {
		route, err = astar.Solver{AnyWin: logic.Win}.Solve(b, w, q)
	}
	return route, err
}

// Most returns the play within the world's limit that gains the most of the item, the cheapest among equals.
// If no play within the limit wins, it returns what Solve does.
func Most(b *budget.Budget, w *world.World, item world.Item) (answer.Route, error) {
	anywhere := len(w.Exits) == 0 && !w.WinIsStated
	var cheapest answer.Route
	if !anywhere {
		var err error
		if cheapest, err = Solve(b, w, answer.Query{}); err != nil || !cheapest.Found || cheapest.Cost > w.Limit {
			return withHaul(w, cheapest, item), err
		}
	}
	b.Progress = budget.Progress{Question: "haul"}
	route, err := astar.Solver{}.Most(b, w, item, anywhere)
	if !route.Found {
		route = withHaul(w, cheapest, item)
	}
	route.Decided, route.LowerBound = err == nil, cheapest.Cost
	return route, err
}

// withHaul fills in how much of the item a route gains.
func withHaul(w *world.World, route answer.Route, item world.Item) answer.Route {
	if route.Play != nil {
		state := w.Begin(route.Play.Starts)
		for _, turn := range route.Play.Turns {
			w.Play(state, turn, nil)
		}
		route.Gained = w.Haul(state, item)
	}
	return route
}

// Reach returns what some play can get, ignoring `win` and `limit`.
func Reach(b *budget.Budget, w *world.World) (answer.Reach, error) { return ReachInto(nil, b, w) }

// ReachInto is Reach for one world after another: it may use the memory of an earlier answer's rounds.
func ReachInto(rounds []int32, b *budget.Budget, w *world.World) (answer.Reach, error) {
	if flood.Applies(w) {
		return flood.ReachInto(rounds, b, w)
	}
	return logic.Reach(b, w)
}
