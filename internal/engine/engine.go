// Package engine picks the engine for a question by what the world contains.
//
// Each function returns what is known together with the budget's error if the search was cut short.
package engine

import (
	"github.com/latchkey/latchkey/internal/answer"
	"github.com/latchkey/latchkey/internal/budget"
	"github.com/latchkey/latchkey/internal/exhaustive"
	"github.com/latchkey/latchkey/internal/flood"
	"github.com/latchkey/latchkey/internal/world"
)

const mostStates = 300_000

// Solve returns the cheapest winning play, whatever the world's limit.
func Solve(_ *budget.Budget, w *world.World, _ answer.Query) (answer.Route, error) {
	space, ok := exhaustive.Explore(w, true, mostStates)
	if !ok {
		return answer.Route{}, budget.ErrMemory
	}
	return space.Solve(), nil
}

// Most returns the play within the world's limit that gains the most of the item, the cheapest among equals.
// If no play within the limit wins, it returns what Solve does.
func Most(b *budget.Budget, w *world.World, item world.Item) (answer.Route, error) {
	anywhere := len(w.Exits) == 0 && !w.WinIsStated
	space, ok := exhaustive.Explore(w, !anywhere, mostStates)
	if !ok {
		return answer.Route{}, budget.ErrMemory
	}
	if route := space.Most(item, anywhere); route.Found {
		return route, nil
	}
	return Solve(b, w, answer.Query{})
}

// Reach returns what some play can get, ignoring `win` and `limit`.
func Reach(b *budget.Budget, w *world.World) (answer.Reach, error) {
	if flood.Applies(w) {
		return flood.Reach(b, w)
	}
	space, ok := exhaustive.Explore(w, false, mostStates)
	if !ok {
		return answer.Reach{Round: make([]int32, len(w.Pickups))}, budget.ErrMemory
	}
	return space.Reach(), nil
}
