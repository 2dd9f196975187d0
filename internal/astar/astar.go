// Package astar finds the cheapest route, or the best haul, in any world.
//
// The cells between the things that matter are contracted to the edges of a graph, and A* runs over
// (the players' nodes, a ledger of what is held and used). Its bound comes from the same graph with every
// door open: the walk through the pickups that no win can do without, and on to an exit.
package astar

import (
	"errors"

	"github.com/latchkey/latchkey/internal/answer"
	"github.com/latchkey/latchkey/internal/budget"
	"github.com/latchkey/latchkey/internal/world"
)

// A Solver holds the choices of a search. The zero value chooses freely; tests set the rest to force each path.
type Solver struct {
	// AnyWin, if not nil, is asked for some winning play, or for proof that there is none, once the search turns out hard.
	AnyWin func(*budget.Budget, *world.World) (answer.Route, error)

	NoBound     bool
	NoPruning   bool
	Cells       bool // contract nothing
	WideLedgers bool // keep the used things as if there were very many
	Thorough    bool // do at once what a hard search does
}

// easyExpansions is how long a search runs before it is worth a better bound and a first route.
const easyExpansions = 50_000

var errHard = errors.New("not an easy search")

// isHard counts running out of memory too: a search with a ceiling may still fit.
func isHard(err error) bool { return err == errHard || errors.Is(err, budget.ErrMemory) }

const noItem world.Item = -1

// Solve returns the cheapest winning play.
func (c Solver) Solve(b *budget.Budget, w *world.World, q answer.Query) (answer.Route, error) {
	defer b.Release(b.Mark())
	s, err := c.prepare(b, w, noItem)
	if err != nil {
		return answer.Route{}, err
	}
	b.LowerBound = 0
	err = s.cheapest(0, far)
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
// It asks for the cheapest play that gains at least so much, and bisects the amount.
func (c Solver) Most(b *budget.Budget, w *world.World, item world.Item, anywhere bool) (answer.Route, error) {
	defer b.Release(b.Mark())
	c.AnyWin = nil
	s, err := c.prepare(b, w, item)
	if err != nil {
		return answer.Route{}, err
	}
	s.anywhere = anywhere
	var best *trail
	least, most := 0, s.mostHaul() // the amounts still in question
	for try := 0; least <= most && err == nil; try++ {
		wanted := (least + most + 1) / 2
		switch {
		case try == 0: // cheap, and there is then a route to show
			wanted = 0
		case try == 1: // the usual answer without a limit
			wanted = most
		case w.Limit != world.NoLimit: // near the best the searches get hard, and overshooting is the dearest
			wanted = least + (most-least)/4
		}
		if err = s.cheapest(wanted, min(w.Limit, far-1)+1); s.best != nil {
			best, least = s.best, s.best.haul+1
		} else {
			most = wanted - 1
		}
	}
	route := answer.Route{Decided: err == nil}
	if best != nil {
		route.Found, route.Gained = true, best.haul
		route.Play, route.Cost = s.walk(best)
	}
	return route, err
}

func (c Solver) prepare(b *budget.Budget, w *world.World, hauled world.Item) (*search, error) {
	s := &search{Solver: c, graph: graph{w: w, budget: b, interest: interestIn(w, hauled), cellsOnly: c.Cells}}
	if err := s.contract(); err != nil {
		return nil, err
	}
	if !c.NoPruning {
		s.findBypassed()
	}
	s.prepareLedgers()
	return s, nil
}

// cheapest sets s.best to the cheapest play that gains the haul and costs less than the ceiling, or nil.
func (s *search) cheapest(haul, ceiling int) error {
	s.best, s.wanted, s.ceiling = nil, haul, ceiling
	defer s.budget.Release(s.budget.Mark())
	s.tables = tables{}
	if possible, err := s.prepareBound(); err != nil || !possible {
		return err
	}
	if !s.Thorough {
		if err := s.run(1, easyExpansions); !isHard(err) {
			return err
		}
	}
	s.tuneBound()
	// An overweighted bound finds a fair route soon, to prune with and to show if time runs out.
	err := s.run(3, 2*easyExpansions)
	if isHard(err) && s.AnyWin != nil {
		if s.fallback, err = s.AnyWin(s.budget, s.w); s.fallback.Found {
			s.ceiling = s.fallback.Cost + 1
		} else if err == nil {
			return nil
		}
	}
	if err != nil && !isHard(err) {
		return err
	}
	return s.run(1, far)
}
