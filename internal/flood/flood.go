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

const bytesPerWord = 7*8 + 2*4

type flood struct {
	w         *world.World
	reach     answer.Reach
	inventory world.Inventory // as the last round left it
	round     int32

	words  []word
	planes [3]bitrow.Plane // scratch
	stack  []int32         // the words with seeds
	depth  int

	firstPickup []int32 // by word, where each pickup has a cell of its own
	found       []*world.Kind
	lastParked  []int32 // by tile: 1 + an index in parked, 0, or isOpen
	parked      []parkedCell
	waiting     []world.TileID
}

// A word is 64 cells of a row.
type word struct {
	unseen  uint64 // not a wall, and neither filled nor parked
	guarded uint64 // must be looked at before it is filled: doors, and things used from next to them
	notable uint64 // pickups and exits
	seeds   uint64 // unseen cells that the flood has touched
}

// sow adds seeds to word i and, if they are its first, pushes i on the stack. It returns the new depth.
// The stack needs a spare element, because sow has no branch for a maze to mispredict.
func sow(words []word, stack []int32, depth, i int, cells uint64) int {
	w := &words[i]
	old := w.seeds
	cells &= w.unseen
	w.seeds, stack[depth] = old|cells, int32(i)
	return depth + int((cells|-cells)&^(old|-old)>>63)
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
	notable := w.PlaneOf(f.planes[2], world.Gives|world.Exit)
	words := bitrow.Resize(f.words, len(unseen))
	for i := range words {
		words[i] = word{unseen: unseen[i], guarded: guarded[i], notable: notable[i]}
	}
	f.words, f.planes = words, [3]bitrow.Plane{unseen, guarded, notable}
	f.stack = bitrow.Resize(f.stack, w.Words()+1)
	f.firstPickup = f.firstPickup[:0]
	if w.Has&(world.Grouped|world.Stacked) == 0 && len(w.Floors) == 1 {
		f.firstPickup = bitrow.Resize(f.firstPickup, w.Words())
		for i := len(w.Pickups) - 1; i >= 0; i-- {
			f.firstPickup[w.Pickups[i].First>>6] = int32(i)
		}
	}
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
			if err := b.Work(f.spread()); err != nil {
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

// spread fills from the seeds for a while, and returns how many words it worked on.
func (f *flood) spread() (work int) {
	const workPerCall = 1 << 14
	words, stack, row, depth := f.words, f.stack, f.w.Stride>>6, f.depth
	for ; depth > 0 && work < workPerCall; work++ {
		depth--
		i := int(stack[depth])
		w := &words[i]
		open := w.unseen &^ w.guarded
		run := w.seeds & open
		if run>>1&open&^run != 0 {
			run = bitrow.FillLeft(run, open)
		}
		run = bitrow.FillRight(run, open)
		met := (w.seeds | run<<1 | run>>1) & w.unseen & w.guarded
		w.seeds, w.unseen = 0, w.unseen&^(run|met)
		depth = sow(words, stack, depth, i-row, run)
		depth = sow(words, stack, depth, i+row, run)
		if run&(1|1<<63) != 0 {
			depth = sow(words, stack, depth, i-1, run<<63)
			depth = sow(words, stack, depth, i+1, run>>63)
		}
		if met|run&w.notable != 0 {
			f.depth = depth
			f.attend(i, met, run&w.notable)
			depth = f.depth
		}
	}
	f.depth = depth
	return work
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

// pass makes the cell an ordinary seed.
func (f *flood) pass(c world.Cell) {
	w, bit := &f.words[c>>6], uint64(1)<<(c&63)
	w.unseen, w.guarded = w.unseen|bit, w.guarded&^bit
	f.depth = sow(f.words, f.stack, f.depth, int(c>>6), bit)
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
