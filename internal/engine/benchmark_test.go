package engine

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/testkit/worldtest"
)

var terrains = []struct {
	name string
	draw terrain
}{{"open", openGround}, {"maze", maze}, {"braided", braidedMaze}, {"spiral", spiral}}

type question func(testing.TB, *world.World) int

// solve asks for the moves too, as the library does.
func solve(t testing.TB, w *world.World) int {
	route, err := Solve(unbounded(), w, answer.Query{})
	if err != nil {
		t.Fatal(err)
	}
	if !route.Found {
		return -1
	}
	return route.Cost
}

func reach(t testing.TB, w *world.World) (taken int) {
	got, err := Reach(unbounded(), w)
	if err != nil {
		t.Fatal(err)
	}
	for _, round := range got.Round {
		taken += int(min(round, 1))
	}
	return taken
}

// measure times a question over seeded levels that are already built, beside a baseline if there is one. An operation is one level.
func measure(b *testing.B, name string, levels int, draw func(*rand.Rand) worldtest.Sketch, ask question, plain func(*world.World) int) {
	b.Run(name, func(b *testing.B) {
		r := rand.New(rand.NewPCG(1, 1))
		var worlds []*world.World
		for range levels {
			worlds = append(worlds, draw(r).Must(b))
		}
		run := func(name string, ask question) {
			b.Run(name, func(b *testing.B) {
				for b.Loop() {
					for _, w := range worlds {
						ask(b, w)
					}
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*levels), "ns/op")
			})
		}
		if run("latchkey", ask); plain != nil {
			run("plain", func(_ testing.TB, w *world.World) int { return plain(w) })
		}
	})
}

// eachSize goes up by ten times the cells, to the largest world there can be.
func eachSize(visit func(name string, ground terrain, side, levels int)) {
	for _, ground := range terrains {
		for _, size := range [][2]int{{81, 50}, {259, 10}, {819, 3}, {2589, 1}, {8189, 1}} {
			visit(fmt.Sprint(ground.name, "/", size[0]), ground.draw, size[0], size[1])
		}
	}
}

func BenchmarkReach(b *testing.B) {
	eachSize(func(name string, ground terrain, side, levels int) {
		measure(b, name, levels, func(r *rand.Rand) worldtest.Sketch {
			s := heist(r, ground, side)
			for _, key := range letters('a', 26, 1) { // with every key, so that the whole map is flooded
				s.Have = append(s.Have, worldtest.Count(key, 1)...)
			}
			return s
		}, reach, plainReach)
	})
}

func BenchmarkSixKeys(b *testing.B) {
	eachSize(func(name string, ground terrain, side, levels int) {
		plain := plainRoute
		if side > 1000 { // it would take minutes and gigabytes
			plain = nil
		}
		measure(b, name, levels, func(r *rand.Rand) worldtest.Sketch { return escape(r, ground, side) }, solve, plain)
	})
}

func BenchmarkSword(b *testing.B) {
	for _, ground := range terrains[:2] {
		measure(b, ground.name, 50, func(r *rand.Rand) worldtest.Sketch { return rescue(r, ground.draw, 99) }, solve, plainRoute)
	}
}

func BenchmarkBombs(b *testing.B) {
	for _, side := range []int{316, 1000} {
		measure(b, fmt.Sprint(side), 3, func(r *rand.Rand) worldtest.Sketch { return rubble(r, side, 10) }, solve, plainCrossing)
	}
}

func BenchmarkVault(b *testing.B) {
	measure(b, "10-keys", 10, func(r *rand.Rand) worldtest.Sketch { return vault(r, 10, 1, 0) }, solve, plainRoute)
	for _, players := range []int{1, 4} {
		measure(b, fmt.Sprint("26-keys-", players, "-players"), 100, func(r *rand.Rand) worldtest.Sketch { return vault(r, 26, players, 0) }, solve, nil)
		measure(b, fmt.Sprint("26-keys-", players, "-players-loops"), 20, func(r *rand.Rand) worldtest.Sketch { return vault(r, 26, players, 0.03) }, solve, nil)
	}
}

func BenchmarkChain(b *testing.B) {
	for _, size := range [][2]int{{20, 1}, {200, 1}, {2000, 1}, {50, 4}} {
		measure(b, fmt.Sprint(size[0], "-rooms-of-", size[1]), 3, func(r *rand.Rand) worldtest.Sketch { return chain(r, size[0], size[1]) }, solve, nil)
	}
}

func BenchmarkDungeonRoute(b *testing.B) {
	for _, doors := range []int{20, 40, 60} {
		dungeon := worldtest.Dungeon{Doors: doors, Colours: 3, Loops: doors / 10, Ledges: 3, Floors: 2, Barriers: 2, Treasures: 50}
		measure(b, fmt.Sprint(doors, "-doors"), 10, dungeon.Sketch, solve, nil)
	}
}

func BenchmarkSixKeysInMud(b *testing.B) {
	for _, side := range []int{259, 819, 2589} {
		measure(b, fmt.Sprint(side), 1, func(r *rand.Rand) worldtest.Sketch { return escape(r, marsh, side) }, solve, nil)
	}
}
