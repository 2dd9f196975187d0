package astar

import (
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/plumbing/frontier"
)

// A scanner visits the cells that lie between nodes, cheapest first. A move's cost depends only on the cell that
// it enters, so the first touch of a cell is the cheapest.
type scanner struct {
	came    []uint8 // by cell: 1 + the direction of its first touch, or origin
	touched []world.Cell
	pending frontier.Queue
	step    step
	scratch [world.MaxStacked]world.Thing
}

const origin = 1 + uint8(world.Dirs)

// A step is the last move of an edge.
type step struct {
	world.Move
	from world.Cell
	dir  world.Dir
	cost int // of the whole edge
}

// scan calls end for each move out of the plain cells around the origins, until it returns false
// or the goal, if that is not 0, is touched.
// A cell for which isStop is true is not plain.
func (g *graph) scan(origins []world.Cell, isStop func(world.Cell) bool, end func(*step) bool, goal world.Cell) error {
	for _, c := range g.touched {
		g.came[c] = 0
	}
	for _, e := range g.pending {
		g.came[e.ID] = 0
	}
	g.touched, g.pending = append(g.touched[:0], origins...), g.pending[:0]
	for _, c := range origins {
		g.came[c] = origin
	}
	s, steps := &g.step, g.w.Steps()
	// The touched cells that cost 1 are in order as they are, a layer to a cost. Only dearer ones need the heap.
	for next, layerEnd, cost := 0, len(origins), 0; g.came[goal] == 0; next++ {
		if next == layerEnd {
			if cost++; next == len(g.touched) && len(g.pending) > 0 {
				cost = g.pending[0].Rank
			}
			for len(g.pending) > 0 && g.pending[0].Rank == cost {
				g.touched = append(g.touched, g.pending.Pop().ID)
			}
			if layerEnd = len(g.touched); next == layerEnd {
				break
			}
		}
		s.from = g.touched[next]
		if err := budget.Grow(g.budget, &g.touched, int(world.Dirs)); err != nil {
			return err
		}
		here := g.w.Tile(s.from).Flags
		for s.dir = range world.Dirs {
			to := s.from + steps[s.dir]
			flags := g.w.Tile(to).Flags
			if flags&world.Wall != 0 || flags&world.OnEntry == 0 && g.came[to] != 0 {
				continue
			}
			if flags|here&(world.Final|world.OneWay) == 0 && !isStop(to) { // the usual case
				g.came[to], g.touched = 1+uint8(s.dir), append(g.touched, to)
				continue
			}
			var refusal world.Refusal
			if s.Move, refusal = g.w.Move(s.from, s.dir, g.scratch[:]); refusal != world.Legal {
				continue
			}
			s.cost = cost + s.Cost
			s.Entered = slices.DeleteFunc(s.Entered, func(t world.Thing) bool { return !g.acts(t.Kind) })
			switch {
			case len(s.Entered) == 0 && (s.Landing == s.from || g.came[s.Landing] != 0 && s.Landing == to):
			case len(s.Entered) > 0 || s.Landing != to || isStop(to):
				if !end(s) {
					return nil
				}
			default:
				if g.came[to] = 1 + uint8(s.dir); s.Cost == 1 {
					g.touched = append(g.touched, to)
				} else {
					g.pending.Push(frontier.Entry{Rank: s.cost, ID: to})
				}
			}
		}
		if err := g.budget.Work(1); err != nil {
			return err
		}
	}
	return nil
}

// wayTo returns the origin from which the last scan came to a cell, and its steps from there.
func (g *graph) wayTo(c world.Cell) (world.Cell, []world.Dir) {
	var steps []world.Dir
	for g.came[c] != origin {
		d := world.Dir(g.came[c] - 1)
		steps, c = append(steps, d), c-g.w.Step(d)
	}
	slices.Reverse(steps)
	return c, steps
}
