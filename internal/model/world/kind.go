package world

import (
	"slices"
	"strings"
)

// Traits describe a thing as the user wrote it. The zero value is plain floor.
type Traits struct {
	Wall, Start, Exit, Final, Bump, Join bool

	NotWall       bool // says `wall = false`, which lifts the wall of other things in its cell
	Needs         Setting
	Spends, Gives []Count
	Toggles       string
	OneWay        string // "", "up", "down", "left" or "right"
	Cost          int    // 0 stands for 1
	LinkGlyph     rune   // the link's target is the one other cell with this glyph
	LinkPlace     *Place // or it is this place

	Label  string // what the editor calls the thing: its class or name
	Object string // the editor's own id for it
	Source Source
}

// Flags say which traits a kind, a tile or a whole world has.
type Flags uint32

// The flags. A cell with none is plain floor.
const (
	Wall Flags = 1 << iota
	Start
	Exit
	Final
	Needs
	NeedsNot // a `needs` that more items can make false
	Spends
	Gives
	Toggles
	OneWay
	Link
	Bump
	Costly  // costs more than 1
	Grouped // one thing covers several cells
	Stacked // several things with an effect on entry share a cell

	joins
	needsAll // a `needs` with `all`, whose name must be checked
	unknownGlyph

	// OnEntry are the traits that act when a thing is entered, but not on a move within it.
	OnEntry = Needs | Spends | Gives | Toggles | Link | Bump
)

// A Kind is a thing's traits, checked and with its items numbered.
type Kind struct {
	Flags         Flags
	Needs         *Condition // or nil
	Spends, Gives []Amount
	Adds          []Change // Gives, and the tallies that rise with it
	Toggles       Item     // if Flags has Toggles
	Dirs          DirSet   // in which it can be entered and left
	Cost          int
	Glyph         rune // 0 for an editor's thing
	Traits        Traits
}

// Gift returns how much of the item the kind gives.
func (k *Kind) Gift(item Item) int {
	for _, gift := range k.Gives {
		if gift.Item == item {
			return gift.N
		}
	}
	return 0
}

func compile(t Traits, glyph rune, items *itemTable) (*Kind, error) {
	k := &Kind{Dirs: AnyDir, Cost: max(t.Cost, 1), Glyph: glyph, Traits: t}
	var err error
	if t.Needs.Text != "" {
		if t.Needs.Source == (Source{}) {
			t.Needs.Source = Source{File: t.Source.File, Line: t.Source.Line}
		}
		if k.Needs, err = parseCondition(t.Needs, items, false); err != nil {
			return nil, err
		}
	}
	if k.Spends, err = items.amounts(t.Spends, t.Source); err != nil {
		return nil, err
	}
	if k.Gives, err = items.amounts(t.Gives, t.Source); err != nil {
		return nil, err
	}
	for _, gift := range k.Gives {
		k.Adds = append(k.Adds, Change{gift.Item.Count(), gift.N}, Change{gift.Item.Tally(), 1})
	}
	if len(k.Gives) > 0 {
		k.Adds = append(k.Adds, Change{EveryPickup, 1})
	}
	if t.Toggles != "" {
		if k.Toggles, err = items.intern(t.Toggles, t.Source); err != nil {
			return nil, err
		}
	}
	if t.OneWay != "" {
		d := slices.Index(dirNames[:], t.OneWay)
		if d < 0 {
			return nil, t.Source.Errorf("oneway is %q", t.OneWay).Hintf("use one of %s", strings.Join(dirNames[:], ", "))
		}
		k.Dirs = 1 << d
	}
	if t.Cost < 0 || t.Cost > MaxCost {
		return nil, t.Source.Errorf("cost is %d", t.Cost).Hintf("use a whole number from 1 to %d", MaxCost)
	}
	k.setFlags()
	return k, nil
}

func (k *Kind) setFlags() {
	t := &k.Traits
	for _, trait := range []struct {
		flag Flags
		has  bool
	}{
		{Wall, t.Wall}, {Start, t.Start}, {Exit, t.Exit}, {Final, t.Final}, {Bump, t.Bump},
		{Needs, k.Needs != nil}, {NeedsNot, k.Needs != nil && !k.Needs.Monotone()},
		{Spends, len(k.Spends) > 0}, {Gives, len(k.Gives) > 0}, {Toggles, t.Toggles != ""},
		{OneWay, k.Dirs != AnyDir}, {Link, t.LinkGlyph != 0 || t.LinkPlace != nil}, {Costly, k.Cost > 1},
	} {
		if trait.has {
			k.Flags |= trait.flag
		}
	}
	if k.Needs != nil {
		k.Needs.Atoms(func(atom *Condition, _ bool) {
			if atom.Slot.IsTally() {
				k.Flags |= needsAll
			}
		})
	}
	if t.Join && k.Flags&OnEntry != 0 { // without an effect on entry, joining changes nothing
		k.Flags |= joins
	}
}
