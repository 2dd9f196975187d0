package latchkey

import (
	"fmt"

	"github.com/latchkey/latchkey/internal/model/world"
)

// A Direction is the way that a move goes.
type Direction string

// The directions.
const (
	Up    Direction = "up"
	Down  Direction = "down"
	Left  Direction = "left"
	Right Direction = "right"
)

// Traits say what a glyph stands for. The zero value is plain floor.
type Traits struct {
	Wall  bool // cannot be entered
	Start bool // a player begins here
	Exit  bool // standing here makes "exit" true in the win condition
	Final bool // cannot be left

	Needs   string         // a condition, such as "flippers or boat", tested on every entry
	Spends  map[string]int // paid on the first entry; the thing is then open for good
	Gives   map[string]int // received on the first entry
	Toggles string         // an item whose count goes to 0 on entry if it was above 0, and otherwise to 1

	OneWay Direction // can be entered and left only by a move that way
	Link   rune      // whoever enters lands on the one other cell with this glyph
	Bump   bool      // used from next to it, like a chest: the player stays put
	Cost   int       // of a move into it; 0 stands for 1
	Join   bool      // cells of this glyph that touch by a side are one thing
}

// A Legend says what each glyph stands for. Compile it once: it never changes, and serves any number of
// builders on any number of goroutines.
type Legend struct{ compiled *world.Legend }

// NewLegend compiles the default legend with the given entries added, each replacing its glyph's default whole.
//
// By default '#' is wall, '.' and ' ' are floor, '@' is a start, '>' is an exit, 'a' to 'z' give the item
// of that name, 'A' to 'Z' need it, and '$' gives "treasure".
func NewLegend(entries map[rune]Traits) (*Legend, error) {
	all := world.DefaultEntries()
	for glyph, t := range entries {
		all[glyph] = world.Traits{
			Wall: t.Wall, Start: t.Start, Exit: t.Exit, Final: t.Final,
			Needs: world.Setting{Text: t.Needs}, Spends: world.Counts(t.Spends), Gives: world.Counts(t.Gives), Toggles: t.Toggles,
			OneWay: string(t.OneWay), LinkGlyph: t.Link, Bump: t.Bump, Cost: t.Cost, Join: t.Join,
			Source: world.Source{File: fmt.Sprintf("legend entry %q", glyph)},
		}
	}
	compiled, err := world.NewLegend(all)
	if err != nil {
		return nil, publicError(err)
	}
	return &Legend{compiled}, nil
}
