// Package trace follows a play move by move, for whatever retells it.
package trace

import "github.com/latchkey/latchkey/internal/model/world"

// A Walker makes the moves of one play. A move that changes no count allocates nothing.
type Walker struct {
	*world.State
	Moves int // how many were legal
	Cost  int

	world   *world.World
	effects []world.Effect
	scratch [4]world.Thing
}

// Begin returns a walker before the first move, and the effects of the pickups under the starts.
func Begin(w *world.World, starts []world.Cell) (*Walker, []world.Effect) {
	k := &Walker{State: w.Begin(starts), world: w}
	for _, t := range w.PickupsUnder(starts) {
		for _, gift := range t.Gives {
			k.effects = append(k.effects, world.Effect{Trait: world.Gives, Thing: t, Amount: gift})
		}
	}
	return k, k.effects
}

// Step makes a move, unless it is refused. What it returns is valid until the next step.
func (k *Walker) Step(turn world.Turn) (world.Move, []world.Effect, world.Refusal) {
	player := turn.Player()
	k.effects = k.effects[:0]
	m, refusal := k.world.Move(k.At[player], turn.Dir(), k.scratch[:])
	if refusal == world.Legal && k.changesNothing(m.Entered) {
		k.At[player] = m.Landing
	} else {
		m, refusal = k.world.Play(k.State, player, turn.Dir(), func(e world.Effect) { k.effects = append(k.effects, e) })
	}
	if refusal == world.Legal {
		k.Moves++
		k.Cost += m.Cost
	}
	return m, k.effects, refusal
}

// changesNothing reports whether the things let the player in and leave the inventory as it is.
func (k *Walker) changesNothing(entered []world.Thing) bool {
	for _, t := range entered {
		if t.Flags&world.Toggles != 0 || t.Flags&(world.Spends|world.Gives) != 0 && !k.Used[t.ID] ||
			t.Needs != nil && !t.Needs.Holds(k.Inventory, false) {
			return false
		}
	}
	return true
}
