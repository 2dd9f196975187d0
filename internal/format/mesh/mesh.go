package mesh

import (
	"image"
	"slices"
)

// A Mesh is some of a picture's rows and columns.
type Mesh struct {
	Xs, Ys []int   // their pixels, rising
	Labels []int32 // row by row
	Sets   []Set   // by label
}

// maxCells is the size of the largest world.
const maxCells = 1 << 26

// At returns the layers in a column and row.
func (m *Mesh) At(column, row int) Set { return m.Sets[m.Labels[row*len(m.Xs)+column]] }

// Index returns the column and row that are nearest to a pixel.
func (m *Mesh) Index(p image.Point) image.Point {
	nearest := func(lines []int, to int) int {
		i, _ := slices.BinarySearch(lines, to)
		if i == len(lines) || i > 0 && to-lines[i-1] < lines[i]-to {
			i--
		}
		return i
	}
	return image.Pt(nearest(m.Xs, p.X), nearest(m.Ys, p.Y))
}

// Add puts one more layer in the cell that is nearest to a pixel.
func (m *Mesh) Add(layer int, at image.Point) {
	p := m.Index(at)
	m.Sets = append(m.Sets, append(slices.Clip(m.At(p.X, p.Y)), layer))
	m.Labels[p.Y*len(m.Xs)+p.X] = int32(len(m.Sets) - 1)
}

// Sample returns the mesh of just those columns and rows, which must rise and lie in the picture.
func (p *Picture) Sample(xs, ys []int) (*Mesh, error) {
	if len(xs) > maxCells/max(len(ys), 1) {
		return nil, ErrTooLarge
	}
	m := &Mesh{Xs: xs, Ys: ys, Labels: make([]int32, 0, len(xs)*len(ys)), Sets: slices.Clip(p.Sets)}
	for _, y := range ys {
		spans := p.bands[p.bandAt(y)].spans
		for _, x := range xs {
			for len(spans) > 1 && int(spans[1].at) <= x {
				spans = spans[1:]
			}
			m.Labels = append(m.Labels, spans[0].label)
		}
	}
	return m, nil
}

// Layers returns those that are in some cell.
func (m *Mesh) Layers() map[int]bool {
	layers, seen := map[int]bool{}, make([]bool, len(m.Sets))
	for _, label := range m.Labels {
		for i := 0; !seen[label] && i < len(m.Sets[label]); i++ {
			layers[m.Sets[label][i]] = true
		}
		seen[label] = true
	}
	return layers
}

// Beside returns the pixel of the nearest of the four cells around a pixel whose layers pass the test, or else that pixel.
func (m *Mesh) Beside(p image.Point, test func(Set) bool) image.Point {
	column, _ := slices.BinarySearch(m.Xs, p.X)
	row, _ := slices.BinarySearch(m.Ys, p.Y)
	best, least := p, -1
	for y := max(row-1, 0); y <= min(row, len(m.Ys)-1); y++ {
		for x := max(column-1, 0); x <= min(column, len(m.Xs)-1); x++ {
			if d := image.Pt(m.Xs[x], m.Ys[y]).Sub(p); test(m.At(x, y)) && (least < 0 || d.X*d.X+d.Y*d.Y < least) {
				best, least = p.Add(d), d.X*d.X+d.Y*d.Y
			}
		}
	}
	return best
}
