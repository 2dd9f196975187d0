package world

import "slices"

// A PlateCell is one pressure plate.
type PlateCell struct {
	Cell  Cell
	Item  Item
	Heavy bool // only a block holds it down
}

// IsOpenHole reports whether the cell is a hole that no block has filled.
func (w *World) IsOpenHole(s *State, c Cell) bool { return w.Tile(c).Flags&Hole != 0 && !s.Filled[c] }

func (w *World) canPush(s *State, block Cell, d Dir) bool {
	to, ok := w.BlockMove(block, d)
	if !ok || s.HasBlock(to) || slices.Contains(s.At, to) {
		return false
	}
	var scratch [4]Thing
	things := w.Things(to, scratch[:0])
	return s.isShut(things) == Legal && !slices.ContainsFunc(things, func(t Thing) bool { return t.Flags&Spends != 0 && s.IsDue(t) })
}

func (p *mover) push(block Cell, d Dir) {
	s := p.s
	pushed := Effect{Trait: Block, At: block, To: block + p.w.Step(d), Dir: d}
	i, _ := slices.BinarySearch(s.Blocks, block)
	s.Blocks = slices.Delete(s.Blocks, i, i+1)
	if p.w.IsOpenHole(s, pushed.To) {
		s.Filled[pushed.To], pushed.Trait = true, Hole
	} else {
		i, _ = slices.BinarySearch(s.Blocks, pushed.To)
		s.Blocks = slices.Insert(s.Blocks, i, pushed.To)
	}
	p.weighPlates()
	p.tell(pushed)
}

// weighPlates brings the counts of the plates' items up to date.
func (p *mover) weighPlates() {
	s := p.s
	for _, plate := range p.w.Plates {
		s.Inventory[plate.Item.Count()] = 0
	}
	for _, plate := range p.w.Plates {
		if s.HasBlock(plate.Cell) || !plate.Heavy && slices.Contains(s.At, plate.Cell) {
			s.Inventory[plate.Item.Count()]++
		}
	}
}
