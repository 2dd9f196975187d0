package tour

import (
	"slices"

	"github.com/latchkey/latchkey/internal/engine/wave"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// ground measures legs by searching the cells.
type ground struct {
	rows     wave.Rows
	walkable bitrow.Plane // with every gate open
	marked   bitrow.Plane // gates and goals
	open     bitrow.Plane // with the gates of openFor
	openFor  uint64
	steps    []world.Dir
}

func (s *solver) allGates() uint64 { return 1<<len(s.gates) - 1 }

func (s *solver) prepareGround() error {
	w := s.w
	if err := s.budget.Take(w.Words() * (3*8 + wave.BytesPerWord)); err != nil {
		return err
	}
	s.walkable = w.Plane(s.walkable, func(id world.TileID, _ *world.Tile) bool { return !s.sealed[id] })
	s.marked = w.Plane(s.marked, func(id world.TileID, _ *world.Tile) bool { return s.gateOf[id] != 0 })
	for _, c := range s.cells {
		s.marked.Add(c)
	}
	s.openFor = s.allGates()
	return nil
}

func (s *solver) openPlane(gates uint64) bitrow.Plane {
	if gates == s.allGates() {
		return s.walkable
	}
	if gates != s.openFor {
		s.open = s.w.Plane(s.open, func(id world.TileID, _ *world.Tile) bool { return !s.sealed[id] && s.gateOf[id]&^gates == 0 })
		s.openFor = gates
	}
	return s.open
}

func (s *solver) surveyGround() error {
	stops := len(s.hubOf)
	s.resetCrossings(stops)
	for from := range stops {
		s.hubOf[from] = from
		clear(s.climbs[from][:s.exit+1])
	}
	for to := range s.exit + 1 {
		for from := range stops {
			// The exit is only ever a destination.
			if from == s.exit || from <= to && to != s.exit || to == s.exit && s.win.goals>>s.exit == 0 {
				continue
			}
			if _, err := s.measure(from, to, s.allGates()); err != nil {
				return err
			}
		}
	}
	return nil
}

// searchLeg sets out from the far end, because a locked-away goal is then found to be so within its own small room.
func (s *solver) searchLeg(from, to []world.Cell, open uint64) (int, error) {
	length, err := s.rows.Search(s.budget, s.w.Stride, s.openPlane(open), to, from)
	if err != nil || length == wave.NoWay {
		return far, err
	}
	return length, s.budget.Work(s.w.Words() / 16)
}

// traceLeg leaves the moves of the leg just found in s.steps, and returns its first cell.
func (s *solver) traceLeg(length int) (first world.Cell, err error) {
	s.steps = s.steps[:0]
	if err = budget.Grow(s.budget, &s.steps, length); err == nil {
		first, s.steps = s.rows.Trace(s.steps)
	}
	return first, err
}

// measure finds a leg, and records the fact.
func (s *solver) measure(from, to int, open uint64) (way, error) {
	length, err := s.searchLeg(s.cellsOf(from), s.cellsOf(to), open)
	found := way{length: length}
	if open&(open-1) == 0 { // with one gate open or none, learning whether the way uses it costs more than it saves
		found.gates = open
	} else if err == nil && length < far {
		found, err = s.inspect(length)
	}
	if err == nil {
		facts := s.facts(from, to)
		*facts = append(*facts, fact{found, open})
	}
	return found, err
}

// inspect returns the gates and goals on the leg just found.
func (s *solver) inspect(length int) (way, error) {
	c, err := s.traceLeg(length)
	found := way{length: length, gates: s.gateOf[s.w.TileID(c)]}
	for i, d := range s.steps {
		if c += s.w.Step(d); !s.marked.Has(c) {
			continue
		}
		found.gates |= s.gateOf[s.w.TileID(c)]
		if s.w.Tile(c).Flags&world.Gives != 0 && i < length-1 {
			if goal := slices.Index(s.cells, c); goal >= 0 {
				found.via |= 1 << goal
			}
		}
	}
	return found, err
}
