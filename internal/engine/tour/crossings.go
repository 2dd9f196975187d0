package tour

import (
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
	"github.com/latchkey/latchkey/internal/plumbing/frontier"
)

// everyExit stands in the list of hubs for whichever exit is nearest.
const everyExit = -1

// crossings finds the ways among the loops. It keeps a longer way wherever it avoids a gate of each shorter one.
type crossings struct {
	labels    []label
	lastLabel []int32 // by junction: 1 + the index of the last one kept
	pending   frontier.Queue
}

type label struct {
	way
	junction int32
	previous int32 // kept at the same junction
}

// mostComparisons is where listing every way stops paying: doors strewn over many loops make exponentially many.
const mostComparisons = 1 << 22

func (s *solver) findCrossings() (bool, error) {
	s.resetCrossings(len(s.hubList))
	allowance := mostComparisons
	for hub := range len(s.hubList) - 1 {
		before := allowance
		if allowance = s.crossFrom(hub, allowance); allowance < 0 {
			return false, nil
		}
		if err := s.budget.Work(before - allowance); err != nil {
			return false, err
		}
	}
	return true, nil
}

// crossFrom lists the ways to the hubs of higher number, and returns what is left of the allowance.
func (s *solver) crossFrom(hub, allowance int) int {
	s.labels, s.pending, s.lastLabel = s.labels[:0], s.pending[:0], bitrow.Zeroed(s.lastLabel, len(s.junctions))
	beaten := func(junction int32, gates uint64) bool {
		for i := s.lastLabel[junction]; i > 0; i = s.labels[i-1].previous {
			if allowance--; s.labels[i-1].gates&^gates == 0 {
				return true
			}
		}
		return false
	}
	offer := func(junction int32, w way) {
		if allowance--; !beaten(junction, w.gates) {
			s.pending.Push(frontier.Entry{Rank: w.length, ID: int32(len(s.labels))})
			s.labels = append(s.labels, label{way: w, junction: junction})
		}
	}
	setOut := func(junction int32) { offer(junction, way{gates: s.gateOf[s.w.TileID(s.junctions[junction].cell)]}) }
	if s.hubList[hub] != everyExit {
		setOut(s.hubList[hub])
	} else {
		for _, c := range s.w.Exits {
			setOut(s.junctionAt(c))
		}
	}
	exitHub := s.hubOf[s.exit]
	for len(s.pending) > 0 && allowance >= 0 {
		id := s.pending.Pop().ID
		l := s.labels[id]
		if beaten(l.junction, l.gates) {
			continue
		}
		s.labels[id].previous, s.lastLabel[l.junction] = s.lastLabel[l.junction], id+1
		j := &s.junctions[l.junction]
		if j.number > hub {
			s.addCrossing(hub, j.number, l.way)
		}
		if exitHub > hub && j.pinned && s.w.Tile(j.cell).Flags&world.Exit != 0 {
			s.addCrossing(hub, exitHub, l.way)
		}
		if l.length > 0 {
			l.via |= j.goal
		}
		for _, p := range j.passages[:j.degree] {
			p := &s.passages[p]
			offer(p.ends^l.junction, way{l.length + int(p.length), l.gates | p.gates, l.via})
		}
	}
	return allowance
}

func (s *solver) addCrossing(a, b int, w way) {
	facts := s.facts(a, b)
	*facts = append(*facts, fact{way: w})
}
