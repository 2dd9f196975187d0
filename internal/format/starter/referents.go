package starter

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/internal/format/editor"
)

// referents find what a value may refer to.
type referents struct {
	levels  map[string]*editor.Level // by name in lower case
	byID    map[address]*thing
	byValue map[address][]bearer
}

// An address is a text within a level, or within the project if the level is nil.
type address struct {
	level *editor.Level
	text  string
}

// A bearer is an object that has some value in the field.
type bearer struct {
	*thing
	field string
}

// mostBearers bounds the objects that are looked at for one value. One that more of them share identifies nothing.
const mostBearers = 64

func newReferents(c *census) *referents {
	r := &referents{levels: map[string]*editor.Level{}, byID: map[address]*thing{}, byValue: map[address][]bearer{}}
	for _, l := range c.Levels {
		r.levels[strings.ToLower(l.Name)] = l
	}
	for _, t := range c.objects {
		if r.byID[address{t.level, t.ID}] = t; c.GlobalIDs {
			r.byID[address{nil, t.ID}] = t
		}
		for _, field := range t.fields() {
			for _, text := range t.texts(field) {
				at := address{t.level, text}
				r.byValue[at] = append(r.byValue[at], bearer{t, field})
			}
		}
	}
	return r
}

// levelCalled is as lenient as a rule is: a game may write a level's name in capitals, or the path of its file.
func (r *referents) levelCalled(text string) *editor.Level {
	text = strings.ToLower(text)
	return cmp.Or(r.levels[text], r.levels[editor.Stem(text)])
}

// reference returns the first property of a kind that holds the editor's own references, and what they refer to.
func (r *referents) reference(k *kind) (field string, targets []*thing) {
	for _, field := range k.properties() {
		for _, t := range k.things {
			targets = append(targets, r.referredBy(t, field)...)
		}
		if targets != nil {
			return field, targets
		}
	}
	return "", nil
}

func (r *referents) referredBy(t *thing, field string) (targets []*thing) {
	value, _ := t.Properties.Get(nameOf(field))
	for _, s := range value {
		if target := cmp.Or(r.byID[address{t.level, s.Text}], r.byID[address{nil, s.Text}]); s.IsRef && target != nil {
			targets = append(targets, target)
		}
	}
	return targets
}

// A pairing says that the value of one field names the objects that have it in another.
type pairing struct {
	from, to string
	kind     *kind // of those objects, or nil if a name or an id is enough
	inGroup  bool  // the value counts only within a group of layers
}

func (p pairing) table(more ...clause) string {
	if p.kind != nil {
		more = append(more, p.kind.match()...)
	}
	return table(append(more, fits(p.to, hole(p.from)))...)
}

func groupOf(t *thing) string { return path.Dir(t.layer.Path) }

// pairings returns, for each way in which a thing's properties may name other objects in a level, those objects.
func (r *referents) pairings(t *thing, l *editor.Level) map[pairing][]*thing {
	found := map[pairing][]*thing{}
	for _, from := range t.fields() {
		if from == t.kind.by() || from == nameOf(from) {
			continue
		}
		for _, text := range t.elements(from) {
			bearers := r.byValue[address{l, text}]
			for _, b := range bearers[:min(len(bearers), mostBearers)] {
				p := pairing{from: from, to: b.field}
				if b.field != "name" && b.field != "id" {
					p.kind = b.kind
				}
				if b.thing != t && (p.kind == nil || p.to != p.kind.by()) {
					found[p] = append(found[p], b.thing)
				}
			}
		}
	}
	return found
}

// likeliest returns the pairing with the most votes. Of equals it takes a name first and the editor's id last, which small numbers fit by chance.
func likeliest(votes map[pairing]int) (pairing, bool) {
	if len(votes) == 0 {
		return pairing{}, false
	}
	rank := func(p pairing) int { return map[string]int{"name": -1, "id": 1}[p.to] }
	return slices.MinFunc(slices.Collect(maps.Keys(votes)), func(p, q pairing) int {
		return cmp.Or(votes[q]-votes[p], rank(p)-rank(q), strings.Compare(p.table(), q.table()))
	}), true
}

// single returns clauses that pick out just these things of a kind, one list of clauses for each level.
func single(k *kind, things []*thing) [][]clause {
	var matches [][]clause
	for len(things) > 0 {
		l := things[0].level
		which := clause{field: "id"}
		if things[0].ID == "" {
			which.field = "at"
		}
		for ; len(things) > 0 && things[0].level == l; things = things[1:] {
			text := things[0].ID
			if which.field == "at" {
				text = placeOf(things[0])
			}
			which.values = append(which.values, quotePattern(text))
		}
		matches = append(matches, k.match(is("level", l.Name), which))
	}
	return matches
}
