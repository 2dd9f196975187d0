// Package worldtest makes worlds for tests and benchmarks, and checks plays against the rules.
package worldtest

import (
	"bytes"
	"fmt"
	"image"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/latchkey/latchkey/internal/model/world"
)

// A Sketch is a world as glyphs. It prints as a world file, so that a failure can be run again by hand.
type Sketch struct {
	Legend  map[rune]world.Traits // beside the default legend
	Floors  []string              // rows separated by line breaks
	Objects []Object
	Sites   []Site // in place of floors
	world.Rules
}

// An Object is one thing on a rectangle of the first floor, on top of what the glyphs put there.
type Object struct {
	world.Traits
	image.Rectangle
}

// Needs returns the traits of a door.
func Needs(condition string) world.Traits { return world.Traits{Needs: world.Setting{Text: condition}} }

// Count returns a list of one count.
func Count(name string, n int) []world.Count { return []world.Count{{Name: name, N: n}} }

// Build returns the sketch's world.
func (s Sketch) Build() (*world.World, error) {
	legend, err := world.DefaultLegend().With(s.Legend)
	if err != nil {
		return nil, err
	}
	b := world.NewBuilder(legend)
	b.Rules = s.Rules
	for i, floor := range s.Floors {
		draft := b.AddRows("", bytes.Fields([]byte(floor)), world.Source{})
		for j := 0; i == 0 && j < len(s.Objects); j++ {
			o, part := s.Objects[j], b.DefineObject(s.Objects[j].Traits)
			for n := range o.Dx() * o.Dy() {
				draft.Put(o.Min.X+n%o.Dx(), o.Min.Y+n/o.Dx(), part)
			}
		}
	}
	for _, site := range s.Sites {
		site.addTo(b)
	}
	return b.Build()
}

// Must returns the sketch's world, or fails the test.
func (s Sketch) Must(t testing.TB) *world.World {
	t.Helper()
	w, err := s.Build()
	if err != nil {
		t.Fatalf("%v\n%v", err, s)
	}
	return w
}

func (s Sketch) String() string {
	top := fields{}
	top.text("win", s.Win.Text)
	top.text("start", s.Start.Text)
	have := map[string]int{}
	for _, c := range s.Have {
		have[c.Name] = c.N
	}
	top.counts("have", world.Counts(have))
	top.names("required", s.Required)
	top.names("order", s.Order)
	if s.Limit != nil {
		top.add("limit = %d", *s.Limit)
	}
	top.moveRules(&s.Rules)
	top.add("[legend]")
	for _, glyph := range slices.Sorted(maps.Keys(s.Legend)) {
		top.add("%q = { %s }", string(glyph), strings.Join(traitFields(s.Legend[glyph]), ", "))
	}
	for _, floor := range s.Floors {
		top.add("[[floor]]\ngrid = '''\n%s\n'''", strings.Join(strings.Fields(floor), "\n"))
	}
	for _, site := range s.Sites {
		top.add("%v", site)
	}
	for _, o := range s.Objects {
		top.add("# and one object on %v: %s", o.Rectangle, strings.Join(traitFields(o.Traits), ", "))
	}
	return strings.Join(top, "\n") + "\n"
}

func traitFields(t world.Traits) fields {
	var f fields
	for name, set := range map[string]bool{
		"wall": t.Wall, "start": t.Start, "exit": t.Exit, "final": t.Final, "bump": t.Bump, "join": t.Join, "again": t.Again,
		"crumbles": t.Crumbles, "resets": t.Resets, "checkpoint": t.Checkpoint, "deadly": t.Deadly, "slide": t.Ice,
		"block": t.Block, "hole": t.Hole, "heavy": t.Heavy, "platform": t.Platform, "climb": t.Climb,
	} {
		if set {
			f.add("%s = true", name)
		}
	}
	f.text("needs", t.Needs.Text)
	f.text("toggles", t.Toggles)
	f.text("oneway", t.OneWay)
	f.text("slide", t.Belt)
	f.text("unless", t.Unless.Text)
	f.text("plate", t.Plate)
	f.counts("sets", t.Sets)
	f.counts("spends", t.Spends)
	f.counts("gives", t.Gives)
	if t.LinkGlyph != 0 {
		f.text("link", string(t.LinkGlyph))
	}
	if t.Cost != 0 {
		f.add("cost = %d", t.Cost)
	}
	slices.Sort(f)
	return f
}

type fields []string

func (f *fields) moveRules(r *world.Rules) {
	caps := map[string]int{}
	for _, c := range r.Caps {
		caps[c.Name] = c.N
	}
	f.counts("cap", world.Counts(caps))
	f.text("diagonal", r.Diagonal.Text)
	if r.Warp != nil && r.Warp.Text == "" {
		f.add("warp = true")
	} else if r.Warp != nil {
		f.text("warp", r.Warp.Text)
	}
	if r.SideView != nil {
		var jumps fields
		for _, j := range r.SideView.Jumps {
			jump := fields{fmt.Sprintf("up = %d, across = %d", j.Up, j.Across)}
			jump.text("needs", j.Needs.Text)
			jumps.add("{ %s }", strings.Join(jump, ", "))
		}
		f.add("jump = [%s]", strings.Join(jumps, ", "))
	}
}

func (f *fields) add(format string, args ...any) { *f = append(*f, fmt.Sprintf(format, args...)) }

func (f *fields) text(key, value string) {
	if value != "" {
		f.add("%s = %q", key, value)
	}
}

func (f *fields) counts(key string, counts []world.Count) {
	var table fields
	for _, c := range counts {
		table.add("%q = %d", c.Name, c.N)
	}
	if table != nil {
		f.add("%s = { %s }", key, strings.Join(table, ", "))
	}
}

func (f *fields) names(key string, names []world.Setting) {
	var list fields
	for _, name := range names {
		list.add("%q", name.Text)
	}
	if list != nil {
		f.add("%s = [%s]", key, strings.Join(list, ", "))
	}
}
