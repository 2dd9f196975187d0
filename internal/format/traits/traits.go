// Package traits reads traits and item counts from TOML, the same in a legend and in a rule.
package traits

import (
	"slices"
	"strings"

	"github.com/latchkey/latchkey/internal/format/tomlpos"
	"github.com/latchkey/latchkey/internal/model/world"
)

// Names are the keys of the traits that an editor's markup may write without a prefix.
var Names = []string{"wall", "start", "exit", "final", "needs", "spends", "gives", "toggles", "oneway", "link", "bump", "cost", "join"}

// Prefixed are the keys of the other traits.
var Prefixed = []string{"again", "sets", "crumbles", "resets", "checkpoint", "deadly", "slide", "unless", "block", "hole", "plate", "heavy", "platform", "climb"}

// All are the keys of all the traits.
var All = slices.Concat(Names, Prefixed)

// Among returns the keys of the traits that have those flags.
func Among(flags world.Flags) []string {
	return slices.DeleteFunc(strings.Split(flags.String(), ", "), func(key string) bool { return !slices.Contains(All, key) })
}

// Read returns the traits in a table, but for `link`, whose target each format names in its own way.
// It leaves other keys to the caller, and records its errors in the document.
func Read(table *tomlpos.Value) world.Traits {
	t := world.Traits{
		Wall:    table.Get("wall").Bool(),
		Start:   table.Get("start").Bool(),
		Exit:    table.Get("exit").Bool(),
		Final:   table.Get("final").Bool(),
		Needs:   Condition(table.Get("needs")),
		Spends:  Counts(table.Get("spends")),
		Gives:   Counts(table.Get("gives")),
		Toggles: Item(table.Get("toggles")).Text,
		OneWay:  direction(table.Get("oneway"), ""),
		Bump:    table.Get("bump").Bool(),
		Cost:    table.Get("cost").Int(1, world.MaxCost),
		Join:    table.Get("join").Bool(),

		Again:      table.Get("again").Bool(),
		Sets:       Counts(table.Get("sets")),
		Crumbles:   table.Get("crumbles").Bool(),
		Resets:     table.Get("resets").Bool(),
		Checkpoint: table.Get("checkpoint").Bool(),
		Deadly:     table.Get("deadly").Bool(),
		Unless:     Condition(table.Get("unless")),
		Block:      table.Get("block").Bool(),
		Hole:       table.Get("hole").Bool(),
		Plate:      Item(table.Get("plate")).Text,
		Heavy:      table.Get("heavy").Bool(),
		Platform:   table.Get("platform").Bool(),
		Climb:      table.Get("climb").Bool(),
		Source:     table.KeySource,
	}
	if slide := table.Get("slide"); slide.Kind() == tomlpos.Bool {
		t.Ice = slide.Bool()
	} else {
		t.Belt = direction(slide, "true for ice, or for a belt ")
	}
	t.NotWall = table.Get("wall") != nil && !t.Wall
	return t
}

// Condition returns the text of a condition, which the world's builder parses.
func Condition(v *tomlpos.Value) world.Setting {
	return filled(v, `a condition in quotes, like "lamp and coin >= 3"`)
}

// Item returns an item's name.
func Item(v *tomlpos.Value) world.Setting { return filled(v, "an item's name in quotes") }

func filled(v *tomlpos.Value, what string) world.Setting {
	if v != nil && (v.Kind() != tomlpos.String || v.Text() == "") {
		v.Expected(what)
	}
	return v.Setting()
}

func direction(v *tomlpos.Value, otherwise string) string {
	if v == nil {
		return ""
	}
	for d := range world.Dirs {
		if v.Kind() == tomlpos.String && v.Text() == d.String() {
			return d.String()
		}
	}
	v.Expected(otherwise + `"up", "down", "left" or "right"`)
	return ""
}

// Counts reads a name, a list of names or a table of counts. A name that a list repeats is counted each time.
func Counts(v *tomlpos.Value) []world.Count {
	var counts []world.Count
	switch v.Kind() {
	case tomlpos.Absent:
	case tomlpos.Table:
		for _, field := range v.Fields() {
			if field.Key == "" {
				v.Fail(field.KeySource.Errorf("an item has an empty name").Hintf("name it"))
			}
			counts = append(counts, world.Count{Name: field.Key, N: field.Int(0, world.MaxCount)})
		}
	case tomlpos.String, tomlpos.Array:
		index := map[string]int{}
		for _, element := range v.List() {
			name := Item(element).Text
			if _, ok := index[name]; !ok {
				index[name] = len(counts)
				counts = append(counts, world.Count{Name: name})
			}
			counts[index[name]].N++
		}
	default:
		v.Expected("a name in quotes, a list of names, or a table of counts like { coin = 5 }")
	}
	return counts
}
