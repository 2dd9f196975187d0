// Package astar finds the cheapest play, or the best haul, of any task whose paths have been contracted.
//
// A* runs over the players' nodes and a ledger of what is held and used. Its bound comes from the same graph with every
// door open: the walk through the landmarks, which are the things that no win can do without, and on to an exit.
// If that does not end soon, several methods take turns to close the gap between a route and a bound: see [search.closeGap].
package astar

import (
	"errors"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// A Solver holds the choices of a search. The zero value chooses freely; tests set the rest to force each path.
type Solver struct {
	// AnyWin, if not nil, is asked for some play to a goal once the search turns out hard. It returns nil only if there
	// is none, and may return one that ends, by winning, with too little of the haul.
	AnyWin func(*budget.Budget, task.Goal) (*task.Trail, error)
	// Enough is a cost at which a win will do, though there may be a cheaper one.
	Enough int

	NoBound     bool
	NoPruning   bool
	WideLedgers bool // keep the used things as if there were very many
	Thorough    bool // do at once, in the shortest turns, what a hard search does
	NoGuesses   bool // leave it to the proof to find the best play
}

// A Result is the best play that was found, or nil. Unless it comes with an error, there is no better.
type Result struct {
	*task.Trail
	LowerBound int // no win costs less
	MostHaul   int // no play within the limit gains more
}

// easyEffort is how long a search runs, in units of work, before it is worth a better bound and a first route.
const easyEffort = 1 << 21

var errHard = errors.New("not an easy search")

// isHard counts running out of memory too: a search with a ceiling may still fit.
func isHard(err error) bool { return err == errHard || errors.Is(err, budget.ErrMemory) }

// Solve returns the cheapest winning play within the limit.
func (c Solver) Solve(b *budget.Budget, t *task.Task, limit int) (Result, error) {
	defer b.Release(b.Mark())
	s := c.newSearch(b, t, task.Goal{Haul: task.NoHaul}, limit)
	err := s.attempt(0, false)
	return s.found, err
}

// Most returns the play within the limit that raises the variable highest, the cheapest among equals.
// With anywhere, a play need not win.
//
// It asks for a play that gains more than the best so far until there is none, and then for a cheaper one that gains as much.
func (c Solver) Most(b *budget.Budget, t *task.Task, haul int32, limit int, anywhere bool) (Result, error) {
	defer b.Release(b.Mark())
	s := c.newSearch(b, t, task.Goal{Haul: haul, Anywhere: anywhere}, limit)
	s.relaxed.Run(&s.Start, nil)
	s.found.MostHaul = s.relaxed.Most.Values[haul]
	err := s.attempt(0, true)
	if err == nil && s.found.Trail != nil {
		s.found.MostHaul = s.found.Haul
		err = s.attempt(s.found.Haul, false)
	}
	return s.found, err
}

// attempt searches for the cheapest play that gains so much, if it beats the best so far. With greedy it searches for
// any, and then for one that gains more.
func (s *search) attempt(wanted int, greedy bool) (err error) {
	s.goal.Wanted, s.greedy, s.floor, s.prices = wanted, greedy, 0, nil
	if s.ceiling = s.limit + 1; s.found.Trail != nil {
		s.ceiling = s.found.Cost()
	}
	defer s.budget.Release(s.budget.Mark())
	if s.bound, err = newBound(s.budget, s.Task, s.relaxed, s.goal); err != nil || s.bound == nil {
		return err
	}
	if effort := s.effortWithoutMarks(); effort > 0 {
		if err := s.run(plan{weight: fullWeight, effort: effort}); !isHard(err) {
			return err
		}
	}
	if err := s.bound.addMarks(s.budget, s.Task, s.facts, s.relaxed, s.goal); err != nil {
		return err
	}
	if !s.choices.Thorough {
		if err := s.run(plan{weight: fullWeight, effort: easyEffort}); !isHard(err) {
			return err
		}
	}
	return s.closeGap()
}

// effortWithoutMarks returns how long to search before looking for landmarks. That takes a relaxation for each pickup,
// which in a chain of 2,000 keys is 100 times the search; up to 64 pickups it is no more than contracting the paths was.
func (s *search) effortWithoutMarks() int {
	pickups := 0
	for _, deal := range s.Things {
		pickups += min(len(deal.Gain), 1)
	}
	if pickups <= 64 || s.goal.Haul != task.NoHaul || s.choices.Thorough {
		return 0
	}
	return min(pickups*len(s.Edges), mostLandmarkWork) / 2
}

// isSettled reports whether no play is left that would be of interest.
func (s *search) isSettled() bool {
	return s.floor >= s.ceiling || s.goal.Wanted > s.found.MostHaul
}

// keep takes note of a play that meets the goal but for its haul and its cost.
func (s *search) keep(t *task.Trail) {
	if !t.Beats(s.found.Trail) || t.Cost() > s.limit {
		return
	}
	if s.found.Trail = t; s.greedy {
		s.goal.Wanted = t.Haul + 1
	} else if s.ceiling = t.Cost(); s.ceiling <= s.choices.Enough {
		s.ceiling = 0
	}
}

// raiseFloor takes note that no play gains what is wanted for less.
func (s *search) raiseFloor(cost int) {
	if s.floor = max(s.floor, min(cost, s.ceiling)); s.goal.Wanted == 0 {
		s.found.LowerBound = s.floor
		s.budget.LowerBound = max(s.budget.LowerBound, s.floor)
	}
}
