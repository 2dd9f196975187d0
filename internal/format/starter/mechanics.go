package starter

import (
	"image"
	"slices"

	"github.com/latchkey/latchkey/internal/format/editor"
)

func (g *guesser) proposeMechanics() {
	for _, k := range g.withRole(hazard, checkpoint, crumbling, ladder, platform, water, crate, sliding) {
		switch {
		case k.isSettled:
		case k.role == hazard:
			g.propose(k, "deadly = true").ask("does touching it send the player back to the start or the last checkpoint? If it only hurts, remove this rule.")
		case k.role == checkpoint:
			g.propose(k, "checkpoint = true").ask("does the player come back here after dying?")
		case k.role == crumbling:
			g.propose(k, "crumbles = true").ask("can it be entered only once?").doubtful = g.isSideView
		case g.isSideView:
			g.proposeFromTheSide(k)
		default:
			g.proposeFromAbove(k)
		}
	}
	if g.isSideView {
		g.proposePits()
	}
}

// proposePits finds the gaps in each level's bottom row that lead to no level below. Left alone, they would be floor.
func (g *guesser) proposePits() {
	const mostListed, widest = 500, 1 << 14
	solids := newSolids(g.withRole(wall, ground, platform, hazard, ladder, water))
	var places []string
	for _, l := range g.Levels {
		cells, grid := l.Bounds.Touched(l.Grid), editor.Layer{Grid: l.Grid}
		var middles []editor.Vec
		for x := cells.Min.X; x < min(cells.Max.X, cells.Min.X+widest); x++ {
			middles = append(middles, grid.CellBox(image.Pt(x, cells.Max.Y-1)).Middle())
		}
		for i, isCovered := range solids.cover(l, middles) {
			below := middles[i].Add(l.Origin).Add(editor.Vec{Y: l.Grid.Y})
			if !isCovered && !slices.ContainsFunc(g.Levels, func(other *editor.Level) bool { return inOneSpace(l, other) && holds(areaOf(other), below) }) {
				places = append(places, placeAt(l, middles[i]))
			}
		}
	}
	if len(places) > 0 && len(places) <= mostListed {
		g.proposals = append(g.proposals, &proposal{role: hazard, match: []clause{is("at", places...)}, traits: []string{"deadly = true"},
			question: "does falling out of the bottom of a level kill? Without this rule the player stands there."})
	}
}

func (g *guesser) proposeFromTheSide(k *kind) {
	switch {
	case k.role == ladder:
		g.propose(k, "climb = true", "wall = false").ask("can the player climb it, also where it passes through a wall?")
	case k.role == water:
		g.propose(k, "climb = true").ask("can the player swim in it? If it kills, write deadly = true.")
	case k.role == platform && says(k.name, "oneway semisolid through thin"):
		g.propose(k, "platform = true").ask("can the player jump up through it, and stand on it?")
	case k.role == platform:
		g.propose(k, "wall = true").ask("is it solid? If the player can jump up through it, write platform = true.")
	case k.role == crate:
		g.propose(k, "wall = true").doubt("does it block the way for good? In a side view nothing can be pushed.")
	}
}

func (g *guesser) proposeFromAbove(k *kind) {
	switch way := k.property("direction dir"); {
	case k.role == crate:
		isPushed := says(k.name, "pushable moveable movable") ||
			slices.ContainsFunc(g.kinds, func(other *kind) bool { return says(other.name, "plate hole") })
		g.propose(k, "block = true").ask("can it be pushed? If it blocks the way for good, write wall = true.").doubtful = !isPushed
	case k.role == water:
		g.propose(k, "wall = true").doubt(`does it block the way? If something gets the player across, write needs = "boat".`)
	case k.role == sliding && says(k.name, "ice"):
		g.propose(k, "slide = true").doubt("does the player slide on it until something is in the way?")
	case k.role == sliding:
		ways := filter(words(k.name), func(word string) bool { return isOneOf(word, "up down left right") })
		p := g.propose(k, trait("slide", append(ways, "right")[0])).ask("does it carry the player that way?")
		if p.doubtful = len(ways) != 1; p.doubtful && way != "" {
			p.traits = []string{trait("slide", hole(way))}
		}
	}
}
