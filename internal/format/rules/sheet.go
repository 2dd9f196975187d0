package rules

import (
	"image"
	"slices"

	"github.com/latchkey/latchkey/internal/format/editor"
	"github.com/latchkey/latchkey/internal/format/mesh"
)

// A sheet is levels that lie together, as a player who is a box finds them. A pixel of it is a position of the box.
type sheet struct {
	box     image.Point
	shifts  map[*level]image.Point // from a level's own pixels to the sheet's
	bodies  []*body                // by layer; the first, for the walls, is nil
	picture *mesh.Picture
	xs, ys  []int // the columns and rows that a mesh must have
	pins    []pin
}

// A pin is a body in one position: a start, or a thing that the box cannot meet.
type pin struct {
	layer int
	at    image.Point
}

// newSheet grows all that is in the levels by the box. extra are more bodies, for each level.
func newSheet(levels []*canvas, box image.Point, extra ...*body) (*sheet, error) {
	s := &sheet{box: box, shifts: map[*level]image.Point{}, bodies: []*body{nil}}
	layers := make([][]image.Rectangle, 1)
	var bounds image.Rectangle
	var floors []image.Rectangle
	for _, c := range levels {
		shift := c.Origin.Sub(levels[0].Origin).Add(editor.Vec{X: 0.5, Y: 0.5}).Cell(editor.Pixel)
		grow := func(pixels []image.Rectangle) []image.Rectangle {
			grown := mesh.Grow(pixels, box)
			for i := range grown {
				grown[i] = grown[i].Add(shift)
			}
			return grown
		}
		a, err := c.dissect(func(*thing) bool { return true })
		if err != nil {
			return nil, err
		}
		solid, err := a.solid(c.Bounds.Pixels(), c.Scene.walkable)
		if err != nil {
			return nil, err
		}
		s.shifts[c.level], layers[mesh.Wall] = shift, append(layers[mesh.Wall], grow(solid)...)
		for _, b := range slices.Concat(a.bodies, extra) {
			if b.Bump {
				b.pixels = append(b.pixels, c.recess(b, solid)...)
			}
			if s.bodies, layers = append(s.bodies, b), append(layers, nil); b.isMoreThanStart() {
				layers[len(layers)-1] = grow(b.pixels)
			}
		}
		bounds, floors = bounds.Union(s.area(c.level)), append(floors, s.area(c.level))
	}
	void, err := (&anatomy{ground: floors}).solid(bounds.Inset(-1), true)
	if err != nil {
		return nil, err
	}
	layers[mesh.Wall] = append(layers[mesh.Wall], mesh.Grow(void, box)...)
	if s.picture, err = mesh.Overlay(bounds, layers, s.simplify); err != nil {
		return nil, err
	}
	for _, c := range levels {
		s.keepCells(c.level)
	}
	return s, nil
}

// recess returns the wall around a small thing that is used from next to it, such as a button, as far as its cell goes.
func (c *canvas) recess(b *body, solid []image.Rectangle) (pixels []image.Rectangle) {
	for _, cell := range c.widened(editor.Rectangle(b.box), c.Bounds.Pixels()) {
		if cell == b.box.Pixels() {
			break
		}
		for _, wall := range solid {
			if wall.Overlaps(cell) {
				pixels = append(pixels, wall.Intersect(cell))
			}
		}
	}
	return pixels
}

// area returns where a level lies.
func (s *sheet) area(l *level) image.Rectangle { return l.Bounds.Pixels().Add(s.shifts[l]) }

// simplify drops what a wall hides. A thing that is used from next to it hides the wall instead.
func (s *sheet) simplify(set mesh.Set) mesh.Set {
	switch {
	case !set.Has(mesh.Wall):
		return set
	case slices.ContainsFunc(set[1:], func(layer int) bool { return s.bodies[layer].Bump }):
		return set[1:]
	}
	return set[:1]
}

func (s *sheet) keep(p image.Point) { s.xs, s.ys = append(s.xs, p.X), append(s.ys, p.Y) }

// keepCells keeps the middle of each of the editor's cells, so that the mesh looks like the map, and a route is about as long.
func (s *sheet) keepCells(l *level) {
	for i := range max(l.bounds.Dx(), l.bounds.Dy()) {
		cell := clamp(l.bounds.Min.Add(image.Pt(i, i)), l.bounds)
		s.keep(clamp(l.middlePixel(cell).Add(s.shifts[l]), s.area(l)))
	}
}

// settle returns the nearest position to a level's pixel at which the box fits and still touches that pixel.
// It keeps off the doors that the pixel is not in, if it can, since they would not stop a player who began inside them.
func (s *sheet) settle(l *level, wanted image.Point) (at image.Point, fits bool) {
	reach := s.box.Add(image.Pt(1, 1)).Div(2)
	at = clamp(wanted.Add(s.shifts[l]), s.area(l))
	within := image.Rectangle{at.Sub(reach), pixelAt(at).Max.Add(reach)}.Intersect(s.area(l))
	isSolid := func(layer int) bool { return layer == mesh.Wall || s.bodies[layer].Bump }
	isInTheWay := func(layer int) bool {
		b := s.bodies[layer]
		return isSolid(layer) || b.isGate() && (b.level != l || !b.contains(wanted))
	}
	for _, bars := range []func(int) bool{isInTheWay, isSolid} {
		if p, found := s.picture.Nearest(at, within, func(set mesh.Set) bool { return !slices.ContainsFunc(set, bars) }); found {
			return p, true
		}
	}
	return at, false
}

// standing returns where the box is when it stands for a thing, in the level's pixels.
func (s *sheet) standing(t *thing, box editor.Box) image.Point {
	at := box.Middle().Cell(editor.Pixel)
	if t.Stands {
		at.Y = box.Pixels().Max.Y - (s.box.Y+1)/2
	}
	return at
}

// pinBodies finds a position for each start, and one in a wall for each thing that is nowhere else.
// It returns a start at which the box does not fit, or nil.
func (s *sheet) pinBodies() (stuck *body) {
	for layer, b := range s.bodies {
		if b == nil {
			continue
		}
		at := b.pixels[0].Min.Add(s.shifts[b.level])
		if b.Start {
			var fits bool
			if at, fits = s.settle(b.level, s.standing(b.thing, b.box)); !fits {
				stuck = b
			}
		} else if s.isMet(layer) {
			continue
		}
		s.keep(at)
		s.pins = append(s.pins, pin{layer, at})
	}
	return stuck
}

func (s *sheet) isMet(layer int) bool {
	b := s.bodies[layer]
	around := mesh.Grow([]image.Rectangle{b.box.Pixels().Inset(-1)}, s.box)[0].Add(s.shifts[b.level])
	_, found := s.picture.Nearest(around.Min, around, func(set mesh.Set) bool { return set.Has(layer) })
	return found
}

// thin returns the coarsest mesh that it finds to play like the pixels.
func (s *sheet) thin() (*mesh.Mesh, error) {
	return s.picture.Thin(s.xs, s.ys, func(set mesh.Set) bool {
		return slices.ContainsFunc(set, func(layer int) bool { return layer != mesh.Wall && s.bodies[layer].OneWay != "" })
	})
}

// isGate reports whether the thing can stop, turn or change a player who would walk through it.
func (t *thing) isGate() bool {
	rest := *t
	rest.Start, rest.Exit, rest.Checkpoint, rest.Climb, rest.Platform, rest.Gives, rest.Cost = false, false, false, false, false, nil, 0
	return rest.isMoreThanGround()
}
