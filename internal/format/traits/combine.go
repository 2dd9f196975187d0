package traits

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
)

// Combine adds more traits to t, so that one thing acts as the two would together: items add up, and both conditions
// must hold. Links and joining are left to the caller. If no one thing can, it returns the trait in which they clash.
func Combine(t *world.Traits, more world.Traits) (clash string) {
	trades := func(t *world.Traits) bool { return len(t.Spends)+len(t.Gives) > 0 }
	carries := func(t *world.Traits) bool { return t.Deadly || t.Ice || t.Belt != "" }
	switch {
	case t.Toggles != "" && more.Toggles != "":
		return "toggles"
	case t.Plate != "" && more.Plate != "":
		return "plate"
	case t.OneWay != "" && more.OneWay != "" && t.OneWay != more.OneWay:
		return "oneway"
	case trades(t) && trades(&more) && t.Again != more.Again:
		return "again"
	case carries(t) && carries(&more) && t.Unless.Text != more.Unless.Text:
		return "unless"
	}
	theirs := truths(&more)
	for i, truth := range truths(t) {
		*truth = *truth || *theirs[i]
	}
	t.Needs, t.Unless, t.Cost = both(t.Needs, more.Needs), both(t.Unless, more.Unless), max(t.Cost, more.Cost)
	t.Spends, t.Gives, t.Sets = slices.Concat(t.Spends, more.Spends), slices.Concat(t.Gives, more.Gives), slices.Concat(t.Sets, more.Sets)
	t.Toggles, t.Plate = cmp.Or(t.Toggles, more.Toggles), cmp.Or(t.Plate, more.Plate)
	t.OneWay, t.Belt = cmp.Or(t.OneWay, more.OneWay), cmp.Or(t.Belt, more.Belt)
	return ""
}

func truths(t *world.Traits) []*bool {
	return []*bool{
		&t.Wall, &t.Start, &t.Exit, &t.Final, &t.Bump, &t.Again, &t.Crumbles, &t.Resets, &t.Checkpoint, &t.Deadly,
		&t.Ice, &t.Block, &t.Hole, &t.Heavy, &t.Platform, &t.Climb,
	}
}

// both returns the condition that two others hold. Either may be empty.
func both(a, b world.Setting) world.Setting {
	switch {
	case a.Text == "":
		return b
	case b.Text != "" && b.Text != a.Text:
		a.Text, a.Source.Column = "("+a.Text+") and ("+b.Text+")", 0
	}
	return a
}
