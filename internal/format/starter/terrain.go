package starter

import "slices"

func (g *guesser) proposeTerrain() {
	isCollision := func(k *kind) bool {
		return says(k.name+" "+k.things[0].layer.Name, "collision collide collider collidable physics "+walkableWords)
	}
	hasCollisions := slices.ContainsFunc(g.withRole(wall, ground), isCollision)
	for _, k := range g.withRole(wall) {
		if hasCollisions && !isCollision(k) && !k.isObject() && k.tests[0].field == "layer" {
			g.propose(k, "wall = true").doubt("do these block the way too, or are they only the picture of what does?")
		} else {
			g.proposeWall(k)
		}
	}
	hasWalls, grounds := g.has("wall"), g.withRole(ground)
	isMeant := func(k *kind) bool { return says(k.name, walkableWords) }
	if slices.ContainsFunc(grounds, isMeant) {
		grounds = filter(grounds, isMeant)
	}
	const question = "can the player walk only on this? All else is then wall."
	for _, k := range grounds {
		switch {
		case g.isSideView && !isMeant(k):
			g.propose(k, "wall = true").as(wall).ask("is this the solid ground that the player stands on?")
		case isMeant(k) || !hasWalls:
			g.propose(k, "walkable = true").ask(question)
		case g.hasBareCells():
			g.propose(k, "walkable = true").doubt(question)
		}
	}
	for _, k := range g.withRole(furniture) {
		g.propose(k, "wall = true").doubt("does it block the way for good?")
	}
}

func (g *guesser) proposeWall(k *kind) {
	if k.isObject() && g.isReferred(k) { // its switch makes it a door
		return
	}
	switch p := g.propose(k, "wall = true"); {
	case k.by() == "value" && roleOf(k.name) != wall:
		p.ask("is this a wall? An IntGrid value may be ground, water or the like.").doubtful = !g.isLikelyWall(k)
	case k.by() == "layer" && !k.isObject():
		p.ask("does every tile of this layer block the way?")
	case k.by() != "class" && k.by() != "value" && k.by() != "layer":
		p.ask("do all these block the way, and no others?")
	case k.isObject() && slices.ContainsFunc(k.properties(), func(field string) bool { return says(nameOf(field), extentWords) }):
		p.ask("does the game size these by their properties? Only what is drawn in the editor counts here.")
	case says(k.name, "secret fake hidden breakable cracked destructible"):
		p.doubt("what gets the player through this wall? Until a rule says, it is open.")
	}
}

// isLikelyWall judges an IntGrid value whose own name does not say.
func (g *guesser) isLikelyWall(k *kind) bool {
	isFirst := k.tests[1].text == "1" && k.name == ""
	if roleOf(k.things[0].layer.Name) == wall {
		return isFirst || k.name != "" && (g.isSideView || says(k.name, "stone brick rock"))
	}
	isNamedWall := func(other *kind) bool {
		return roleOf(other.name) == wall || roleOf(other.things[0].layer.Name) == wall
	}
	return (isFirst || g.isSideView) && !slices.ContainsFunc(g.withRole(wall), isNamedWall)
}

func (g *guesser) isReferred(k *kind) bool {
	return slices.ContainsFunc(g.withRole(button, relay), func(trigger *kind) bool {
		_, targets := g.reference(trigger)
		return slices.ContainsFunc(targets, func(t *thing) bool { return t.kind == k })
	})
}

// hasBareCells reports whether some cells are surely neither ground nor wall.
func (g *guesser) hasBareCells() bool {
	bare := 0
	for _, l := range g.Levels {
		cells := l.Bounds.Touched(l.Grid)
		bare += cells.Dx() * cells.Dy()
	}
	for _, k := range g.withRole(ground, wall) {
		bare -= k.count()
	}
	return bare > 0
}
