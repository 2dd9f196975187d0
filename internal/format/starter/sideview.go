package starter

import (
	"image"
	"slices"

	"github.com/latchkey/latchkey/internal/format/editor"
)

// looksSideways recognises a platformer by its things: they rest on something solid, with air above them.
func (g *guesser) looksSideways() bool {
	const mostProbes = 3 * 200 // in a level; they are tried against every solid object
	probes := map[*editor.Level][]editor.Vec{}
	for _, k := range g.withRole(start, exit, chest, key, pickup, checkpoint, crate, unknown) {
		for _, t := range k.things {
			if (t.isObject() || k.role != unknown && t.Count == 1) && len(probes[t.level]) < mostProbes {
				box := t.box()
				reach := editor.Vec{Y: (box.Max.Y - box.Min.Y + t.level.Grid.Y) / 2}
				probes[t.level] = append(probes[t.level], box.Middle().Sub(reach), box.Middle(), box.Middle().Add(reach))
			}
		}
	}
	solids := newSolids(g.withRole(wall, ground, platform))
	resting, hanging, all := 0, 0, 0
	for l, points := range probes {
		for column := range slices.Chunk(solids.cover(l, points), 3) {
			switch all++; [3]bool(column) {
			case [3]bool{false, false, true}:
				resting++
			case [3]bool{true, false, false}:
				hanging++
			}
		}
	}
	// In four public platformers 53 to 100% of things rested, and at most 3% hung. In the top-down game that came nearest, 47% and 27%.
	if g.speaksOfJumping() {
		return resting > 2*hanging && 4*resting >= all
	}
	return resting >= 5+4*hanging && 3*resting >= 2*all
}

func (g *guesser) speaksOfJumping() bool {
	const telling = "jump gravity platformer spring trampoline"
	return len(g.withRole(ladder, platform)) > 0 ||
		slices.ContainsFunc(g.kinds, func(k *kind) bool { return says(k.name, telling) }) ||
		slices.ContainsFunc(g.Levels, func(l *editor.Level) bool {
			return slices.ContainsFunc(append(l.Properties.Names(), l.Name), func(name string) bool { return says(name, telling) })
		})
}

// solids say where the things of some kinds lie.
type solids struct {
	objects map[*editor.Level][]editor.Box
	codes   map[*editor.Layer]map[uint32]bool
}

func newSolids(kinds []*kind) *solids {
	s := &solids{map[*editor.Level][]editor.Box{}, map[*editor.Layer]map[uint32]bool{}}
	for _, t := range thingsOf(kinds) {
		if t.isObject() {
			s.objects[t.level] = append(s.objects[t.level], t.box())
			continue
		}
		if s.codes[t.layer] == nil {
			s.codes[t.layer] = map[uint32]bool{}
		}
		s.codes[t.layer][t.Code] = true
	}
	return s
}

// cover returns which of the points in a level lie in something solid.
func (s *solids) cover(l *editor.Level, points []editor.Vec) []bool {
	covered := make([]bool, len(points))
	for i, p := range points {
		covered[i] = slices.ContainsFunc(s.objects[l], func(b editor.Box) bool { return holds(b, p) })
	}
	for _, layer := range filter(l.Layers, func(layer *editor.Layer) bool { return s.codes[layer] != nil }) {
		cells, inRow := make([]image.Point, len(points)), map[int][]int{}
		for i, p := range points {
			cells[i] = p.Sub(layer.Offset).Cell(layer.Grid)
			inRow[cells[i].Y] = append(inRow[cells[i].Y], i)
		}
		_ = layer.Scan(func(first, y int, codes []uint32) { // the reader has been through it once, and found no fault
			for _, i := range inRow[y] {
				x := cells[i].X - first
				covered[i] = covered[i] || 0 <= x && x < len(codes) && s.codes[layer][codes[x]]
			}
		})
	}
	return covered
}

func holds(b editor.Box, p editor.Vec) bool {
	return b.Min.X <= p.X && p.X < b.Max.X && b.Min.Y <= p.Y && p.Y < b.Max.Y
}
