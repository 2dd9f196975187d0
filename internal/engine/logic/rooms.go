package logic

import (
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
)

// Touching cells of one texture form a room, within which a player moves freely whatever is held.
// Textures from firstOwnTexture up belong to one tile each.
const (
	solid int32 = iota // in no room
	apart              // each cell is a room of its own
	floor
	exitFloor
	firstOwnTexture
)

func (g *graph) textureOf(id world.TileID) int32 {
	tile := g.w.Tiles[id]
	switch {
	case tile.Flags&(world.Wall|world.Gives) == world.Wall:
		return solid
	case tile.Flags&(world.Wall|world.OneWay|world.Final|world.Link|world.Bump) != 0:
		return apart
	case tile.Flags&(world.OnEntry|world.Exit) == 0:
		return floor
	case tile.Flags&world.OnEntry == 0:
		return exitFloor
	}
	for _, p := range tile.Parts {
		// Whoever has entered a lake with flippers that cannot be lost may swim all over it.
		lake := p.Flags&world.OnEntry == world.Needs && g.lasting(p.Needs)
		if p.Flags&world.OnEntry != 0 && p.Group == 0 && !lake {
			return apart
		}
	}
	return firstOwnTexture + int32(id)
}

// loneCells returns the cells that must be rooms of their own: where a player can stand without having
// entered, and where a soft-lock is accepted.
func (g *graph) loneCells() bitrow.Plane {
	w := g.w
	lone := make(bitrow.Plane, w.Words())
	dropIn := func(c world.Cell) {
		if w.Tile(c).Flags&(world.OnEntry|world.Wall) != 0 {
			lone.Add(c)
		}
	}
	for _, c := range w.Starts {
		dropIn(c)
	}
	if w.Has&world.Link != 0 {
		for c := range w.Plane(nil, func(_ world.TileID, t *world.Tile) bool { return t.Flags&world.Link != 0 }).Cells() {
			dropIn(w.LinkTarget(c))
		}
	}
	for _, a := range w.Accepted {
		if a.Kind == "softlock" && w.Tile(a.At).Flags&world.Grouped == 0 {
			lone.Add(a.At)
		}
	}
	return lone
}

// labelRooms numbers the rooms from 1, by union-find over the rows, and notes a cell of each.
func (s *Solver) labelRooms(lone bitrow.Plane) {
	w := s.w
	textures := make([]int32, len(w.Tiles))
	for _, id := range w.Used {
		textures[id] = s.textureOf(id)
	}
	s.room = claim[int32](s, len(w.Codes))
	parent := []int32{0}
	above, left := make([]int32, w.Stride), solid
	for row := 0; row < len(w.Codes) && s.work(w.Stride/8); row += w.Stride {
		for x := range above {
			c := world.Cell(row + x)
			texture := textures[w.TileID(c)]
			if lone.Has(c) {
				texture = apart
			}
			switch {
			case texture == solid:
			case texture != apart && texture == left:
				if s.room[c] = s.room[c-1]; texture == above[x] {
					unite(parent, s.room[c], s.room[int(c)-w.Stride])
				}
			case texture != apart && texture == above[x]:
				s.room[c] = s.room[int(c)-w.Stride]
			default:
				if s.room[c] = int32(len(parent)); !push(s, &parent, s.room[c]) {
					return
				}
			}
			above[x], left = texture, texture
		}
	}
	rooms := int32(0)
	for label, up := range parent { // a parent comes before its children
		if parent[label] = parent[up]; int(up) == label {
			parent[label] = rooms
			rooms++
		}
	}
	if s.cellOf = claim[world.Cell](s, int(rooms)); s.err != nil {
		return
	}
	for c, label := range s.room {
		if label != 0 {
			s.room[c], s.cellOf[parent[label]] = parent[label], world.Cell(c)
		}
	}
}

func unite(parent []int32, a, b int32) {
	for parent[a] != parent[b] {
		if parent[a] < parent[b] {
			a, b = b, a
		}
		a, parent[a] = parent[a], parent[b]
	}
}
