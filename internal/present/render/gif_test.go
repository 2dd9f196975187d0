package render

import (
	"image"
	"image/draw"
	"image/gif"
	"io"
	"strings"
	"testing"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/model/world"
)

// field returns the picture of the route across an open square, each of whose rows has some treasure.
func field(t testing.TB, side, treasure int) *Picture {
	rows := strings.Repeat(strings.Repeat(".", side-1-treasure)+strings.Repeat("$", treasure)+".\n", side)
	return routeThrough(t, "@"+rows[1:len(rows)-2]+">")
}

func routeThrough(t testing.TB, grid string) *Picture {
	w, err := latchkey.Read("grid.txt", strings.NewReader(grid), nil)
	if err != nil {
		t.Fatal(err)
	}
	subject, err := Ask(w, nil).Route(t.Context(), "")
	if err != nil {
		t.Fatal(err)
	}
	p, err := New(world.Of(w), subject, 0)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// A frame repaints only where the line has grown, so a pixel that one misses stays wrong to the end.
func TestALargeGIFHasSmallFramesAndLeavesNoSmear(t *testing.T) {
	const bends = "###############.\n................\n.###############\n................\n"
	p := routeThrough(t, ">A@.............\n"+strings.Repeat(bends, 3)+"###############a")
	movie, err := gif.DecodeAll(written(t, p.GIF))
	if err != nil {
		t.Fatal(err)
	}
	whole := movie.Image[0].Rect
	seen, want, pixels := image.NewRGBA(whole), image.NewRGBA(whole), 0
	for _, frame := range movie.Image {
		draw.Draw(seen, frame.Rect, frame, frame.Rect.Min, draw.Over)
		pixels += len(frame.Pix)
	}
	if mean := pixels / len(movie.Image); mean > mostJoined/2 {
		t.Errorf("a frame has %d pixels on average", mean)
	}
	end := p.after(p.Moves())
	_, barHeight := p.status(end, 0)
	poster := p.newPoster(barHeight)
	bar, _ := p.status(end, barHeight)
	group(poster.Root, moved(p.moment(end), poster.mapAt), moved(bar, poster.inventoryAt)).Paint(want, 1)
	for i, value := range seen.Pix {
		if max(value, want.Pix[i])-min(value, want.Pix[i]) > 64 {
			t.Fatalf("pixel %d,%d is wrong", i/4%whole.Dx(), i/seen.Stride)
		}
	}
}

func BenchmarkGIF(b *testing.B) {
	for name, p := range map[string]*Picture{"32": field(b, 32, 0), "200": field(b, 200, 0), "100 with treasure": field(b, 100, 5)} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if err := p.GIF(io.Discard); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
