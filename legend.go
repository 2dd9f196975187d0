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

	// Onward is only for [Traits.Slide]: the way that the player was going.
	Onward Direction = "onward"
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

	Again    bool           // Spends and Gives apply on every entry; what it gives must have a cap
	Sets     map[string]int // on every entry the counts become these
	Crumbles bool           // can be entered only once
	Resets   bool           // entering puts back every block, hole and crumbled thing

	Checkpoint bool      // entering makes this cell the player's home, which at first is their start
	Deadly     bool      // whoever enters goes home with all that is held, which also resets
	Slide      Direction // whoever walks onto it takes another step: that way on a belt, or [Onward] on ice
	Unless     string    // a condition; while it holds, Deadly and Slide are off

	Block bool   // a block that can be pushed begins here
	Hole  bool   // cannot be entered until a block is pushed in
	Plate string // an item whose count is the number of its plates with a block or a player on them
	Heavy bool   // only a block holds this plate down

	Platform bool // cannot be entered by a step down
	Climb    bool // in a side view: a ladder, or water
}

// described returns the traits as the model takes them.
func (t Traits) described(at world.Source) world.Traits {
	inner := world.Traits{
		Wall: t.Wall, Start: t.Start, Exit: t.Exit, Final: t.Final,
		Needs: world.Setting{Text: t.Needs}, Spends: world.Counts(t.Spends), Gives: world.Counts(t.Gives), Toggles: t.Toggles,
		OneWay: string(t.OneWay), LinkGlyph: t.Link, Bump: t.Bump, Cost: t.Cost, Join: t.Join,
		Again: t.Again, Sets: world.Counts(t.Sets), Crumbles: t.Crumbles, Resets: t.Resets,
		Checkpoint: t.Checkpoint, Deadly: t.Deadly, Ice: t.Slide == Onward, Unless: world.Setting{Text: t.Unless},
		Block: t.Block, Hole: t.Hole, Plate: t.Plate, Heavy: t.Heavy, Platform: t.Platform, Climb: t.Climb,
		Source: at,
	}
	if !inner.Ice {
		inner.Belt = string(t.Slide)
	}
	return inner
}

// A Legend says what each glyph stands for. Compile it once: it never changes, and serves any number of
// builders on any number of goroutines.
type Legend struct{ compiled *world.Legend }

// NewLegend compiles the default legend with the given entries added, each replacing its glyph's default whole.
//
// By default '#' is wall, '.' and ' ' are floor, '@' is a start, '>' is an exit, 'a' to 'z' give the item
// of that name, 'A' to 'Z' need it, and '$' gives "treasure".
func NewLegend(entries map[rune]Traits) (*Legend, error) {
	own := map[rune]world.Traits{}
	for glyph, t := range entries {
		own[glyph] = t.described(world.Source{File: fmt.Sprintf("legend entry %q", glyph)})
	}
	compiled, err := world.DefaultLegend().With(own)
	if err != nil {
		return nil, publicError(err)
	}
	return &Legend{compiled}, nil
}
