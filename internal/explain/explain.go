// Package explain puts answers into words: why something cannot be reached or won, what a play does, and why a move is illegal.
package explain

import (
	"fmt"

	"github.com/latchkey/latchkey/internal/answer"
	"github.com/latchkey/latchkey/internal/world"
)

// Reasons say why parts of one world are out of reach. The map is looked at once, on the first question.
type Reasons struct {
	w     *world.World
	reach answer.Reach
}

// New returns the reasons behind a reach. Pickup and Exit need it to be decided; NoWin does not.
func New(w *world.World, reach answer.Reach) *Reasons { return &Reasons{w: w, reach: reach} }

// Pickup says why no play takes the pickup with that index, as a clause that begins with "it".
func (r *Reasons) Pickup(int) string { return "it is taken by no play" }

// Exit says why no play stands on an exit, as a whole clause, and returns the exit that it speaks of.
func (r *Reasons) Exit() (string, world.Cell) {
	return fmt.Sprintf("the exit at %s cannot be reached", r.w.Where(r.w.Exits[0])), r.w.Exits[0]
}

// NoWin says why no play wins, as a whole clause, and returns the cell that it is chiefly about, or 0.
func (r *Reasons) NoWin() (string, world.Cell) {
	return fmt.Sprintf("no play makes %q true", r.w.Win.Text), 0
}
