package logic

import (
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
)

// A state is a play's position on the graph.
type state struct {
	at   [world.MaxPlayers]int32
	inv  world.Inventory
	used bitrow.Plane // of things
}

// A step is one player's crossing of an edge. A play on the graph lists only the steps that matter;
// between them the players stroll.
type step struct {
	edge
	player int32
}

func (st *state) clone() *state { return &state{st.at, slices.Clone(st.inv), slices.Clone(st.used)} }

func (st *state) set(other *state) {
	st.at = other.at
	copy(st.inv, other.inv)
	copy(st.used, other.used)
}

func (st *state) use(thing int32, kind *world.Kind) {
	st.used.Add(thing)
	for _, price := range kind.Spends {
		st.inv[price.Item.Count()] -= price.N
	}
	st.inv.Receive(kind)
}

// startCells returns where the players begin. Any cell of a ring serves, but for one on which the play is already over.
func (g *graph) startCells() []world.Cell {
	w := g.w
	for i, c := range w.Ring {
		if i == len(w.Ring)-1 || !w.Win.Holds(w.Initial, w.Tile(c).Flags&world.Exit != 0) {
			return w.Ring[i : i+1]
		}
	}
	return w.Starts
}

func (g *graph) begin() *state {
	w := g.w
	st, layer := &state{inv: slices.Clone(w.Initial), used: g.newThingSet()}, int32(0)
	for bit, slot := range g.folded {
		layer |= int32(w.Initial[slot]) << bit
	}
	for player, c := range g.startCells() {
		st.at[player] = g.room[c]<<g.shift | layer
	}
	for _, t := range w.PickupsUnder(w.Starts) {
		st.used.Add(g.thingOf[w.PickupIndex(t)])
		st.inv.Receive(t.Kind)
	}
	return st
}

func (g *graph) winsAt(inv world.Inventory, mood uint8) bool {
	return g.wins[mood>>1].Holds(inv, mood&1 != 0)
}

func (g *graph) moodOf(st *state) (mood uint8) {
	for _, node := range st.at[:g.players] {
		mood |= g.mood[node]
	}
	return mood
}

func (g *graph) won(st *state) bool { return g.winsAt(st.inv, g.moodOf(st)) }

// cross makes a step that is not barred.
func (g *graph) cross(st *state, move step) {
	r := &g.rules[move.rule]
	for _, part := range r.parts {
		if t := g.thing(&move.edge, part); !st.used.Has(t) {
			st.use(t, g.things[t])
		}
	}
	for _, slot := range r.toggles {
		st.inv[slot] = 1 - min(st.inv[slot], 1)
	}
	st.at[move.player] = move.to
}

// price returns how much of the slot the edge's things cost, apart from those that are used.
func (g *graph) price(e *edge, used bitrow.Plane, slot world.Slot) (sum int) {
	for _, part := range g.rules[e.rule].parts {
		if t := g.thing(e, part); !used.Has(t) {
			for _, price := range g.things[t].Spends {
				if price.Item.Count() == slot {
					sum += price.N
				}
			}
		}
	}
	return sum
}

// owed returns the price of all the things that are not used yet.
func (g *graph) owed(st *state) world.Inventory {
	owed := make(world.Inventory, len(st.inv))
	for t, kind := range g.things {
		for _, price := range kind.Spends {
			if !st.used.Has(int32(t)) {
				owed[price.Item.Count()] += price.N
			}
		}
	}
	return owed
}

// affords reports whether the inventory pays for the edge's things, apart from those that are used.
func (g *graph) affords(inv world.Inventory, e *edge, used bitrow.Plane) bool {
	parts := g.rules[e.rule].parts
	for _, part := range parts {
		if t := g.thing(e, part); !used.Has(t) {
			for _, price := range g.things[t].Spends {
				if slot := price.Item.Count(); inv[slot] < price.N || len(parts) > 1 && inv[slot] < g.price(e, used, slot) {
					return false
				}
			}
		}
	}
	return true
}

// fresh returns the traits of the edge's things that are not used yet.
func (g *graph) fresh(e *edge, used bitrow.Plane) (flags world.Flags) {
	for _, part := range g.rules[e.rule].parts {
		if t := g.thing(e, part); !used.Has(t) {
			flags |= g.things[t].Flags
		}
	}
	return flags
}

// touches reports whether one of the edge's things is in the set, which may be nil, and not used yet.
func (g *graph) touches(e *edge, set, used bitrow.Plane) bool {
	for _, part := range g.rules[e.rule].parts {
		if t := g.thing(e, part); set != nil && set.Has(t) && !used.Has(t) {
			return true
		}
	}
	return false
}
