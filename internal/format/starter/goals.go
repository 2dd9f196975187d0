package starter

import (
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/internal/format/editor"
)

// startKinds returns what may be the start: the player's own object before a spawn point.
func (g *guesser) startKinds() []*kind {
	for _, wanted := range []string{playerWords + " playerstart", "start"} {
		if kinds := filter(g.withRole(start), func(k *kind) bool { return says(k.name, wanted) }); kinds != nil {
			return kinds
		}
	}
	if kinds := g.withRole(start); kinds != nil {
		return kinds
	}
	// These words may as well mean anyone else, unless a level has only one.
	return filter(g.withRole(unknown), func(k *kind) bool { return says(k.name, "actor character avatar") && k.count() == len(levelsOf(k)) })
}

func placeOf(t *thing) string { return placeAt(t.level, t.box().Middle()) }

func placeAt(l *editor.Level, p editor.Vec) string {
	cell := p.Cell(l.Grid)
	return fmt.Sprintf("%s:%d,%d", l.Name, cell.X, cell.Y)
}

// proposeStarts gives each world one start, since a second one is more often a landing place than a player.
func (g *guesser) proposeStarts() {
	kinds := g.startKinds()
	if len(kinds) == 0 || g.has("start") {
		return
	}
	k := kinds[0]
	k.role = start
	switch n := total(thingsOf(kinds)); {
	case n == 1 || g.isSeparate && n == len(levelsOf(kinds...)):
		for _, k := range kinds {
			g.propose(k, "start = true")
		}
	case g.isSeparate:
		firsts := slices.CompactFunc(slices.Clone(k.things), func(a, b *thing) bool { return a.level == b.level })
		var places []string
		for _, t := range firsts {
			places = append(places, placeOf(t))
		}
		g.propose(k, "start = true").ask("some levels have several. Is the first one in each the start?").match = k.match(is("at", places...))
	default:
		question := fmt.Sprintf("there are %d. Is this the one where the game begins? For several players, set players at the top.", n)
		g.propose(k, "start = true").ask(question).match = k.match(is("at", placeOf(k.things[0])))
	}
}

func (g *guesser) proposeExits() {
	for _, k := range g.withRole(exit) {
		g.propose(k, "exit = true").ask("does it end the level even if the player is not ready? Then add final = true.")
	}
	hasExit := g.has("exit")
	for _, k := range g.withRole(link, door, unknown) {
		leavesLevel := k.isObject() && k.role != door && (g.levelField(k) != "" || k.role == link && k.property(levelWords) != "")
		leadsOn := k.role == link && (!says(k.name, "down previous prev back") || len(g.withRole(link)) == 1)
		switch {
		case k.isSettled:
		case leavesLevel && g.isSeparate || !hasExit && (leavesLevel || leadsOn):
			g.propose(k, "exit = true", "wall = false").as(exit).ask("does it end the level? If it leads somewhere within these maps, write a link instead.")
		case k.role == link:
			g.propose(k, trait("link", "{target}")).doubt("where does it lead? Name its target, or give it exit = true if it ends the level.")
		}
	}
}

// blanks returns rules to fill in, for what a world cannot do without.
func (g *guesser) blanks() []*proposal {
	var list []*proposal
	blank := func(match []clause, trait, question string) {
		list = append(list, &proposal{match: match, traits: []string{trait}, question: question, doubtful: true})
	}
	if !g.has("wall") && !g.has("walkable") {
		likeliest := []clause{is("layer", "NAME")}
		if kinds := filter(g.withRole(unknown), (*kind).isObject); kinds != nil {
			likeliest = commonest(kinds).match()
		}
		blank(likeliest, "wall = true", "what blocks the way? If the map marks where one can walk instead, write walkable = true.")
	}
	cell := []clause{is("at", g.Levels[0].Name+":1,1")}
	if !g.has("start") {
		blank(cell, "start = true", "where does the player begin? The map does not say.")
	}
	if !g.has("exit") {
		blank(cell, "exit = true", "is there a place to reach? The map does not say.")
	}
	return list
}
