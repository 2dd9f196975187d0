package astar

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/engine/logic"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/testkit/exhaustive"
	"github.com/latchkey/latchkey/internal/testkit/worldtest"
)

var solvers = func() []Solver {
	onGraph := []Solver{{}, {NoBound: true}, {NoPruning: true}, {Cells: true}, {WideLedgers: true}, {Thorough: true}, {Thorough: true, AnyWin: logic.Win}}
	for i := range onGraph {
		onGraph[i].NoLayers = true
	}
	return append(onGraph, Solver{}, Solver{Layers: true})
}()

func unbounded() *budget.Budget { return budget.New(context.Background(), 0, nil) }

// randomWorld is a world of any mechanics, every third with things stacked on its cells as an editor's map can have.
func randomWorld(r *rand.Rand) (*world.World, worldtest.Sketch) {
	w, sketch := worldtest.Random(r, worldtest.Every)
	if r.IntN(3) == 0 {
		return worldtest.WithObjects(r, w, sketch)
	}
	return w, sketch
}

func TestSolveAgreesWithTheOracle(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range worldtest.Rounds(400) {
		w, sketch := randomWorld(r)
		space, ok := exhaustive.Explore(w, true, 2500)
		for i := 0; ok && i < len(solvers); i++ {
			got, err := solvers[i].Solve(unbounded(), w, answer.Query{})
			if err == nil {
				err = worldtest.CheckRoute(w, got, space.Solve())
			}
			if err != nil {
				t.Fatalf("%+v: %v\n%v", solvers[i], err, sketch)
			}
		}
	}
}

func TestMostAgreesWithTheOracle(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range worldtest.Rounds(250) {
		w, sketch := randomWorld(r)
		if len(w.Pickups) == 0 {
			continue
		}
		item, anywhere := w.Pickups[r.IntN(len(w.Pickups))].Gives[0].Item, r.IntN(3) == 0
		space, ok := exhaustive.Explore(w, !anywhere, 2500)
		for i := 0; ok && solvers[i].NoLayers; i++ { // a haul is always sought on the graph
			if err := checkMost(solvers[i], space, item, anywhere); err != nil {
				t.Fatalf("%+v, most %s, anywhere %v: %v\n%v", solvers[i], w.Items[item], anywhere, err, sketch)
			}
		}
	}
}

func TestMostAgreesWithTheOracleAmongManyTreasures(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range worldtest.Rounds(15) {
		g := worldtest.Field(r, 7, 6, 0.2)
		if !g.Scatter(r, "@", ">", "$", "$", "$", "$", "$", "$", "*", "*") {
			continue
		}
		sketch := worldtest.Sketch{Floors: []string{g.String()}, Legend: map[rune]world.Traits{'*': {Gives: worldtest.Count("treasure", 1+r.IntN(3))}}}
		sketch.Limit = new(6 + r.IntN(20))
		w, anywhere := sketch.Must(t), r.IntN(2) == 0
		space, _ := exhaustive.Explore(w, !anywhere, 1<<20)
		if err := checkMost(Solver{}, space, world.Item(slices.Index(w.Items, "treasure")), anywhere); err != nil {
			t.Fatalf("anywhere %v: %v\n%v", anywhere, err, sketch)
		}
	}
}

func checkMost(solver Solver, space *exhaustive.Space, item world.Item, anywhere bool) error {
	w, want := space.World, space.Most(item, anywhere)
	got, err := solver.Most(unbounded(), w, item, anywhere)
	if err != nil || got.Found != want.Found || got.Cost != want.Cost || got.Gained != want.Gained {
		return fmt.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	if !got.Found {
		return nil
	}
	last, cost, err := worldtest.Replay(w, got.Play, !anywhere)
	if err == nil && (cost != got.Cost || w.Haul(last, item) != got.Gained || !anywhere && !w.Won(last)) {
		return fmt.Errorf("%s does not bear out %+v", got.Play.Letters(), got)
	}
	return err
}
