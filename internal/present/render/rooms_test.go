package render

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/testkit/worldtest"
)

func TestAnyRoomGraphIsDrawnWithItsNames(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 4))
	for i := range worldtest.Rounds(12) {
		w, sketch := worldtest.RandomRooms(r)
		for _, p := range pictures(t, read(t, sketch.String()), []int{0, 14}[i%2]) {
			written := texts(t, p)
			for _, s := range w.Sites {
				if s.Role != world.WayRole && !slices.Contains(written, w.Where(s.Cell)) {
					t.Fatalf("%s is not named\n%v", w.Where(s.Cell), sketch)
				}
				if at := p.centre(s.Cell); !(at.X > 0 && at.Y > 0 && at.X < float64(p.size.X) && at.Y < float64(p.size.Y)) {
					t.Fatalf("%s is at %v\n%v", w.Where(s.Cell), at, sketch)
				}
			}
			if p.Frame(Moment{Move: p.Moves() / 2, Fatal: p.Moves() / 3}).Overlay == "" || p.Parts().Ground == "" {
				t.Fatalf("a picture is incomplete\n%v", sketch)
			}
		}
	}
}

func TestAGraphTooLargeToDrawSaysSo(t *testing.T) {
	text := "digraph { 0 [start=true]; 1 [exit=true]"
	for i := range mostRoomsDrawn {
		text += fmt.Sprint("\n0 -> ", i+1)
	}
	for _, p := range pictures(t, read(t, text+"}"), 0) {
		if p.Frame(Moment{Move: Overview}); !strings.Contains(p.Parts().Ground, "the world has 1501") {
			t.Errorf("got %.300s", p.Parts().Ground)
		}
	}
}
