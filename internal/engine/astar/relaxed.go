package astar

import (
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
)

// hopes is the outcome of a play in which nothing is ever lost: prices need only be held, and every `not` is granted.
// No real play gets further, so what it cannot do cannot be done.
type hopes struct {
	inventory world.Inventory
	taken     []bool // by thing
	onExit    bool
}

// hope plays so without one thing, or with all if that is -1.
func (s *search) hope(without int32) hopes {
	h := hopes{inventory: append(slices.Clone(s.w.Initial), 0), taken: make([]bool, len(s.things))}
	switched := make([]bool, len(h.inventory))
	take := func(e entry) {
		if e.thing >= 0 && !h.taken[e.thing] {
			h.taken[e.thing] = true
			s.receive(h.inventory, e.Kind)
		}
		if slot := e.Toggles.Count(); s.toggles(e.Kind) && !switched[slot] {
			switched[slot] = true
			h.inventory[slot]++
		}
	}
	for _, t := range s.w.PickupsUnder(s.w.Starts) {
		take(entry{t.Kind, s.thingNumber(t)})
	}
	seen := make([]bool, len(s.nodes))
	var todo, shut []int32 // edges
	arrive := func(id int32) {
		if n := &s.nodes[id]; !seen[id] {
			seen[id], h.onExit = true, h.onExit || n.onExit
			for e := n.first; e < n.end; e++ {
				todo = append(todo, e)
			}
		}
	}
	for _, id := range s.starts {
		arrive(id)
	}
	for progress := true; progress; todo, shut = shut, todo {
		for progress = false; len(todo) > 0; {
			id := todo[len(todo)-1]
			todo = todo[:len(todo)-1]
			entries := s.entriesOf(&s.edges[id])
			if slices.ContainsFunc(entries, func(e entry) bool { return without >= 0 && e.thing == without || !h.admits(e) }) {
				shut = append(shut, id)
				continue
			}
			for _, e := range entries {
				take(e)
			}
			progress = true
			arrive(s.edges[id].to)
		}
	}
	return h
}

func (h *hopes) admits(e entry) bool {
	paid := e.thing >= 0 && h.taken[e.thing]
	return (e.Needs == nil || h.mayBe(e.Needs, true)) &&
		(paid || !slices.ContainsFunc(e.Spends, func(price world.Amount) bool { return h.inventory[price.Item.Count()] < price.N }))
}

// mayBe reports whether the condition might have that value at some time.
func (h *hopes) mayBe(c *world.Condition, value bool) bool {
	switch c.Op {
	case world.AtLeast, world.OnExit:
		return !value || c.Holds(h.inventory, h.onExit)
	case world.Not:
		return h.mayBe(c.Args[0], !value)
	}
	oneWillDo := (c.Op == world.Or) == value
	for _, arg := range c.Args {
		if h.mayBe(arg, value) == oneWillDo {
			return oneWillDo
		}
	}
	return !oneWillDo
}

func (s *search) mayWin(h *hopes) bool {
	return (s.anywhere || h.mayBe(s.w.Win, true)) && h.inventory[s.haulSlot] >= s.wanted
}

func (s *search) mostHaul() int { return s.hope(-1).inventory[s.haulSlot] }

// mandatory returns pickups that every win takes. It may miss some in a vast graph, where it tries only the win condition.
func (s *search) mandatory(all *hopes) ([]int32, error) {
	const mostWork = 1 << 25
	var things []int32
	work := 0
	for thing, kind := range s.things {
		if !all.taken[thing] || !s.gives(kind) {
			continue
		}
		without := hopes{inventory: slices.Clone(all.inventory), onExit: all.onExit}
		for _, change := range kind.Adds {
			without.inventory[change.Slot] -= change.N
		}
		without.inventory[s.haulSlot] -= kind.Gift(s.hauled)
		effort := len(all.inventory) / 8
		if s.mayWin(&without) && work < mostWork {
			without, effort = s.hope(int32(thing)), effort+len(s.edges)
		}
		if !s.mayWin(&without) {
			things = append(things, int32(thing))
		}
		work += effort
		if err := s.budget.Work(effort); err != nil {
			return nil, err
		}
	}
	return things, nil
}
