package astar

import (
	"context"
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// A trail is a play as edges of the graph.
type trail struct {
	cost, haul int
	legs       []arrival
}

// trailTo returns the trail to a state whose ledger is unpacked.
func (s *search) trailTo(id int32) *trail {
	t := &trail{haul: s.inventory[s.haulSlot]}
	for ; s.arrivals[id].parent >= 0; id = s.arrivals[id].parent {
		t.legs = append(t.legs, s.arrivals[id])
		t.cost += s.edges[s.arrivals[id].edge].cost
	}
	slices.Reverse(t.legs)
	return t
}

// walk turns a trail into moves, and returns what they cost: less than the trail only if that was not the cheapest.
// It has a budget of its own, so that a search that was cut short can still show its route.
func (s *search) walk(t *trail) (play *world.Play, cost int) {
	s.budget = budget.New(context.Background(), 1<<62, nil)
	at := slices.Clone(s.starts)
	play = s.w.PlayFrom(s.cellsOf(at[0])[0])
	for i, leg := range t.legs {
		e := &s.edges[leg.edge]
		// This budget cannot run out, and the scan that made the edge got there among more stops than these.
		_ = s.scan(s.cellsOf(at[leg.player]), s.waypoints.Has, func(*step) bool { return true }, e.from)
		first, steps := s.wayTo(e.from)
		if i == 0 {
			play = s.w.PlayFrom(first)
		}
		steps = append(steps, e.dir)
		play.Walk(int(leg.player), steps)
		for _, d := range steps {
			first += s.w.Step(d)
			cost += s.w.Tile(first).Cost
		}
		at[leg.player] = e.to
	}
	return play, cost
}
