package starter

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/internal/format/editor"
	"github.com/latchkey/latchkey/internal/format/rules"
)

// A thing is an object, or all the cells of a layer that hold one tile or value.
type thing struct {
	*editor.Thing
	level *editor.Level
	layer *editor.Layer
	kind  *kind // of an object
}

func (t *thing) isObject() bool { return t.Shape != nil }

func (t *thing) count() int {
	if t.isObject() {
		return 1
	}
	return t.Count
}

// box returns where it is: for a tile, its first cell.
func (t *thing) box() editor.Box {
	if t.isObject() {
		return t.Shape.Box()
	}
	return t.layer.CellBox(t.First)
}

// picture returns the name of its image, if that shows it alone.
func (t *thing) picture() string {
	if t.Tile == nil || t.Tile.File == "" {
		return ""
	}
	return editor.Stem(t.Tile.Image)
}

func (t *thing) hasMarkup() bool { return slices.ContainsFunc(t.Properties.Names(), rules.IsMarkup) }

func (t *thing) fields() []string {
	fields := []string{"name", "id"}
	for _, name := range t.Properties.Names() {
		fields = append(fields, "property."+name)
	}
	return fields
}

// texts returns the values of a field, which is named as in a match. References and points have none.
func (t *thing) texts(field string) []string {
	name, isProperty := strings.CutPrefix(field, "property.")
	var value editor.Value
	switch {
	case isProperty:
		value, _ = t.Properties.Get(name)
	case field == "name":
		value = editor.Text(t.Name)
	case field == "class":
		value = editor.Text(t.Class)
	case field == "id":
		value = editor.Text(t.ID)
	}
	return editor.Value(filter(value, func(s editor.Scalar) bool { return !s.IsRef && s.Point == nil && !value.HasClass() })).Texts()
}

// elements is texts with every "a, b" taken as two, as a rule takes it.
func (t *thing) elements(field string) []string {
	return editor.Text(strings.Join(t.texts(field), ",")).Split().Texts()
}

// A test is one part of a rule's match: class = "Door".
type test struct{ field, text string }

// A kind is all the things that some tests pick out.
type kind struct {
	tests  []test
	name   string // what its purpose is guessed from
	role   role
	things []*thing
	fields map[string]*column // worked out on first use

	isSwitched bool // a switch refers to one of them
	isWired    bool // its properties name switches, or what it switches
	isSettled  bool // there is a proposal for what it chiefly is
}

// by returns the field that tells it from other kinds.
func (k *kind) by() string { return k.tests[len(k.tests)-1].field }

func (k *kind) isObject() bool { return k.things[0].isObject() }

func (k *kind) count() int { return total(k.things) }

// commonest returns nil if there are no kinds.
func commonest(kinds []*kind) *kind {
	if len(kinds) == 0 {
		return nil
	}
	return slices.MaxFunc(kinds, func(a, b *kind) int { return a.count() - b.count() })
}

func thingsOf(kinds []*kind) (things []*thing) {
	for _, k := range kinds {
		things = append(things, k.things...)
	}
	return things
}

func total(things []*thing) int {
	n := 0
	for _, t := range things {
		n += t.count()
	}
	return n
}

// where returns those of the kind that have the value.
func (k *kind) where(field, text string) *kind {
	things := filter(k.things, func(t *thing) bool { return slices.Contains(t.texts(field), text) })
	return &kind{tests: append(slices.Clip(k.tests), test{field, text}), name: text, role: k.role, things: things}
}

// A column is what the things of a kind have in one field.
type column struct {
	values     tally
	holdsNames bool
}

func (k *kind) columns() map[string]*column {
	if k.fields != nil {
		return k.fields
	}
	k.fields = map[string]*column{}
	for _, t := range k.things {
		for _, field := range append(t.fields(), "class") {
			if k.fields[field] == nil {
				k.fields[field] = &column{tally{}, !says(nameOf(field), cosmeticWords)}
			}
			c := k.fields[field]
			for _, text := range t.texts(field) {
				c.holdsNames = c.holdsNames && text != "true" && text != "false" && !isProse(text)
			}
			for _, text := range t.elements(field) {
				c.values[text] += t.count()
			}
		}
	}
	return k.fields
}

// properties returns the fields that are properties of its things, in order.
func (k *kind) properties() []string {
	return filter(slices.Sorted(maps.Keys(k.columns())), func(field string) bool { return field != nameOf(field) && field != k.by() })
}

// values counts the values of a field.
func (k *kind) values(field string) tally {
	if c := k.columns()[field]; c != nil {
		return c.values
	}
	return nil
}

// property returns the first property whose name has one of the words, and whose values can be names.
func (k *kind) property(wanted string) string {
	for _, field := range k.properties() {
		if says(nameOf(field), wanted) && k.holdsNames(field) {
			return field
		}
	}
	return ""
}

// holdsNames tells values that may identify something from flags, dialogue and looks.
func (k *kind) holdsNames(field string) bool {
	return len(k.values(field)) > 0 && k.columns()[field].holdsNames
}

func nameOf(field string) string { return strings.TrimPrefix(field, "property.") }

// hole returns what a trait writes for the value of a field.
func hole(field string) string { return "{" + nameOf(field) + "}" }

// A tally counts how often each text occurs.
type tally map[string]int

func (t tally) texts() []string { return slices.Sorted(maps.Keys(t)) }

// list words the commonest texts with their counts.
func (t tally) list(most int) string {
	texts := slices.SortedFunc(maps.Keys(t), func(a, b string) int { return cmp.Or(t[b]-t[a], strings.Compare(a, b)) })
	for i, text := range texts {
		texts[i] = fmt.Sprintf("%.30s (%d)", text, t[text])
	}
	return first(texts, most)
}

func first(list []string, most int) string {
	if len(list) > most {
		list = append(list[:most:most], fmt.Sprintf("and %d more", len(list)-most))
	}
	return strings.Join(list, ", ")
}
