package render

import (
	"math"
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
)

// An extent holds for each cell the round, from 1, in which a generous player first gets there, or 0.
//
// That player never pays and finds every `not` true, so a cell left at 0 is certainly out of reach.
// In a world that has rounds there is nothing to be generous about, and they are exact.
type extent []uint16

type spread struct {
	w        *world.World
	extent   extent
	stood    []bool
	held     world.Inventory
	used     map[world.ThingID]bool // before the spread began
	counted  map[world.ThingID]bool
	excluded map[world.ThingID]bool
	round    uint16
	frontier []world.Cell
	waiting  map[world.TileID][]crossing // refused so far, by the tile that refused
	found    []world.Thing               // in this round
}

type crossing struct {
	from world.Cell
	dir  world.Dir
}

// spreadFrom returns the extent from a state. The excluded pickups are known to be beyond reach.
func spreadFrom(w *world.World, from *world.State, excluded map[world.ThingID]bool) extent {
	s := &spread{w: w, extent: make(extent, len(w.Codes)), stood: make([]bool, len(w.Codes)), held: slices.Clone(from.Inventory),
		used: from.Used, counted: map[world.ThingID]bool{}, excluded: excluded, round: 1, waiting: map[world.TileID][]crossing{}}
	for _, c := range from.At {
		s.stand(c)
	}
	for {
		for len(s.frontier) > 0 {
			batch := s.frontier
			s.frontier = nil
			for _, c := range batch {
				for d := range world.Dirs {
					s.cross(crossing{c, d})
				}
			}
		}
		if len(s.found) == 0 {
			return s.extent
		}
		s.nextRound()
	}
}

func (s *spread) nextRound() {
	for _, t := range s.found {
		if !s.used[t.ID] {
			s.held.Receive(t.Kind)
		}
		if t.Flags&world.Toggles != 0 {
			s.held[t.Toggles.Count()]++
		}
	}
	s.found, s.round = s.found[:0], min(s.round, math.MaxUint16-1)+1
	var freed []crossing
	for id, crossings := range s.waiting {
		if parts := s.w.Tiles[id].Parts; len(parts) > 1 || s.passes(parts[0].Kind, false) {
			freed = append(freed, crossings...)
			delete(s.waiting, id)
		}
	}
	for _, c := range freed {
		s.cross(c)
	}
}

func (s *spread) stand(c world.Cell) {
	s.touch(c)
	if !s.stood[c] {
		s.stood[c], s.frontier = true, append(s.frontier, c)
	}
}

func (s *spread) touch(c world.Cell) {
	if s.extent[c] == 0 {
		s.extent[c] = s.round
	}
}

func (s *spread) cross(c crossing) {
	if to := c.from + s.w.Step(c.dir); s.stood[to] && s.w.Tile(to).Flags == 0 {
		return
	}
	m, refusal := s.w.Move(c.from, c.dir, nil)
	if refusal != world.Legal || slices.ContainsFunc(m.Entered, func(t world.Thing) bool { return s.excluded[t.ID] }) {
		return
	}
	if slices.ContainsFunc(m.Entered, func(t world.Thing) bool { return !s.passes(t.Kind, s.used[t.ID]) }) {
		id := s.w.TileID(m.Target)
		s.waiting[id] = append(s.waiting[id], c)
		return
	}
	for _, t := range m.Entered {
		if t.Flags&(world.Gives|world.Toggles) != 0 && !s.counted[t.ID] {
			s.counted[t.ID], s.found = true, append(s.found, t)
		}
	}
	s.touch(m.Target)
	s.stand(m.Landing)
}

func (s *spread) passes(k *world.Kind, paid bool) bool {
	tooDear := func(price world.Amount) bool { return s.held[price.Item.Count()] < price.N }
	return (paid || !slices.ContainsFunc(k.Spends, tooDear)) && (k.Needs == nil || mayBe(k.Needs, true, s.held))
}

// mayBe reports whether the condition could have that value for a player who holds at most so much.
func mayBe(c *world.Condition, value bool, most world.Inventory) bool {
	switch c.Op {
	case world.AtLeast:
		return !value || most[c.Slot] >= c.N
	case world.Not:
		return mayBe(c.Args[0], !value, most)
	}
	oneSuffices := (c.Op == world.Or) == value
	for _, arg := range c.Args {
		if mayBe(arg, value, most) == oneSuffices {
			return oneSuffices
		}
	}
	return !oneSuffices
}

// opening returns the state before the first move. With an outside start, the player is on the whole ring at once.
func opening(w *world.World) *world.State { return w.Begin(slices.Concat(w.Starts, w.Ring)) }

// unlocked returns the extent of a player whom no gate stops.
func unlocked(w *world.World) extent {
	s := opening(w)
	for slot := range s.Inventory {
		s.Inventory[slot] = math.MaxInt / 2
	}
	return spreadFrom(w, s, nil)
}
