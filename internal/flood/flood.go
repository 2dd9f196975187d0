// Package flood finds what can be reached in a world where nothing is lost and every move can be undone.
//
// It fills whole runs of a bit row at once. A shut door is parked under its tile, and released after the
// round that opens it, so the time is linear in the cells whatever the number of keys.
package flood

import (
	"math/bits"
	"sync"

	"github.com/latchkey/latchkey/internal/answer"
	"github.com/latchkey/latchkey/internal/bitrow"
	"github.com/latchkey/latchkey/internal/budget"
	"github.com/latchkey/latchkey/internal/world"
)

const irreversible = world.Final | world.NeedsNot | world.Spends | world.Toggles | world.OneWay | world.Link

// Applies reports whether the world has only walls, pickups, costs and doors that stay open.
// A start on a door is ruled out too, because stepping off it may be for good.
func Applies(w *world.World) bool {
	for _, c := range w.Starts {
		if w.Tile(c).Flags&world.Needs != 0 {
			return false
		}
	}
	return w.Has&irreversible == 0
}

// Reach returns what can be reached, round by round. The world must pass [Applies].
func Reach(b *budget.Budget, w *world.World) (answer.Reach, error) { return ReachWithout(b, w, nil) }

// ReachWithout is Reach for the plays that enter no tile for which avoid is true. A start's own cell is reached regardless.
func ReachWithout(b *budget.Budget, w *world.World, avoid func(*world.Tile) bool) (answer.Reach, error) {
	reach := answer.Reach{Round: make([]int32, len(w.Pickups)), HasRounds: true}
	defer b.Release(b.Mark())
	if err := b.Take(w.Words() * bytesPerWord); err != nil {
		return reach, err
	}
	f := pool.Get().(*flood)
	defer pool.Put(f)
	f.reset(w, avoid, reach)
	err := f.run(b)
	reach, f.w, f.reach = f.reach, nil, answer.Reach{}
	return reach, err
}

var pool = sync.Pool{New: func() any { return new(flood) }}

const bytesPerWord = 6*8 + 2*4

type flood struct {
	w         *world.World
	reach     answer.Reach
	inventory world.Inventory // as the last round left it
	round     int32

	words  []word
	planes [2]bitrow.Plane // scratch
	stack  []uint32        // the offsets of the words with seeds
	depth  int

	firstPickup []int32 // by word, where each pickup has a cell of its own
	found       []*world.Kind
	lastParked  []int32 // by tile: 1 + an index in parked, 0, or isOpen
	parked      []parkedCell
	waiting     []world.TileID
}

const isOpen = -1

type parkedCell struct {
	cell     world.Cell
	previous int32
}

func (f *flood) reset(w *world.World, avoid func(*world.Tile) bool, reach answer.Reach) {
	f.w, f.reach, f.depth = w, reach, 0
	f.inventory = append(f.inventory[:0], w.Initial...)
	unseen := w.Plane(f.planes[0], func(_ world.TileID, t *world.Tile) bool {
		return t.Flags&world.Wall == 0 && (avoid == nil || !avoid(t))
	})
	f.lastParked = bitrow.Zeroed(f.lastParked, len(w.Tiles))
	f.found, f.parked, f.waiting = f.found[:0], f.parked[:0], f.waiting[:0]
	guarded := w.Plane(f.planes[1], func(id world.TileID, t *world.Tile) bool {
		if t.Flags&world.Needs != 0 && !t.Admits(f.inventory) {
			f.waiting = append(f.waiting, id)
			return true
		}
		f.lastParked[id] = isOpen
		return t.Flags&world.Bump != 0
	})
	words := bitrow.Resize(f.words, len(unseen))
	for i := range words {
		words[i] = word{unseen: unseen[i], guarded: guarded[i]}
	}
	f.words, f.planes = words, [2]bitrow.Plane{unseen, guarded}
	f.stack = bitrow.Resize(f.stack, w.Words()+1)
	f.markNotable()
}

// markNotable marks the pickups and exits: from the world's lists if each pickup has one cell of its own.
func (f *flood) markNotable() {
	w, words := f.w, f.words
	if f.firstPickup = f.firstPickup[:0]; w.Has&(world.Grouped|world.Stacked) != 0 || len(w.Floors) > 1 {
		f.planes[0] = w.PlaneOf(f.planes[0], world.Gives|world.Exit)
		for i, cells := range f.planes[0] {
			words[i].notable = cells
		}
		return
	}
	first := bitrow.Resize(f.firstPickup, len(words))
	for i := len(w.Pickups) - 1; i >= 0; i-- {
		c := w.Pickups[i].First
		first[c>>6] = int32(i)
		words[c>>6].notable |= 1 << (c & 63)
	}
	for _, c := range w.Exits {
		words[c>>6].notable |= 1 << (c & 63)
	}
	f.firstPickup = first
}

func (f *flood) run(b *budget.Budget) error {
	for _, c := range f.w.Starts {
		f.pass(c)
	}
	if len(f.w.Ring) > 0 { // the ring is all plain floor, so one cell of it will do
		f.pass(f.w.Ring[0])
	}
	for f.round = 1; ; {
		for f.depth > 0 {
			word, met, entered := f.spread()
			f.attend(word, met, entered)
			if err := b.Work(workPerSpread); err != nil {
				return err
			}
		}
		if len(f.found) == 0 {
			f.reach.Decided = true
			return nil
		}
		for _, kind := range f.found {
			f.inventory.Receive(kind)
		}
		f.found = f.found[:0]
		f.round++
		if err := b.Work(len(f.waiting)); err != nil {
			return err
		}
		f.release()
	}
}

func (f *flood) attend(word int, met, entered uint64) {
	for ; entered != 0; entered &= entered - 1 {
		c := world.Cell(word<<6 + bits.TrailingZeros64(entered))
		flags := f.w.Tile(c).Flags
		f.reach.Exit = f.reach.Exit || flags&world.Exit != 0
		if flags&world.Gives != 0 {
			f.take(c)
		}
	}
	for ; met != 0; met &= met - 1 {
		c := world.Cell(word<<6 + bits.TrailingZeros64(met))
		if id := f.w.TileID(c); f.lastParked[id] == isOpen {
			f.admit(c, f.w.Tiles[id])
		} else {
			f.park(c, id)
		}
	}
}

func (f *flood) admit(c world.Cell, tile *world.Tile) {
	if tile.Flags&world.Bump == 0 {
		f.pass(c)
	} else if tile.Flags&world.Gives != 0 {
		f.take(c)
	}
}

func (f *flood) park(c world.Cell, id world.TileID) {
	f.parked = append(f.parked, parkedCell{c, f.lastParked[id]})
	f.lastParked[id] = int32(len(f.parked))
}

// release admits the parked cells whose doors have opened.
func (f *flood) release() {
	still := f.waiting[:0]
	for _, id := range f.waiting {
		tile := f.w.Tiles[id]
		if !tile.Admits(f.inventory) {
			still = append(still, id)
			continue
		}
		for i := f.lastParked[id]; i > 0; i = f.parked[i-1].previous {
			f.admit(f.parked[i-1].cell, tile)
		}
		f.lastParked[id] = isOpen
	}
	f.waiting = still
}

func (f *flood) take(c world.Cell) {
	if len(f.firstPickup) > 0 {
		i := int(f.firstPickup[c>>6])
		for f.w.Pickups[i].First != c {
			i++
		}
		f.record(i)
		return
	}
	var scratch [4]world.Thing
	for _, t := range f.w.Things(c, scratch[:0]) {
		if t.Flags&world.Gives != 0 {
			f.record(f.w.PickupIndex(t))
		}
	}
}

func (f *flood) record(pickup int) {
	if f.reach.Round[pickup] == 0 {
		f.reach.Round[pickup] = f.round
		f.found = append(f.found, f.w.Pickups[pickup].Kind)
	}
}
