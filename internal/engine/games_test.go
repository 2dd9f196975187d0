package engine

import (
	"math/rand/v2"
	"testing"

	"github.com/latchkey/latchkey/internal/testkit/worldtest"
)

// games are levels at the size of real ones. The first three are the sound ones that the manual times.
var games = []struct {
	name  string
	draw  func(*rand.Rand) worldtest.Sketch
	sound bool
}{
	{"blocks", worldtest.Keep{Rooms: 60, Side: 7, Keys: 15, BlockRooms: 10}.Sketch, true},
	{"side-view", worldtest.Cavern{Across: 10, Down: 10, Keys: 30, Checkpoints: 10, Ledges: 8}.Sketch, true},
	{"hit-points", worldtest.Keep{Rooms: 100, Side: 7, Keys: 15, HitPoints: 100, Fountains: 0.1}.Sketch, true},
	{"blocks-needs", worldtest.Keep{Rooms: 60, Side: 7, Keys: 15, BlockRooms: 10, Needs: true}.Sketch, true},
	{"blocks-9x9", worldtest.Keep{Rooms: 60, Side: 9, Keys: 15, BlockRooms: 10}.Sketch, true},
	{"blocks-cramped", worldtest.Keep{Rooms: 60, Side: 7, Keys: 15, BlockRooms: 10, Cramped: true}.Sketch, false},
	{"side-view-spends", worldtest.Cavern{Across: 10, Down: 10, Keys: 30, Checkpoints: 10, Ledges: 16, Spends: true}.Sketch, true},
	{"side-view-pits", worldtest.Cavern{Across: 10, Down: 10, Keys: 30, Checkpoints: 10, Ledges: 8, Pits: 1}.Sketch, false},
	{"hit-points-warps", worldtest.Keep{Rooms: 100, Side: 7, Keys: 15, HitPoints: 100, Fountains: 0.1, Parched: true, Warps: true}.Sketch, true},
	{"hit-points-parched", worldtest.Keep{Rooms: 100, Side: 7, Keys: 15, HitPoints: 100, Fountains: 0.1, Parched: true}.Sketch, false},
}

func TestFoldingKeepsEveryAnswer(t *testing.T) {
	for i, family := range worldtest.Foldable {
		t.Run(family.Name, func(t *testing.T) {
			r, tally, lost := rand.New(rand.NewPCG(5, uint64(i))), worldtest.NewTally(t, 0.6), 0
			for range worldtest.Rounds(100) {
				w, sketch := family.Sample(r)
				fits, err := compareInquiry(r, w, 30, &lost)
				if tally.Count(fits) && err == nil {
					_, err = Ask(unbounded(), w).Win() // which replays its route
				}
				if err != nil {
					t.Fatalf("%v\n%v", err, sketch)
				}
			}
			if lost < 20 {
				t.Errorf("only %d of the states were soft-locks", lost)
			}
		})
	}
}
