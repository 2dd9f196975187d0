package scene

import (
	"image"
	"math"
	"strings"
	"testing"
)

const black Color = 0x000000ff

// inked returns how many pixels' worth of ink a node leaves, and fails if any lies outside its bounds.
func inked(t *testing.T, n Node) float64 {
	t.Helper()
	img := image.NewRGBA(image.Rect(0, 0, 200, 200))
	Group{Nodes: []Node{n}}.Paint(img, 1)
	sum := 0.0
	for i := range 200 * 200 {
		at := image.Pt(i%200, i/200)
		alpha := img.RGBAAt(at.X, at.Y).A
		if sum += float64(alpha) / 0xff; alpha > 2 && !at.In(n.bounds()) {
			t.Fatalf("ink at %v, outside %v", at, n.bounds())
		}
	}
	return sum
}

func TestShapesCoverTheirArea(t *testing.T) {
	for name, c := range map[string]struct {
		node Node
		area float64
	}{
		"disc":      {Shape{Path: Circle(Pt(100, 100), 50), Fill: black}, math.Pi * 50 * 50},
		"ring":      {Shape{Path: Circle(Pt(100, 100), 50), Stroke: black, Width: 4}, 2 * math.Pi * 50 * 4},
		"line":      {Shape{Path: Line(Pt(20, 20), Pt(120, 20)), Stroke: black, Width: 10}, 100*10 + math.Pi*25},
		"corner":    {Shape{Path: Line(Pt(20, 20), Pt(120, 20), Pt(120, 120)), Stroke: black, Width: 10}, 200*10 - 25 + 1.25*math.Pi*25},
		"dashes":    {Shape{Path: Line(Pt(0, 20), Pt(195, 20)).Dashed(30, 20), Stroke: black, Width: 2}, 4*60 + 3.5*math.Pi},
		"moved":     {Group{Nodes: []Node{Shape{Path: Box(Pt(0, 0), Pt(30, 20), 0), Fill: black}}, Offset: image.Pt(50, 60)}, 600},
		"cut short": {Shape{Path: Circle(Pt(0, 0), 80), Fill: black}, math.Pi * 80 * 80 / 4},
	} {
		if got := inked(t, c.node); math.Abs(got/c.area-1) > 0.015 {
			t.Errorf("%s covers %.1f pixels, want %.1f", name, got, c.area)
		}
	}
}

func TestTextFitsItsWidth(t *testing.T) {
	text := Text{At: Pt(5, 20), Text: strings.Repeat("a door and its key ", 20) + strings.Repeat("x", 90), Size: 14, Color: black}
	lines := text.Wrapped(180, 18, 4)
	if len(lines) != 4 || !strings.HasSuffix(lines[3].Text, "…") {
		t.Fatalf("%+v", lines)
	}
	for _, line := range lines {
		if line.Width() > 180 || line.Width() < 130 || inked(t, line) < 100 {
			t.Errorf("%q is %v wide", line.Text, line.Width())
		}
	}
}
