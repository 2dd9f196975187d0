package symbolic

import (
	"math/bits"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/plumbing/bdd"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
)

// A flow is a set for each node, on its way to a fixed point.
type flow struct {
	at   []bdd.Set
	back bool         // a node's set depends on those of the nodes that it leads to
	due  bitrow.Plane // the edges that may change a set, by their place in the tour
	next int          // no word of due before this one has any
}

func (a *Analysis) newFlow(back bool, at []bdd.Set) flow {
	f := flow{at: at, back: back, due: make(bitrow.Plane, (len(a.tour)+63)/64)}
	for place := range int32(len(a.tour)) {
		f.due.Add(place)
	}
	return f
}

// settle follows edges until none is due. It always takes the first: sets that are closed under a part of the graph have
// far smaller diagrams than those on the way there (saturation, after Ciardo). Rounds of the tour took
// three times as long on dungeons with ten switches.
func (a *Analysis) settle(f *flow, follow func(*task.Edge)) error {
	for f.next < len(f.due) {
		if f.due[f.next] == 0 {
			f.next++
			continue
		}
		first := int32(f.next<<6 + bits.TrailingZeros64(f.due[f.next]))
		f.due.Remove(first)
		a.collect()
		follow(&a.Edges[a.tour[first]])
		if a.store.Charge(4); a.store.Err != nil {
			return a.store.Err
		}
	}
	return nil
}

// update gives a node its new set.
func (a *Analysis) update(f *flow, n task.Node, set bdd.Set) {
	if set == f.at[n] {
		return
	}
	f.at[n] = set
	wake := func(edge int32) {
		if a.place[edge] >= 0 {
			place := a.place[edge]
			f.due.Add(place)
			f.next = min(f.next, int(place>>6))
		}
	}
	if f.back {
		for _, edge := range a.In(n) {
			wake(edge)
		}
	} else {
		for i := range int32(len(a.Out(n))) {
			wake(a.FirstOut(n) + i)
		}
	}
}

// collect frees the diagrams that no flow has, if that is due. Any other name for one is then void.
func (a *Analysis) collect() {
	if a.store.IsCrowded() {
		a.store.Collect(a.when, a.spent, a.wins[:], a.reached.at, a.stuck.at, a.lost.at, a.toward.at, a.goal[:])
	}
}
