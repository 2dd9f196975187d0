package latchkey

import (
	"context"

	"github.com/latchkey/latchkey/internal/engine"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bug"
	"github.com/latchkey/latchkey/internal/verdict/explain"
	"github.com/latchkey/latchkey/internal/verdict/remark"
)

// Reachability is the answer of [World.Reach].
type Reachability struct {
	Status     Status           `json:"-"`                     // Decided or Undecided
	Exit       bool             `json:"exit"`                  // an exit can be stood on
	Items      map[string]Tally `json:"items"`                 // each item that a pickup gives
	Pickups    []Pickup         `json:"pickups"`               // by floor, row and column
	ExitReason string           `json:"exit_reason,omitempty"` // why no exit can be stood on, if the world has one
	Remarks    []string         `json:"remarks,omitempty"`     // if the world has no goal, and so no check: the doors and links that look like slips
	Reason     string           `json:"reason,omitempty"`      // why it is Undecided
	Stopped    error            `json:"-"`                     // if Undecided: ErrMemory, or the context's error
}

// A Tally counts an item in units.
type Tally struct {
	Reachable int `json:"reachable"`
	Total     int `json:"total"`
}

// A Pickup is a thing that gives something, and whether a play can take it.
type Pickup struct {
	At        Place          `json:"at"`
	Gives     map[string]int `json:"gives"` // shared between pickups of one kind
	Reachable bool           `json:"reachable"`
	Round     int            `json:"round,omitempty"`  // from 1, in a world of only walls, pickups and conditions without "not"; otherwise 0
	Reason    string         `json:"reason,omitempty"` // why it is not reachable, as a clause that begins with "it"
}

// Reach returns what some play can get, ignoring the win condition and the limit. If time or memory runs out the
// status is [Undecided] and the error is nil; what is marked as reachable then still is, and the rest is unknown.
func (w *World) Reach(ctx context.Context, opts *Options) (Reachability, error) {
	inner := world.Of(w)
	b := newBudget(ctx, opts)
	reach, stopped := engine.Reach(b, inner)
	if bug.Is(stopped) {
		return Reachability{}, ownFault(inner, stopped)
	}
	r := Reachability{Status: Decided, Exit: reach.Exit, Items: map[string]Tally{}, Pickups: make([]Pickup, len(inner.Pickups))}
	reasons := explain.New(b, inner)
	if !reach.Decided {
		r.Status = Undecided
		r.Reason, r.Stopped = whyStopped(stopped)
	} else if !reach.Exit && len(inner.Exits) > 0 {
		r.ExitReason = reasons.Exit().Text
	}
	if inner.CheckGoal() != nil {
		r.Remarks = remark.On(inner)
	}
	gifts := map[*world.Kind]map[string]int{}
	for i, thing := range inner.Pickups {
		if gifts[thing.Kind] == nil {
			gifts[thing.Kind] = countsOf(inner, thing.Gives)
		}
		p := Pickup{At: publicPlace(inner, inner.ShownThing(thing.Kind, thing.First)), Gives: gifts[thing.Kind], Reachable: i < len(reach.Round) && reach.Round[i] > 0}
		if p.Reachable && reach.HasRounds {
			p.Round = int(reach.Round[i])
		} else if !p.Reachable && reach.Decided {
			p.Reason = reasons.Pickup(i).Text
		}
		r.Pickups[i] = p
		for _, gift := range thing.Gives {
			tally := r.Items[inner.Items[gift.Item]]
			if tally.Total += gift.N; p.Reachable {
				tally.Reachable += gift.N
			}
			r.Items[inner.Items[gift.Item]] = tally
		}
	}
	return r, nil
}

func countsOf(w *world.World, amounts []world.Amount) map[string]int {
	counts := make(map[string]int, len(amounts))
	for _, a := range amounts {
		counts[w.Items[a.Item]] = a.N
	}
	return counts
}
