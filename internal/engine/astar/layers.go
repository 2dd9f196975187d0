package astar

import (
	"errors"
	"slices"

	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/plumbing/frontier"
)

const (
	// mostLayers is where the graph's bound begins to save more than its tables cost.
	mostLayers = 128
	// layersPerScan: the graph scans a region for each cell on which something happens, and few ledgers get far.
	layersPerScan = 4
)

// layers is Dijkstra's search over one copy of the canvas for each ledger, a byte to a cell. It takes one player, and
// time in step with cells × ledgers, which beats contracting where doors are many and ledgers few: a lake, or a wall of doors.
type layers struct {
	*search
	canvases [][]uint8            // by ledger
	due      [costBits + 1][]spot // by cost, in rotation: the cells that plain moves have been made to
	jumps    []jump               // the other moves, which wait in the search's queue
	landed   []int32              // the jumps that were the cheapest way to their spots, in order
}

// A cell's byte. Its low bits are what it costs until it is closed, and then the direction in which it was entered.
const (
	costBits = 1<<4 - 1
	jumpedTo = 1 << 4
	settled  = 1 << 5
	closed   = 1 << 6 // to plain moves: it is a wall or a shut door, or a cheaper one has been made
	eventful = 1 << 7 // moves into it and out of it are jumps
)

type spot struct {
	cell   world.Cell
	ledger int32
}

type jump struct {
	from, to spot // from is zero at a start
	dir      world.Dir
}

// suitsLayers reports whether the ledgers are few enough. It numbers the things.
func (s *search) suitsLayers() bool {
	w := s.w
	if w.Players() > 1 {
		return false
	}
	ledgers := 1
	for slot, falls := range s.falls {
		// A count that only things change follows from which of them are used.
		if falls && s.matters[slot] && s.forgetful {
			ledgers = min(ledgers*(min(w.Initial[slot], mostLayers)+1), mostLayers+1)
		} else if falls && s.matters[slot] && w.Has&world.Toggles != 0 {
			ledgers = min(2*ledgers, mostLayers+1)
		}
	}
	for c := range s.planeOf(func(k *world.Kind) bool { return s.actsOnce(k) && !s.forgetful }).Cells() {
		for _, t := range w.Things(c, s.scratch[:0]) {
			s.thingNumber(t)
		}
		if ledgers<<min(len(s.things), 16) > mostLayers && !s.Layers {
			return false
		}
	}
	return s.Layers || ledgers<<min(len(s.things), 16) <= min(mostLayers, layersPerScan*s.planeOf(s.acts).Count())
}

// solveInLayers returns answer.ErrUnsuited if the world does not suit them.
func (c Solver) solveInLayers(b *budget.Budget, w *world.World) (answer.Route, error) {
	defer b.Release(b.Mark())
	l := layers{search: c.newSearch(b, w, noItem)}
	if !l.suitsLayers() {
		return answer.Route{}, answer.ErrUnsuited
	}
	if err := l.setOut(); err != nil {
		return answer.Route{}, err
	}
	for cost := 0; ; cost++ {
		if !slices.ContainsFunc(l.due[:], func(spots []spot) bool { return len(spots) > 0 }) {
			if len(l.queue) == 0 {
				return answer.Route{Decided: true}, nil
			}
			cost = l.queue[0].Rank
		}
		b.LowerBound = cost
		for len(l.queue) > 0 && l.queue[0].Rank == cost {
			if l.land(l.queue.Pop().ID, cost) {
				return answer.Route{Decided: true, Found: true, Cost: cost, LowerBound: cost, Play: l.retrace()}, nil
			}
		}
		if err := l.sweep(cost); err != nil {
			return answer.Route{LowerBound: cost}, err
		}
	}
}

func (l *layers) setOut() error {
	l.prepareLedgers()
	l.ledgers.Reset(l.width)
	l.usedSets.Reset(2)
	l.states.Reset(1)
	l.unpacked = -1
	if err := l.roomForJumps(len(l.w.Ring) + 1); err != nil {
		return err
	}
	l.firstLedger()
	first, err := l.fileLayer()
	for _, c := range slices.Concat(l.w.Starts, l.w.Ring) {
		l.push(jump{to: spot{c, first}}, 0)
	}
	return err
}

func (l *layers) roomForJumps(n int) error {
	b := l.budget
	return errors.Join(l.makeRoom(int(world.Dirs)), l.queue.Reserve(b, n), budget.Grow(b, &l.jumps, n), budget.Grow(b, &l.landed, len(l.queue)+n))
}

func (l *layers) push(j jump, cost int) {
	l.queue.Push(frontier.Entry{Rank: cost, ID: int32(len(l.jumps))})
	l.jumps = append(l.jumps, j)
}

// fileLayer numbers the drafted ledger, and paints its canvas if it is new.
func (l *layers) fileLayer() (int32, error) {
	w, id := l.w, l.fileDraft()
	if int(id) < len(l.canvases) {
		return id, nil
	}
	if err := errors.Join(l.budget.Take(len(w.Codes)), l.budget.Work(len(w.Codes)/32)); err != nil {
		return id, err
	}
	l.unpack(id)
	marks := make([]uint8, max(len(w.Tiles), 256))
	for _, tile := range w.Used {
		marks[tile] = l.markOf(w.Tiles[tile])
	}
	canvas, narrow := bitrow.Resize([]uint8(nil), len(w.Codes)), (*[256]uint8)(marks)
	for c, code := range w.Codes {
		if canvas[c] = narrow[code]; code == world.Escape {
			canvas[c] = marks[w.TileID(world.Cell(c))]
		}
	}
	l.canvases = append(l.canvases, canvas)
	return id, nil
}

// markOf returns the byte of a tile's cells under the unpacked ledger.
func (l *layers) markOf(t *world.Tile) uint8 {
	const irregular = world.Final | world.OneWay | world.Link | world.Bump | world.Grouped | world.Exit
	switch {
	case t.Flags&world.Wall != 0:
		return closed
	case t.Flags&irregular != 0, t.Cost > costBits, slices.ContainsFunc(t.Parts, func(p world.Part) bool { return l.actsOnce(p.Kind) || l.toggles(p.Kind) }):
		return closed | eventful
	case !t.Admits(l.inventory):
		return closed
	}
	return uint8(t.Cost)
}

// land makes a jump, unless there was a cheaper way, and reports whether it wins. No plain move can win: it changes nothing.
func (l *layers) land(id int32, cost int) bool {
	to := l.jumps[id].to
	mark := &l.canvases[to.ledger][to.cell]
	if *mark&(settled|jumpedTo) != 0 {
		return false
	}
	*mark |= closed | jumpedTo
	l.landed, l.due[cost&costBits] = append(l.landed, id), append(l.due[cost&costBits], to)
	l.unpack(to.ledger)
	return l.w.Win.Holds(l.inventory, l.w.Tile(to.cell).Flags&world.Exit != 0)
}

// sweep moves on from every spot of that cost. A plain move's cost depends only on the cell that it enters, so the first is the cheapest.
func (l *layers) sweep(cost int) error {
	steps := l.w.Steps()
	spots := l.due[cost&costBits]
	l.due[cost&costBits] = spots[:0] // no move costs a whole rotation
	for _, at := range spots {
		canvas := l.canvases[at.ledger]
		here := canvas[at.cell]
		if here&settled != 0 {
			continue
		}
		canvas[at.cell] = here | settled
		for d, step := range &steps {
			to := at.cell + step
			if there := canvas[to]; (here|there)&eventful != 0 {
				if err := l.tryJump(at, world.Dir(d), cost); err != nil {
					return err
				}
			} else if there&closed == 0 {
				due := &l.due[(cost+int(there))&costBits]
				canvas[to], *due = closed|uint8(d), append(*due, spot{to, at.ledger})
			}
		}
	}
	l.budget.States += len(spots)
	return l.budget.Work(1 + len(spots)/2)
}

func (l *layers) tryJump(from spot, d world.Dir, cost int) error {
	m, refusal := l.w.Move(from.cell, d, l.scratch[:])
	if refusal != world.Legal {
		return nil
	}
	l.entries = l.entries[:0]
	for _, t := range m.Entered {
		if l.acts(t.Kind) {
			l.entries = append(l.entries, entry{t.Kind, l.thingNumber(t)})
		}
	}
	err := l.roomForJumps(1)
	if err != nil {
		return err
	}
	l.unpack(from.ledger)
	legal, changed := l.enter(l.entries)
	to := spot{m.Landing, from.ledger}
	if changed {
		to.ledger, err = l.fileLayer()
	}
	if err == nil && legal && l.canvases[to.ledger][to.cell]&(settled|jumpedTo) == 0 {
		l.push(jump{from, to, d}, cost+m.Cost)
	}
	return err
}

// retrace returns the play that ends with the last jump to land.
func (l *layers) retrace() *world.Play {
	var steps []world.Dir
	last := len(l.landed) - 1
	for at := l.jumps[l.landed[last]].to; ; {
		if mark := l.canvases[at.ledger][at.cell]; mark&jumpedTo == 0 {
			d := world.Dir(mark & costBits)
			steps, at.cell = append(steps, d), at.cell-l.w.Step(d)
			continue
		}
		for l.jumps[l.landed[last]].to != at {
			last--
		}
		j := l.jumps[l.landed[last]]
		if j.from == (spot{}) {
			play := l.w.PlayFrom(at.cell)
			slices.Reverse(steps)
			play.Walk(0, steps)
			return play
		}
		steps, at = append(steps, j.dir), j.from
	}
}
