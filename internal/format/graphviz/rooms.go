package graphviz

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/latchkey/latchkey/internal/format/rules"
	"github.com/latchkey/latchkey/internal/format/traits"
	"github.com/latchkey/latchkey/internal/model/world"
)

// mostUncovered bounds the list of words, as labels that are only the rooms' titles have no end of them.
const mostUncovered = 100

// Labels say what the words of a room's label mean, and those of a way's.
type Labels [world.WayRole + 1]map[string]world.Traits

// A meaning is what a node's or an edge's attributes come to. Those that say the same share one.
type meaning struct {
	part   world.Part
	isWall bool
}

// An interpreter gives attributes their meaning.
type interpreter struct {
	builder   *world.Builder
	labels    Labels
	byText    map[string]*meaning // by the attributes as written
	byTraits  map[string]*meaning
	uncovered map[string]bool
}

// A way is one or more edges.
type way struct {
	from, to int
	name     string
	*meaning
}

// AddTo adds the rooms and the ways to a builder, and the words of labels that mean nothing to its notes.
func (g *Graph) AddTo(b *world.Builder, labels Labels) error {
	in := interpreter{b, labels, map[string]*meaning{}, map[string]*meaning{}, map[string]bool{}}
	rooms := make([]world.Cell, len(g.nodes))
	for i, n := range g.nodes {
		m, err := in.meaningOf(world.RoomRole, n.attrs, n.source)
		if err != nil {
			return err
		}
		if !m.isWall {
			rooms[i] = b.AddRoom(n.name, m.part, n.source)
		}
	}
	var ways []way
	var sources []world.Source
	leads := map[way]bool{}
	for _, e := range g.edges {
		m, err := in.meaningOf(world.WayRole, e.attrs, e.source)
		if err != nil {
			return err
		}
		if m.isWall || e.from == e.to || rooms[e.from] == 0 || rooms[e.to] == 0 {
			continue
		}
		w := way{e.from, e.to, e.attrs.get("name").Text, m}
		direction := strings.ToLower(e.attrs.get("dir").Text)
		if direction == "back" {
			w = w.reversed()
		}
		if !leads[w] && !leads[w.reversed()] {
			ways, sources = append(ways, w), append(sources, e.source)
		}
		if leads[w] = true; direction == "both" || direction == "none" || direction == "" && !e.directed {
			leads[w.reversed()] = true
		}
	}
	for i, w := range ways {
		b.AddWay(w.name, rooms[w.from], rooms[w.to], leads[w.reversed()], w.part, sources[i])
	}
	words := slices.Sorted(maps.Keys(in.uncovered))
	if more := len(words) - mostUncovered; more > 0 {
		words = append(words[:mostUncovered], fmt.Sprintf("and %d more", more))
	}
	b.Uncovered, b.Warnings = words, append(b.Warnings, g.Warnings...)
	b.StartHint = "give one node start=true, or say under [label.room] in a world file which word of a label marks it"
	return nil
}

func (w way) reversed() way {
	w.from, w.to = w.to, w.from
	return w
}

func (in *interpreter) meaningOf(role world.Role, attrs attributes, at world.Source) (*meaning, error) {
	text := role.String()
	for _, a := range attrs {
		if a.key != "name" {
			text += "\x00" + a.key + "=" + a.Text
		}
	}
	if m := in.byText[text]; m != nil {
		return m, nil
	}
	t, err := in.traitsOf(role, attrs, at)
	if err != nil {
		return nil, err
	}
	said := traits.Write(t).TOML()
	if in.byTraits[said] == nil {
		in.byTraits[said] = &meaning{isWall: t.Wall}
		if said != "" {
			in.byTraits[said].part = in.builder.Define(t)
		}
	}
	in.byText[text] = in.byTraits[said]
	return in.byTraits[said], nil
}

func (in *interpreter) traitsOf(role world.Role, attrs attributes, at world.Source) (t world.Traits, err error) {
	label := attrs.get("label")
	for _, word := range wordsOf(label.Text) {
		more, known := in.labels[role][word]
		if !known {
			in.uncovered[word] = true
		} else if clash := traits.Combine(&t, more); clash != "" {
			return t, label.Source.Errorf("the words of the label %.60q differ in %s", label.Text, clash).Hintf("give them a %s each", role)
		}
	}
	var own world.Traits
	for _, a := range attrs {
		if slices.Contains(traits.All, a.key) {
			if err := rules.SetMarkup(&own, a.key, a.Setting); err != nil {
				return t, err
			}
		}
	}
	if clash := traits.Combine(&t, own); clash != "" {
		return t, label.Source.Errorf("the label %.60q and the attributes beside it differ in %s", label.Text, clash).Hintf("give them a %s each", role)
	}
	for _, counts := range [][]world.Count{t.Spends, t.Gives} { // so that their order does not tell two edges apart
		slices.SortStableFunc(counts, func(a, b world.Count) int { return cmp.Compare(a.Name, b.Name) })
	}
	t.Source = at
	return t, nil
}

// wordsOf returns the words of a label, sorted. Graphviz's escapes stand for line breaks and for names, which are no words.
func wordsOf(label string) []string {
	for _, escape := range [...]string{`\n`, `\l`, `\r`, `\N`, `\G`, `\E`, `\T`, `\H`} {
		label = strings.ReplaceAll(label, escape, " ")
	}
	return slices.Sorted(strings.FieldsFuncSeq(label, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }))
}
