package astar

import (
	"cmp"
	"math"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/engine/anneal"
	"github.com/latchkey/latchkey/internal/engine/cutting"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// Each function here returns the turn of one method of [search.closeGap].

// asking narrows the haul by bisection, whatever it costs. It tries the whole haul first, which most levels allow.
func (s *search) asking() func(int) error {
	possible, doubt := 0, math.MaxInt // a haul that some play gains, and the least that was not shown to be
	return func(effort int) error {
		if !s.greedy || s.choices.AnyWin == nil || s.goal.Anywhere && s.facts.Transits {
			return errHard
		}
		begun := s.budget.Done()
		share := s.budget.Share(2*effort, math.MaxInt64)
		for possible = max(possible, s.goal.Wanted-1); possible < s.found.MostHaul; {
			g := s.goal
			if g.Wanted = s.found.MostHaul; doubt < math.MaxInt {
				g.Wanted = max(possible+1, (possible+min(doubt, s.found.MostHaul+1))/2)
			}
			switch win, err := s.choices.AnyWin(share, g); {
			case err == budget.ErrShare:
				doubt = g.Wanted
				return s.budget.Work(s.budget.Done() - begun)
			case err != nil:
				return err
			case win == nil:
				doubt, s.found.MostHaul = g.Wanted, g.Wanted-1
			default:
				if possible, s.seed = max(g.Wanted, win.Haul), win; possible >= doubt {
					doubt = s.found.MostHaul + 1
				}
				s.keep(win)
			}
		}
		return errHard
	}
}

func (s *search) annealing() func(int) error {
	var annealer *anneal.Search
	return func(effort int) (err error) {
		from := cmp.Or(s.seed, s.found.Trail)
		if s.seed = nil; from == nil || s.choices.NoGuesses {
			return errHard
		}
		if mark := s.budget.Mark(); annealer == nil {
			if annealer, err = anneal.New(s.budget, s.Task, s.goal, s.limit); annealer == nil {
				s.budget.Release(mark)
				return cmp.Or(err, errHard)
			}
		}
		better, err := annealer.Improve(s.budget, from, effort)
		s.keep(better)
		return err
	}
}

func (s *search) cuttingPlanes() func(int) error {
	var program *cutting.Program
	return func(effort int) (err error) {
		if !cutting.Suits(s.Task) || s.choices.NoBound {
			return errHard
		}
		if mark := s.budget.Mark(); program == nil {
			known := cmp.Or(s.found.Trail, &task.Trail{})
			if program, err = cutting.New(s.budget, s.Task, s.goal, known.Play); err != nil {
				program = nil
				s.budget.Release(mark)
				return err
			}
		}
		for end := s.budget.Spent() + effort; s.budget.Spent() < end && !s.isSettled() && err == nil; {
			if program.Want(s.goal.Wanted); program.Stalled() {
				return errHard
			}
			if err = program.Round(s.budget); program.Best != nil {
				s.prices = program.Best
				if s.raiseFloor(s.prices.Bound(s.goal.Wanted)); s.greedy {
					s.found.MostHaul = min(s.found.MostHaul, max(s.prices.MostHaul(s.limit), s.goal.Wanted-1))
				}
			}
		}
		return err
	}
}

func (s *search) widening() func(int) error {
	width := 8
	return func(effort int) error {
		if s.choices.NoGuesses {
			return errHard
		}
		spent := s.budget.Spent()
		err := s.run(plan{width: width, effort: 4 * effort})
		if err == errHard {
			return nil
		}
		if err == nil && s.budget.Spent()-spent < effort {
			width = min(2*width, 1<<24)
		}
		return err
	}
}

// proof raises its trial ceiling by a step that it adjusts, so that each run takes a few times the work of the last.
func (s *search) proof() func(int) error {
	step, lastWork := 1, 0
	return func(effort int) error {
		p, spent := plan{effort: 2 * effort, below: s.floor + step}, s.budget.Spent()
		if s.greedy || s.ceiling >= far { // a higher floor would say nothing, or there is no end of them
			p.below = s.ceiling
		}
		if s.ceiling >= far {
			p.weight = fullWeight
		}
		err := s.run(p)
		work := s.budget.Spent() - spent
		switch {
		case err == nil:
			if s.raiseFloor(p.below); work < 3*lastWork || work < effort/8 {
				step = min(2*step, far)
			}
			lastWork = work
		case isHard(err) && step > 1:
			step /= 2
		case err != errHard:
			return err
		}
		return nil
	}
}
