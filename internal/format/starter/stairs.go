package starter

import (
	"slices"
	"strings"
)

// proposeStairs joins each floor to the next, where there are stairs up and stairs down that name no target.
func (g *guesser) proposeStairs() {
	going := func(way string) *kind {
		return commonest(filter(g.withRole(link, exit), func(k *kind) bool { return !k.isSettled && says(k.name, way) }))
	}
	onward, back := going("up upstairs next"), going("down downstairs previous prev back")
	if onward == nil || back == nil || onward == back || len(g.Levels) < 2 || g.isSideView {
		return
	}
	if g.flights(back, onward) > g.flights(onward, back) { // a dungeon goes down
		onward, back = back, onward
	}
	g.isLinked = true
	g.proposeFlight(onward, back, "next", 1)
	g.proposeFlight(back, onward, "previous", -1)
	if last := g.Levels[len(g.Levels)-1]; levelsOf(onward)[last] && len(g.withRole(exit)) == 0 {
		g.propose(onward, `link = ""`, "exit = true").as(exit).ask("do the stairs out of the last floor win?").match = onward.match(is("level", last.Name))
	}
}

// linkToCounterpart is for links that name no target, where each level leaves only one choice: a portal_exit, or the other portal.
func (g *guesser) linkToCounterpart(k *kind) {
	isInEach := func(other *kind, n int) bool {
		for l := range levelsOf(k) {
			things := filter(other.things, func(t *thing) bool { return t.level == l })
			if len(things) != n || total(things) != n {
				return false
			}
		}
		return true
	}
	for _, other := range g.withRole(exit, link) {
		if other != k && says(other.name, strings.Join(words(k.name), " ")) && says(other.name, "exit out end "+targetWords) && isInEach(other, 1) {
			g.link(k, table(other.match()...)).ask("does it lead to the " + other.name + " of its level?")
			other.role = unknown
			return
		}
	}
	if says(k.name, "portal teleport teleporter warp") && isInEach(k, 2) {
		g.link(k, table(k.match()...)).ask("do the two in a level lead to each other?")
	}
}

// flights counts the floors from which one kind of stairs leads to the other kind on the next.
func (g *guesser) flights(from, to *kind) int {
	starts, ends, n := levelsOf(from), levelsOf(to), 0
	for i, l := range g.Levels[1:] {
		if starts[g.Levels[i]] && ends[l] {
			n++
		}
	}
	return n
}

func (g *guesser) proposeFlight(from, to *kind, floor string, step int) {
	g.link(from, table(slices.Concat([]clause{is("floor", floor)}, to.match())...)).
		ask("do these lead to the " + floor + " floor, in the order listed above?")
	starts, ends := levelsOf(from), levelsOf(to)
	var lost []string
	for i, l := range g.Levels {
		if j := i + step; starts[l] && 0 <= j && j < len(g.Levels) && !ends[g.Levels[j]] {
			lost = append(lost, l.Name)
		}
	}
	if lost != nil {
		g.propose(from, `link = ""`).ask(`the ` + floor + ` floor has no stairs to arrive at. Where do these lead? Write link = "LEVEL:X,Y".`).match = from.match(is("level", lost...))
	}
}
