package logic

import (
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// WinRemains reports whether a play that has come to that state can still be won, the limit aside.
func WinRemains(b *budget.Budget, w *world.World, now *world.State) (bool, error) {
	defer b.Release(b.Mark())
	s, err := New(b, w)
	if err != nil {
		return false, err
	}
	defer s.ask("win")()
	q := s.newQuest(goal{win: true})
	_, found := s.search(q, s.resume(q, now), unbounded)
	return found == yes, s.err
}

// resume returns the state on the graph that a play on the map has come to.
func (g *graph) resume(q *quest, now *world.State) *state {
	st, layer := q.start.clone(), int32(0)
	var here []world.Thing
	for room := 1; room < len(g.cellOf); room++ {
		here = slices.DeleteFunc(g.w.Things(g.cellOf[room], here[:0]), func(t world.Thing) bool { return t.Flags&usedOnce == 0 })
		for part, t := range here {
			if thing := g.thingsIn[int(g.firstThing[room])+part]; now.Used[t.ID] && !st.used.Has(thing) {
				st.use(thing, t.Kind)
			}
		}
	}
	for slot, toggled := range g.toggled {
		if bit := slices.Index(g.folded, world.Slot(slot)); bit >= 0 {
			layer |= int32(now.Inventory[slot]) << bit
		} else if toggled {
			st.inv[slot] = now.Inventory[slot]
		}
	}
	for player, c := range now.At {
		st.at[player] = g.room[c]<<g.shift | layer
	}
	return st
}
