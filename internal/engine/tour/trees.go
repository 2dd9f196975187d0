package tour

import "github.com/latchkey/latchkey/internal/plumbing/bitrow"

// hangTrees peels off the junctions that lie on no loop and between no two starts or exits. What it peels is
// thereby proved to be a forest, in which there is one way to each goal.
func (s *solver) hangTrees() {
	order := s.peel()
	for i := len(order) - 1; i >= 0; i-- {
		j := &s.junctions[order[i]]
		parent, p := &s.junctions[j.parent], s.passages[j.passages[0]]
		j.hub = parent.hub
		j.descent = way{parent.descent.length + int(p.length), parent.descent.gates | p.gates, parent.descent.via | parent.goal}
		if j.below != 0 {
			s.addBranch(j.below, int(p.length))
		}
	}
	s.listSubtrees(order)
	s.hubList = s.hubList[:0]
	for stop := range s.hubOf {
		if stop == s.exit {
			s.hubOf[stop], s.hubList = len(s.hubList), append(s.hubList, everyExit)
			continue
		}
		j := &s.junctions[s.junctionAt(s.cellsOf(stop)[0])]
		hub := &s.junctions[j.hub]
		if hub.number < 0 {
			hub.number, s.hubList = len(s.hubList), append(s.hubList, j.hub)
		}
		s.hubOf[stop], s.descent[stop] = hub.number, j.descent
		s.descent[stop].gates |= s.gateOf[s.w.TileID(j.cell)]
	}
	s.measureClimbs()
}

// peel removes leaves until none is left, and returns them in that order.
func (s *solver) peel() []int32 {
	order := s.hubList[:0]
	for first := range s.junctions {
		for id := int32(first); s.junctions[id].degree == 1 && !s.junctions[id].pinned; {
			j := &s.junctions[id]
			j.degree, j.parent, j.below = 0, s.passages[j.passages[0]].ends^id, j.below|j.goal
			parent := &s.junctions[j.parent]
			parent.below |= j.below
			parent.degree--
			for i, p := range parent.passages[:parent.degree] {
				if p == j.passages[0] {
					parent.passages[i] = parent.passages[parent.degree]
				}
			}
			order, id = append(order, id), j.parent
		}
	}
	s.hubList = order // for its memory
	return order
}

// measureClimbs finds the part of each leg that lies within trees: both descents, less twice what they share.
func (s *solver) measureClimbs() {
	for from := range s.hubOf {
		row := &s.climbs[from]
		for to := range s.exit + 1 {
			row[to] = s.descent[from].length + s.descent[to].length
		}
		if from >= s.exit {
			continue
		}
		var met uint64
		for j := &s.junctions[from]; j.parent >= 0; j = &s.junctions[j.parent] {
			for to := range bitrow.Members(j.below &^ met) {
				row[to] -= 2 * j.descent.length
			}
			met = j.below
		}
	}
}
