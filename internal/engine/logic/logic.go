// Package logic decides what can happen in a world: what can be reached, whether it can be won, and whether a
// play can lose it for good. It applies to every world. It works on rooms, not cells, and never asks what a play costs.
//
// docs/logic.md explains the method, and why each pruning is sound.
package logic

import (
	"unsafe"

	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// A pruning is a shortcut that changes no verdict. Tests switch each off, and count how often it fires.
type pruning uint8

const (
	foldSwitches  pruning = iota // a switch's state is part of the node
	skipInert                    // a pickup that nothing asks for is plain floor, as is a door that can always be paid
	takeFree                     // a pickup that can do no harm is taken at once
	openPlenty                   // so is a door whose keys cannot run out
	openPayback                  // and one that hides its own price
	cutHopeless                  // a state is dropped if the goal is out of reach even with nothing spent
	cutAimless                   // a move is dropped if nothing useful lies that way
	cutStarved                   // a state is dropped if the goal costs more keys than can be had
	postponeSinks                // a door that leads to no key waits, if the player must come by again
	trySmall                     // soft-lock: list the states of a small world first
	tryPlayouts                  // soft-lock: play badly on purpose
	tryProof                     // soft-lock: rule out every stuck state at once
	cutByBalance                 // in that proof: too many keys would be left over
	prunings
)

type pruningSet uint16

// A Solver answers questions about one world. Once a method has returned the budget's error, the answer holds what was settled.
type Solver struct {
	*graph
	b        *budget.Budget
	err      error // what stopped the current question
	off      pruningSet
	fired    [prunings]int
	patience int // how many states a search visits before it starts to count keys

	zones [world.MaxPlayers]nodeSet
	ahead nodeSet
	home  nodeSet // the zone whose sinks are being judged
	hope  relaxation
	away  []int32 // by node: how many doors lie between it and something useful
	scratch
}

// scratch grows during a question, and is dropped after it.
type scratch struct {
	before       map[int32]*region // by door: what lies before it
	audit        *audit
	walker       *walker
	leads, trail []lead // of a search: the steps to try, and the one that led to each state
	steps        []step
	nextDoor     []int32
}

// New builds the graph of the world's rooms. Its memory stays charged to the budget until the caller releases it.
func New(b *budget.Budget, w *world.World) (*Solver, error) { return newSolver(b, w, 0) }

func newSolver(b *budget.Budget, w *world.World, off pruningSet) (*Solver, error) {
	s := &Solver{b: b, off: off, patience: 16, scratch: scratch{before: map[int32]*region{}}}
	if s.buildGraph(w); s.err != nil {
		return nil, s.err
	}
	if s.shift > 0 {
		s.fired[foldSwitches]++
	}
	for player := range s.players {
		s.zones[player] = s.newNodeSet()
	}
	s.ahead, s.home, s.hope.nodeSet, s.away = s.newNodeSet(), s.newNodeSet(), s.newNodeSet(), claim[int32](s, s.nodes())
	return s, s.err
}

// Reach returns what some play can get, ignoring `win` and `limit`.
func Reach(b *budget.Budget, w *world.World) (answer.Reach, error) {
	defer b.Release(b.Mark())
	s, err := New(b, w)
	if err != nil {
		return answer.Reach{Round: make([]int32, len(w.Pickups))}, err
	}
	return s.Reach()
}

// Win returns some winning play, or decides that there is none. A play that it finds need not be the cheapest,
// so that answer is Found but not Decided.
func Win(b *budget.Budget, w *world.World) (answer.Route, error) {
	defer b.Release(b.Mark())
	s, err := New(b, w)
	if err != nil {
		return answer.Route{}, err
	}
	return s.Win()
}

func (s *Solver) uses(p pruning) bool { return s.off>>p&1 == 0 }

// work charges the budget, and reports whether the question may go on.
func (s *Solver) work(n int) bool {
	if s.err == nil {
		s.err = s.b.Work(n)
	}
	return s.err == nil
}

// claim returns n zeroed elements, or nil once the question has stopped.
func claim[E any](s *Solver, n int) []E {
	var element E
	if s.err == nil {
		s.err = s.b.Take(n * int(unsafe.Sizeof(element)))
	}
	if s.err != nil {
		return nil
	}
	return make([]E, n)
}

// push appends to a list within the memory bound, and reports whether the question may go on.
func push[E any](s *Solver, list *[]E, elements ...E) bool {
	if s.err == nil {
		s.err = budget.Grow(s.b, list, len(elements))
	}
	if s.err == nil {
		*list = append(*list, elements...)
	}
	return s.err == nil
}

// A nodeSet is a set that remembers its order, and is emptied in time proportional to its size.
type nodeSet struct {
	has  []bool
	list []int32
}

func (s *Solver) newNodeSet() nodeSet {
	return nodeSet{claim[bool](s, s.nodes()), claim[int32](s, s.nodes())[:0]}
}

func (n *nodeSet) add(node int32) {
	if !n.has[node] {
		n.has[node], n.list = true, append(n.list, node)
	}
}

// reset leaves only those nodes in the set.
func (n *nodeSet) reset(nodes ...int32) {
	for _, node := range n.list {
		n.has[node] = false
	}
	n.list = n.list[:0]
	for _, node := range nodes {
		n.add(node)
	}
}

// spread adds all that the set's nodes lead to by edges that pass.
func (s *Solver) spread(set *nodeSet, passes func(*edge) bool) {
	for i := 0; i < len(set.list); i++ {
		out := s.out(set.list[i])
		for j := range out {
			if e := &out[j]; !set.has[e.to] && passes(e) {
				set.add(e.to)
			}
		}
	}
	s.work(len(set.list))
}

// gather adds all that leads to the set's nodes by edges that pass.
func (s *Solver) gather(set *nodeSet, passes func(*edge) bool) {
	for i := 0; i < len(set.list); i++ {
		for _, j := range s.in(set.list[i]) {
			if e := &s.edges[j]; !set.has[e.from] && passes(e) {
				set.add(e.from)
			}
		}
	}
	s.work(len(set.list))
}
