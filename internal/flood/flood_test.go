package flood

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latchkey/latchkey/internal/budget"
	"github.com/latchkey/latchkey/internal/exhaustive"
	"github.com/latchkey/latchkey/internal/world"
	"github.com/latchkey/latchkey/internal/worldtest"
)

func TestAgreesWithTheOracleWhereverItApplies(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for tried := 0; tried < worldtest.Rounds(300); {
		w, sketch := worldtest.Random(r, [][]worldtest.Mechanic{worldtest.Reusable, worldtest.Every, worldtest.Every}[r.IntN(3)])
		if r.IntN(2) == 0 {
			w, sketch = worldtest.WithObjects(r, w, sketch)
		}
		if !Applies(w) {
			continue
		}
		space, ok := exhaustive.Explore(w, false, 3000)
		if !ok {
			continue
		}
		tried++
		got, err := Reach(budget.New(context.Background(), 0, nil), w)
		want := space.Reach()
		same := slices.EqualFunc(got.Round, want.Round, func(round, reached int32) bool { return min(round, 1) == reached })
		if err != nil || !got.Decided || got.Exit != want.Exit || !same {
			t.Fatalf("got %+v, %v; want %+v\n%v", got, err, want, sketch)
		}
	}
}

func TestARoundHoldsOnlyWhatEarlierRoundsGave(t *testing.T) {
	w := worldtest.Sketch{Floors: []string{"cB.@a.AbC$Dd"}}.Must(t)
	b := budget.New(context.Background(), 0, nil)
	if got, _ := Reach(b, w); !slices.Equal(got.Round, []int32{3, 1, 2, 4, 0}) {
		t.Errorf("the rounds are %v", got.Round)
	}
	if got, _ := ReachWithout(b, w, func(t *world.Tile) bool { return t.Glyph() == 'b' }); !slices.Equal(got.Round, []int32{0, 1, 0, 0, 0}) {
		t.Errorf("without b the rounds are %v", got.Round)
	}
}
