package mesh

import (
	"fmt"
	"image"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
)

func scatter(r *rand.Rand, bounds image.Rectangle) [][]image.Rectangle {
	layers := make([][]image.Rectangle, 5)
	for range 25 {
		at, layer := image.Pt(r.IntN(bounds.Dx()+8)-4, r.IntN(bounds.Dy()+8)-4).Add(bounds.Min), max(r.IntN(9)-4, 0)
		size, slant := image.Pt(1+r.IntN(9), 1+r.IntN(9)), image.Pt(r.IntN(3)-1, 1)
		for range 1 + r.IntN(2)*r.IntN(15) {
			layers[layer], at = append(layers[layer], image.Rectangle{at, at.Add(size)}), at.Add(slant)
		}
	}
	return layers
}

func everyPixel(t *testing.T, p *Picture) *Mesh {
	var xs, ys []int
	for x := p.Bounds.Min.X; x < p.Bounds.Max.X; x++ {
		xs = append(xs, x)
	}
	for y := p.Bounds.Min.Y; y < p.Bounds.Max.Y; y++ {
		ys = append(ys, y)
	}
	m, err := p.Sample(xs, ys)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// regions names each cell's region of one label by its first cell.
func regions(m *Mesh) []int {
	region := slices.Repeat([]int{-1}, len(m.Labels))
	var fill func(c, name int)
	fill = func(c, name int) {
		if region[c] < 0 && m.Labels[c] == m.Labels[name] {
			region[c] = name
			for _, next := range m.around(c) {
				fill(next, name)
			}
		}
	}
	for c := range region {
		fill(c, c)
	}
	return region
}

func borders(m *Mesh, region []int) map[[2]int]bool {
	pairs := map[[2]int]bool{}
	for c := range region {
		for _, next := range m.around(c) {
			if region[c] != region[next] {
				pairs[[2]int{region[c], region[next]}] = true
			}
		}
	}
	return pairs
}

func TestAPictureHasTheLayersOfEachPixel(t *testing.T) {
	r, bounds := rand.New(rand.NewPCG(1, 1)), image.Rect(-7, -5, 33, 25)
	for range 50 {
		layers := scatter(r, bounds)
		p, _ := Overlay(bounds, layers, slices.Clip)
		m, covered := everyPixel(t, p), p.Covered()
		for c, label := range m.Labels {
			var want Set
			for layer, rectangles := range layers {
				if slices.ContainsFunc(rectangles, m.pixel(c).In) {
					want = append(want, layer)
				}
			}
			if !slices.Equal(m.Sets[label], want) || slices.ContainsFunc(covered, m.pixel(c).In) != (want != nil) {
				t.Fatalf("%v has %v, want %v, in %v", m.pixel(c), m.Sets[label], want, layers)
			}
		}
	}
}

func TestThinningKeepsEveryRegionAndBorder(t *testing.T) {
	r, bounds := rand.New(rand.NewPCG(2, 2)), image.Rect(-7, -5, 73, 55)
	before, after := 0, 0
	for range 300 {
		layers := scatter(r, bounds)
		p, _ := Overlay(bounds, layers, slices.Clip)
		thin, _ := p.Thin([]int{3, 40}, []int{9}, func(Set) bool { return false })
		if !slices.Contains(thin.Xs, 3) || !slices.Contains(thin.Xs, 40) || !slices.Contains(thin.Ys, 9) {
			t.Fatalf("a line that was asked for is not among %v and %v", thin.Xs, thin.Ys)
		}
		whole := everyPixel(t, p)
		own, truth := regions(thin), regions(whole)
		renamed, firstOf := make([]int, len(own)), map[int]int{}
		for c := range own {
			at := thin.pixel(c).Sub(bounds.Min)
			renamed[c] = truth[at.Y*bounds.Dx()+at.X]
			if first, known := firstOf[renamed[c]]; known && first != own[c] || renamed[c] != renamed[own[c]] {
				t.Fatalf("the region at %v was split or joined, in %v", thin.pixel(c), layers)
			}
			firstOf[renamed[c]] = own[c]
		}
		if !maps.Equal(borders(thin, renamed), borders(whole, truth)) {
			t.Fatalf("the borders differ in %v", layers)
		}
		before, after = before+len(truth), after+len(own)
	}
	if after > before/3 {
		t.Errorf("%d of %d cells are left", after, before)
	}
}

func TestLeaksNameTheSpot(t *testing.T) {
	plan := func(wall image.Rectangle) *Plan {
		p, _ := Overlay(image.Rect(0, 0, 20, 10), [][]image.Rectangle{{wall}, {image.Rect(0, 0, 1, 1)}, {image.Rect(19, 0, 20, 1)}}, slices.Clip)
		return NewPlan(everyPixel(t, p), func(int) bool { return false })
	}
	shut, open := plan(image.Rect(9, 0, 10, 10)), plan(image.Rect(9, 0, 10, 9))
	if got := fmt.Sprint(open.Leaks(shut, 9), shut.Leaks(open, 9), open.Leaks(open, 9)); got != "[{1 2 (9,9)}] [] []" {
		t.Errorf("got %s", got)
	}
}

func TestTooManyOverlapsAreRefused(t *testing.T) {
	layers := make([][]image.Rectangle, 3000)
	for i := range layers {
		layers[i] = []image.Rectangle{image.Rect(i, i*7%3001, i+3000, 9000)}
	}
	if _, err := Overlay(image.Rect(0, 0, 9000, 9000), layers, slices.Clip); err != ErrTooLarge {
		t.Errorf("got %v", err)
	}
}
