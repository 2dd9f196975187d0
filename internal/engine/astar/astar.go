// Package astar finds the cheapest route, or the best haul, in any world.
//
// The cells between the things that matter are contracted to the edges of a graph, and A* runs over
// (the players' nodes, a ledger of what is held and used). Its bound comes from the same graph with every
// door open: the walk through the pickups that no win can do without, and on to an exit.
// Where ledgers are few and doors many, it searches a copy of the canvas for each ledger instead.
package astar

import (
	"cmp"
	"errors"

	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// A Solver holds the choices of a search. The zero value chooses freely; tests set the rest to force each path.
type Solver struct {
	// AnyWin, if not nil, is asked for some winning play, or for proof that there is none, once the search turns out hard.
	AnyWin func(*budget.Budget, *world.World) (answer.Route, error)

	Layers, NoLayers bool // search a copy of the canvas for each ledger whenever there is one player, or never

	NoBound     bool
	NoPruning   bool
	Cells       bool // contract nothing
	WideLedgers bool // keep the used things as if there were very many
	Thorough    bool // do at once what a hard search does
}

// easyEffort is how long a search runs, in units of work, before it is worth a better bound and a first route.
const easyEffort = 1 << 21

var errHard = errors.New("not an easy search")

// isHard counts running out of memory too: a search with a ceiling may still fit.
func isHard(err error) bool { return err == errHard || errors.Is(err, budget.ErrMemory) }

const noItem world.Item = -1

// Solve returns the cheapest winning play.
func (c Solver) Solve(b *budget.Budget, w *world.World, q answer.Query) (answer.Route, error) {
	b.LowerBound = 0
	if !c.NoLayers { // if they do not fit, the graph's bound may still keep its search small
		if route, err := c.solveInLayers(b, w); err != answer.ErrUnsuited && !isHard(err) {
			return route, err
		}
	}
	mark := b.Mark()
	defer b.Release(mark)
	s, err := c.prepare(b, w, noItem)
	if isHard(err) && c.AnyWin != nil {
		b.Release(mark)
		bound := b.LowerBound
		if some, _ := c.AnyWin(b, w); some.Found {
			return answer.Route{Found: true, Cost: some.Cost, Play: some.Play, LowerBound: bound}, err
		} else if some.Decided {
			return some, nil
		}
	}
	if err != nil {
		return answer.Route{LowerBound: b.LowerBound}, err
	}
	err = s.attempt(0, far, s.cheapest)
	route := answer.Route{Decided: err == nil, LowerBound: b.LowerBound}
	if s.best != nil {
		route.Found, route.Cost = true, s.best.cost
		if !q.CostOnly {
			route.Play, route.Cost = s.walk(s.best)
		}
	} else if s.fallback.Found {
		route.Found, route.Cost, route.Play = true, s.fallback.Cost, s.fallback.Play
	}
	return route, err
}

// Most returns the play within the world's limit that gains the most of the item, the cheapest among equals.
// With anywhere, a play need not win, and does not end when it does.
//
// It asks again and again for a play that gains more than the best so far: by quick tries while they succeed, then by
// full searches until one proves that there is none.
func (c Solver) Most(b *budget.Budget, w *world.World, item world.Item, anywhere bool) (answer.Route, error) {
	defer b.Release(b.Mark())
	c.AnyWin = nil
	s, err := c.prepare(b, w, item)
	if err != nil {
		return answer.Route{}, err
	}
	s.anywhere = anywhere
	best, err := s.richest(min(w.Limit, far-1) + 1)
	route := answer.Route{Decided: err == nil}
	if best != nil {
		route.Found, route.Gained = true, best.haul
		route.Play, route.Cost = s.walk(best)
	}
	return route, err
}

// richest returns the best haul under the ceiling that it has found when it stops.
func (s *search) richest(ceiling int) (best *trail, err error) {
	more := func() int {
		if best == nil {
			return 0
		}
		return best.haul + 1
	}
	most := s.mostHaul()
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
			err := s.attempt(best.haul, best.cost, s.cheapest)
			return cmp.Or(s.best, best), err
		}
	}
}

func (c Solver) newSearch(b *budget.Budget, w *world.World, hauled world.Item) *search {
	g := graph{w: w, budget: b, interest: interestIn(w, hauled), cellsOnly: c.Cells, thingOf: map[world.ThingID]int32{}}
	return &search{Solver: c, graph: g}
}

func (c Solver) prepare(b *budget.Budget, w *world.World, hauled world.Item) (*search, error) {
	s := c.newSearch(b, w, hauled)
	if err := s.contract(); err != nil {
		return nil, err
	}
	if !c.NoPruning {
		s.findBypassed()
	}
	s.prepareLedgers()
	return s, nil
}

// attempt searches for a play that gains the haul and costs less than the ceiling, and leaves it, or nil, in s.best.
func (s *search) attempt(haul, ceiling int, search func() error) error {
	s.best, s.wanted, s.ceiling = nil, haul, ceiling
	defer s.budget.Release(s.budget.Mark())
	s.tables = tables{}
	if possible, err := s.prepareBound(); err != nil || !possible {
		return err
	}
	return search()
}

// dive overweights the bound, which finds a fair play soon if it finds one at all.
func (s *search) dive() error {
	s.tuneBound()
	err := s.run(3*fullWeight, easyEffort)
	// The bound says little while there is a wide choice of what to haul.
	if err == errHard && s.wanted > 0 && s.ceiling < far {
		s.pace = s.ceiling/s.wanted + 1
		err, s.pace = s.run(3*fullWeight/2, easyEffort), 0
	}
	if err == errHard {
		err = s.run(3*fullWeight/2, 2*easyEffort)
	}
	return err
}

// cheapest searches to the end.
func (s *search) cheapest() error {
	if !s.Thorough {
		if err := s.run(fullWeight, easyEffort); !isHard(err) {
			return err
		}
	}
	// Any play at all is something to beat, and to show if time runs out.
	if s.AnyWin != nil {
		var err error
		progress := s.budget.Progress
		s.fallback, err = s.AnyWin(s.budget, s.w)
		if s.budget.Progress = progress; s.fallback.Found {
			s.ceiling = s.fallback.Cost + 1
		} else if !isHard(err) {
			return err
		}
	}
	if err := s.dive(); err != nil && !isHard(err) {
		return err
	}
	return s.run(fullWeight, far)
}
