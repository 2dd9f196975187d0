package remark

import (
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
)

type survey struct {
	w       *world.World
	reached bitrow.Plane
	locks   bitrow.Plane
	unzoned bitrow.Plane         // the plain floor whose region is not known yet
	zones   map[world.Cell]int32 // for the rest of it, where it is beside a lock: its region, from 1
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
			if !isPlain(w.Tile(next)) || zone != 0 && zone != s.zone(next) {
				return false
			}
			zone, sides = s.zone(next), sides|1<<d
		}
	}
	return sides.Has(world.Up) && sides.Has(world.Down) || sides.Has(world.Left) && sides.Has(world.Right)
}

func isPlain(t *world.Tile) bool { return t.Flags&world.AllFlags&^inert == 0 }

// zone returns the region of a cell of plain floor beside a lock.
func (s *survey) zone(first world.Cell) int32 {
	w := s.w
	row := w.Stride / 64
	if s.zones == nil {
		s.zones, s.locks = map[world.Cell]int32{}, w.PlaneOf(nil, lock)
		s.unzoned = w.Plane(nil, func(_ world.TileID, t *world.Tile) bool { return isPlain(t) })
	}
	if s.unzoned.Has(first) {
		s.count++
		s.unzoned.Drain(first, row, func(i int, cells uint64) {
			locks := s.locks
			beside := locks[i-row] | locks[i+row] | locks[i]<<1 | locks[i]>>1 | locks[i-1]>>63 | locks[i+1]<<63
			for bit := range bitrow.Members(cells & beside) {
				s.zones[world.Cell(i<<6+bit)] = s.count
			}
		})
	}
	return s.zones[first]
}
