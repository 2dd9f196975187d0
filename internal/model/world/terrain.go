package world

// IsTerrain reports whether a cell that needs or spends something looks like ground or wall, such as a lake,
// rather than like a door. It only decides how the cell is drawn and named.
func (w *World) IsTerrain(c Cell) bool {
	if w.Has&Rooms != 0 {
		return false
	}
	id, glyph := w.TileID(c), w.Tile(c).Glyph()
	if glyph == '#' || glyph == '~' {
		return true
	}
	if 'A' <= glyph && glyph <= 'Z' || w.Tiles[id].Flags&Grouped != 0 {
		return false
	}
	alike := 0
	for d := range Dirs {
		if w.TileID(c+w.Step(d)) == id {
			alike++
		}
	}
	return alike >= 2
}
