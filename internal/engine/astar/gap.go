package astar

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// A method is one way to narrow the gap.
type method struct {
	// turn does about so much work. It returns errHard or budget.ErrMemory if another would be of no use as things stand.
	turn     func(effort int) error
	share    int // of the work
	patience int // after so many turns in vain it goes on only while another method does
	debt     int // its work, which counts for more with each turn in vain
	inVain   int
	resting  bool
}

// closeGap gives turns to whichever method has had the least, until the floor meets the ceiling. Work, and not time, is
// what it shares out, so the answer does not depend on the machine.
//
//	asking            the greatest haul at any cost, from the logic engine
//	annealing         a better route, from the best so far
//	cutting planes    a higher floor, and prices that bound what is left from any state
//	a beam            a better route, by those prices; twice as wide each time
//	a proof           every state under a trial ceiling, in the order of their costs; a higher one each time
func (s *search) closeGap() error {
	if err := s.findFirst(); err != nil {
		return err
	}
	// A beam and a proof need good prices. With equal shares a tour of 100 pickups was 9% over its bound after 4 s, and with these 4% after 2 s.
	methods := []*method{
		{turn: s.asking(), share: 1}, {turn: s.annealing(), share: 1, patience: 8}, {turn: s.cuttingPlanes(), share: 4},
		{turn: s.widening(), share: 1}, {turn: s.proof(), share: 1},
	}
	for begun := s.budget.Spent(); !s.isSettled(); {
		awake := slices.DeleteFunc(slices.Clone(methods), func(m *method) bool { return m.resting })
		if !slices.ContainsFunc(awake, func(m *method) bool { return m.patience == 0 || m.inVain < m.patience }) {
			return budget.ErrMemory
		}
		m := slices.MinFunc(awake, func(a, b *method) int { return cmp.Compare(a.debt, b.debt) })
		spent, floor, best, priced := s.budget.Spent(), s.floor, s.found.Trail, 0
		if s.prices != nil {
			priced = s.prices.Bound(s.goal.Wanted)
		}
		err := m.turn(max(s.shortestTurn(), (spent-begun)/4))
		if err != nil && !isHard(err) {
			return err
		}
		if m.inVain++; s.floor > floor || s.found.Trail != best || s.prices != nil && s.prices.Bound(s.goal.Wanted) > priced {
			m.inVain = 0
			for _, other := range methods {
				other.resting = false
			}
		}
		m.resting, m.debt = err != nil, m.debt+1+(s.budget.Spent()-spent)*(1+min(m.inVain, 3))/m.share
	}
	return nil
}

func (s *search) shortestTurn() int {
	if s.choices.Thorough {
		return 1 << 8
	}
	return easyEffort
}

// findFirst looks for a play to improve on. If it shows that there is none, it leaves a ceiling of 0.
func (s *search) findFirst() error {
	s.bound.tune(s.Start.At[:s.Players])
	if err := s.dive(); err != nil && !isHard(err) {
		return err
	}
	if s.choices.AnyWin == nil || s.found.Trail != nil || s.goal.Anywhere {
		return nil
	}
	progress := s.budget.Progress
	win, err := s.choices.AnyWin(s.budget, task.Goal{Haul: s.goal.Haul})
	if s.budget.Progress = progress; win == nil && err == nil {
		s.ceiling = 0
	}
	s.seed = win
	if s.keep(win); isHard(err) {
		return nil
	}
	return err
}

// dive gives the bound too much weight, which finds a fair play soon if it finds one at all.
func (s *search) dive() error {
	if s.choices.NoGuesses || s.found.Trail != nil && !s.greedy {
		return nil
	}
	p := plan{weight: 3 * fullWeight, effort: s.shortestTurn()}
	if s.goal.Wanted > 0 && s.ceiling < far { // the bound says little while there is a wide choice of what to haul
		p.weight, p.pace = 3*fullWeight/2, s.ceiling/s.goal.Wanted+1
	}
	return s.run(p)
}
