package explain

import "github.com/latchkey/latchkey/internal/model/world"

// bounds enclose every inventory that a play can hold. What they rule out is certain; what they allow may not be possible.
type bounds struct {
	least, most world.Inventory
	exit        bool                   // an exit may be stood on
	spent       []bool                 // by item: something spends it
	toggled     []bool                 // by item: something toggles it
	free        map[world.ThingID]bool // the pickups under the starts, which are never paid for
}

// newBounds allows for the pickups that may be taken, and for no switch.
func newBounds(w *world.World, mayTake func(pickup int) bool) *bounds {
	begun := w.Begin(w.Starts)
	b := &bounds{
		least: begun.Inventory, most: w.Holding(mayTake), exit: true, free: begun.Used,
		spent: make([]bool, len(w.Items)), toggled: make([]bool, len(w.Items)),
	}
	for _, id := range w.Used {
		for _, p := range w.Tiles[id].Parts {
			for _, price := range p.Spends {
				b.spent[price.Item], b.least[price.Item.Count()] = true, 0
			}
			if p.Flags&world.Toggles != 0 {
				b.toggled[p.Toggles] = true
			}
		}
	}
	return b
}

// allowSwitch widens the bounds for a switch of the item. It is called once an item at most.
func (b *bounds) allowSwitch(w *world.World, item world.Item) {
	b.least[item.Count()] = 0
	if w.Initial[item.Count()] == 0 {
		b.most[item.Count()]++
	}
}

// may reports whether the condition can have that value.
func (b *bounds) may(c *world.Condition, value bool) bool { return b.culprit(c, value) == nil }

// culprit returns an atom that keeps the condition from having that value, or nil if it can have it.
func (b *bounds) culprit(c *world.Condition, value bool) *world.Condition {
	switch c.Op {
	case world.AtLeast:
		if value && b.most[c.Slot] < c.N || !value && b.least[c.Slot] >= c.N {
			return c
		}
		return nil
	case world.OnExit:
		if value && !b.exit {
			return c
		}
		return nil
	case world.Not:
		return b.culprit(c.Args[0], !value)
	}
	needsEvery := (c.Op == world.And) == value
	var first *world.Condition
	for _, arg := range c.Args {
		atom := b.culprit(arg, value)
		if (atom != nil) == needsEvery {
			return atom
		}
		if first == nil {
			first = atom
		}
	}
	return first
}

// unaffordable returns a price of the thing that no play can pay.
func (b *bounds) unaffordable(t world.Thing) (world.Amount, bool) {
	for _, price := range t.Spends {
		if price.N > b.most[price.Item.Count()] && !b.free[t.ID] {
			return price, true
		}
	}
	return world.Amount{}, false
}

// obstacleOf says how far a thing stands in the way of whoever enters it.
func (b *bounds) obstacleOf(t world.Thing) obstacle {
	if _, dear := b.unaffordable(t); dear || t.Needs != nil && !b.may(t.Needs, true) {
		return shutDoor
	}
	if t.Flags&world.Spends != 0 && !b.free[t.ID] || t.Flags&world.NeedsNot != 0 {
		return fickleDoor
	}
	if t.Needs == nil {
		return noObstacle
	}
	found := steadyDoor
	t.Needs.Atoms(func(atom *world.Condition, _ bool) {
		if item := atom.Slot.Item(); !atom.Slot.IsTally() && (b.spent[item] || b.toggled[item]) {
			found = fickleDoor
		}
	})
	return found
}
