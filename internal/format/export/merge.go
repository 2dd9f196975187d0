package export

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
)

// merged returns the traits of one thing that acts as all the parts of a tile do together, but for its link.
// If there is no such thing, clash names what differs between them.
func merged(tile *world.Tile, parts []world.Part) (t world.Traits, clash string) {
	has := func(flag world.Flags) bool {
		return slices.ContainsFunc(parts, func(p world.Part) bool { return p.Flags&flag != 0 })
	}
	t = world.Traits{
		Wall: tile.Flags&world.Wall != 0, Exit: has(world.Exit), Final: has(world.Final), Bump: has(world.Bump), Cost: tile.Cost,
		Again: has(world.Again), Crumbles: has(world.Crumbles), Resets: has(world.Resets), Checkpoint: has(world.Checkpoint), Deadly: has(world.Deadly),
		Block: has(world.Block), Hole: has(world.Hole), Heavy: has(world.Heavy), Platform: has(world.Platform), Climb: has(world.Climb),
	}
	hazards := 0
	for _, p := range parts {
		own := &p.Traits
		switch {
		case own.Toggles != "" && t.Toggles != "":
			clash = "toggles"
		case own.Plate != "" && t.Plate != "":
			clash = "plate"
		case own.OneWay != "" && t.OneWay != "" && own.OneWay != t.OneWay:
			clash = "oneway"
		case p.Flags&(world.Spends|world.Gives) != 0 && own.Again != t.Again:
			clash = "again"
		case p.Flags&(world.Deadly|world.Slide) != 0 && hazards > 0 && own.Unless.Text != t.Unless.Text:
			clash = "unless"
		}
		if p.Flags&(world.Deadly|world.Slide) != 0 {
			t.Unless, hazards = own.Unless, hazards+1
		}
		t.Needs = world.Both(t.Needs, own.Needs)
		t.Spends, t.Gives, t.Sets = append(t.Spends, own.Spends...), append(t.Gives, own.Gives...), append(t.Sets, own.Sets...)
		t.Toggles, t.Plate, t.OneWay = cmp.Or(t.Toggles, own.Toggles), cmp.Or(t.Plate, own.Plate), cmp.Or(t.OneWay, own.OneWay)
		t.Ice, t.Belt = t.Ice || own.Ice, cmp.Or(t.Belt, own.Belt)
	}
	return t, clash
}

// A patch is the cells of a thing that was drawn on several.
type patch struct {
	part   world.Part
	first  world.Cell
	open   []world.Cell // those that are not walls
	joined bool         // it is written with join = true; otherwise each cell is a thing of its own
}

func (g *grids) findPatches() error {
	w := g.w
	var order []*patch
	for c := range w.PlaneOf(nil, world.Grouped).Cells() {
		for _, part := range w.Tile(c).Parts {
			if part.Group == 0 {
				continue
			}
			if g.patches[part.Group] == nil {
				g.patches[part.Group] = &patch{part: part, first: c}
				order = append(order, g.patches[part.Group])
			}
			if p := g.patches[part.Group]; w.Tile(c).Flags&world.Wall == 0 {
				p.open = append(p.open, c)
			}
		}
	}
	falls := make([]bool, len(w.Items))
	for k := range w.Kinds {
		k.Changes(func(item world.Item, how world.Flags) { falls[item] = falls[item] || how != world.Gives })
	}
	for _, p := range order {
		if p.joined = len(p.open) > 1 && g.canJoin(p); len(p.open) > 1 && !p.joined && !g.canSplit(p, falls) {
			return g.cannotWrite(p.open[0], "the thing there has several cells, which lie apart or share some with other things")
		}
	}
	return nil
}

// canJoin reports whether the patch's cells can have one glyph, and all touch.
func (g *grids) canJoin(p *patch) bool {
	w, first := g.w, p.open[0]
	if slices.ContainsFunc(w.Tile(first).Parts, func(o world.Part) bool {
		return o.Flags&world.OnEntry != 0 && (o.Group == 0 || len(g.patches[o.Group].open) != len(p.open))
	}) {
		return false
	}
	left := map[world.Cell]bool{}
	for _, c := range p.open {
		if left[c] = true; w.TileID(c) != w.TileID(first) || w.LinkTarget(c) != w.LinkTarget(first) || g.isLanding(c) {
			return false
		}
	}
	delete(left, first)
	for queue := []world.Cell{first}; len(queue) > 0; queue = queue[1:] {
		for d := range world.Dirs {
			if next := queue[0] + w.Step(d); left[next] {
				delete(left, next)
				queue = append(queue, next)
			}
		}
	}
	return len(left) == 0
}

// canSplit reports whether entering the patch anew on each of its cells would change no play.
func (g *grids) canSplit(p *patch, falls []bool) bool {
	k := p.part.Kind
	if k.Flags&world.OnEntry&^(world.Needs|world.Link|world.Bump|world.Deadly) != 0 || k.Flags&world.Unless != 0 || slices.ContainsFunc(p.open, g.isLanding) {
		return false
	}
	if k.Flags&world.OnEntry != world.Needs {
		return true // it is never stood on
	}
	lasts := g.w.Has&world.Block == 0 && k.Needs.Monotone()
	k.Needs.Atoms(func(atom *world.Condition, _ bool) {
		lasts = lasts && (atom.Slot.IsTally() || !falls[atom.Slot.Item()])
	})
	return lasts
}

// isLanding reports whether a player can come to stand on the cell without entering it.
func (g *grids) isLanding(c world.Cell) bool { return g.targets[c] || slices.Contains(g.w.Starts, c) }
