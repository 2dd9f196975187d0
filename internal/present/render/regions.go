package render

import (
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/verdict/outlook"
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
// Which zone leads to which is read off the edges of the task.
func findZones(w *world.World) ([]zone, error) {
	chart, err := outlook.New(budget.Unbounded(), w)
	if err != nil {
		return nil, err
	}
	zoneOf := make([]int32, len(w.Codes)) // from 1
	var zones []zone
	for _, links := range []bool{false, true} {
		for c := range world.Cell(len(w.Codes)) {
			if c == 0 || zoneOf[c] != 0 || (w.Tile(c).Flags&world.Link != 0) != links || !chart.IsOpen(c) {
				continue
			}
			if zoneOf[c] = soleNeighbour(w, c, zoneOf, zones); zoneOf[c] == 0 {
				zones = append(zones, fillZone(chart, w, c, zoneOf, int32(len(zones)+1)))
			}
		}
	}
	held := map[[2]int64]bool{}
	hold := func(i int, c world.Cell) {
		for _, t := range w.Things(c, nil) {
			if key := [2]int64{int64(i), int64(t.ID)}; t.Flags&(world.Gives|world.Toggles|world.Sets|world.Exit) != 0 && !held[key] {
				held[key], zones[i].holds = true, append(zones[i].holds, t)
			}
		}
	}
	for move := range chart.Moves {
		from, way := int(zoneOf[move.From]-1), passage{to: int(zoneOf[move.To] - 1)}
		if w.Tile(move.Place).Flags&world.Link != 0 {
			way.link = w.Tile(move.Place)
		}
		if way.to != from && !slices.Contains(zones[from].out, way) {
			zones[from].out, zones[way.to].in = append(zones[from].out, way), append(zones[way.to].in, from)
		}
		hold(way.to, move.Place)
	}
	for _, c := range slices.Concat(w.Starts, w.Ring) {
		zones[zoneOf[c]-1].start = true
	}
	return zones, nil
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
func fillZone(chart *outlook.Chart, w *world.World, first world.Cell, zoneOf []int32, number int32) zone {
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
			if next := c + w.Step(d); zoneOf[next] == 0 && belongs(w.Tile(next)) && chart.IsOpen(next) {
				zoneOf[next], stack = number, append(stack, next)
			}
		}
	}
	return z
}
