package astar

import (
	"github.com/latchkey/latchkey/internal/plumbing/frontier"
)

// A beam sorts states into bands of cost, and takes from each band only those whose bound is among the lowest.
type beam struct {
	width, span int
	lowest      map[int]*frontier.Queue // by band: those bounds so far, the highest first
	band, taken int
}

// newBeam returns one for routes of about that cost.
func newBeam(width, cost int) beam {
	const bands = 512 // 128 and 2,048 found the same routes in towers
	return beam{width: width, span: 1 + cost/bands, lowest: map[int]*frontier.Queue{}}
}

// admits reports whether a state could still be among the best of its band.
func (b *beam) admits(cost, estimate int) bool {
	lowest := b.lowest[cost/b.span]
	return lowest == nil || len(*lowest) < b.width || cost+estimate < -(*lowest)[0].Rank
}

// entry counts a state in its band, and returns its place in the queue.
func (b *beam) entry(id int32, cost, estimate int) frontier.Entry {
	band := cost / b.span
	if b.lowest[band] == nil {
		b.lowest[band] = new(frontier.Queue)
	}
	lowest := b.lowest[band]
	if lowest.Push(frontier.Entry{Rank: -(cost + estimate)}); len(*lowest) > b.width {
		lowest.Pop()
	}
	return frontier.Entry{Rank: band, Tie: int32(min(cost+estimate, 1<<30)), ID: id}
}

// takes reports whether there is room for one more state of the band, which is no lower than the last.
func (b *beam) takes(band int) bool {
	if band != b.band {
		delete(b.lowest, b.band)
		b.band, b.taken = band, 0
	}
	b.taken++
	return b.taken <= b.width
}
