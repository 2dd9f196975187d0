// Package tour finds the cheapest route in a world where keys are kept, doors stay open and every move costs 1
// and can be undone.
//
// Such a route is an order of pickups joined by shortest legs, so the search is A* over (where the players stand,
// which pickups are taken), with up to 63 pickups that matter. Legs come from one of two sources: in a maze, a
// survey of its corridors that lists every way worth taking; on open ground, searches made only when the best
// tour so far depends on them.
package tour

import (
	"sync"

	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// A Tuning overrides the engine's choices, so that tests can force each path. The zero value chooses freely.
type Tuning struct {
	Corridors, Ground bool // take the legs from that source whatever the map looks like
	OneSearch         bool // weigh a lone pickup as an ability, however little it opens
	NoBound           bool
	NoPruning         bool
	Thorough          bool // tune the bound and dive for a first route at once, as a hard search does
}

// Solve returns the cheapest winning play, or answer.ErrUnsuited.
func Solve(b *budget.Budget, w *world.World, q answer.Query) (answer.Route, error) {
	return Tuning{}.Solve(b, w, q)
}

// Solve is the package's Solve under this tuning.
func (t Tuning) Solve(b *budget.Budget, w *world.World, q answer.Query) (answer.Route, error) {
	if !applies(w) {
		return answer.Route{}, answer.ErrUnsuited
	}
	defer b.Release(b.Mark())
	s := pool.Get().(*solver)
	s.Tuning, s.budget = t, b
	route, err := s.solve(w, q)
	if s.budget, s.w = nil, nil; cap(s.nodes) < mostPooledNodes {
		pool.Put(s)
	}
	return route, err
}

// mostPooledNodes keeps the tables of a hard search from outliving it, where no budget would count them.
const mostPooledNodes = 1 << 15

var pool = sync.Pool{New: func() any { return new(solver) }}

// A solver is the scratch of one question. Each part has its own file.
type solver struct {
	Tuning
	budget *budget.Budget
	errands
	legs
	ground
	corridors
	precedence
	anatomy
	bound
	search
}

func (s *solver) solve(w *world.World, q answer.Query) (answer.Route, error) {
	if !s.readErrands(w) {
		return answer.Route{}, answer.ErrUnsuited
	}
	if err := s.prepareGround(); err != nil {
		return answer.Route{}, err
	}
	choose := s.chooseOrder
	if s.isOneAbility() {
		choose = s.weighAbility
	}
	route, err := choose()
	if route.Found && !q.CostOnly {
		var walkErr error
		if route.Play, walkErr = s.walkTour(); walkErr != nil {
			return answer.Route{LowerBound: route.LowerBound}, walkErr
		}
	}
	return route, err
}

func (s *solver) chooseOrder() (answer.Route, error) {
	if err := s.surveyLegs(); err != nil {
		return answer.Route{}, err
	}
	winnable, err := s.findPrecedence()
	if err != nil || !winnable {
		return answer.Route{Decided: err == nil}, err
	}
	s.dissect()
	return s.findTour()
}
