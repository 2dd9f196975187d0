package logic

import (
	"math/rand/v2"
	"testing"

	"github.com/latchkey/latchkey/internal/testkit/exhaustive"
	"github.com/latchkey/latchkey/internal/testkit/worldtest"
)

func TestWinRemainsAgreesWithTheOracle(t *testing.T) {
	r := rand.New(rand.NewPCG(6, 1))
	lostOnTheWay := 0
	for i := range worldtest.Rounds(300) {
		w, sketch := worldtest.Random(r, worldtest.Every)
		if i%3 == 0 {
			w, sketch = worldtest.WithObjects(r, w, sketch)
		}
		space, ok := exhaustive.Explore(w, true, 800)
		for k := 0; ok && k < 12; k++ {
			node := space.Nodes[r.IntN(len(space.Nodes))]
			if remains, err := WinRemains(ample(), w, node.State); err != nil || remains != node.Winnable {
				t.Fatalf("after %s: %v, %v; want %v\n%v", node.Play().Letters(), remains, err, node.Winnable, sketch)
			}
			if space.Nodes[0].Winnable && !node.Winnable {
				lostOnTheWay++
			}
		}
	}
	if lostOnTheWay < 20 {
		t.Errorf("only %d of the states were soft-locks", lostOnTheWay)
	}
}
