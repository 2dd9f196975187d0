package wave

import (
	"errors"
	"math/bits"

	"github.com/latchkey/latchkey/internal/bitrow"
	"github.com/latchkey/latchkey/internal/budget"
	"github.com/latchkey/latchkey/internal/world"
)

// BytesPerWord is the memory that Rows takes for each word of the canvas, beside its lists.
const BytesPerWord = 4 * 8

// Rows searches a plane of open cells, a run of a row at a time. Its time is linear in the cells that it visits.
// The zero value is ready, and keeps its memory from one search to the next.
type Rows struct {
	aim
	open    bitrow.Plane
	unseen  bitrow.Plane
	targets bitrow.Plane // empty between searches
	ranks   []rankBits
	fronts  [3][]seeds // of this rank and the next two
	columns []column
	length  int
	end     world.Cell
}

// rankBits hold each visited cell's rank modulo 4, which is enough to tell a way back.
type rankBits struct{ low, high uint64 }

// seeds are cells of one word that are to be visited.
type seeds struct {
	word  int
	cells uint64
}

// A column of words has the cells from which a step right nears the point, and those from which a step left does.
type column struct{ rightward, leftward uint64 }

// Search returns the length of the shortest way from a source to a target through open cells, or NoWay.
func (r *Rows) Search(b *budget.Budget, stride int, open bitrow.Plane, sources, targets []world.Cell) (int, error) {
	if len(sources) == 0 || len(targets) == 0 {
		return NoWay, nil
	}
	defer b.Release(b.Mark())
	r.prepare(stride, open, sources, targets)
	defer func() {
		for _, c := range targets {
			r.targets.Remove(c)
		}
	}()
	now, next, later := &r.fronts[0], &r.fronts[1], &r.fronts[2]
	for rank, sourceRank := 0, r.nextRank(); ; rank++ {
		if len(*now)+len(*next) == 0 {
			rank = sourceRank
		}
		if rank == NoWay || rank-r.slack >= r.length {
			return r.length, nil
		}
		for ; sourceRank == rank; sourceRank = r.nextRank() {
			c := r.takeSource()
			*now = append(*now, seeds{int(c >> 6), 1 << (c & 63)})
		}
		for len(*now) > 0 {
			if err := errors.Join(budget.Grow(b, now, mostSeeds), budget.Grow(b, later, mostSeeds)); err != nil {
				return 0, err
			}
			if err := b.Work(r.sweep(rank, now, later)); err != nil {
				return 0, err
			}
		}
		if rank-r.slack >= r.length {
			return r.length, nil
		}
		now, next, later = next, later, now
	}
}

func (r *Rows) prepare(stride int, open bitrow.Plane, sources, targets []world.Cell) {
	r.set(stride, sources, targets)
	r.open, r.unseen, r.length = open, bitrow.Resize(r.unseen, len(open)), NoWay
	copy(r.unseen, open)
	r.ranks, r.targets = bitrow.Resize(r.ranks, len(open)), bitrow.Resize(r.targets, len(open))
	for i := range r.fronts {
		r.fronts[i] = r.fronts[i][:0]
	}
	for _, c := range targets {
		r.targets.Add(c)
	}
	r.columns = bitrow.Resize(r.columns, stride>>6)
	for i := range r.columns {
		before := func(x int) uint64 { return 1<<max(x-i<<6, 0) - 1 }
		r.columns[i] = column{before(r.x), ^before(r.x + 1)}
	}
}

// mostSeeds is how many seeds one word can add: its own, and each neighbour's.
const mostSeeds = 5

// push has no branch for a maze to mispredict: it writes in any case, and keeps the seeds only if there are any.
func push(list []seeds, size, word int, cells uint64) int {
	list[size] = seeds{word, cells}
	return size + bitrow.One(cells)
}

// sweep visits cells of one rank while its lists have room, and returns how many words it worked on.
func (r *Rows) sweep(rank int, nowList, laterList *[]seeds) (work int) {
	unseen, row := r.unseen, r.stride>>6
	remainders, aimedRow := newModulus(row), r.y*row
	now, size := (*nowList)[:cap(*nowList)], len(*nowList)
	later, laterSize := (*laterList)[:cap(*laterList)], len(*laterList)
	step := func(nears bool, word int, cells uint64) {
		if cells &= unseen[word]; nears {
			size = push(now, size, word, cells)
		} else {
			laterSize = push(later, laterSize, word, cells)
		}
	}
	for size > 0 && size+mostSeeds <= len(now) && laterSize+mostSeeds <= len(later) {
		size--
		i := now[size].word
		free := unseen[i]
		run := now[size].cells & free
		if run == 0 {
			continue
		}
		work++
		col := r.columns[remainders.of(i)]
		if col.rightward != 0 {
			run = bitrow.FillRight(run, free&(col.rightward<<1)|run)
		}
		if open := free & (col.leftward >> 1); run>>1&open != 0 {
			run = bitrow.FillLeft(run, open)
		}
		unseen[i] = free &^ run
		ranks := &r.ranks[i]
		ranks.low ^= (ranks.low ^ -uint64(rank&1)) & run
		ranks.high ^= (ranks.high ^ -uint64(rank>>1&1)) & run
		if run&r.targets[i] != 0 && r.arrive(i, run&r.targets[i], rank) {
			size = 0
			break
		}
		step(false, i, run<<1|run>>1)
		step(i >= aimedRow+row, i-row, run)
		step(i < aimedRow, i+row, run)
		if run&(1|1<<63) != 0 {
			step(col.leftward&1 != 0, i-1, run<<63)
			step(col.rightward>>63 != 0, i+1, run>>63)
		}
	}
	*nowList, *laterList = now[:size], later[:laterSize]
	return work
}

// arrive notes targets that have been reached, and reports whether no nearer one can follow.
func (r *Rows) arrive(word int, cells uint64, rank int) bool {
	for ; cells != 0; cells &= cells - 1 {
		c := world.Cell(word<<6 + bits.TrailingZeros64(cells))
		if length := rank - r.distance(c); length < r.length {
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
