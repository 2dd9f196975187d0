package engine

import (
	"fmt"
	"slices"
	"testing"

	"github.com/latchkey/latchkey/internal/compile/lower"
	"github.com/latchkey/latchkey/internal/compile/simplify"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/testkit/exhaustive"
)

func TestBothWaysToTheThriftiestWin(t *testing.T) {
	compared := 0
	eachStranding(t, 4, 300, func(w *world.World, space *exhaustive.Space) error {
		l, _ := lower.New(unbounded(), w, lower.Focus{Loose: true})
		stage, _ := simplify.Reduce(unbounded(), &l.Lazy)
		key := world.Item(slices.Index(w.Items, "key"))
		if key < 0 || w.Has&world.Again != 0 {
			return nil
		}
		v, isRead := l.VarOf(key.Count())
		if !isRead {
			return nil
		}
		want := -1
		for _, n := range space.Nodes {
			if n.Won {
				want = max(want, n.Inventory[key.Count()])
			}
		}
		searched, _ := searchThrift(unbounded(), stage, v)
		analysed, err := (&purse{stage: stage}).mostAtWin(unbounded(), v)
		if compared++; searched != want || analysed != want {
			return fmt.Errorf("the search gives %d and the diagrams %d (%v), want %d", searched, analysed, err, want)
		}
		return nil
	})
	if compared < 5 {
		t.Errorf("only %d worlds had keys", compared)
	}
}
