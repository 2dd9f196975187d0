package rules

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/latchkey/latchkey/internal/format/editor"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/suggest"
)

// notes are warnings, of which only the first few of each topic are shown.
type notes struct {
	texts  []string
	counts map[string]int
	last   map[string]int // the index of the topic's last text
}

const mostOfATopic = 5

func (n *notes) add(topic, format string, args ...any) {
	if n.counts = put(n.counts, topic, n.counts[topic]+1); n.counts[topic] <= mostOfATopic {
		n.last = put(n.last, topic, len(n.texts))
		n.texts = append(n.texts, fmt.Sprintf(format, args...))
	}
}

func (n *notes) list() []string {
	texts := slices.Clone(n.texts)
	for topic, count := range n.counts {
		if count > mostOfATopic {
			texts[n.last[topic]] += fmt.Sprintf(" (and %d more like it)", count-mostOfATopic)
		}
	}
	return texts
}

func quote(text string) string { return strconv.Quote(text) }

// reviewRules warns of rules that do nothing, which is usually a typo.
func (s *Scene) reviewRules() {
	for _, r := range s.rules {
		if !r.matched {
			s.warnings = append(s.warnings, fmt.Sprintf("%v: the rule matches nothing%s", r.source, s.whyUnmatched(r)))
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(r.found)) {
			if !r.found[name] {
				known := s.known(func(t *thing) []string { return t.Properties.Names() })
				s.warnings = append(s.warnings, fmt.Sprintf("%v: nothing that the rule matches has the property %q%s", r.source, name, didYouMean(name, known)))
			}
		}
	}
}

func (s *Scene) whyUnmatched(r *rule) string {
	for _, p := range r.places {
		if !slices.ContainsFunc(s.levels, func(l *level) bool { return s.isIn(p, l) }) {
			return ": there is no level " + quote(p.level) + didYouMean(p.level, levelNames(s.levels))
		}
	}
	for _, test := range r.tests {
		holds := false
		s.eachThing(func(t *thing) {
			_, ok := test.holds(t, nil)
			holds = holds || ok
		})
		if holds {
			continue
		}
		hint := didYouMean(test.patterns[0].String(), s.known(func(t *thing) []string { return test.texts(t, nil) }))
		if hint == "" && test.key == "property" {
			if names := s.known(func(t *thing) []string { return t.Properties.Names() }); !slices.Contains(names, test.property) {
				hint = didYouMean(test.property, names)
			}
		}
		return ": no tile or object has " + test.String() + hint
	}
	var tests, cells []string
	for _, test := range r.tests {
		tests = append(tests, test.String())
	}
	for _, p := range r.places {
		cells = append(cells, strings.TrimPrefix(fmt.Sprintf("%s:%d,%d", p.level, p.cell.X, p.cell.Y), ":"))
	}
	if cells == nil {
		return ": no one tile or object has " + strings.Join(tests, " and ")
	}
	return ": nothing at " + strings.Join(cells, " or ") + " has " + strings.Join(tests, " and ")
}

func (s *Scene) known(texts func(*thing) []string) []string {
	set := map[string]bool{}
	s.eachThing(func(t *thing) {
		for _, text := range texts(t) {
			set[text] = true
		}
	})
	return slices.Sorted(maps.Keys(set))
}

func didYouMean(name string, known []string) string {
	if nearest := suggest.Nearest(name, known); nearest != "" {
		return "; did you mean " + quote(nearest) + "?"
	}
	return ""
}

// review warns of things in a painted level that cannot do what they were meant to.
func (c *canvas) review() {
	for _, t := range c.things {
		if value, _ := t.Properties.Get("opens"); len(value) > 0 && value[0].IsRef && t.opens == nil && !t.ignored && !c.noMarkup {
			c.notes.add("opens", `%v has a property opens, which is not markup; name it latchkey_opens, or add a rule with opens = "{opens}"`, t)
		}
		if name := c.classMarkup(t); name != "" {
			c.notes.add("class", `%v has a class for its property %s, which is then not markup; name a member in a rule, like %[2]s = "{%[2]s.item}"`, t, name)
		}
		if t.Flipped && t.count() > 0 && t.OneWay != "" {
			c.notes.add("flipped", "%v is a tile that is flipped or turned somewhere, and its oneway stays %s", t, t.OneWay)
		}
		if t.Flipped && t.count() > 0 && t.Belt != "" {
			c.notes.add("flipped", "%v is a tile that is flipped or turned somewhere, and its slide stays %s", t, t.Belt)
		}
		m := c.marks[t]
		if m == nil {
			continue
		}
		if t.layer.Grid != c.cell && c.cellSize == 0 && c.notes.counts["grid"] == 0 {
			c.notes.add("grid", "layer %q has a grid of %g pixels, and a cell is taken to be %g; set cell_size to confirm or change that",
				t.layer.Name, t.layer.Grid.X, c.cell.X)
		}
		if t.actsOnEntry() || t.Start || t.Exit {
			c.reviewPlace(t, m.runs)
		}
	}
}

func (c *canvas) reviewPlace(t *thing, runs []editor.Run) {
	if len(runs) == 0 {
		c.warnOfStray(t)
		return
	}
	walled, open := 0, 0
	who := t
	for p := range eachCell(runs) {
		if c.draft.Flags(p.X, p.Y)&world.Wall == 0 {
			open++
		} else if walled++; walled == 1 && t.isTileKind() {
			who = t.at(p)
		}
	}
	if walled > 0 && !t.Start && (open == 0 || len(t.Gives) > 0 && t.isTileKind()) {
		c.warnOfBuried(t, who)
	}
}

func (c *canvas) warnOfStray(t *thing) {
	c.notes.add("off", "%v lies off the level, and is left out", t)
}

func (c *canvas) warnOfBuried(t *thing, who fmt.Stringer) {
	where := "inside a wall"
	if c.fitting != nil {
		where += ", or where the player's box does not fit"
	}
	switch {
	case len(t.Gives) > 0 || t.Toggles != "":
		c.notes.add("buried", "%v is %s; if it is used from next to it, give it bump = true", who, where)
	case c.fitting != nil && t.NotWall:
		c.notes.add("blocked", "%v is where the player's box does not fit; is player_size too large?", who)
	case t.actsOnEntry() || t.Exit:
		c.notes.add("blocked", "%v is %s; if it is a way through the wall, give it wall = false", who, where)
	}
}
