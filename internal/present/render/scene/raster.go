package scene

import (
	"image"
	"image/draw"
	"math"
	"slices"

	xdraw "golang.org/x/image/draw"
	"golang.org/x/image/vector"
)

// Paint draws the group, enlarged zoom times, over the part of it that dst's bounds cover.
func (g Group) Paint(dst *image.RGBA, zoom int) { g.paint(&painter{dst: dst, zoom: zoom}) }

type painter struct {
	dst    *image.RGBA
	zoom   int
	offset image.Point
	raster vector.Rasterizer
}

// pixels returns where a box of the scene lies on the image.
func (p *painter) pixels(box image.Rectangle) image.Rectangle {
	box = box.Add(p.offset)
	return image.Rectangle{box.Min.Mul(p.zoom), box.Max.Mul(p.zoom)}
}

// fill paints the polygons, which lie within the box.
func (p *painter) fill(box image.Rectangle, c Color, polygons func(add func([]Point))) {
	area := p.pixels(box).Intersect(p.dst.Rect)
	if c == 0 || area.Empty() {
		return
	}
	p.raster.Reset(area.Dx(), area.Dy())
	shift := p.offset.Mul(p.zoom).Sub(area.Min)
	place := func(q Point) (x, y float32) {
		return float32(q.X*float64(p.zoom) + float64(shift.X)), float32(q.Y*float64(p.zoom) + float64(shift.Y))
	}
	polygons(func(points []Point) {
		p.raster.MoveTo(place(points[0]))
		for _, q := range points[1:] {
			p.raster.LineTo(place(q))
		}
		p.raster.ClosePath()
	})
	p.raster.Draw(p.dst, area, image.NewUniform(c.NRGBA()), image.Point{})
}

func (s Shape) paint(p *painter) {
	box := s.bounds()
	if !p.pixels(box).Overlaps(p.dst.Rect) {
		return
	}
	lines := s.Path.flatten()
	p.fill(box, s.Fill, func(add func([]Point)) {
		for _, line := range lines {
			add(line)
		}
	})
	p.fill(box, s.Stroke, func(add func([]Point)) {
		for _, line := range lines {
			add(widen(line, s.Width/2))
		}
	})
}

// widen returns the outline of a line's stroke: along one side, round the end, and back along the other.
func widen(line []Point, half float64) []Point {
	line = slices.CompactFunc(slices.Clone(line), func(a, b Point) bool { return a.Sub(b).Len() < 1e-6 })
	for i := len(line) - 2; i > 0; i-- {
		line = append(line, line[i])
	}
	const arcStep = 0.4 // radians
	var outline []Point
	for i, at := range line {
		in, out := at.Sub(line[(i+len(line)-1)%len(line)]).Unit(), line[(i+1)%len(line)].Sub(at).Unit()
		turn := math.Atan2(in.X*out.Y-in.Y*out.X, in.X*out.X+in.Y*out.Y)
		if turn < 1e-6-math.Pi {
			turn = math.Pi
		}
		side := in.Right().Mul(-half)
		outline = append(outline, at.Add(side))
		for angle := arcStep; angle < turn; angle += arcStep {
			sin, cos := math.Sincos(angle)
			outline = append(outline, at.Add(side.Mul(cos)).Add(side.Right().Mul(sin)))
		}
		outline = append(outline, at.Add(out.Right().Mul(-half)))
	}
	return outline
}

func (t Text) paint(p *painter) {
	if p.pixels(t.bounds()).Overlaps(p.dst.Rect) {
		Shape{Path: t.outline(), Fill: t.Color}.paint(p)
	}
}

func (b Bitmap) paint(p *painter) {
	xdraw.NearestNeighbor.Scale(p.dst, p.pixels(b.bounds()), b.Image, b.Image.Rect, draw.Over, nil)
}

func (g Group) paint(p *painter) {
	p.offset = p.offset.Add(g.Offset)
	for _, n := range g.Nodes {
		n.paint(p)
	}
	p.offset = p.offset.Sub(g.Offset)
}
