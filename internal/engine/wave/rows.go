package wave

import (
	"errors"
	"math/bits"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// BytesPerWord is the memory that Rows takes for each word of the canvas, beside its lists.
const BytesPerWord = 4 * 8

// Rows searches a plane of open cells, a run of a row at a time. Its time is linear in the cells that it visits.
// The zero value is ready, and keeps its memory from one search to the next.
type Rows struct {
	aim
	sweeper
	open   bitrow.Plane
	next   []seeds // of the rank between now and later
	via    Via
	length int
	end    world.Cell
}

// Search returns the length of the shortest way from a source to a target through open cells, or NoWay.
func (r *Rows) Search(b *budget.Budget, stride int, open bitrow.Plane, sources, targets []world.Cell) (int, error) {
	r.via = Via{}
	return r.search(b, stride, open, sources, targets)
}

// A Via is a cell from which a way is known to lead on to a target. That way must not beat the straight distance.
type Via struct {
	Cell   world.Cell
	Onward int
}

// SearchVia is Search with one more way to end, and also returns the cell on which the search's part ends. It cannot be traced.
func (r *Rows) SearchVia(b *budget.Budget, stride int, open bitrow.Plane, sources, targets []world.Cell, via Via) (int, world.Cell, error) {
	r.via = via
	length, err := r.search(b, stride, open, sources, targets)
	return length, r.end, err
}

func (r *Rows) search(b *budget.Budget, stride int, open bitrow.Plane, sources, targets []world.Cell) (int, error) {
	if len(sources) == 0 || len(targets) == 0 {
		return NoWay, nil
	}
	defer b.Release(b.Mark())
	r.prepare(stride, open, sources, targets)
	r.targets.Add(r.via.Cell) // cell 0 is void
	defer func() {
		r.targets.Remove(r.via.Cell)
		for _, c := range targets {
			r.targets.Remove(c)
		}
	}()
	for rank, sourceRank := 0, r.nextRank(); ; rank++ {
		if len(r.now)+len(r.next) == 0 {
			rank = sourceRank
		} else if len(r.now) == 0 && sourceRank != rank { // from one source, every other rank is empty
			rank, r.now, r.next = rank+1, r.next, r.now
		}
		if rank == NoWay || rank-r.slack >= r.length {
			return r.length, nil
		}
		for ; sourceRank == rank; sourceRank = r.nextRank() {
			c := r.takeSource()
			r.now = append(r.now, seeds{c >> 6, c % world.Cell(stride) >> 6, 1 << (c & 63)})
		}
		r.rank = rankBits{-uint64(rank & 1), -uint64(rank >> 1 & 1)}
		for len(r.now) > 0 {
			if min(cap(r.now)-len(r.now), cap(r.later)-len(r.later)) < mostSeeds {
				if err := errors.Join(budget.Grow(b, &r.now, mostSeeds), budget.Grow(b, &r.later, mostSeeds)); err != nil {
					return 0, err
				}
			}
			if err := b.Work(r.sweep()); err != nil {
				return 0, err
			}
			if r.hit.cells != 0 && r.arrive(int(r.hit.word), r.hit.cells, rank) {
				return r.length, nil
			}
		}
		r.now, r.next, r.later = r.next, r.later, r.now
	}
}

func (r *Rows) prepare(stride int, open bitrow.Plane, sources, targets []world.Cell) {
	r.set(stride, sources, targets)
	r.open, r.unseen, r.length = open, bitrow.Resize(r.unseen, len(open)), NoWay
	copy(r.unseen, open)
	r.ranks, r.targets = bitrow.Resize(r.ranks, len(open)), bitrow.Resize(r.targets, len(open))
	r.now, r.next, r.later, r.row, r.aimedRow = r.now[:0], r.next[:0], r.later[:0], int32(stride>>6), int32(r.y*stride>>6)
	for _, c := range targets {
		r.targets.Add(c)
	}
	r.columns = bitrow.Resize(r.columns, stride>>6)
	for i := range r.columns {
		before := func(x int) uint64 { return 1<<max(x-i<<6, 0) - 1 }
		r.columns[i] = column{before(r.x), ^before(r.x + 1)}
	}
}

// arrive notes targets that have been reached, and reports whether no nearer one can follow.
func (r *Rows) arrive(word int, cells uint64, rank int) bool {
	for ; cells != 0; cells &= cells - 1 {
		c := world.Cell(word<<6 + bits.TrailingZeros64(cells))
		length := rank - r.distance(c)
		if c == r.via.Cell {
			length += r.via.Onward
		}
		if length < r.length {
			r.length, r.end = length, c
		}
	}
	return rank-r.slack >= r.length
}

// Trace returns the target that the last search found, and appends the steps that lead from it back to a source.
func (r *Rows) Trace(steps []world.Dir) (world.Cell, []world.Dir) {
	c, stride := r.end, world.Cell(r.stride)
	dx, dy := int(c%stride)-r.x, int(c/stride)-r.y
	rank := r.length + r.distance(c)
	// leadsBack tries a neighbour, which has the same rank if it is further from the point and otherwise 2 less.
	leadsBack := func(step world.Cell, further bool) bool {
		word, bit, wanted := (c+step)>>6, (c+step)&63, rank
		if !further {
			wanted -= 2
		}
		ranks := r.ranks[word]
		if (r.open[word]&^r.unseen[word]&^(ranks.low^-uint64(wanted&1))&^(ranks.high^-uint64(wanted>>1&1)))>>bit&1 == 0 {
			return false
		}
		c, rank = c+step, wanted
		return true
	}
	for range r.length {
		switch {
		case leadsBack(-stride, dy <= 0):
			steps, dy = append(steps, world.Up), dy-1
		case leadsBack(stride, dy >= 0):
			steps, dy = append(steps, world.Down), dy+1
		case leadsBack(-1, dx <= 0):
			steps, dx = append(steps, world.Left), dx-1
		case leadsBack(1, dx >= 0):
			steps, dx = append(steps, world.Right), dx+1
		}
	}
	return r.end, steps
}
