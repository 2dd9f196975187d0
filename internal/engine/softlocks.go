package engine

import (
	"github.com/latchkey/latchkey/internal/compile/lower"
	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/engine/push"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bug"
)

// A Softlock is a play whose last move leaves a world that could be won unwinnable.
type Softlock struct {
	answer.Witness
	Accepted []int // the indexes in the world's Accepted that name the place of that move
}

// Softlocks returns a soft-lock for each accepted place that has one, until it finds one that is not accepted.
// The world must be winnable. If all are accepted and the error is nil, there is no other.
func (q *Inquiry) Softlocks() (locks []Softlock, err error) {
	if q.floods.world != nil && q.w.Win.Monotone() { // nothing is lost, and every move can be undone
		return nil, nil
	}
	if lock, err := q.blunder(); lock != nil || bug.Is(err) {
		return lock, err
	}
	r, err := q.prepare(&q.lean)
	if err != nil {
		return nil, err
	}
	plays, stopped := r.Softlocks()
	for _, play := range plays {
		found, err := q.witness(r.stage, play, q.isNotWon)
		if err != nil {
			return locks, err
		}
		locks = append(locks, Softlock{*found, lower.Acceptances(q.w, found.At)})
	}
	return locks, stopped
}

func (q *Inquiry) isNotWon(s *world.State) bool { return !q.w.Won(s) }

// blunder asks the engine for blocks for a fatal push. Finding none proves nothing.
func (q *Inquiry) blunder() ([]Softlock, error) {
	if q.win == nil || q.w.Has&world.Block == 0 || len(q.w.Accepted) > 0 {
		return nil, nil
	}
	play, err := push.Blunder(q.b, lower.Relevant(q.w, lower.Focus{Costs: true}), q.win.Play)
	if play == nil {
		return nil, err
	}
	found, err := verifyWitness(q.w, play, q.isNotWon)
	if err != nil {
		return nil, err
	}
	return []Softlock{{Witness: *found}}, nil
}
