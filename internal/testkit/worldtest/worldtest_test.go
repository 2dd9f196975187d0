package worldtest_test

import (
	"math/rand/v2"
	"testing"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/testkit/exhaustive"
	"github.com/latchkey/latchkey/internal/testkit/worldtest"
)

func TestTheOraclesRoutesReplay(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	solved := 0
	for range 200 {
		w, sketch := worldtest.Random(r, worldtest.Every)
		if space, ok := exhaustive.Explore(w, true, 2000); ok && space.Solve().Found {
			solved++
			if err := worldtest.CheckWin(w, space.Solve()); err != nil {
				t.Fatalf("%v\n%v", err, sketch)
			}
		}
	}
	if solved < 50 {
		t.Errorf("only %d of the random worlds can be won", solved)
	}
}

func TestTheCheckerRefusesSpoiltRoutes(t *testing.T) {
	w := worldtest.Sketch{Floors: []string{"a@A>."}}.Must(t)
	space, _ := exhaustive.Explore(w, true, 100)
	for moves, cost := range map[string]int{"": 0, "LRR": 3, "RR": 2, "LRRR": 5, "LRRRRL": 6} {
		route := space.Solve()
		turns, _ := w.ParseTurns(moves)
		route.Play, route.Cost = &world.Play{Starts: w.Starts, Turns: turns}, cost
		if worldtest.CheckWin(w, route) == nil {
			t.Errorf("%q at cost %d passed", moves, cost)
		}
	}
}
