package engine

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/latchkey/latchkey/internal/compile/lower"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/testkit/exhaustive"
	"github.com/latchkey/latchkey/internal/testkit/worldtest"
)

// eachStranding draws so many worlds of every family, and visits those that have a soft-lock, and a few that have none.
func eachStranding(t *testing.T, seed uint64, count int, visit func(*world.World, *exhaustive.Space) error) {
	r, families := rand.New(rand.NewPCG(seed, 15)), append(worldtest.AllFamilies(), slices.Repeat([]worldtest.Family{worldtest.SingleUseKeys}, 3)...)
	for i := range worldtest.Rounds(count) {
		w, sketch := families[i%len(families)].Sample(r)
		space, fits := exhaustive.Explore(w, true, 300)
		if !fits || !space.Solve().Found || space.FatalPlaces() == nil && r.IntN(20) > 0 {
			continue
		}
		if err := visit(w, space); err != nil {
			t.Fatalf("%v\n%v", err, sketch)
		}
	}
}

// cheapestLoss returns the cost of the cheapest play that ends in a fatal move.
func cheapestLoss(space *exhaustive.Space) int {
	if i := slices.IndexFunc(space.Nodes, func(n *exhaustive.Node) bool { return !n.Winnable }); i >= 0 {
		return space.Nodes[i].Cost
	}
	return math.MaxInt
}

func compareCensus(w *world.World, space *exhaustive.Space, mustBeCheapest bool) error {
	census, err := Ask(unbounded(), w).AllSoftlocks()
	if err != nil {
		return err
	}
	var places []world.Cell
	cheapest := math.MaxInt
	for _, lock := range census.Locks {
		if place, err := space.FatalPlace(lock.Play); err != nil || !slices.Contains(lock.Places, place) {
			return fmt.Errorf("a witness ends at %d, not in %v: %v", place, lock.Places, err)
		}
		places, cheapest = append(places, lock.Places...), min(cheapest, lock.Cost)
	}
	if want := slices.Sorted(slices.Values(space.FatalPlaces())); !slices.Equal(slices.Sorted(slices.Values(places)), want) {
		return fmt.Errorf("the places are %v, want %v", places, want)
	}
	if want := cheapestLoss(space); (mustBeCheapest || census.IsCheapest) && cheapest != want || mustBeCheapest && places != nil && !census.IsCheapest {
		return fmt.Errorf("the cheapest witness costs %d (said to be the least: %v), want %d", cheapest, census.IsCheapest, want)
	}
	return nil
}

func TestEveryFatalPlaceIsListedOnce(t *testing.T) {
	eachStranding(t, 1, 400, func(w *world.World, space *exhaustive.Space) error { return compareCensus(w, space, true) })
}

// On a large world the searches give up, and the diagrams' witnesses are shortened.
func TestTheDiagramsAloneListEveryPlace(t *testing.T) {
	set(t, &listsStates, false)
	reversible := 0
	eachStranding(t, 3, 400, func(w *world.World, space *exhaustive.Space) error {
		tracer, _ := newTracer(unbounded(), w, lower.Focus{}, unlimitedWork)
		if _, err := doorDiagrams(unbounded(), tracer.Regions); err == nil && space.FatalPlaces() != nil {
			reversible++
		}
		return compareCensus(w, space, false)
	})
	if reversible < 5 {
		t.Errorf("only %d worlds had their sets of doors analysed", reversible)
	}
}

func TestAThingMayToggleWhatItSpends(t *testing.T) {
	w := worldtest.Sketch{Floors: []string{"!@→T\n#>##"}, Legend: map[rune]world.Traits{
		'!': {Toggles: "t"}, 'T': {Spends: worldtest.Count("t", 1), Toggles: "t"}, '→': {OneWay: "right"},
	}}.Must(t)
	space, _ := exhaustive.Explore(w, true, 100)
	if err := compareCensus(w, space, true); err != nil {
		t.Error(err)
	}
}

func set[T any](t *testing.T, variable *T, value T) {
	before := *variable
	*variable = value
	t.Cleanup(func() { *variable = before })
}

func TestAWitnessIsTheCheapest(t *testing.T) {
	eachStranding(t, 2, 300, func(w *world.World, space *exhaustive.Space) error {
		locks, err := Ask(unbounded(), w).Softlocks()
		if len(locks) == 0 || err != nil {
			return err
		}
		if _, err := space.FatalPlace(locks[0].Play); err != nil || locks[0].Cost != cheapestLoss(space) {
			return fmt.Errorf("the witness costs %d, want %d: %v", locks[0].Cost, cheapestLoss(space), err)
		}
		return nil
	})
}
