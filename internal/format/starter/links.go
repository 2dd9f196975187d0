package starter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/internal/format/editor"
	"github.com/latchkey/latchkey/internal/format/emit"
)

const levelWords = "map level scene room floor world stage"

func (g *guesser) proposeLinks() {
	var unaimed []*kind
	for _, k := range g.withRole(link, door, exit, button, unknown) {
		if k.isObject() && !k.isWired && !g.linkByReference(k) && !g.linkByValues(k) {
			unaimed = append(unaimed, k)
		}
	}
	g.proposeStairs()
	for _, k := range g.withRole(link) {
		if !k.isSettled && g.levelField(k) == "" {
			g.linkToCounterpart(k)
		}
	}
	isInMost := func(kinds []*kind) bool { return 2*len(levelsOf(kinds...)) > len(g.Levels) }
	g.isSeparate = len(g.Levels) > 1 && !g.isLinked && (isInMost(g.startKinds()) || g.startKinds() == nil && isInMost(g.withRole(exit)) && !g.levelsTouch())
	for _, k := range unaimed {
		if field := g.levelField(k); field != "" && !g.isSeparate {
			g.linkToLevel(k, field)
		}
	}
}

func levelsOf(kinds ...*kind) map[*editor.Level]bool {
	levels := map[*editor.Level]bool{}
	for _, k := range kinds {
		for _, t := range k.things {
			levels[t.level] = true
		}
	}
	return levels
}

// link proposes that a kind leads somewhere. A door that does may still have a lock, so it is not settled by this.
func (g *guesser) link(k *kind, target string) *proposal {
	p := g.propose(k, "link = "+target).as(link)
	if k.role != door {
		k.role = link
	}
	if !k.isObject() || k.role == door {
		p.traits = append(p.traits, "wall = false")
	}
	return p
}

// land notes that a link leads to an object, which is then only a place to land, whatever it is called.
func (g *guesser) land(from, to *thing) {
	if g.isLinked = g.isLinked || from.level != to.level; to.kind != from.kind && to.kind.role != start && to.kind.by() == "name" {
		to.kind.role = unknown
	}
}

func (g *guesser) linkByReference(k *kind) bool {
	field, targets := g.reference(k)
	if field == "" {
		return false
	}
	switch isMutual := targets[0].kind == k; {
	case k.role == link:
		g.link(k, emit.Quote(hole(field)))
	case k.role == exit || k.role == door && (isMutual || says(nameOf(field), targetWords)):
		g.link(k, emit.Quote(hole(field))).ask("does it lead to what it refers to?")
	default:
		g.propose(k, trait("opens", hole(field))).doubt("does it open what it refers to, or lead there (link)?")
		for _, t := range targets {
			g.switched[t] = true
		}
		return true
	}
	for _, from := range k.things {
		for _, to := range g.referredBy(from, field) {
			g.land(from, to)
		}
	}
	return true
}

// levelField returns the property whose values most often name another level, or "".
func (g *guesser) levelField(k *kind) string {
	best, most := "", 0
	for _, field := range k.properties() {
		n, isMeant := 0, says(nameOf(field), levelWords+" "+targetWords)
		for _, t := range k.things {
			for _, text := range t.texts(field) {
				// A level named 3 is not what an enemy's level = 3 means.
				if l := g.levelCalled(text); l != nil && l != t.level && (isMeant && k.role != unknown || !isNumber(text) && !says(nameOf(field), cosmeticWords)) {
					n++
				}
			}
		}
		if n > most {
			best, most = field, n
		}
	}
	return best
}

// destination returns the level that a thing leads to, or nil.
func (g *guesser) destination(t *thing, levelField string) *editor.Level {
	if levelField == "" {
		return t.level
	}
	return g.levelCalled(strings.Join(t.texts(levelField), ","))
}

// linkByValues pairs links with the one object that has a value of theirs, in their own level or in the one that they name.
func (g *guesser) linkByValues(k *kind) bool {
	field := g.levelField(k)
	if field == "" && (k.role != link && k.role != door || k.property(levelWords) != "") {
		return false
	}
	votes, leadsToWay := map[pairing]int{}, map[pairing]bool{}
	for _, t := range k.things {
		for p, found := range g.pairings(t, g.destination(t, field)) {
			isMeant := says(nameOf(p.from), targetWords) || field != "" && p.to == "name" || k.role == link && p.to != "id" && found[0].kind.isWay()
			if len(found) == 1 && p.from != field && isMeant && (field != "" || k.role == link || found[0].kind == k) {
				votes[p]++
				leadsToWay[p] = found[0].kind.isWay()
			}
		}
	}
	for p, n := range votes {
		if having := filter(k.things, func(t *thing) bool { return t.texts(p.from) != nil && g.destination(t, field) != nil }); !k.holdsNames(p.from) || 2*n <= len(having) {
			delete(votes, p)
		} else if leadsToWay[p] && p.kind != nil {
			votes[p]++
		}
	}
	best, ok := likeliest(votes)
	if !ok {
		return false
	}
	var level []clause
	if field != "" {
		level = []clause{fits("level", hole(field))}
	}
	g.aim(k, field, best.table(level...), func(t *thing, l *editor.Level) bool {
		found := g.pairings(t, l)[best]
		if len(found) == 1 {
			g.land(t, found[0])
		}
		return len(found) == 1 || len(t.texts(best.from)) == 0
	}).ask(fmt.Sprintf("does it lead to the object that its %s names?", nameOf(best.from)))
	return true
}

func (k *kind) isWay() bool { return k.role == link || k.role == exit || k.role == door }

// aim proposes a link, and takes it away again from those of the kind for which it would find no target.
func (g *guesser) aim(k *kind, levelField, target string, finds func(*thing, *editor.Level) bool) *proposal {
	p := g.link(k, target)
	namesLevel := func(t *thing) bool { return levelField == "" || len(t.texts(levelField)) > 0 }
	if len(filter(k.things, namesLevel)) < len(k.things) {
		p.match = k.match(fits(levelField, "*"))
	}
	lost := filter(k.things, func(t *thing) bool {
		l := g.destination(t, levelField)
		return namesLevel(t) && (l == nil || !finds(t, l))
	})
	for _, match := range single(k, lost) {
		g.propose(k, `link = ""`).as(link).ask("where do these lead? Their target is not in these maps, or not clear. Give them exit = true if leaving wins.").match = match
	}
	return p
}

// linkToLevel is for a link that names a level and nothing in it. It lands on its coordinates, on the way back, or on a spawn point.
func (g *guesser) linkToLevel(k *kind, field string) {
	g.isLinked = true
	level := fits("level", hole(field))
	if x, y := k.property("x col column"), k.property("y row"); x != "" && y != "" {
		p := g.link(k, emit.Quote(hole(field)+":"+hole(x)+","+hole(y)))
		if !slices.ContainsFunc(k.things, func(t *thing) bool { return !namesCell(t, x, y, g.destination(t, field)) }) {
			p.ask("are these coordinates in cells?")
			return
		}
		p.doubt("are these coordinates in cells? If they are pixels, a link cannot follow them.")
	}
	isAlone := func(kind *kind, l *editor.Level, keep func(*thing) bool) bool {
		return len(filter(kind.things, func(t *thing) bool { return t.level == l && keep(t) })) == 1
	}
	hasWayBack := func(from *thing, l *editor.Level) bool {
		return isAlone(k, l, func(back *thing) bool { return slices.Equal(back.texts(field), []string{from.level.Name}) })
	}
	if 2*len(filter(k.things, func(t *thing) bool { return hasWayBack(t, g.destination(t, field)) })) > len(k.things) {
		p := g.aim(k, field, table(slices.Concat([]clause{level}, k.match(fits(field, "{here}")))...), hasWayBack)
		p.ask("does the player arrive at the way back?").match = append(p.match, fits("level", "{here}"))
	} else if starts := g.startKinds(); len(starts) > 0 {
		g.aim(k, field, table(slices.Concat([]clause{level}, starts[0].match())...), func(_ *thing, l *editor.Level) bool {
			return isAlone(starts[0], l, func(*thing) bool { return true })
		}).ask("does the player arrive there?")
	} else {
		g.link(k, table(level, fits("name", "NAME"))).doubt("where in that level does the player arrive?")
	}
}

func namesCell(t *thing, x, y string, l *editor.Level) bool {
	var column, row int
	_, err := fmt.Sscanf(strings.Join(slices.Concat(t.texts(x), t.texts(y)), " ")+";", "%d %d;", &column, &row)
	if l == nil || err != nil {
		return false
	}
	cells := l.Bounds.Touched(l.Grid)
	return cells.Min.X <= column && column < cells.Max.X && cells.Min.Y <= row && row < cells.Max.Y
}
