package explain

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/testkit/exhaustive"
	"github.com/latchkey/latchkey/internal/testkit/worldtest"
)

// Every reason is built from the bounds, the shut cells and the purses, so those are held to every state of random worlds.
func TestWhatReasonsRestOnHoldsInEveryState(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	reasoned := 0
	for range 800 {
		w, sketch := worldtest.Random(random, worldtest.Every)
		space, ok := exhaustive.Explore(w, false, 600)
		if !ok {
			continue
		}
		reach := space.Reach()
		for _, r := range []*Reasons{New(w, reach), New(w, answer.Reach{})} {
			if problem := falsehood(r, space); problem != "" {
				t.Fatalf("decided %v: %s\n%v", r.reach.Decided, problem, sketch)
			}
			if !slices.ContainsFunc(space.Nodes, func(n *exhaustive.Node) bool { return n.Won }) {
				if text, _ := r.NoWin(); text == "" {
					t.Fatalf("no reason for no win\n%v", sketch)
				}
			}
		}
		r := New(w, reach)
		for i, round := range reach.Round {
			if round > 0 {
				continue
			}
			if reasoned++; !strings.HasPrefix(r.Pickup(i), "it ") {
				t.Fatalf("pickup %d: %q\n%v", i, r.Pickup(i), sketch)
			}
		}
		if len(w.Exits) > 0 && !reach.Exit {
			if text, at := r.Exit(); !strings.Contains(text, w.Where(at)) {
				t.Fatalf("%q does not name the exit\n%v", text, sketch)
			}
		}
	}
	if reasoned < 200 {
		t.Errorf("only %d pickups were out of reach", reasoned)
	}
}

func falsehood(r *Reasons, space *exhaustive.Space) string {
	w := r.w
	r.survey()
	r.sweepDoors()
	for _, n := range space.Nodes {
		for slot, held := range n.Inventory {
			if held < r.bounds.least[slot] || held > r.bounds.most[slot] {
				return "an inventory is out of bounds after " + n.Play().Letters()
			}
		}
		if slices.ContainsFunc(n.At, r.Shut) || w.OnExit(n.State) && !r.bounds.exit {
			return "a shut cell is stood on after " + n.Play().Letters()
		}
		for i, p := range w.Pickups {
			if n.Used[p.ID] && !r.certain.pickups[i].isFree() {
				return "a pickup behind a shut door is taken by " + n.Play().Letters()
			}
			for _, purse := range r.purses {
				slot := purse.item.Count()
				spent := w.Initial[slot] + w.Haul(n.State, purse.item) - n.Inventory[slot]
				if n.Used[p.ID] && spent < purse.pickups[i].toll {
					return "a pickup is had for less than its toll by " + n.Play().Letters()
				}
			}
		}
	}
	return ""
}

func decided(t *testing.T, w *world.World) *Reasons {
	t.Helper()
	space, ok := exhaustive.Explore(w, false, 100_000)
	if !ok {
		t.Fatal("the world is too large")
	}
	return New(w, space.Reach())
}
