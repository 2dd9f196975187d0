package astar

import (
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
)

// interest is which items and things can affect the answer. Any other pickup or switch is plain floor.
type interest struct {
	matters  []bool // by slot
	falls    []bool // by slot: it is spent or toggled
	hauled   world.Item
	testExit bool
	// forgetful: a best route never returns to a cell, because there is nothing to fetch and nothing is gained by
	// having less. Which things were paid for is then no part of the state.
	forgetful bool
}

func interestIn(w *world.World, hauled world.Item) interest {
	in := interest{matters: make([]bool, len(w.Initial)), falls: make([]bool, len(w.Initial)), hauled: hauled}
	test := func(atom *world.Condition, _ bool) {
		if atom.Op == world.OnExit {
			in.testExit = true
		} else {
			in.matters[atom.Slot] = true
		}
	}
	w.Win.Atoms(test)
	var kinds []*world.Kind
	for _, id := range w.Used {
		for _, p := range w.Tiles[id].Parts {
			kinds = append(kinds, p.Kind)
			if p.Needs != nil {
				p.Needs.Atoms(test)
			}
			for _, price := range p.Spends {
				in.matters[price.Item.Count()], in.falls[price.Item.Count()] = true, true
			}
			if p.Flags&world.Toggles != 0 {
				in.falls[p.Toggles.Count()] = true
			}
		}
	}
	in.forgetful = w.Win.Op == world.OnExit && hauled == noItem && w.Players() == 1 && w.Has&(world.NeedsNot|world.Grouped) == 0 &&
		!slices.ContainsFunc(kinds, func(k *world.Kind) bool { return in.gives(k) || in.toggles(k) })
	return in
}

func (in *interest) gives(k *world.Kind) bool {
	return k.Gift(in.hauled) > 0 || slices.ContainsFunc(k.Adds, func(c world.Change) bool { return in.matters[c.Slot] })
}

func (in *interest) toggles(k *world.Kind) bool {
	return k.Flags&world.Toggles != 0 && in.matters[k.Toggles.Count()]
}

// actsOnce reports whether the first entry differs from later ones.
func (in *interest) actsOnce(k *world.Kind) bool { return k.Flags&world.Spends != 0 || in.gives(k) }

func (in *interest) acts(k *world.Kind) bool {
	return k.Needs != nil || in.actsOnce(k) || in.toggles(k)
}

// canShut reports whether a door that is open may later be shut.
func (in *interest) canShut(k *world.Kind) (shuts bool) {
	if k.Needs != nil {
		k.Needs.Atoms(func(atom *world.Condition, negated bool) { shuts = shuts || negated || in.falls[atom.Slot] })
	}
	return shuts
}
