// Package astar finds the cheapest play, or the best haul, of any task whose paths have been contracted.
//
// A* runs over the players' nodes and a ledger of what is held and used. Its bound comes from the same graph with every
// door open: the walk through the landmarks, which are the things that no win can do without, and on to an exit.
package astar

import (
	"cmp"
	"errors"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// A Solver holds the choices of a search. The zero value chooses freely; tests set the rest to force each path.
type Solver struct {
	// AnyWin, if not nil, is asked what some winning play costs, once the search turns out hard.
	// Only a cheaper one is then returned.
	AnyWin func() (cost int, found bool, err error)

	NoBound     bool
	NoPruning   bool
	WideLedgers bool // keep the used things as if there were very many
	Thorough    bool // do at once what a hard search does
}

// A Trail is a play, and its haul if one was asked for.
type Trail struct {
	task.Play
	Haul int
}

// easyEffort is how long a search runs, in units of work, before it is worth a better bound and a first route.
const easyEffort = 1 << 21

var errHard = errors.New("not an easy search")

// isHard counts running out of memory too: a search with a ceiling may still fit.
func isHard(err error) bool { return err == errHard || errors.Is(err, budget.ErrMemory) }

const noHaul int32 = -1

// Solve returns the cheapest winning play within the limit, or nil. With an error it is the best so far, and the budget has a lower bound.
func (c Solver) Solve(b *budget.Budget, t *task.Task, limit int) (*Trail, error) {
	defer b.Release(b.Mark())
	s := c.newSearch(b, t, noHaul)
	err := s.attempt(0, min(limit, far-1)+1, s.cheapest)
	return s.best, err
}

// Most returns the play within the limit that raises the variable highest, the cheapest among equals, or nil.
// With anywhere, a play need not win.
//
// It asks again and again for a play that gains more than the best so far: by quick tries while they succeed, then by
// full searches until one proves that there is none.
func (c Solver) Most(b *budget.Budget, t *task.Task, haul int32, limit int, anywhere bool) (*Trail, error) {
	defer b.Release(b.Mark())
	c.AnyWin = nil
	s := c.newSearch(b, t, haul)
	s.goal.anywhere = anywhere
	return s.richest(min(limit, far-1) + 1)
}

// richest returns the best haul under the ceiling that it has found when it stops.
func (s *search) richest(ceiling int) (best *Trail, err error) {
	more := func() int {
		if best == nil {
			return 0
		}
		return best.Haul + 1
	}
	s.relaxed.Run(&s.Start, nil)
	most := s.relaxed.Most.Values[s.goal.haul]
	for stride := most; stride > 0; {
		if err := s.attempt(min(more()+stride-1, most), ceiling, s.dive); err != nil && !isHard(err) {
			return best, err
		}
		if s.best == nil {
			stride /= 2
		}
		if best = cmp.Or(s.best, best); more() > most {
			break
		}
	}
	for proved := false; ; proved = true {
		err := s.attempt(more(), ceiling, s.cheapest)
		if best = cmp.Or(s.best, best); err != nil || s.best == nil && (proved || best == nil) {
			return best, err
		}
		if s.best == nil { // the best came from a quick try, so a cheaper play may gain as much
			err := s.attempt(best.Haul, best.Cost(), s.cheapest)
			return cmp.Or(s.best, best), err
		}
	}
}

// attempt searches for a play that gains the haul and costs less than the ceiling, and leaves it, or nil, in s.best.
func (s *search) attempt(haul, ceiling int, search func() error) (err error) {
	s.best, s.goal.wanted, s.ceiling = nil, haul, ceiling
	defer s.budget.Release(s.budget.Mark())
	s.tables = tables{ledgers: newLedgers(&s.Core, s.choices.WideLedgers)}
	if s.bound, err = newBound(s.budget, s.Task, s.facts, s.relaxed, s.goal); err != nil || s.bound == nil {
		return err
	}
	return search()
}

// dive overweights the bound, which finds a fair play soon if it finds one at all.
func (s *search) dive() error {
	s.bound.tune(s.Start.At[:s.Players])
	err := s.run(3*fullWeight, easyEffort)
	// The bound says little while there is a wide choice of what to haul.
	if err == errHard && s.goal.wanted > 0 && s.ceiling < far {
		s.pace = s.ceiling/s.goal.wanted + 1
		err, s.pace = s.run(3*fullWeight/2, easyEffort), 0
	}
	if err == errHard {
		err = s.run(3*fullWeight/2, 2*easyEffort)
	}
	return err
}

// cheapest searches to the end.
func (s *search) cheapest() error {
	if !s.choices.Thorough {
		if err := s.run(fullWeight, easyEffort); !isHard(err) {
			return err
		}
	}
	// Any play at all is something to beat.
	if s.choices.AnyWin != nil {
		progress := s.budget.Progress
		cost, found, err := s.choices.AnyWin()
		if s.budget.Progress = progress; found {
			s.ceiling = min(s.ceiling, cost)
		} else if !isHard(err) {
			return err
		}
	}
	if err := s.dive(); err != nil && !isHard(err) {
		return err
	}
	return s.run(fullWeight, far)
}
