package check_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/testkit/worldtest"
	"github.com/latchkey/latchkey/internal/verdict/check"
)

// games are levels at the size of real ones. The first three are those that the manual times.
var games = []struct {
	name  string
	draw  func(*rand.Rand) worldtest.Sketch
	sound bool
}{
	{"blocks", worldtest.Keep{Rooms: 60, Side: 7, Keys: 15, BlockRooms: 10}.Sketch, true},
	{"side-view", worldtest.Cavern{Across: 10, Down: 10, Keys: 30, Checkpoints: 10, Ledges: 8, Cliffs: true}.Sketch, true},
	{"hit-points", worldtest.Keep{Rooms: 100, Side: 7, Keys: 15, HitPoints: 100, Fountains: 0.1}.Sketch, true},
	{"blocks-needs", worldtest.Keep{Rooms: 60, Side: 7, Keys: 15, BlockRooms: 10, Needs: true}.Sketch, true},
	{"blocks-9x9", worldtest.Keep{Rooms: 60, Side: 9, Keys: 15, BlockRooms: 10}.Sketch, true},
	{"blocks-cramped", worldtest.Keep{Rooms: 60, Side: 7, Keys: 15, BlockRooms: 10, Cramped: true}.Sketch, false},
	{"side-view-spends", worldtest.Cavern{Across: 10, Down: 10, Keys: 30, Checkpoints: 10, Ledges: 16, Spends: true, Cliffs: true}.Sketch, true},
	{"side-view-pits", worldtest.Cavern{Across: 10, Down: 10, Keys: 30, Checkpoints: 10, Ledges: 8, Pits: 1}.Sketch, false},
	{"hit-points-parched", worldtest.Keep{Rooms: 100, Side: 7, Keys: 15, HitPoints: 100, Fountains: 0.1, Parched: true}.Sketch, false},
}

// mustDecide fails unless every question is settled, and a sound level has no error.
func mustDecide(t testing.TB, w *world.World, sound bool) {
	report, err := check.Run(budget.Unbounded(), w)
	if err != nil || len(report.Open) > 0 {
		t.Fatal(err, report.Open)
	}
	if i := slices.IndexFunc(report.Findings, func(f check.Finding) bool { return !f.Warning }); sound && i >= 0 {
		t.Fatal(report.Findings[i].Message)
	}
}

func TestLevelsAtTheSizeOfGamesAreDecided(t *testing.T) {
	for _, game := range games[:3] {
		t.Run(game.name, func(t *testing.T) { mustDecide(t, game.draw(rand.New(rand.NewPCG(0, 1))).Must(t), game.sound) })
	}
}

// An operation is one level, of four that are already built.
func BenchmarkGames(b *testing.B) {
	for _, game := range games {
		b.Run(game.name, func(b *testing.B) {
			var worlds []*world.World
			for seed := range uint64(4) {
				worlds = append(worlds, game.draw(rand.New(rand.NewPCG(seed, 1))).Must(b))
			}
			for b.Loop() {
				for _, w := range worlds {
					mustDecide(b, w, game.sound)
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*len(worlds)), "ns/op")
		})
	}
}
