package render

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/latchkey/latchkey/internal/render/scene"
	"github.com/latchkey/latchkey/internal/world"
)

// mostShades keeps neighbouring shades apart. With more rounds than this, several share one.
const mostShades = 9

// groundColor returns what a cell is filled with, under any mark.
func (p *Picture) groundColor(c world.Cell) scene.Color {
	id := p.w.TileID(c)
	tile := p.w.Tiles[id]
	switch {
	case tile.Flags&world.Wall != 0:
		return wallColor
	case p.things.fields[id] != 0:
		return p.things.fields[id]
	case p.walkable != nil && p.walkable[c] == 0:
		return sealed
	case p.isLockedAway(c):
		return lockedAway
	case p.rounds > 0:
		return p.roundColor(int(p.reached[c]))
	case tile.Cost > 1:
		return slowGround
	}
	return floorColor
}

func (p *Picture) isLockedAway(c world.Cell) bool {
	return p.reached != nil && p.reached[c] == 0 && (p.walkable == nil || p.walkable[c] != 0)
}

func (p *Picture) roundColor(round int) scene.Color {
	shades := min(p.rounds, mostShades)
	return roundRamp.at((round-1)*shades/p.rounds, max(shades, 3))
}

// ground draws all that no play changes: floors, shading, walls, names and links.
func (p *Picture) ground() scene.Group {
	var g scene.Group
	for i := range p.sheets {
		if s := &p.sheets[i]; p.detailed() {
			g.Add(p.drawSheet(s))
		} else {
			g.Add(p.sketchSheet(s))
		}
	}
	g.Add(p.floorNames(), p.linkLines())
	return g
}

// onFloors returns which of the sheet's cells lie on a floor.
func (s *sheet) onFloors() *image.Alpha {
	mask := image.NewAlpha(s.cells)
	for _, f := range s.floors {
		cells := floorCells(f)
		for y := cells.Min.Y; y < cells.Max.Y; y++ {
			row := mask.Pix[mask.PixOffset(cells.Min.X, y):][:cells.Dx()]
			for x := range row {
				row[x] = 0xff
			}
		}
	}
	return mask
}

func (p *Picture) drawSheet(s *sheet) scene.Group {
	mask := s.onFloors()
	colors := make([]scene.Color, len(mask.Pix))
	var tints []scene.Color
	for i := range colors {
		if mask.Pix[i] == 0 {
			continue
		}
		colors[i] = p.groundColor(p.cellAt(s.cells.Min.Add(image.Pt(i%mask.Stride, i/mask.Stride))))
		if c := colors[i]; c != wallColor && c != floorColor && !slices.Contains(tints, c) {
			tints = append(tints, c)
		}
	}
	onFloor := func(at image.Point) bool { return mask.AlphaAt(at.X, at.Y).A != 0 }
	colored := func(c scene.Color) func(image.Point) bool {
		return func(at image.Point) bool { return onFloor(at) && colors[mask.PixOffset(at.X, at.Y)] == c }
	}
	isWall, radius := colored(wallColor), 0.0
	if p.cell >= 12 {
		radius = math.Round(p.cell * 0.14)
	}

	g := group(scene.Shape{Path: p.outline(s, onFloor, radius), Fill: floorColor, Stroke: sealed, Width: 1})
	for _, tint := range tints {
		g.Add(scene.Shape{Path: p.outline(s, colored(tint), 0), Fill: tint})
	}
	if p.cell >= 12 {
		g.Add(scene.Shape{Path: p.gridLines(s), Stroke: gridColor, Width: 1}, p.fieldSymbols(s, onFloor))
	}
	hatched := func(at image.Point) bool { return onFloor(at) && !isWall(at) && p.isLockedAway(p.cellAt(at)) }
	g.Add(scene.Shape{Path: p.hatching(s, hatched), Stroke: hatchColor, Width: min(p.cell/14, 1.4)})
	walls := p.outline(s, isWall, radius)
	if radius > 0 {
		g.Add(scene.Group{Nodes: []scene.Node{scene.Shape{Path: walls, Fill: wallShadow}}, Offset: image.Pt(0, int(p.cell/12)+1)})
	}
	g.Add(scene.Shape{Path: walls, Fill: wallColor})
	return g
}

// outline traces the borders of the cells that are inside, clockwise. Cells that touch at a corner are joined.
func (l *layout) outline(s *sheet, inside func(image.Point) bool, radius float64) scene.Path {
	steps := [4]image.Point{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}
	aheadRight := [4]image.Point{{0, 0}, {-1, 0}, {-1, -1}, {0, -1}} // of a corner, by heading
	traced := map[image.Point]bool{}                                 // cells whose top edge is done
	var path scene.Path
	for y := s.cells.Min.Y; y < s.cells.Max.Y; y++ {
		for x := s.cells.Min.X; x < s.cells.Max.X; x++ {
			if !inside(image.Pt(x, y)) || inside(image.Pt(x, y-1)) || traced[image.Pt(x, y)] {
				continue
			}
			var turns []scene.Point
			for at, heading := image.Pt(x, y), 0; heading != 0 || !traced[at]; {
				if heading == 0 {
					traced[at] = true
				}
				at = at.Add(steps[heading])
				if left := (heading + 3) % 4; inside(at.Add(aheadRight[left])) {
					heading, turns = left, append(turns, l.corner(s, at))
				} else if !inside(at.Add(aheadRight[heading])) {
					heading, turns = (heading+1)%4, append(turns, l.corner(s, at))
				}
			}
			path = append(path, scene.RoundPolygon(radius, turns...)...)
		}
	}
	return path
}

func (l *layout) gridLines(s *sheet) scene.Path {
	var path scene.Path
	for _, f := range s.floors {
		cells := floorCells(f)
		for x := cells.Min.X + 1; x < cells.Max.X; x++ {
			path = append(path, scene.Line(l.corner(s, image.Pt(x, cells.Min.Y)), l.corner(s, image.Pt(x, cells.Max.Y)))...)
		}
		for y := cells.Min.Y + 1; y < cells.Max.Y; y++ {
			path = append(path, scene.Line(l.corner(s, image.Pt(cells.Min.X, y)), l.corner(s, image.Pt(cells.Max.X, y)))...)
		}
	}
	return path
}

// hatching returns diagonal lines through the cells that are inside.
func (l *layout) hatching(s *sheet, inside func(image.Point) bool) scene.Path {
	var path scene.Path
	for y := s.cells.Min.Y; y < s.cells.Max.Y; y++ {
		for x := s.cells.Min.X; x < s.cells.Max.X; x++ {
			if !inside(image.Pt(x, y)) {
				continue
			}
			path = append(path, hatchCell(l.corner(s, image.Pt(x, y)), l.cell)...)
		}
	}
	return path
}

// hatchCell returns the diagonals of one square, which meet those of its neighbours.
func hatchCell(corner scene.Point, size float64) scene.Path {
	line := func(x0, y0, x1, y1 float64) scene.Path { return scene.Line(corners(corner, size, x0, y0, x1, y1)...) }
	if size < readableCell {
		return line(0, 1, 1, 0)
	}
	return slices.Concat(line(0, 1, 1, 0), line(0, .5, .5, 0), line(.5, 1, 1, .5))
}

// sketchSheet draws a sheet as a bitmap. A pixel that holds several cells is shaded by its share of wall.
func (p *Picture) sketchSheet(s *sheet) scene.Bitmap {
	const levels = 4
	block, mask := int(math.Round(max(1/p.cell, 1))), s.onFloors()
	size := s.cells.Size().Add(image.Pt(block-1, block-1)).Div(block)
	img := image.NewPaletted(image.Rectangle{Max: size}, color.Palette{color.Transparent})
	indexes := map[scene.Color]uint8{0: 0}
	for i := range img.Pix {
		first := s.cells.Min.Add(image.Pt(i%size.X, i/size.X).Mul(block))
		cells := image.Rectangle{first, first.Add(image.Pt(block, block))}.Intersect(s.cells)
		var fill scene.Color
		walls := 0
		for y := cells.Min.Y; y < cells.Max.Y; y++ {
			for x := cells.Min.X; x < cells.Max.X; x++ {
				if mask.AlphaAt(x, y).A == 0 {
					continue
				}
				if c := p.groundColor(p.cellAt(image.Pt(x, y))); c == wallColor {
					walls++
				} else {
					fill = c
				}
			}
		}
		if walls > 0 && fill == 0 {
			fill = farWall
		} else if walls > 0 {
			fill = fill.Mix(farWall, float64(walls*levels/(block*block))/levels)
		}
		index, known := indexes[fill]
		if !known {
			if len(img.Palette) < 256 {
				img.Palette = append(img.Palette, fill.NRGBA())
			}
			index = uint8(img.Palette.Index(fill.NRGBA()))
			indexes[fill] = index
		}
		img.Pix[i] = index
	}
	return scene.Bitmap{At: s.origin, Zoom: int(max(p.cell, 1)), Image: img}
}

// floorNames writes each floor's name above it, or inside its corner where another floor may lie above.
func (p *Picture) floorNames() scene.Group {
	var g scene.Group
	for i := 0; p.named && i < len(p.sheets); i++ {
		s := &p.sheets[i]
		for _, f := range s.floors {
			cells := floorCells(f)
			corner, width := p.corner(s, cells.Min), float64(cells.Dx())*p.cell
			name := scene.Text{At: corner.Add(scene.Pt(1, -13)), Text: f.Name, Size: 13, Bold: true, Color: faintInk}
			if cells.Min.Y == s.cells.Min.Y {
				g.Add(name.Clipped(width + widestGap/2))
			} else if width > 80 {
				name.At, name.Size, name.Color = corner.Add(scene.Pt(7, 10)), 11, white
				name = name.Clipped(width - 14)
				g.Add(scene.Shape{Path: scene.Box(corner.Add(scene.Pt(2, 2)), corner.Add(scene.Pt(name.Width()+12, 18)), 4), Fill: wallColor}, name)
			}
		}
	}
	return g
}
