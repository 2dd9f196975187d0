package render

import (
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
)

// barring are the traits that part one region from the next.
const barring = gates | world.OneWay | world.Link | world.Bump | world.Final

// A zone is a region, in which a player walks freely, or the cells of one gate.
type zone struct {
	first world.Cell
	gate  *world.Tile // nil for a region
	cells int
	holds []world.Thing // pickups, switches and exits; also those that are bumped from it
	start bool
	out   []passage
	in    []int // the zones that lead here
}

// A passage leads to another zone, by walking or through a link.
type passage struct {
	to   int
	link *world.Tile
}

// findZones cuts the map into zones, and returns those that a player could get to if no gate were shut.
func findZones(w *world.World) []zone {
	walkable := unlocked(w)
	zoneOf := make([]int32, len(w.Codes)) // from 1
	var zones []zone
	stands := func(c world.Cell) bool { return walkable[c] != 0 && w.Tile(c).Flags&world.Bump == 0 }
	for _, links := range []bool{false, true} {
		for c := range world.Cell(len(w.Codes)) {
			if zoneOf[c] != 0 || !stands(c) && !slices.Contains(w.Starts, c) || (w.Tile(c).Flags&world.Link != 0) != links {
				continue
			}
			if zoneOf[c] = soleNeighbour(w, c, zoneOf, zones); zoneOf[c] == 0 {
				zones = append(zones, fillZone(w, c, zoneOf, int32(len(zones)+1)))
			}
		}
	}
	held := map[[2]int64]bool{}
	for c, number := range zoneOf {
		for d := world.Dir(0); number != 0 && d < world.Dirs; d++ {
			m, refusal := w.Move(world.Cell(c), d, nil)
			if refusal != world.Legal {
				continue
			}
			from, way := int(number-1), passage{to: int(zoneOf[m.Landing] - 1)}
			if w.Tile(m.Target).Flags&world.Link != 0 {
				way.link = w.Tile(m.Target)
			}
			if way.to < 0 { // only from a link that no one lands on
				continue
			}
			if way.to != from && !slices.Contains(zones[from].out, way) {
				zones[from].out, zones[way.to].in = append(zones[from].out, way), append(zones[way.to].in, from)
			}
			for _, t := range w.Things(m.Target, nil) {
				if key := [2]int64{int64(way.to), int64(t.ID)}; t.Flags&(world.Gives|world.Toggles|world.Exit) != 0 && !held[key] {
					held[key], zones[way.to].holds = true, append(zones[way.to].holds, t)
				}
			}
		}
	}
	for _, c := range opening(w).At {
		zones[zoneOf[c]-1].start = true
	}
	return zones
}

// soleNeighbour returns the number of the only region beside a link's cell, which then counts as part of it, or 0.
func soleNeighbour(w *world.World, c world.Cell, zoneOf []int32, zones []zone) int32 {
	sole := int32(0)
	for d := world.Dir(0); w.Tile(c).Flags&world.Link != 0 && d < world.Dirs; d++ {
		next := c + w.Step(d)
		if n := zoneOf[next]; n != 0 && w.Tile(next).Flags&world.Link == 0 {
			if zones[n-1].gate != nil || sole != 0 && sole != n {
				return 0
			}
			sole = n
		}
	}
	return sole
}

// fillZone numbers the cells that belong with the first: all free ground that it touches, or all of the same gate.
func fillZone(w *world.World, first world.Cell, zoneOf []int32, number int32) zone {
	z, tile := zone{first: first}, w.Tile(first)
	belongs := func(t *world.Tile) bool { return t.Flags&(barring|world.Wall) == 0 }
	if tile.Flags&(world.Link|world.Bump) != 0 {
		belongs = func(*world.Tile) bool { return false }
	} else if tile.Flags&barring != 0 {
		z.gate = tile
		belongs = func(t *world.Tile) bool { return t == tile && tile.Flags&(world.OneWay|world.Final) == 0 }
	}
	zoneOf[first] = number
	for stack := []world.Cell{first}; len(stack) > 0; z.cells++ {
		c := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for d := range world.Dirs {
			if next := c + w.Step(d); zoneOf[next] == 0 && belongs(w.Tile(next)) {
				zoneOf[next], stack = number, append(stack, next)
			}
		}
	}
	return z
}
