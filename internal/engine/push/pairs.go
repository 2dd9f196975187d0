package push

import (
	"math/bits"

	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// mostPairWords keeps the table of pairs within 16 MiB, and its making within some tens of milliseconds.
const mostPairWords = 1 << 21

// pairs has, for every two squares, where the player must be to bring two blocks on them to plates with no other block about.
// The zero value allows all.
type pairs struct {
	*board
	index []int // by square: its number among those that are not dead
	count int
	sets  []uint64
}

// newPairs pulls two blocks away from every two plates, as far as they go.
func newPairs(b *budget.Budget, h *bound) (pairs, error) {
	p := pairs{board: h.board, index: make([]int, len(h.next))}
	for s := range p.index {
		if !h.isDead.Has(square(s)) {
			p.index[s], p.count = p.count, p.count+1
		}
	}
	size := p.count * (p.count + 1) / 2 * len(p.words)
	if h.spare != 0 || size > mostPairWords || b.Take(16*size) != nil {
		return pairs{}, nil
	}
	p.sets = make([]uint64, size)
	var todo [][2]square
	for i, one := range p.plates {
		for _, other := range p.plates[:i] {
			for w, set := 0, p.of(one, other); w < len(set); w++ {
				set[w] = ^uint64(0)
			}
			todo = append(todo, [2]square{one, other}, [2]square{other, one})
		}
	}
	for len(todo) > 0 {
		moved, other := todo[len(todo)-1][0], todo[len(todo)-1][1]
		todo = todo[:len(todo)-1]
		for d, from := range p.next[moved] {
			if from == wall || from == other || !p.of(moved, other).Has(from) {
				continue
			}
			if behind := p.next[from][d]; behind != wall && behind != other && !p.of(from, other).Has(behind) {
				p.flood(p.of(from, other), behind, from, other)
				todo = append(todo, [2]square{from, other}, [2]square{other, from})
			}
		}
		if err := b.Work(4 * len(p.words)); err != nil {
			return pairs{}, err
		}
	}
	return p, nil
}

func (p *pairs) of(one, other square) bitrow.Plane {
	low, high := min(p.index[one], p.index[other]), max(p.index[one], p.index[other])
	return p.sets[(high*(high+1)/2+low)*len(p.words):][:len(p.words)]
}

// flood adds to the set all that a player can walk to, round two blocks.
func (p *pairs) flood(set bitrow.Plane, from, one, other square) {
	number, shut := from>>6, uint64(0)
	for _, block := range [...]square{one, other} {
		if block>>6 == number {
			shut |= bit(block)
		}
	}
	w, before := &p.words[number], set[number]
	for at := bit(from); at != 0; {
		set[number] |= at
		up, down, left, right := w.steps(at)
		at = (up | down | left | right) &^ (set[number] | shut)
	}
	for rim := set[number] &^ before & w.rim; rim != 0; rim &= rim - 1 {
		for _, to := range p.next[number<<6+square(bits.TrailingZeros64(rim))] {
			if to != wall && to != one && to != other && !set.Has(to) {
				p.flood(set, to, one, other)
			}
		}
	}
}

// allow reports whether the block that was moved can still come to a plate together with each of the others.
func (p *pairs) allow(blocks bitrow.Plane, moved, player square) bool {
	for i := 0; p.sets != nil && i < len(blocks); i++ {
		for word := blocks[i]; word != 0; word &= word - 1 {
			if other := square(i<<6 + bits.TrailingZeros64(word)); other != moved && !p.of(moved, other).Has(player) {
				return false
			}
		}
	}
	return true
}
