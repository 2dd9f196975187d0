package rules

import (
	"cmp"
	"image"
	"iter"
	"slices"

	"github.com/latchkey/latchkey/internal/format/editor"
	"github.com/latchkey/latchkey/internal/model/world"
)

// steps lead to the cells that share a side with one.
var steps = [...]image.Point{world.Up: {Y: -1}, world.Down: {Y: 1}, world.Left: {X: -1}, world.Right: {X: 1}}

// shape returns the thing's outline: for a tile, that of its first cell.
func (t *thing) shape() *editor.Shape {
	if t.Shape != nil {
		return t.Shape
	}
	return editor.Rectangle(t.layer.CellBox(*cmp.Or(t.only, &t.First)))
}

// onMiddle reports whether it lies on one cell, however large it is drawn.
func (t *thing) onMiddle() bool { return t.Start || len(t.Gives) > 0 && !t.Bump && !t.isArea }

// middle returns the cell under the middle of its box, or for a start or pickup that stands, of its bottom row.
func (t *thing) middle(box editor.Box) image.Point {
	if t.Stands && t.onMiddle() {
		box.Min.Y = max(box.Min.Y, box.Max.Y-t.level.cell.Y)
	}
	return box.Middle().Cell(t.level.cell)
}

func (t *thing) outline() []editor.Run { return t.shape().Cells(t.level.cell, t.level.bounds) }

// cellsOf returns the cells that the thing takes if it has that shape. A trigger that only overlaps the level takes the edge.
func (t *thing) cellsOf(shape *editor.Shape) []editor.Run {
	l, box := t.level, shape.Box()
	cells := pixelAt(t.middle(box))
	if !t.onMiddle() {
		if runs := shape.Cells(l.cell, l.bounds); len(runs) > 0 {
			return runs
		}
	} else if cells.In(l.bounds) {
		return runsOf(cells)
	}
	inside, overlaps := box.Clip(l.Bounds)
	if isTrigger := t.actsOnEntry() || t.Start || t.Exit; !isTrigger || !overlaps || !shape.IsBox() && len(shape.Pixels(l.Bounds.Pixels())) == 0 {
		return nil
	} else if !t.onMiddle() {
		cells = inside.Covered(l.cell)
	}
	last := clamp(cells.Max.Sub(image.Pt(1, 1)), l.bounds)
	return runsOf(pixelAt(clamp(cells.Min, l.bounds)).Union(pixelAt(last)))
}

// home returns the cell that stands for the thing: the one under its middle, if it covers that.
func (t *thing) home() image.Point {
	middle := t.middle(t.box())
	if runs := t.cellsOf(t.shape()); len(runs) > 0 && !covers(runs, middle) {
		return image.Pt(runs[0].X, runs[0].Y)
	}
	return middle
}

// at returns the one tile of the kind that lies in a cell.
func (t *thing) at(cell image.Point) *thing {
	p := t.level.spotLayer.CellBox(cell).Middle().Sub(t.layer.Offset).Cell(t.layer.Grid)
	return &thing{Thing: t.Thing, level: t.level, layer: t.layer, only: &p}
}

func covers(runs []editor.Run, p image.Point) bool {
	return slices.ContainsFunc(runs, func(r editor.Run) bool { return r.Y == p.Y && r.X <= p.X && p.X < r.End })
}

func runsOf(r image.Rectangle) []editor.Run {
	var runs []editor.Run
	for y := r.Min.Y; y < r.Max.Y; y++ {
		runs = append(runs, editor.Run{Y: y, X: r.Min.X, End: r.Max.X})
	}
	return runs
}

func eachCell(runs []editor.Run) iter.Seq[image.Point] {
	return func(yield func(image.Point) bool) {
		for _, run := range runs {
			for x := run.X; x < run.End; x++ {
				if !yield(image.Pt(x, run.Y)) {
					return
				}
			}
		}
	}
}

// pixelAt returns the rectangle of one pixel, or of one cell.
func pixelAt(p image.Point) image.Rectangle { return image.Rectangle{p, p.Add(image.Pt(1, 1))} }

// clamp returns the point of a rectangle that is nearest to p.
func clamp(p image.Point, r image.Rectangle) image.Point {
	return image.Pt(min(max(p.X, r.Min.X), r.Max.X-1), min(max(p.Y, r.Min.Y), r.Max.Y-1))
}

// middlePixel returns the pixel at the middle of a cell.
func (l *level) middlePixel(cell image.Point) image.Point {
	return l.spotLayer.CellBox(cell).Middle().Cell(editor.Pixel)
}

// cellOf returns the cell in which a pixel lies.
func (l *level) cellOf(pixel image.Point) image.Point {
	return editor.Vec{X: float64(pixel.X), Y: float64(pixel.Y)}.Cell(l.cell)
}
