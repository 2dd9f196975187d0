package wave

import (
	"math/bits"

	"github.com/latchkey/latchkey/internal/bitrow"
	"github.com/latchkey/latchkey/internal/budget"
	"github.com/latchkey/latchkey/internal/world"
)

// BytesPerWord is the memory that Rows takes for each word of the canvas.
const BytesPerWord = 7*8 + 3*4

// Rows searches a plane of open cells, a run of a row at a time. Its time is linear in the cells that it visits.
// The zero value is ready, and keeps its memory from one search to the next.
type Rows struct {
	aim
	open      bitrow.Plane
	unseen    bitrow.Plane
	targets   bitrow.Plane // empty between searches
	ranks     []rankBits
	fronts    [3]front // of this rank and the next two
	rightward []uint64 // by column of words: the cells from which a step right nears the point
	leftward  []uint64
	length    int
	end       world.Cell
}

// rankBits hold each visited cell's rank modulo 4, which is enough to tell a way back.
type rankBits struct{ low, high uint64 }

// A front is a set of cells to visit, and the words that have any. It is empty between searches.
type front struct {
	seeds bitrow.Plane
	words []int32
	size  int
}

// Search returns the length of the shortest way from a source to a target through open cells, or NoWay.
func (r *Rows) Search(b *budget.Budget, stride int, open bitrow.Plane, sources, targets []world.Cell) (int, error) {
	if len(sources) == 0 || len(targets) == 0 {
		return NoWay, nil
	}
	r.prepare(stride, open, sources, targets)
	defer r.tidy(targets)
	now, next, later := &r.fronts[0], &r.fronts[1], &r.fronts[2]
	for rank, sourceRank := 0, r.nextRank(); ; rank++ {
		if now.size+next.size == 0 {
			rank = sourceRank
		}
		if rank == NoWay || rank-r.slack >= r.length {
			return r.length, nil
		}
		for ; sourceRank == rank; sourceRank = r.nextRank() {
			c := r.takeSource()
			now.size = bitrow.Sow(now.seeds, now.words, now.size, int(c>>6), 1<<(c&63))
		}
		if now.size > 0 {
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
	r.open, r.unseen, r.length = open, append(r.unseen[:0], open...), NoWay
	r.ranks, r.targets = bitrow.Resize(r.ranks, len(open)), bitrow.Resize(r.targets, len(open))
	for i := range r.fronts {
		f := &r.fronts[i]
		f.seeds, f.words = bitrow.Resize(f.seeds, len(open)), bitrow.Resize(f.words, len(open)+1)
	}
	for _, c := range targets {
		r.targets.Add(c)
	}
	r.rightward, r.leftward = bitrow.Resize(r.rightward, stride>>6), bitrow.Resize(r.leftward, stride>>6)
	for column := range r.rightward {
		before := func(x int) uint64 { return 1<<max(x-column<<6, 0) - 1 }
		r.rightward[column], r.leftward[column] = before(r.x), ^before(r.x+1)
	}
}

func (r *Rows) tidy(targets []world.Cell) {
	for _, c := range targets {
		r.targets.Remove(c)
	}
	for i := range r.fronts {
		f := &r.fronts[i]
		for ; f.size > 0; f.size-- {
			f.seeds[f.words[f.size-1]] = 0
		}
	}
}

// sweep visits every cell of one rank, and returns how many words it worked on.
func (r *Rows) sweep(rank int, now, later *front) (work int) {
	unseen, row := r.unseen, r.stride>>6
	ranks, targets := r.ranks[:len(unseen)], r.targets[:len(unseen)]
	columns, aimedRow := newModulus(row), r.y*row
	low, high := -uint64(rank&1), -uint64(rank>>1&1)
	seeds, words, size := now.seeds[:len(unseen)], now.words, now.size
	laterSeeds, laterWords, laterSize := later.seeds[:len(unseen)], later.words, later.size
	step := func(nears bool, word int, cells uint64) {
		if nears {
			size = bitrow.Sow(seeds, words, size, word, cells&unseen[word])
		} else {
			laterSize = bitrow.Sow(laterSeeds, laterWords, laterSize, word, cells&unseen[word])
		}
	}
	for size > 0 {
		size--
		i := int(words[size])
		free := unseen[i]
		run := seeds[i] & free
		seeds[i] = 0
		if run == 0 {
			continue
		}
		work++
		column := columns.of(i)
		rightward, leftward := r.rightward[column], r.leftward[column]
		if rightward != 0 {
			run = bitrow.FillRight(run, free&(rightward<<1)|run)
		}
		if leftward != 0 {
			run = bitrow.FillLeft(run, free&(leftward>>1))
		}
		free &^= run
		unseen[i] = free
		ranks[i] = rankBits{ranks[i].low&^run | run&low, ranks[i].high&^run | run&high}
		if run&targets[i] != 0 && r.arrive(i, run&targets[i], rank) {
			break
		}
		step(false, i, run<<1|run>>1)
		step(i >= aimedRow+row, i-row, run)
		step(i < aimedRow, i+row, run)
		if row > 1 && run&(1|1<<63) != 0 {
			step(leftward&1 != 0, i-1, run<<63)
			step(rightward>>63 != 0, i+1, run>>63)
		}
	}
	now.size, later.size = size, laterSize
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
