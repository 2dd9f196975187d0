package world

import "slices"

// A Refusal is why a move is illegal.
type Refusal uint8

// The refusals. Those up to CutsCorner hold whatever the state.
const (
	Legal      Refusal = iota
	NoSuchMove         // the world has no such move, or the way or thing is not in this room
	OffFloor
	IntoWall
	OntoPlatform
	FromFinal
	WrongWay
	CutsCorner

	OutOfAir // in a side view, no rise or drift is left
	IntoHole
	NeedsUnmet
	HasCrumbled
	BlockStuck
	CannotPay
	WarpUnmet
	SlidesForEver // an earlier move never ended
)

// A Move is what one step would do, whatever the player holds.
type Move struct {
	Target  Cell // the neighbour, way or thing that is acted on: the move's place
	Landing Cell // where the player then stands
	Cost    int
	Entered []Thing // the things with an effect on entry; not those that the player already stands in
	Acting  Flags   // of those things
}

// Move returns the step from a cell in a direction, or why no state allows it. Entered reuses scratch.
func (w *World) Move(from Cell, d Dir, scratch []Thing) (m Move, refusal Refusal) {
	m.Entered = scratch[:0]
	refusal = w.aim(&m, from, d)
	return m, refusal
}

// aim is Move in place, for a replay of millions of moves to copy none.
func (w *World) aim(m *Move, from Cell, d Dir) Refusal {
	if int(d) >= len(w.Directions()) {
		m.Target, m.Landing = from, from
		return NoSuchMove
	}
	to := max(from+w.Step(d), 0) // a diagonal from the first cell ends before the canvas
	here, there := w.Tile(from), w.Tile(to)
	m.Target, m.Landing, m.Cost = to, to, there.Cost
	switch {
	case there.Flags&Wall != 0 && w.TileID(to) == Void:
		return OffFloor
	case there.Flags&Wall != 0:
		return IntoWall
	case there.Flags&Platform != 0 && d == Down:
		return OntoPlatform
	case here.Flags&Final != 0:
		return FromFinal
	case !(here.Dirs & there.Dirs).Has(d):
		return WrongWay
	case d >= Dirs && w.cutsCorner(from, d):
		return CutsCorner
	case there.Flags&OnEntry == 0:
		return Legal
	}
	for i, p := range there.Parts {
		if p.Flags&OnEntry != 0 && (p.Group == 0 || !slices.Contains(here.Parts, p)) {
			m.Entered = append(m.Entered, w.thing(to, i, p))
			m.Acting |= p.Flags
		}
	}
	if m.Acting&Link != 0 {
		m.Landing = w.links[to]
	} else if m.Acting&Bump != 0 {
		m.Landing = from
	}
	return Legal
}

// cutsCorner reports whether too few of the two cells that a diagonal passes between are open.
func (w *World) cutsCorner(from Cell, d Dir) bool {
	open := 0
	for _, side := range [...]Cell{from + dirColumns[d], from + dirRows[d]*Cell(w.Stride)} {
		if w.Tile(side).Flags&(Wall|Bump|Needs|Spends|Hole) == 0 {
			open++
		}
	}
	return open < w.OpenSides
}

// MoveBy is [World.Move] for any turn but a warp. In a room graph, Entered has the way before the room that it leads to.
func (w *World) MoveBy(from Cell, turn Turn, scratch []Thing) (Move, Refusal) {
	if turn.Dir() != Into {
		return w.Move(from, turn.Dir(), scratch)
	}
	c := turn.Cell()
	m := Move{Target: c, Landing: from, Entered: scratch[:0]}
	if w.Has&Rooms == 0 || w.FloorOf(c) < 0 {
		return m, NoSuchMove
	}
	site := w.Site(c)
	switch {
	case site.Role != RoomRole && site.From == from:
		m.Landing = site.To
	case site.BothWays && site.To == from:
		m.Landing = site.From
	default:
		return m, NoSuchMove
	}
	if m.Cost = w.Tile(c).Cost; w.Tile(from).Flags&Final != 0 {
		return m, FromFinal
	}
	if m.add(w, c); site.Role == WayRole {
		m.add(w, m.Landing)
	}
	return m, Legal
}

// add enters a room, a way or a thing.
func (m *Move) add(w *World, c Cell) {
	for i, p := range w.Tile(c).Parts {
		if p.Flags&OnEntry != 0 {
			m.Entered, m.Acting = append(m.Entered, w.thing(c, i, p)), m.Acting|p.Flags
		}
	}
}

// BlockMove returns the cell to which a push would move the block in a cell, and false if no state allows that.
func (w *World) BlockMove(from Cell, d Dir) (Cell, bool) {
	if d >= Dirs {
		return 0, false
	}
	to := from + w.Step(d)
	there := w.Tile(to)
	return to, there.Flags&(Wall|Bump|Link|Platform.when(d == Down)) == 0 && (w.Tile(from).Dirs & there.Dirs).Has(d)
}

// Turns appends the moves that a player on that cell can try.
func (w *World) Turns(player int, at Cell, list []Turn) []Turn {
	for _, d := range w.Directions() {
		list = append(list, NewTurn(player, d))
	}
	if w.Has&Rooms != 0 {
		for _, c := range w.Leads(at) {
			list = append(list, TurnInto(c))
		}
	}
	if w.Has&Warps != 0 {
		list = append(list, NewTurn(player, Warp))
	}
	return list
}
