package push

import (
	"math/bits"
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// never is the bound of a layout that is lost. Sums of real distances stay below it.
const never = 1 << 40

// A bound gives the fewest pushes that a layout can need. One push lowers it by 1 at the most.
type bound struct {
	*board
	// pushes has for each square a row of the matching: the pushes to each plate, and 0 for each block that can be spared.
	pushes   [][]int
	idle     []int                // the row that leaves a plate up
	isDead   bitrow.Plane         // no block may come here
	onward   [][world.Dirs]uint64 // by word: a block can go that way, and live
	spare    int                  // how many blocks no plate needs
	rows     [][]int
	matching assignment
	held     bitrow.Plane // the blocks that isFrozen takes for walls
}

func newBound(b *budget.Budget, bd *board) (*bound, error) {
	h := &bound{board: bd, spare: bd.blocks.Count() - bd.leastPlaced, isDead: bd.newSet(), held: bd.newSet()}
	width := len(bd.plates) + max(h.spare, 0)
	if err := b.Take(len(bd.next) * (24 + 8*width)); err != nil {
		return nil, err
	}
	h.pushes = make([][]int, len(bd.next))
	cells := make([]int, (len(bd.next)+1)*width)
	h.idle, cells = cells[:width], cells[width:]
	for i := len(bd.plates); i < width; i++ {
		h.idle[i] = never
	}
	for s := range h.pushes {
		h.pushes[s] = cells[s*width:][:width]
		for plate := range bd.plates {
			h.pushes[s][plate] = never
		}
	}
	var todo []square
	for plate, s := range bd.plates {
		todo = h.pullFrom(plate, append(todo[:0], s))
		if err := b.Work(len(todo)); err != nil {
			return nil, err
		}
	}
	for s, row := range h.pushes {
		if !slices.ContainsFunc(row, func(n int) bool { return n < never }) {
			h.isDead.Add(square(s))
		}
	}
	h.onward = make([][world.Dirs]uint64, len(bd.words))
	for s, around := range bd.next {
		for d, to := range around {
			if to != wall && !h.isDead.Has(to) {
				h.onward[s>>6][d] |= bit(square(s))
			}
		}
	}
	return h, nil
}

// pullFrom fills in the pushes to a plate, whose square is the one in the list.
func (h *bound) pullFrom(plate int, todo []square) []square {
	h.pushes[todo[0]][plate] = 0
	for i := 0; i < len(todo); i++ {
		for d, from := range h.next[todo[i]] {
			if from != wall && h.next[from][d] != wall && h.pushes[from][plate] == never {
				h.pushes[from][plate], todo = h.pushes[todo[i]][plate]+1, append(todo, from)
			}
		}
	}
	return todo
}

// of returns the bound, or never. moved is the block that was pushed last, or wall.
func (h *bound) of(blocks bitrow.Plane, moved square) int {
	if h.spare < 0 || h.leastPlaced > len(h.plates) {
		return never
	}
	if h.spare == 0 && moved != wall {
		if frozen, astray := h.isFrozen(blocks, moved); frozen && astray {
			return never
		}
	}
	h.rows = h.rows[:0]
	for i, word := range blocks {
		for ; word != 0; word &= word - 1 {
			h.rows = append(h.rows, h.pushes[i<<6+bits.TrailingZeros64(word)])
		}
	}
	for len(h.rows) < len(h.idle) {
		h.rows = append(h.rows, h.idle)
	}
	return h.matching.cheapest(h.rows)
}

// isFrozen reports whether a block can never move again, and if so whether it or one that pins it is off the plates.
func (h *bound) isFrozen(blocks bitrow.Plane, s square) (frozen, astray bool) {
	h.held.Add(s)
	frozen, astray = true, !h.isPlate.Has(s)
	for axis := world.Up; frozen && axis < world.Dirs; axis += 2 {
		one, other := h.next[s][axis], h.next[s][axis.Back()]
		if one == wall || other == wall || h.held.Has(one) || h.held.Has(other) || h.isDead.Has(one) && h.isDead.Has(other) {
			continue
		}
		frozen = false
		for _, beside := range [...]square{one, other} {
			if !frozen && blocks.Has(beside) && h.held.Count() < mostPinning {
				var off bool
				frozen, off = h.isFrozen(blocks, beside)
				astray = astray || frozen && off
			}
		}
	}
	h.held.Remove(s)
	return frozen, astray
}

// mostPinning ends a chain of blocks that pin each other, since the chains in a heap of blocks are exponentially many.
const mostPinning = 8
