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
	strides []Stride
	note    func(world.Effect)
}

// Begin returns a walker before the first move, and the effects of the pickups under the starts.
func Begin(w *world.World, starts []world.Cell) (*Walker, []world.Effect) {
	k := newWalker(w, w.Begin(starts))
	for _, t := range w.PickupsUnder(starts) {
		for _, gift := range t.Gives {
			k.note(world.Effect{Trait: world.Gives, Thing: t, Amount: gift, At: t.First})
		}
	}
	return k, k.effects
}

func newWalker(w *world.World, s *world.State) *Walker {
	k := &Walker{State: s, world: w}
	k.note = func(e world.Effect) { k.effects = append(k.effects, e) }
	return k
}

// Fork returns a walker that goes on from here on its own.
func (k *Walker) Fork() *Walker {
	fork := newWalker(k.world, k.Clone())
	fork.Moves, fork.Cost = k.Moves, k.Cost
	return fork
}

// Step makes a move, unless it is refused. What it returns is valid until the next step.
func (k *Walker) Step(turn world.Turn) (m world.Move, effects []world.Effect, refusal world.Refusal) {
	k.effects = k.effects[:0]
	m, refusal = k.world.Play(k.State, turn, k.note)
	if refusal == world.Legal {
		k.Moves++
		k.Cost += m.Cost
	}
	return m, k.effects, refusal
}
