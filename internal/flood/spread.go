package flood

import (
	"unsafe"

	"github.com/latchkey/latchkey/internal/bitrow"
	"github.com/latchkey/latchkey/internal/world"
)

// This loop is a third of all the time on a small map, and bounds checks were half of it, so it goes by offsets.
// They stay in range because the canvas's first and last rows are void, so only inner words ever have seeds,
// and because a word is on the stack at most once.

// A word is 64 cells of a row.
type word struct {
	unseen  uint64 // not a wall, and neither filled nor parked
	guarded uint64 // must be looked at before it is filled: doors, and things used from next to them
	notable uint64 // pickups and exits
	seeds   uint64 // unseen cells that the flood has touched
}

const (
	wordSize = unsafe.Sizeof(word{})
	// workPerSpread is a guess. The loop stops at each door and pickup, and a map with none is done in under a second.
	workPerSpread = 16
)

// sow adds seeds to a word and, if they are its first, pushes it on the stack. It returns the new depth.
// The stack needs a spare element, because sow has no branch for a maze to mispredict.
func sow(words, stack unsafe.Pointer, depth int, offset uintptr, cells uint64) int {
	w := (*word)(unsafe.Add(words, offset))
	old := w.seeds
	w.seeds, *(*uint32)(unsafe.Add(stack, 4*depth)) = old|cells&w.unseen, uint32(offset)
	if old != 0 {
		cells = 0
	}
	if cells&w.unseen != 0 {
		depth++
	}
	return depth
}

// pass makes the cell an ordinary seed.
func (f *flood) pass(c world.Cell) {
	w, bit := &f.words[c>>6], uint64(1)<<(c&63)
	w.unseen, w.guarded = w.unseen|bit, w.guarded&^bit
	f.depth = sow(unsafe.Pointer(&f.words[0]), unsafe.Pointer(&f.stack[0]), f.depth, uintptr(c>>6)*wordSize, bit)
}

// spread fills from the seeds until it meets guarded cells or enters notable ones, and returns those and their word.
func (f *flood) spread() (index int, met, entered uint64) {
	words, stack := unsafe.Pointer(&f.words[0]), unsafe.Pointer(&f.stack[0])
	row, depth := uintptr(f.w.Stride>>6)*wordSize, f.depth
	for depth > 0 {
		depth--
		offset := uintptr(*(*uint32)(unsafe.Add(stack, 4*depth)))
		w := (*word)(unsafe.Add(words, offset))
		open := w.unseen &^ w.guarded
		run := w.seeds & open
		if run>>1&open&^run != 0 {
			run = bitrow.FillLeft(run, open)
		}
		run = bitrow.FillRight(run, open)
		met = (w.seeds | run<<1 | run>>1) & w.unseen & w.guarded
		w.seeds, w.unseen = 0, w.unseen&^(run|met)
		depth = sow(words, stack, depth, offset-row, run)
		depth = sow(words, stack, depth, offset+row, run)
		if run&(1|1<<63) != 0 {
			depth = sow(words, stack, depth, offset-wordSize, run<<63)
			depth = sow(words, stack, depth, offset+wordSize, run>>63)
		}
		if met|run&w.notable != 0 {
			f.depth = depth
			return int(offset / wordSize), met, run & w.notable
		}
	}
	f.depth = 0
	return 0, 0, 0
}
