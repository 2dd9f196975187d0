package explain

import (
	"container/heap"
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
)

// An obstacle is what a step has to get past, from the mildest to the gravest.
type obstacle uint8

const (
	noObstacle obstacle = iota
	steadyDoor          // may open, and then stays open
	fickleDoor          // may open, depending on what has been spent or switched
	shutDoor            // never opens
	wrongWay            // the step is against a one-way cell, or out of a final one
	deflection          // the step ends on a link or a thing that is bumped, where no move does
)

// A step is a move that need not be legal.
type step struct {
	from     world.Cell
	dir      world.Dir
	obstacle obstacle
}

// A way is the best run of steps to something: its toll, and the first of its gravest steps.
type way struct {
	found bool
	blame step
	toll  int
}

// A tariff prices a step that has an obstacle, after a way. A negative toll forbids it.
type tariff func(before way, s step, m world.Move) (toll int)

// A sweep finds the way of least toll to every pickup and switch, and to an exit. It ignores the order in which
// items are gained, so it visits each cell once.
type sweep struct {
	pickups  []way
	switches map[world.Item]goal
	exit     way
	exitAt   world.Cell
	seen     bitrow.Plane
	tollFree bitrow.Plane // the cells seen before any toll was paid

	w              *world.World
	bounds         *bounds
	tariff         tariff
	ground         [256]uint8 // by code
	frontier, next []world.Cell
	waiting        tollQueue
	scratch        [4]world.Thing
}

// What a cell is to a sweep. A wall is neither.
const (
	plain    = 1 // nothing happens there
	eventful = 2
)

// runSweep sweeps the world. If exit is not 0, no other exit counts.
func runSweep(w *world.World, b *bounds, price tariff, exit world.Cell) *sweep {
	s := &sweep{
		w: w, bounds: b, tariff: price, exitAt: exit,
		pickups: make([]way, len(w.Pickups)), switches: map[world.Item]goal{}, seen: make(bitrow.Plane, w.Words()),
		frontier: make([]world.Cell, 0, 32), next: make([]world.Cell, 0, 32),
	}
	s.ground[world.Escape] = eventful
	for _, id := range w.Used {
		if flags := w.Tiles[id].Flags; id < world.Escape && flags&^(world.Start|world.Costly) == 0 {
			s.ground[id] = plain
		} else if id < world.Escape && flags&world.Wall == 0 {
			s.ground[id] = eventful
		}
	}
	for _, c := range slices.Concat(w.Starts, w.Ring) {
		s.land(c, way{found: true})
	}
	for _, t := range w.PickupsUnder(w.Starts) {
		s.pickups[w.PickupIndex(t)] = way{found: true}
	}
	s.spread(way{found: true})
	s.tollFree = slices.Clone(s.seen)
	for len(s.waiting.steps) > 0 {
		paid := heap.Pop(&s.waiting).(paidStep)
		s.take(s.move(paid.step), paid.way)
		s.spread(paid.way)
	}
	return s
}

// spread visits all that the cells just landed on lead to at no further toll.
func (s *sweep) spread(by way) {
	codes, stride, seen := s.w.Codes, s.w.Step(world.Down), s.seen
	for len(s.next) > 0 {
		s.frontier, s.next = s.next, s.frontier[:0]
		for _, c := range s.frontier {
			around := [world.Dirs]world.Cell{world.Up: c - stride, world.Down: c + stride, world.Left: c - 1, world.Right: c + 1}
			if (s.ground[codes[c]]^plain)|(s.ground[codes[c-stride]]|s.ground[codes[c+stride]]|s.ground[codes[c-1]]|s.ground[codes[c+1]])&eventful != 0 {
				for d := range world.Dirs {
					s.try(c, d, by)
				}
				continue
			}
			// Among plain cells and walls there is no branch for a maze to mispredict.
			next, n := append(s.next, around[:]...), len(s.next)
			for _, to := range &around {
				fresh := uint64(s.ground[codes[to]]) &^ (seen[to>>6] >> (to & 63))
				seen[to>>6] |= fresh << (to & 63)
				next[n], n = to, n+int(fresh)
			}
			s.next = next[:n]
		}
	}
}

// move returns what a step does if its obstacle gives way.
func (s *sweep) move(st step) world.Move {
	m, _ := s.w.Move(st.from, st.dir, s.scratch[:])
	if st.obstacle == wrongWay {
		m.Entered = s.w.Things(m.Target, m.Entered)
	}
	if st.obstacle == deflection {
		m.Landing, m.Entered = m.Target, nil
	}
	return m
}

func (s *sweep) try(from world.Cell, d world.Dir, by way) {
	m, refusal := s.w.Move(from, d, s.scratch[:])
	flags := s.w.Tile(m.Target).Flags
	if flags&world.Wall != 0 || s.seen.Has(m.Landing) && flags&(world.Gives|world.Toggles|world.Link|world.Bump) == 0 {
		return
	}
	st := step{from: from, dir: d}
	if refusal != world.Legal {
		st.obstacle = wrongWay
		m = s.move(st)
	} else {
		for _, t := range m.Entered {
			st.obstacle = max(st.obstacle, s.bounds.obstacleOf(t))
		}
	}
	s.offer(st, m, by)
	if m.Landing != m.Target && !s.seen.Has(m.Target) {
		st.obstacle = deflection
		s.offer(st, s.move(st), by)
	}
}

// offer takes a step now if it is free, and otherwise when its toll is the least.
func (s *sweep) offer(st step, m world.Move, by way) {
	toll := 0
	if st.obstacle != noObstacle {
		toll = s.tariff(by, st, m)
	}
	if toll == 0 {
		s.take(m, by)
	} else if toll > 0 {
		if by.toll += toll; st.obstacle > by.blame.obstacle {
			by.blame = st
		}
		s.waiting.count++
		heap.Push(&s.waiting, paidStep{st, by, s.waiting.count})
	}
}

func (s *sweep) take(m world.Move, by way) {
	for _, t := range m.Entered {
		if t.Flags&world.Gives != 0 {
			if i := s.w.PickupIndex(t); !s.pickups[i].found {
				s.pickups[i] = by
			}
		}
		if t.Flags&world.Toggles != 0 && !s.switches[t.Toggles].found {
			s.switches[t.Toggles] = goal{way: by, thing: t, pickup: -1}
		}
	}
	s.land(m.Landing, by)
}

func (s *sweep) land(c world.Cell, by way) {
	if s.seen.Has(c) {
		return
	}
	s.seen.Add(c)
	s.next = append(s.next, c)
	if !s.exit.found && s.w.Tile(c).Flags&world.Exit != 0 && (s.exitAt == 0 || s.exitAt == c) {
		s.exit, s.exitAt = by, c
	}
}

type paidStep struct {
	step
	way
	number int // keeps equal tolls in the order in which they were met
}

type tollQueue struct {
	steps []paidStep
	count int
}

func (q *tollQueue) Len() int      { return len(q.steps) }
func (q *tollQueue) Swap(i, j int) { q.steps[i], q.steps[j] = q.steps[j], q.steps[i] }
func (q *tollQueue) Push(s any)    { q.steps = append(q.steps, s.(paidStep)) }

func (q *tollQueue) Less(i, j int) bool {
	a, b := &q.steps[i], &q.steps[j]
	return a.toll < b.toll || a.toll == b.toll && a.number < b.number
}

func (q *tollQueue) Pop() any {
	last := q.steps[len(q.steps)-1]
	q.steps = q.steps[:len(q.steps)-1]
	return last
}
