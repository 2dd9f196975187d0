package world

import "slices"

// A Body is the size in cells of a player who is larger than one. Its position is its bottom right cell.
type Body struct {
	Width, Height int
	Source        Source
}

// offsets returns what to add to a cell for each position at which the body's lowest so many rows cover it, nearest first.
func (b *Body) offsets(w *World, rows int) (list []Cell) {
	for dx := range b.Width {
		for dy := range rows {
			list = append(list, Cell(dy*w.Stride+dx))
		}
	}
	return list
}

// growThings makes the player one cell again: each thing is spread over the positions at which the body meets it,
// and those at which it would meet a wall are shut.
func (a *assembly) growThings() {
	w := a.w
	drawn := &World{Stride: w.Stride, Codes: slices.Clone(w.Codes), Tiles: w.Tiles}
	for _, page := range w.wide {
		if page != nil {
			page = new(*page)
		}
		drawn.wide = append(drawn.wide, page)
	}
	whole, feet := a.Body.offsets(w, a.Body.Height), a.Body.offsets(w, 1)
	isOpen := func(c Cell) bool { return int(c) < len(drawn.Codes) && drawn.Tile(c).Flags&Wall == 0 }
	cramped := a.Define(Traits{Wall: true, Cramped: true})
	for c := range Cell(len(drawn.Codes)) {
		if !isOpen(c) {
			continue
		}
		if slices.ContainsFunc(whole, func(d Cell) bool { return c < d || !isOpen(c-d) }) {
			a.overlay(c, cramped)
		}
		for _, p := range drawn.Tile(c).Parts {
			if p.Flags == 0 || p.Flags&Start != 0 || a.err != nil {
				continue
			}
			reach := feet
			if p.Flags&(OnEntry|Exit) != 0 {
				reach = whole
			}
			if p.Group == 0 && p.Flags&(Spends|Gives|Toggles|Crumbles) != 0 {
				p = a.group(c, p)
			}
			for _, d := range reach[1:] {
				if isOpen(c + d) {
					a.overlay(c+d, p)
				}
			}
		}
	}
}

// overlay puts a part in a cell of the canvas, unless it is there, or is a link and another one is.
func (a *assembly) overlay(c Cell, p Part) {
	id := a.w.TileID(c)
	if tile := a.table.tiles[id]; !slices.Contains(tile.Parts, p) && tile.Flags&p.Flags&Link == 0 {
		a.w.setTile(c, a.stack(id, p))
	}
}

// group makes a part of one cell a thing that can cover several.
func (a *assembly) group(c Cell, p Part) Part {
	parts := slices.Clone(a.table.tiles[a.w.TileID(c)].Parts)
	grouped := Part{p.Kind, a.newGroup(p.Traits.Source)}
	parts[slices.Index(parts, p)] = grouped
	a.w.setTile(c, a.table.add(newTile(parts...)))
	return grouped
}

// settle returns the nearest position at which the body fits and covers the start.
func (a *assembly) settle(start Cell) (Cell, error) {
	w := a.w
	for _, d := range a.Body.offsets(w, a.Body.Height) {
		if c := start + d; int(c) < len(w.Codes) && w.Tile(c).Flags&(Wall|Bump) == 0 {
			return c, nil
		}
	}
	return 0, a.Body.Source.Errorf("a player of %d x %d cells does not fit where it starts, at %s", a.Body.Width, a.Body.Height, w.Where(start)).
		Hintf("player_size is the box that collides in the game, which is often smaller than the picture")
}

// IsCramped reports whether the tile is a wall only because the player's body does not fit there.
func (t *Tile) IsCramped() bool {
	return t.Flags&Wall != 0 && slices.ContainsFunc(t.Parts, func(p Part) bool { return p.Traits.Cramped })
}
