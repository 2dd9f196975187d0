package world

import (
	"maps"
	"slices"
)

// A Refusal is why a move is illegal.
type Refusal uint8

// The refusals, in the order in which they are tested.
const (
	Legal Refusal = iota
	OffFloor
	IntoWall
	FromFinal
	WrongWay
	NeedsUnmet
	CannotPay
)

// A Move is what a step from a cell would do, whatever the player holds.
type Move struct {
	Target  Cell // the neighbour that is acted on
	Landing Cell // where the player then stands
	Cost    int
	Entered []Thing // the things with an effect on entry; not those that the player already stands in
}

// Move returns the step from a cell in a direction, or why no inventory allows it. Entered reuses scratch.
func (w *World) Move(from Cell, d Dir, scratch []Thing) (Move, Refusal) {
	to := from + w.Step(d)
	here, there := w.Tile(from), w.Tile(to)
	m := Move{Target: to, Landing: to, Cost: there.Cost, Entered: scratch[:0]}
	switch {
	case w.TileID(to) == Void:
		return m, OffFloor
	case there.Flags&Wall != 0:
		return m, IntoWall
	case here.Flags&Final != 0:
		return m, FromFinal
	case !(here.Dirs & there.Dirs).Has(d):
		return m, WrongWay
	case there.Flags&OnEntry == 0:
		return m, Legal
	}
	var acting Flags
	for i, p := range there.Parts {
		if p.Flags&OnEntry != 0 && (p.Group == 0 || !slices.Contains(here.Parts, p)) {
			m.Entered = append(m.Entered, w.thing(to, i, p))
			acting |= p.Flags
		}
	}
	if acting&Link != 0 {
		m.Landing = w.links[to]
	} else if acting&Bump != 0 {
		m.Landing = from
	}
	return m, Legal
}

// A State is the whole position of a play.
type State struct {
	At        []Cell // by player
	Inventory Inventory
	Used      map[ThingID]bool // the things that have been paid for or taken
}

// Begin returns the state before the first move, for players on those cells.
func (w *World) Begin(starts []Cell) *State {
	s := &State{At: slices.Clone(starts), Inventory: slices.Clone(w.Initial), Used: map[ThingID]bool{}}
	for _, t := range w.PickupsUnder(starts) {
		s.Used[t.ID] = true
		s.Inventory.Receive(t.Kind)
	}
	return s
}

// Holding returns the initial inventory with what those pickups give, by their index, and nothing spent.
func (w *World) Holding(taken func(pickup int) bool) Inventory {
	inv := slices.Clone(w.Initial)
	for i, p := range w.Pickups {
		if taken(i) {
			inv.Receive(p.Kind)
		}
	}
	return inv
}

// PickupsUnder returns the pickups that players who begin on those cells take for free.
func (w *World) PickupsUnder(starts []Cell) []Thing {
	var under []Thing
	for _, c := range starts {
		if w.Tile(c).Flags&Gives == 0 {
			continue
		}
		for _, t := range w.Things(c, nil) {
			if t.Flags&Gives != 0 && !slices.Contains(under, t) {
				under = append(under, t)
			}
		}
	}
	return under
}

// Clone returns a copy that can be played on its own.
func (s *State) Clone() *State {
	return &State{slices.Clone(s.At), slices.Clone(s.Inventory), maps.Clone(s.Used)}
}

// OnExit reports whether some player stands on an exit.
func (w *World) OnExit(s *State) bool {
	return slices.ContainsFunc(s.At, func(c Cell) bool { return w.Tile(c).Flags&Exit != 0 })
}

// Won reports whether the world's `win` holds.
func (w *World) Won(s *State) bool { return w.Win.Holds(s.Inventory, w.OnExit(s)) }

// Haul returns how much of the item the pickups taken so far have given.
func (w *World) Haul(s *State, item Item) int {
	haul := 0
	for _, p := range w.Pickups {
		if s.Used[p.ID] {
			haul += p.Gift(item)
		}
	}
	return haul
}

// Gained reports whether the item was held at the start or a pickup has given it.
func (w *World) Gained(inv Inventory, item Item) bool {
	return w.Initial[item.Count()] > 0 || inv[item.Tally()] > w.Initial[item.Tally()]
}

// An Effect is one thing that a move did to the inventory.
type Effect struct {
	Trait  Flags // Spends, Gives or Toggles
	Thing  Thing
	Amount // for Toggles, N is the new count
}

// Play makes one move, and tells observe, which may be nil, of each effect. An illegal move changes nothing.
// This is the definition of the rules: every engine is tested against it.
func (w *World) Play(s *State, player int, d Dir, observe func(Effect)) (Move, Refusal) {
	m, refusal := w.Move(s.At[player], d, nil)
	if refusal != Legal {
		return m, refusal
	}
	var fresh []Thing
	for _, t := range m.Entered {
		if t.Needs != nil && !t.Needs.Holds(s.Inventory, false) {
			return m, NeedsUnmet
		}
		if t.Flags&(Spends|Gives) != 0 && !s.Used[t.ID] {
			fresh = append(fresh, t)
		}
	}
	if !s.Inventory.pay(fresh) {
		return m, CannotPay
	}
	if observe == nil {
		observe = func(Effect) {}
	}
	for _, t := range fresh {
		for _, price := range t.Spends {
			observe(Effect{Spends, t, price})
		}
	}
	for _, t := range fresh {
		s.Used[t.ID] = true
		s.Inventory.Receive(t.Kind)
		for _, gift := range t.Gives {
			observe(Effect{Gives, t, gift})
		}
	}
	for _, t := range m.Entered {
		if t.Flags&Toggles != 0 {
			count := &s.Inventory[t.Toggles.Count()]
			*count = 1 - min(*count, 1)
			observe(Effect{Toggles, t, Amount{t.Toggles, *count}})
		}
	}
	s.At[player] = m.Landing
	return m, Legal
}

// pay takes the prices of all the things, or of none.
func (inv Inventory) pay(things []Thing) bool {
	charge := func(sign int) (solvent bool) {
		solvent = true
		for _, t := range things {
			for _, price := range t.Spends {
				inv[price.Item.Count()] -= sign * price.N
				solvent = solvent && inv[price.Item.Count()] >= 0
			}
		}
		return solvent
	}
	if charge(1) {
		return true
	}
	charge(-1)
	return false
}
