package render

import (
	"image"
	"math"
	"slices"

	"github.com/latchkey/latchkey/internal/present/render/scene"
)

// A Window is a part of a picture, and how large its cells are to be drawn.
type Window struct {
	Min  scene.Point `json:"min"`
	Max  scene.Point `json:"max"`
	Cell int         `json:"cell"`
}

// Closeup returns a part of a large map with larger cells, so that each thing has room in its own.
// All its positions are the picture's, multiplied by as much as the cells have grown.
func (p *Picture) Closeup(window Window) (*Picture, error) {
	growth := float64(window.Cell) / p.cell
	if size := window.Max.Sub(window.Min).Mul(growth); p.rooms != nil || window.Cell < 1 || window.Cell > largestCell || max(size.X, size.Y) > largestSide {
		return nil, ErrTooLarge
	}
	near := *p
	near.cell, near.size, near.named = float64(window.Cell), rounded(point(p.size).Mul(growth)), false
	near.sheets = slices.Clone(p.sheets)
	for i, s := range p.sheets {
		cellAt := func(at scene.Point) image.Point {
			return s.cells.Min.Add(rounded(at.Sub(point(s.origin)).Mul(1 / p.cell)))
		}
		seen := s.cells.Intersect(image.Rectangle{cellAt(window.Min), cellAt(window.Max)}.Inset(-1))
		if seen.Empty() {
			seen = image.Rectangle{s.cells.Min, s.cells.Min}
		}
		near.sheets[i].cells, near.sheets[i].origin = seen, rounded(p.corner(&s, seen.Min).Mul(growth))
	}
	if near.detailed() {
		near.things = p.everyThing()
	}
	near.things.marks = slices.DeleteFunc(slices.Clone(near.things.marks), func(m mark) bool {
		return !slices.ContainsFunc(near.sheets, func(s sheet) bool { return m.cells.Overlaps(s.cells) })
	})
	return &near, nil
}

// surveyInDetail returns the things as a map with large cells would have them, none left out for want of room.
func (p *Picture) surveyInDetail() things {
	roomy := p.layout
	roomy.cell = largestCell
	return survey(p.w, &roomy)
}

func rounded(p scene.Point) image.Point { return image.Pt(int(math.Round(p.X)), int(math.Round(p.Y))) }

// Ground returns all that no play changes, as an SVG document.
func (p *Picture) Ground() string { return p.layer(p.ground()) }
