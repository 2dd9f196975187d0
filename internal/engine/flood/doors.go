package flood

import (
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// scannedRounds is how many rounds find the doors that they open by a pass over the canvas. Later ones use lists,
// which cost a few such passes to make, and keep the whole linear.
const scannedRounds = 3

type doors struct {
	shut   []world.TileID
	opened []world.TileID // by the last round

	listed   bool
	cells    []world.Cell // of the tiles that were shut when the lists were made
	last     []int32      // by tile: 1 + an index in cells, or 0
	previous []int32      // by index in cells: likewise, for the same tile
}

// openDoors makes floor of the doors that the inventory now opens.
func (f *flood) openDoors(b *budget.Budget) error {
	if err := b.Work(len(f.shut)); err != nil {
		return err
	}
	f.opened = f.opened[:0]
	f.shut = slices.DeleteFunc(f.shut, func(id world.TileID) bool {
		if f.w.Tiles[id].Admits(f.inventory) {
			f.opened, f.passable[id] = append(f.opened, id), true
		}
		return f.passable[id]
	})
	if len(f.opened) == 0 {
		return nil
	}
	if f.round <= 1+scannedRounds {
		f.plane = f.w.PlaneOfTiles(f.plane, f.opened)
		for i, cells := range f.plane {
			f.open(i, cells)
		}
		return nil
	}
	if !f.listed {
		if err := f.listDoors(b); err != nil {
			return err
		}
	}
	for _, id := range f.opened {
		for i := f.last[id]; i > 0; i = f.previous[i-1] {
			c := f.cells[i-1]
			f.open(int(c>>6), 1<<(c&63))
		}
	}
	return nil
}

func (f *flood) listDoors(b *budget.Budget) error {
	f.plane = f.w.PlaneOfTiles(f.plane, append(f.opened, f.shut...))
	count := f.plane.Count()
	if err := b.Take(count * 2 * 4); err != nil {
		return err
	}
	f.cells = f.plane.ListCells(bitrow.Resize(f.cells, count+bitrow.ListSlack), 0)
	last, previous := bitrow.Zeroed(f.last, len(f.w.Tiles)), bitrow.Resize(f.previous, count)
	for i, c := range f.cells {
		id := f.w.TileID(c)
		previous[i], last[id] = last[id], int32(i+1)
	}
	f.last, f.previous, f.listed = last, previous, true
	return nil
}
