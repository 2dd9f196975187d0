package wave

import (
	"errors"
	"math"
	"slices"

	"github.com/latchkey/latchkey/internal/answer"
	"github.com/latchkey/latchkey/internal/bitrow"
	"github.com/latchkey/latchkey/internal/budget"
	"github.com/latchkey/latchkey/internal/world"
)

// A cell's record is 1 + the most charges with which it has been approached, shifted past two flags.
const (
	breakable = 1 << iota
	isExit
	levelShift = iota

	solid = math.MaxUint16 &^ (breakable | isExit)
	// mostCharges is what a record can count. With more, the answer still stands if they never ran out.
	mostCharges = solid>>levelShift - 2
)

// Charges finds the cheapest way to an exit when the only thing that changes is one stock of charges,
// each of which breaks one cell. It returns answer.ErrUnsuited for any other world.
//
// With nothing to fetch, a best route never returns to a cell, so which cells were broken is not part of the state.
// A cell is visited again only with more charges left: the time is at most cells × charges.
func Charges(b *budget.Budget, w *world.World, q answer.Query) (answer.Route, error) {
	charges, ok := stock(w)
	if !ok {
		return answer.Route{}, answer.ErrUnsuited
	}
	if len(w.Exits) == 0 {
		return answer.Route{Decided: true}, nil
	}
	defer b.Release(b.Mark())
	if err := b.Take(2 * len(w.Codes)); err != nil {
		return answer.Route{}, err
	}
	s := chargeSearch{w: w, budget: b, charges: min(charges, mostCharges), keepsLog: !q.CostOnly, length: NoWay}
	s.prepare()
	if rank, err := s.run(); err != nil {
		return answer.Route{LowerBound: max(rank-s.slack, 0)}, err
	}
	if s.ranOut && charges > mostCharges {
		return answer.Route{}, answer.ErrUnsuited
	}
	if s.length == NoWay {
		return answer.Route{Decided: true}, nil
	}
	route := answer.Route{Decided: true, Found: true, Cost: s.length}
	if s.keepsLog {
		route.Play = s.trace()
	}
	return route, nil
}

// stock returns how many cells can be broken, if every price is the same amount of one item.
func stock(w *world.World) (charges int, ok bool) {
	if w.Win.Op != world.OnExit || w.Has&^(world.Start|world.Exit|world.Spends) != 0 {
		return 0, false
	}
	var price []world.Amount
	for _, id := range w.Used {
		for _, p := range w.Tiles[id].Parts {
			if p.Spends == nil {
				continue
			}
			if len(p.Spends) > 1 || price != nil && price[0] != p.Spends[0] {
				return 0, false
			}
			price = p.Spends
		}
	}
	if price == nil {
		return 0, false
	}
	return w.Initial[price[0].Item.Count()] / price[0].N, true
}

type chargeSearch struct {
	aim
	w       *world.World
	budget  *budget.Budget
	charges int
	record  []uint16 // by cell
	ranOut  bool

	waiting [3][][]world.Cell // by rank modulo 3 and charges spent: cells to approach
	entered []world.Cell      // to visit next
	spare   []world.Cell
	broken  []world.Cell // entered at the price of one more charge

	keepsLog bool
	log      []world.Cell // every visit, in order
	batches  []batch
	length   int
	finish   batch // of the best exit; its end is just past that visit
}

// A batch is a stretch of the log with one rank and one count of charges spent.
type batch struct{ end, rank, spent int }

func (s *chargeSearch) prepare() {
	w := s.w
	s.set(w.Stride, slices.Concat(w.Starts, w.Ring), w.Exits)
	s.record = bitrow.Resize(s.record, len(w.Codes))
	byTile := make([]uint16, len(w.Tiles))
	for _, id := range w.Used {
		flags := w.Tiles[id].Flags
		if byTile[id] = uint16(flags/world.Spends&1*breakable | flags/world.Exit&1*isExit); flags&world.Wall != 0 {
			byTile[id] = solid
		}
	}
	for c := range s.record {
		s.record[c] = byTile[w.TileID(world.Cell(c))]
	}
}

// run returns the rank at which it stopped.
func (s *chargeSearch) run() (rank int, err error) {
	for ; ; rank++ {
		if len(s.waiting[rank%3])+len(s.waiting[(rank+1)%3]) == 0 {
			rank = s.nextRank()
		}
		if rank == NoWay || rank-s.slack >= s.length {
			return rank, nil
		}
		for s.nextRank() == rank {
			s.entered = append(s.entered, s.takeSource()) // a start is not entered, so it is never paid for
		}
		now := s.waiting[rank%3]
		for spent := 0; spent <= s.charges && (spent < len(now) || len(s.entered) > 0) && rank-s.slack < s.length; spent++ {
			var approached []world.Cell
			if spent < len(now) {
				approached = now[spent]
			}
			if err := s.visit(rank, spent, approached); err != nil {
				return rank, err
			}
			s.entered, s.broken = s.broken, s.entered[:0]
		}
		s.ranOut = s.ranOut || len(s.entered) > 0
		s.waiting[rank%3], s.entered = now[:0], s.entered[:0]
	}
}

// visit handles every cell of one rank and one count of charges spent, a generation at a time.
func (s *chargeSearch) visit(rank, spent int, approached []world.Cell) error {
	level, later, logged := uint16(s.charges-spent+1)<<levelShift, s.laterList(rank, spent), len(s.log)
	for s.spare = append(s.spare[:0], approached...); len(s.spare)+len(s.entered) > 0 && rank-s.slack < s.length; {
		b, most := s.budget, len(s.spare)+len(s.entered)
		if err := errors.Join(b.Work(most), budget.Grow(b, &s.entered, len(s.spare)), budget.Grow(b, &s.broken, len(s.spare))); err != nil {
			return err
		}
		s.approach(s.spare, level)
		s.spare = s.spare[:0]
		most = int(world.Dirs) * len(s.entered)
		if err := errors.Join(budget.Grow(b, &s.spare, most), budget.Grow(b, later, most)); err != nil {
			return err
		}
		if s.keepsLog {
			if err := budget.Grow(b, &s.log, len(s.entered)); err != nil {
				return err
			}
			s.log = append(s.log, s.entered...)
		}
		s.leave(rank, spent, level, later)
	}
	for lists := &s.waiting[(rank+2)%3]; len(*lists) > 0 && len((*lists)[len(*lists)-1]) == 0; {
		*lists = (*lists)[:len(*lists)-1]
	}
	if len(s.log) > logged {
		if err := budget.Grow(s.budget, &s.batches, 1); err != nil {
			return err
		}
		s.batches = append(s.batches, batch{len(s.log), rank, spent})
	}
	return s.budget.Work(1)
}

// below is 1 if a < b, and otherwise 0. The two loops that use it have no branch that a random map could mispredict.
func below(a, b uint16) int { return int((uint32(a) - uint32(b)) >> 31) }

// approach enters those of the cells that have not been approached with as many charges.
func (s *chargeSearch) approach(cells []world.Cell, level uint16) {
	record, entered, broken := s.record, s.entered[:cap(s.entered)], s.broken[:cap(s.broken)]
	free, paid := len(s.entered), len(s.broken)
	for _, c := range cells {
		old := record[c]
		better := below(old, level)
		record[c] = old ^ (old^level)&solid&-uint16(better)
		entered[free], broken[paid] = c, c
		free, paid = free+better&^int(old), paid+better&int(old)
	}
	s.entered, s.broken = entered[:free], broken[:paid]
}

// leave lists the neighbours of the entered cells: those nearer the point in spare, and the others for later.
func (s *chargeSearch) leave(rank, spent int, level uint16, later *[]world.Cell) {
	record, nearer, further := s.record, s.spare[:cap(s.spare)], (*later)[:cap(*later)]
	near, far := 0, len(*later)
	step := func(c world.Cell, nears bool) {
		if better := below(record[c], level); nears {
			nearer[near] = c
			near += better
		} else {
			further[far] = c
			far += better
		}
	}
	stride, columns := world.Cell(s.stride), newModulus(s.stride)
	aimedRow, aimedColumn := world.Cell(s.y)*stride, s.x
	for i, c := range s.entered {
		if record[c]&isExit != 0 && rank-s.distance(c) < s.length {
			s.length, s.finish = rank-s.distance(c), batch{len(s.log) - len(s.entered) + i + 1, rank, spent}
		}
		x := columns.of(int(c))
		step(c-stride, c >= aimedRow+stride)
		step(c+stride, c < aimedRow)
		step(c-1, x > aimedColumn)
		step(c+1, x < aimedColumn)
	}
	s.entered, s.spare, *later = s.entered[:0], nearer[:near], further[:far]
}

// laterList returns the list for the steps away from this batch, reusing the memory of earlier ranks.
func (s *chargeSearch) laterList(rank, spent int) *[]world.Cell {
	lists := &s.waiting[(rank+2)%3]
	for len(*lists) <= spent {
		*lists = slices.Grow(*lists, 1)[:len(*lists)+1]
		last := &(*lists)[len(*lists)-1]
		*last = (*last)[:0]
	}
	return &(*lists)[spent]
}

// trace reads the log backwards: a visit is preceded by one next to it, a step shorter and with charges enough.
func (s *chargeSearch) trace() *world.Play {
	w := s.w
	at, spent, length := s.log[s.finish.end-1], s.finish.spent, s.length
	steps := make([]world.Dir, length)
	current := len(s.batches) - 1
	for i := s.finish.end - 2; length > 0; i-- {
		for current > 0 && s.batches[current-1].end > i {
			current--
		}
		c, visit := s.log[i], s.batches[current]
		for d := range world.Dirs {
			if c+w.Step(d) == at && visit.rank-s.distance(c) == length-1 && visit.spent <= spent-int(s.record[at]&breakable) {
				length--
				at, spent, steps[length] = c, visit.spent, d
				break
			}
		}
	}
	play := w.PlayFrom(at)
	play.Walk(slices.Index(play.Starts, at), steps)
	return play
}
