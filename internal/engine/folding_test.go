package engine

import (
	"math/rand/v2"
	"testing"

	"github.com/latchkey/latchkey/internal/testkit/worldtest"
)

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
