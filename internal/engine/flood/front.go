package flood

import (
	"math/bits"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
)

// A word is 64 cells of a row. Its seeds are the cells that are both unseen and touched.
type word struct {
	unseen  uint64 // passable now, and not yet filled
	touched uint64 // next to a filled cell
	bump    uint64 // used from next to them, so the flood ends there
	pickups uint64
}

// A find is some pickups of one word.
type find struct {
	word  int
	cells uint64
}

// wordsPerSpread bounds one call of spread, and so its finds.
const wordsPerSpread = 512

// A front is the edge of the flood. The canvas's first and last rows are void, so only inner words ever have seeds.
type front struct {
	words      []word
	row        int      // words in a row
	queue      []uint32 // a ring of the words that have seeds, each once; its length is a power of 2 above len(words)
	head, tail uint64   // they only rise
	finds      [wordsPerSpread]find
}

func (f *front) reset(passable bitrow.Plane, row int) {
	words := bitrow.Resize(f.words, len(passable))
	for i, cells := range passable {
		words[i] = word{unseen: cells}
	}
	f.words, f.row, f.head, f.tail = words, row, 0, 0
	f.queue = bitrow.Resize(f.queue, 1<<bits.Len(uint(len(words))))
}

// enqueue adds a word that had no seeds and has some now. It has no branch for a maze to mispredict.
func (f *front) enqueue(i int, had, has uint64) {
	f.queue[f.tail&uint64(len(f.queue)-1)] = uint32(i)
	f.tail += uint64(bitrow.One(has) &^ bitrow.One(had))
}

func (f *front) touch(i int, cells uint64) {
	w := &f.words[i]
	f.enqueue(i, w.unseen&w.touched, w.unseen&cells)
	w.touched |= cells
}

// open makes cells passable.
func (f *front) open(i int, cells uint64) {
	w := &f.words[i]
	f.enqueue(i, w.unseen&w.touched, w.touched&cells)
	w.unseen |= cells
}

func (f *front) seed(c world.Cell) {
	f.open(int(c>>6), 1<<(c&63))
	f.touch(int(c>>6), 1<<(c&63))
}

// spreadPortable fills from the seeds of some words, and returns the pickups that it came to.
func (f *front) spreadPortable() []find {
	found := 0
	for end := f.head + wordsPerSpread; f.head != f.tail && f.head != end; f.head++ {
		i := int(f.queue[f.head&uint64(len(f.queue)-1)])
		w := &f.words[i]
		open := w.unseen &^ w.bump
		run := bitrow.FillRight(bitrow.FillLeft(w.touched&open, open), open)
		w.touched |= run<<1 | run>>1
		reached := w.unseen & w.touched
		w.unseen &^= reached
		f.finds[found] = find{i, reached & w.pickups}
		found += bitrow.One(reached & w.pickups)
		f.touch(i-f.row, run)
		f.touch(i+f.row, run)
		if run&(1|1<<63) != 0 {
			f.touch(i-1, run<<63)
			f.touch(i+1, run>>63)
		}
	}
	return f.finds[:found]
}
