package remark

import (
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
)

type survey struct {
	w       *world.World
	reached bitrow.Plane
	zones   []int32 // by cell: its region of plain floor, from 1, or 0 if that is not known yet
	count   int32
}

// isWalkedRound reports whether a gate is a door that does nothing else, and plain floor joins all its sides.
// Where a short cut or a straight line can matter, no door is.
func (s *survey) isWalkedRound(g gate) bool {
	w := s.w
	if w.Has&(world.SideView|world.Block|world.Diagonal|world.Slide) != 0 || w.Limit != world.NoLimit {
		return false
	}
	if g.Flags&world.AllFlags&^(lock|world.NeedsNot|world.Costly|world.Again) != 0 {
		return false
	}
	var zone int32
	var sides world.DirSet
	for _, c := range g.cells {
		if flags := w.Tile(c).Flags; flags&world.Wall != 0 {
			continue
		} else if flags&world.AllFlags&^(g.Flags|world.Grouped|world.Costly) != 0 {
			return false
		}
		for d := range world.Dirs {
			next := c + w.Step(d)
			if w.Tile(next).Flags&world.Wall != 0 || slices.ContainsFunc(w.Tile(next).Parts, func(p world.Part) bool { return p.Kind == g.Kind }) {
				continue
			}
			if !s.isPlain(next) || zone != 0 && zone != s.zone(next) {
				return false
			}
			zone, sides = s.zone(next), sides|1<<d
		}
	}
	return sides.Has(world.Up) && sides.Has(world.Down) || sides.Has(world.Left) && sides.Has(world.Right)
}

func (s *survey) isPlain(c world.Cell) bool { return s.w.Tile(c).Flags&world.AllFlags&^inert == 0 }

// zone returns the region of a cell of plain floor.
func (s *survey) zone(first world.Cell) int32 {
	if s.zones == nil {
		s.zones = make([]int32, len(s.w.Codes))
	}
	if s.zones[first] == 0 {
		s.count++
		s.zones[first] = s.count
		for stack := []world.Cell{first}; len(stack) > 0; {
			c := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for _, step := range s.w.Steps() {
				if next := c + step; s.zones[next] == 0 && s.isPlain(next) {
					s.zones[next], stack = s.count, append(stack, next)
				}
			}
		}
	}
	return s.zones[first]
}
