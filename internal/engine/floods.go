package engine

import (
	"slices"

	"github.com/latchkey/latchkey/internal/compile/lower"
	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/engine/flood"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// floods answers what a flood can of an inquiry's questions, and returns answer.ErrUnsuited for the rest.
type floods struct {
	world            *world.World // what is relevant of the inquiry's, or nil if a flood does not apply to that
	rounded          *world.World // the same if it has rounds all the same, as with a start on a door
	whole, untilExit answer.Reach // each once it is decided
}

func floodsOf(w *world.World, focus lower.Focus) (f floods) {
	if !flood.Applies(w) && w.Has&(world.Spends|world.Settings) == 0 { // those are never irrelevant
		w = lower.Relevant(w, focus)
	}
	if flood.Applies(w) || flood.AppliesToRooms(w) {
		f.world = w
	} else if w.Has&^flood.Accepts == 0 {
		f.rounded = w
	}
	return f
}

func (f *floods) reach(b *budget.Budget) (_ answer.Reach, err error) {
	if f.world == nil {
		return f.whole, answer.ErrUnsuited
	}
	if !f.whole.Decided {
		f.whole, err = flood.Reach(b, f.world)
	}
	return f.whole, err
}

// addRounds gives each pickup that is reached the round in which a flood gets there.
func (f *floods) addRounds(b *budget.Budget, reach *answer.Reach) error {
	if f.rounded == nil {
		return nil
	}
	flooded, err := flood.Reach(b, f.rounded)
	if reach.Decided, reach.HasRounds = err == nil, err == nil; reach.HasRounds {
		for i, round := range flooded.Round {
			reach.Round[i] *= round
		}
	}
	return err
}

// wins reports whether the win holds with all that a flood reached.
func (f *floods) wins(reach answer.Reach, onExit bool) bool {
	if f.world.Win.Op == world.OnExit {
		return onExit
	}
	return f.world.Win.Holds(f.haul(reach), onExit)
}

func (f *floods) haul(reach answer.Reach) world.Inventory {
	return f.world.Holding(func(pickup int) bool { return reach.Round[pickup] > 0 })
}

func (f *floods) beforeExits(b *budget.Budget) (_ answer.Reach, err error) {
	if !f.untilExit.Decided {
		f.untilExit, err = flood.ReachUntilExit(b, f.world)
	}
	return f.untilExit, err
}

func (f *floods) winnable(b *budget.Budget) (bool, error) {
	if f.world == nil || !f.world.Win.Monotone() {
		return false, answer.ErrUnsuited
	}
	if len(f.world.Exits) > 0 { // this flood also serves takeable
		if near, err := f.beforeExits(b); err != nil || !near.Exit || f.wins(near, true) {
			return err == nil && f.wins(near, near.Exit), err
		}
	}
	reach, err := f.reach(b)
	return err == nil && f.wins(reach, reach.Exit), err
}

func (f *floods) takeable(b *budget.Budget) (answer.Reach, error) {
	w := f.world
	if w == nil || !w.Win.Monotone() || slices.ContainsFunc(w.Starts, func(c world.Cell) bool { return w.Tile(c).Flags&world.Exit != 0 }) {
		return answer.Reach{}, answer.ErrUnsuited
	}
	near, err := f.beforeExits(b)
	exitsGive := func(id world.TileID) bool {
		return w.Tiles[id].Flags&(world.Exit|world.Gives) == world.Exit|world.Gives
	}
	if err != nil || w.Win.Op == world.OnExit && (!slices.Contains(near.Round, 0) || !slices.ContainsFunc(w.Used, exitsGive)) {
		return near, err
	}
	reach, err := f.reach(b)
	sameAsNear := slices.EqualFunc(near.Round, reach.Round, func(a, b int32) bool { return a > 0 == (b > 0) })
	if err != nil || !f.wins(reach, reach.Exit) || sameAsNear && !f.wins(reach, false) {
		return reach, err
	}
	return answer.Reach{}, answer.ErrUnsuited
}

// rulesOut reports whether a flood that takes no pickup of the item shows that the fault cannot occur.
func (f *floods) rulesOut(b *budget.Budget, item world.Item, fault func(inv world.Inventory, onExit bool) bool) bool {
	if f.world == nil || !f.world.Win.Monotone() {
		return false
	}
	reach, _ := flood.ReachWithout(b, f.world, func(t *world.Tile) bool {
		return slices.ContainsFunc(t.Parts, func(p world.Part) bool { return p.Gift(item) > 0 })
	})
	return reach.Decided && !fault(f.haul(reach), reach.Exit)
}
