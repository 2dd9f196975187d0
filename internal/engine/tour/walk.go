package tour

import (
	"context"
	"math/bits"
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// walkTour turns the best tour into moves. It has a budget of its own, so that a search that was cut short can still show its route.
func (s *solver) walkTour() (*world.Play, error) {
	s.budget = budget.New(context.Background(), 0, nil)
	play := s.w.PlayFrom(s.cellsOf(s.start(0))[0])
	play.Turns = make([]world.Turn, 0, s.bestCost)
	at := s.origin().at
	var taken uint64
	var up, down []world.Dir
	for i, visit := range s.best {
		player, stop := int(visit.player), int(visit.stop)
		from, to := s.cellsOf(int(at[player])), s.cellsOf(stop)
		up, down = up[:0], down[:0]
		if s.complete && int(at[player]) < s.exit {
			from, up = s.climb(int(at[player]), stop, up)
		}
		if s.complete && stop < s.exit {
			to, down = s.climb(stop, int(at[player]), down)
		}
		length, err := s.searchLeg(from, to, s.opened(s.allGates(), taken))
		if err != nil {
			return nil, err
		}
		first, err := s.traceLeg(length)
		if err != nil {
			return nil, err
		}
		if i == 0 && len(s.w.Starts) == 0 {
			play.Starts[0] = first
		}
		slices.Reverse(down)
		for i := range down {
			down[i] = down[i].Back()
		}
		play.Walk(player, up)
		play.Walk(player, s.steps)
		play.Walk(player, down)
		at[player], taken = visit.stop, taken|1<<stop
	}
	return play, nil
}

// climb follows a goal's tree up to its hub, or to where the other stop's branch joins. It returns that cell and the steps.
func (s *solver) climb(goal, other int, steps []world.Dir) ([]world.Cell, []world.Dir) {
	id := int32(goal)
	for j := &s.junctions[id]; j.parent >= 0 && j.below>>other&1 == 0; id, j = j.parent, &s.junctions[j.parent] {
		p := &s.passages[j.passages[0]]
		c, on := j.cell, p.leaves[1]
		if p.from == id {
			on = p.leaves[0]
		}
		for range p.length {
			steps, c = append(steps, world.Dir(bits.TrailingZeros8(on))), c+s.step[on&directions]
			on = s.exits[c] & directions &^ opposite(on)
		}
	}
	return []world.Cell{s.junctions[id].cell}, steps
}
