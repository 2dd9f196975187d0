// Package engine is the dispatcher: every question about a world comes here, and goes to the engine that suits it.
//
// A fast path works on the canvas, and takes only the traits that it lists. It is tried on the world, and then on what is
// relevant of it. The general engines take any task. Whichever answers, each play is replayed on the world before it is returned.
//
// Each function returns what is known together with the budget's error if the search was cut short, or with a [bug.Err].
package engine

import (
	"github.com/latchkey/latchkey/internal/compile/lower"
	"github.com/latchkey/latchkey/internal/compile/simplify"
	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/engine/flood"
	"github.com/latchkey/latchkey/internal/engine/logic"
	"github.com/latchkey/latchkey/internal/engine/push"
	"github.com/latchkey/latchkey/internal/engine/tour"
	"github.com/latchkey/latchkey/internal/engine/wave"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/plumbing/bug"
)

// Solve returns the cheapest winning play, whatever the world's limit.
func Solve(b *budget.Budget, w *world.World, q answer.Query) (answer.Route, error) {
	b.Progress = budget.Progress{Question: "route"}
	route, err := firstSuited(w, func(w *world.World) (route answer.Route, err error) {
		for _, solve := range [...]func(*budget.Budget, *world.World, answer.Query) (answer.Route, error){push.Solve, wave.Charges, tour.Solve} {
			if route, err = solve(b, w, q); err != answer.ErrUnsuited {
				break
			}
		}
		return route, err
	})
	if err == answer.ErrUnsuited {
		route, err = general{}.solve(b, w, q)
	} else if err == tour.ErrOutgrown || isOutOfMemory(err) && route.Found {
		route, err = general{}.improve(b, w, q, route)
	}
	return verifyWin(w, route, err)
}

// firstSuited asks a fast path about the world, and if it declines, about the world without what cannot matter to a route.
func firstSuited(w *world.World, ask func(*world.World) (answer.Route, error)) (answer.Route, error) {
	route, err := ask(w)
	if err == answer.ErrUnsuited {
		if relevant := lower.Relevant(w, lower.Focus{Costs: true}); relevant != w {
			return ask(relevant)
		}
	}
	return route, err
}

// Any returns some winning play within the world's limit. If there is none, it returns what Solve does.
func Any(b *budget.Budget, w *world.World) (answer.Route, error) {
	q := ask(b, w, lower.Focus{})
	defer q.Close()
	return q.WinInTime()
}

// Most returns the play within the world's limit that gains the most of the item, the cheapest among equals.
// If no play within the limit wins, it returns what Solve does.
func Most(b *budget.Budget, w *world.World, item world.Item) (route answer.Route, err error) {
	anywhere := len(w.Exits) == 0 && !w.WinIsStated
	var some answer.Route
	if !anywhere {
		some, err = Any(b, w)
	}
	if route = some; anywhere || err == nil && some.Found && some.Cost <= w.Limit {
		b.Progress = budget.Progress{Question: "haul"}
		if route, err = (general{}).most(b, w, item, anywhere); !route.Found && err == nil {
			err = bug.Errorf("the search for a haul missed a play that is known")
		} else if !route.Found {
			route.Found, route.Cost, route.Play = some.Found, some.Cost, some.Play
		}
	}
	return verifyHaul(w, route, item, anywhere, err)
}

// Reach returns what some play can get, ignoring `win` and `limit`.
func Reach(b *budget.Budget, w *world.World) (answer.Reach, error) { return ReachInto(nil, b, w) }

// ReachInto is Reach for one world after another: it may use the memory of an earlier answer's rounds.
func ReachInto(rounds []int32, b *budget.Budget, w *world.World) (answer.Reach, error) {
	if flood.Applies(w) {
		return flood.ReachInto(rounds, b, w)
	}
	q := ask(b, w, lower.Focus{Pickups: true, NoWin: true})
	defer q.Close()
	return q.Reach()
}

// Usable returns those of a task's things that some play from its start uses, ignoring the win.
func Usable(b *budget.Budget, t *task.Task, things bitrow.Plane) (bitrow.Plane, error) {
	defer b.Release(b.Mark())
	solver, err := logic.New(b, &simplify.Stage{Task: t})
	if err != nil {
		return t.NewThingSet(), err
	}
	used, _, err := solver.Reach(things)
	return used, err
}
