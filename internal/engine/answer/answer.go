// Package answer holds the questions that engines take and the answers that they give.
package answer

import (
	"errors"

	"github.com/latchkey/latchkey/internal/model/world"
)

// ErrUnsuited is how an engine declines a world that lacks a property it rests on. The dispatcher then tries the next.
var ErrUnsuited = errors.New("the engine does not apply to this world")

// A Query asks for the cheapest winning play, whatever the world's limit.
type Query struct {
	CostOnly bool // the moves are not wanted
	Enough   int  // a win that costs no more will do, and need not come as Decided
}

// A Route answers a question about the best play. The zero value is "undecided, nothing known".
type Route struct {
	Decided    bool        // Found and Cost are final
	Found      bool        // there is such a play; if not Decided, the best one so far
	Cost       int         // if Found
	Play       *world.Play // if Found; may be nil for a CostOnly query
	Gained     int         // for a question about the best haul
	LowerBound int         // if not Decided: no winning play costs less
	GainBound  int         // if not Decided, and above 0: no play within the limit gains more
}

// Reach says what some play can get. If it is not Decided, what it marks as reached is still so.
type Reach struct {
	Decided   bool
	Exit      bool
	Round     []int32 // by index in the world's Pickups: 0 if not reached, otherwise its round, or 1 without HasRounds
	HasRounds bool
}

// A Witness is a play that shows something.
type Witness struct {
	Play *world.Play
	At   world.Cell // the place of its last move, or else where it starts
	Cost int
}
