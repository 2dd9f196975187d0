package astar

import (
	"github.com/latchkey/latchkey/internal/engine/spanning"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
	"github.com/latchkey/latchkey/internal/plumbing/frontier"
)

const far = spanning.Far

// bound estimates, never too high, what is left to pay. It follows up to 64 marks: the mandatory pickups and,
// for a haul, the others that give the item. Distances are those of the graph with every door open.
type bound struct {
	marks    []mark
	required uint64  // the marks that are mandatory
	unmarked int     // the haul of pickups that are not marks
	errands  []int32 // every mandatory pickup, if the marks cannot follow them all
	toExit   []int   // by node; 0 if a win needs no exit
	spanning spanning.Bound
	begin    spanning.Row
	end      spanning.Row // by mark: on to an exit
}

type mark struct {
	thing    int32
	haul     int
	distance []int // by node: to take it
}

// mostDistances bounds the memory of the marks' tables on a vast graph.
const mostDistances = 1 << 23

// prepareBound reports whether a win is possible at all.
func (s *search) prepareBound() (bool, error) {
	s.bound = bound{}
	all := s.hope(-1)
	if !s.mayWin(&all) {
		return false, nil
	}
	r, err := s.reverse(&all)
	if err != nil {
		return false, err
	}
	noExit := all
	noExit.onExit = false
	var exits []frontier.Entry
	for id, n := range s.nodes {
		if n.onExit || s.mayWin(&noExit) {
			exits = append(exits, frontier.Entry{ID: int32(id)})
		}
	}
	if s.toExit, err = s.distancesTo(r, exits); err != nil {
		return false, err
	}
	mandatory, err := s.mandatory(&all)
	if err != nil {
		return false, err
	}
	s.chooseMarks(mandatory, &all)
	return true, s.measureMarks(r)
}

func (s *search) chooseMarks(mandatory []int32, all *hopes) {
	// One move can take two things of a cell, and then there is no distance between them to count.
	shared := make([]bool, len(s.things))
	for i := range s.edges {
		another := false
		for _, e := range s.entriesOf(&s.edges[i]) {
			if e.thing >= 0 {
				shared[e.thing], another = shared[e.thing] || another, true
			}
		}
	}
	most := min(64, mostDistances/len(s.nodes))
	marked := map[int32]bool{}
	add := func(thing int32) {
		if !shared[thing] && !marked[thing] && len(s.marks) < most {
			marked[thing], s.marks = true, append(s.marks, mark{thing: thing, haul: s.things[thing].Gift(s.hauled)})
		}
	}
	for i := range min(most, len(mandatory)) { // spread evenly, ending with the furthest
		add(mandatory[(i+1)*len(mandatory)/min(most, len(mandatory))-1])
	}
	s.required = 1<<len(s.marks) - 1
	if len(mandatory) > most {
		s.errands = mandatory
	}
	for thing, kind := range s.things {
		if haul := kind.Gift(s.hauled); haul > 0 && all.taken[thing] && s.wanted > 0 {
			if add(int32(thing)); !marked[int32(thing)] {
				s.unmarked += haul
			}
		}
	}
}

func (s *search) measureMarks(r *reversal) (err error) {
	takers := make([][]arc, len(s.marks))
	markOf := map[int32]int{}
	for i, m := range s.marks {
		markOf[m.thing] = i
	}
	for _, a := range r.arcs {
		for _, e := range s.entriesOf(&s.edges[a.edge]) {
			if i, ok := markOf[e.thing]; ok {
				takers[i] = append(takers[i], a)
			}
		}
	}
	for i := range s.marks {
		var seeds []frontier.Entry
		for _, a := range takers[i] {
			seeds = append(seeds, frontier.Entry{Rank: s.edges[a.edge].cost, ID: a.from})
		}
		if s.marks[i].distance, err = s.distancesTo(r, seeds); err != nil {
			return err
		}
	}
	onward := func(from int, distance []int) int {
		least := far
		for _, a := range takers[from] {
			least = min(least, distance[s.edges[a.edge].to])
		}
		return least
	}
	s.spanning.Reset(len(s.marks))
	for i := range s.marks {
		s.end[i] = onward(i, s.toExit)
		for j := range i {
			d := min(onward(i, s.marks[j].distance), onward(j, s.marks[i].distance))
			s.spanning.Distance[i][j], s.spanning.Distance[j][i] = d, d
		}
	}
	return nil
}

// untaken returns the marks that a ledger has not used.
func (s *search) untaken(ledger []uint64) (marks uint64) {
	for i, m := range s.marks {
		if !s.isUsed(ledger, m.thing) {
			marks |= 1 << i
		}
	}
	return marks
}

// guess makes a dive go to the nearest errand each time, where the estimate would leave the unmarked ones for last.
func (s *search) guess(ledger int32) (cost int) {
	for _, thing := range s.errands {
		if !s.isUsed(s.ledgers.State(ledger), thing) {
			cost += s.budget.LowerBound
		}
	}
	return cost
}

// estimate returns far if no win can follow that costs less than spare.
func (s *search) estimate(at *positions, ledger int32, spare int) int {
	if s.NoBound {
		return 0
	}
	left, least := s.marksLeft[ledger], far
	for i := range bitrow.Members(left) {
		s.begin[i] = far
	}
	for _, id := range at[:len(s.starts)] {
		least = min(least, s.toExit[id])
		for i := range bitrow.Members(left) {
			s.begin[i] = min(s.begin[i], s.marks[i].distance[id])
		}
	}
	must := left & s.required
	if missing := s.wanted - s.count(s.ledgers.State(ledger), s.haulSlot) - s.unmarked; missing > 0 {
		var forced uint64
		var haulCost int
		if forced, haulCost = s.estimateHaul(left, missing, spare); haulCost >= spare {
			return far
		}
		must, least = must|forced, max(least, haulCost)
	}
	for i := range bitrow.Members(must) {
		least = max(least, s.through(i))
	}
	switch {
	case least >= far || must&(must-1) == 0:
		return min(least, far)
	case len(s.starts) > 1:
		return max(least, s.spanning.Forest(must, s.begin))
	}
	return max(least, s.spanning.Walk(must, &s.begin, must, &s.end))
}

// through bounds a win that takes the mark. With several players another may see to the exit.
func (s *search) through(mark int) int {
	if len(s.starts) > 1 {
		return s.begin[mark]
	}
	return s.begin[mark] + s.end[mark]
}

// estimateHaul bounds the cost of gaining what is missing from the marks within reach, and returns those that cannot be spared.
func (s *search) estimateHaul(left uint64, missing, spare int) (forced uint64, cost int) {
	var near uint64
	total, richest, cost := 0, 0, far
	for i := range bitrow.Members(left) {
		if haul := s.marks[i].haul; haul > 0 && s.through(i) < spare {
			near, total, richest, cost = near|1<<i, total+haul, max(richest, haul), min(cost, s.through(i))
		}
	}
	if total < missing {
		return 0, far
	}
	for i := range bitrow.Members(near) {
		if total-s.marks[i].haul < missing {
			forced |= 1 << i
		}
	}
	if count := (missing + richest - 1) / richest; len(s.starts) == 1 && count > 1 && forced != near {
		cost = max(cost, s.spanning.Some(near, count, &s.begin, &s.end))
	}
	return forced, cost
}

func (s *search) tuneBound() {
	if len(s.starts) == 1 {
		for i, m := range s.marks {
			s.begin[i] = m.distance[s.starts[0]]
		}
		all := uint64(1)<<len(s.marks) - 1
		s.spanning.Tune(all, &s.begin, all, &s.end)
	}
}
