package starter

import (
	"slices"
	"strings"

	"github.com/latchkey/latchkey/internal/format/emit"
)

// A proposal is a rule to start from.
type proposal struct {
	role     role
	match    []clause
	traits   []string
	question string // that only the designer can answer
	doubtful bool   // it is written as a comment
}

// A clause is a test as it is written, with any of several values.
type clause struct {
	field  string
	values []string // in TOML
}

func is(field string, texts ...string) clause {
	c := clause{field: field}
	for _, text := range texts {
		if field != "value" {
			text = quotePattern(text)
		}
		c.values = append(c.values, text)
	}
	return c
}

// fits is a clause whose holes and stars are meant.
func fits(field, pattern string) clause { return clause{field, []string{emit.Quote(pattern)}} }

func (c clause) String() string {
	field := c.field
	if name, isProperty := strings.CutPrefix(field, "property."); isProperty {
		field = "property." + emit.Key(name)
	}
	return field + " = " + oneOrList(c.values)
}

func table(clauses ...clause) string {
	texts := make([]string, len(clauses))
	for i, c := range clauses {
		texts[i] = c.String()
	}
	return "{ " + strings.Join(texts, ", ") + " }"
}

func (k *kind) match(more ...clause) []clause {
	var clauses []clause
	for _, t := range k.tests {
		clauses = append(clauses, is(t.field, t.text))
	}
	return append(clauses, more...)
}

func trait(name, value string) string { return name + " = " + emit.Quote(value) }

// A guesser works out the proposals for a census.
type guesser struct {
	*census
	*referents
	proposals []*proposal
	switched  map[*thing]bool // a switch refers to it

	isSideView bool
	isSeparate bool // each level is a puzzle of its own
	isLinked   bool // some link leads to another level
}

func guess(c *census) *guesser {
	c.classify()
	g := &guesser{census: c, referents: newReferents(c), switched: map[*thing]bool{}}
	g.isSideView = g.looksSideways()
	for _, k := range g.withRole(ladder) {
		if !g.isSideView {
			k.role = link
		}
	}
	g.proposeTerrain()
	g.proposeSwitches()
	g.proposeLinks()
	g.proposeLocks()
	g.proposeStarts()
	g.proposeExits()
	g.proposeMechanics()
	if !g.has("wall") && !g.has("walkable") { // then wall = false would pass the map for one that is open on purpose
		for _, p := range g.proposals {
			p.traits = filter(p.traits, func(t string) bool { return t != "wall = false" })
		}
	}
	g.proposals = merged(g.proposals)
	return g
}

// propose adds a rule for a kind, and returns it for a question to be put.
func (g *guesser) propose(k *kind, traits ...string) *proposal {
	p := &proposal{role: k.role, match: k.match(), traits: traits}
	k.isSettled, g.proposals = true, append(g.proposals, p)
	return p
}

func (p *proposal) ask(question string) *proposal {
	if p.question != "" && question != "" {
		question = " " + strings.ToUpper(question[:1]) + question[1:]
	}
	p.question += question
	return p
}

// doubt leaves the rule for the designer to take up.
func (p *proposal) doubt(question string) { p.ask(question).doubtful = true }

func (p *proposal) as(r role) *proposal {
	p.role = r
	return p
}

// overriding is the order of the rules in a file, where a later one overrides an earlier one.
var overriding = []role{ground, wall, furniture, water, platform, ladder, hazard, crumbling, sliding, crate, checkpoint, start, pickup, key, chest, door, button, relay, link, exit, unknown}

// merged orders the proposals, and makes one of those that differ only in the value of their last test.
func merged(proposals []*proposal) []*proposal {
	slices.SortStableFunc(proposals, func(p, q *proposal) int { return slices.Index(overriding, p.role) - slices.Index(overriding, q.role) })
	var list []*proposal
	for _, p := range proposals {
		last := len(p.match) - 1
		alike := slices.IndexFunc(list, func(q *proposal) bool {
			return q.question == p.question && q.doubtful == p.doubtful && slices.Equal(q.traits, p.traits) && len(q.match) == len(p.match) &&
				q.match[last].field == p.match[last].field && table(q.match[:last]...) == table(p.match[:last]...)
		})
		if alike >= 0 {
			values := &list[alike].match[last].values
			*values = slices.Compact(append(*values, p.match[last].values...))
		} else {
			list = append(list, p)
		}
	}
	return list
}

// has reports whether a rule that is in force, or markup, gives something the trait.
func (g *guesser) has(name string) bool {
	return slices.ContainsFunc(g.proposals, func(p *proposal) bool { return !p.doubtful && slices.Contains(p.traits, name+" = true") }) ||
		len(g.marked(name)) > 0
}

// marked returns the things whose markup sets a flag.
func (c *census) marked(flag string) (things []*thing) {
	for _, k := range c.kinds {
		things = append(things, filter(k.things, func(t *thing) bool {
			return slices.Contains(slices.Concat(t.texts("property."+flag), t.texts("property.latchkey_"+flag)), "true")
		})...)
	}
	return things
}
