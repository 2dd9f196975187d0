package mend_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/model/edit"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/testkit/exhaustive"
	"github.com/latchkey/latchkey/internal/testkit/worldtest"
	"github.com/latchkey/latchkey/internal/verdict/check"
	"github.com/latchkey/latchkey/internal/verdict/mend"
)

// passes is the oracle's check. It returns false for fits if the world has more states than that.
func passes(w *world.World, states int) (passes, fits bool) {
	space, fits := exhaustive.Explore(w, true, states)
	if !fits {
		return false, false
	}
	return space.Solve().Cost <= w.Limit && !slices.ContainsFunc(space.Nodes, func(n *exhaustive.Node) bool {
		lacks := func(item world.Item) bool { return !w.Gained(n.Inventory, item) }
		firstLacking := slices.IndexFunc(w.Order, lacks)
		isEarly := firstLacking >= 0 && slices.ContainsFunc(w.Order[firstLacking:], func(item world.Item) bool { return !lacks(item) })
		return !n.Winnable || isEarly || n.Won && slices.ContainsFunc(w.Required, lacks)
	}), true
}

// everyEdit lists what the contract allows, with no regard to what is likely.
func everyEdit(w *world.World) (edits []edit.Edit) {
	var spots []world.Cell
	var things []world.Thing
	for c := range world.Cell(len(w.Codes)) {
		if w.FloorOf(c) < 0 || w.TileID(c) == world.Void {
			continue
		}
		if things = w.Things(c, things); edit.Takes(w, c) {
			spots = append(spots, c)
		}
		if w.Has&world.Rooms != 0 && w.Site(c).Role == world.WayRole && !w.Site(c).BothWays {
			edits = append(edits, edit.Edit{Action: edit.TwoWay, Thing: world.Thing{First: c}})
		}
	}
	for _, t := range things {
		if edit.Allows(w, edit.Remove, t) {
			edits = append(edits, edit.Edit{Action: edit.Remove, Thing: t})
		}
		for _, action := range []edit.Action{edit.Add, edit.Move} {
			for i := 0; i < len(spots) && edit.Allows(w, action, t); i++ {
				edits = append(edits, edit.Edit{Action: action, Thing: t, To: spots[i]})
			}
		}
	}
	return edits
}

func TestSingleEditsAgainstTheOracle(t *testing.T) {
	r, seen := rand.New(rand.NewPCG(1, 15)), map[edit.Action]int{}
	families := append(worldtest.AllFamilies(), worldtest.SingleUseKeys)
	for i := range worldtest.Rounds(90) {
		w, sketch := families[i%len(families)].Sample(r)
		if isSound, fits := passes(w, 40); isSound || !fits {
			continue
		}
		report, _ := check.Run(budget.Unbounded(), w)
		got, err := mend.Search(budget.Unbounded(), w, report, 1)
		if err != nil || got.Stopped != nil {
			t.Fatalf("%v, %v\n%v", err, got.Stopped, sketch)
		}
		for _, m := range got.Mends {
			if isSound, fits := passes(m.World(), 5000); fits && !isSound || len(m.Edits) != 1 {
				t.Fatalf("%+v is no mend of one edit\n%v", m.Edits, sketch)
			}
			seen[m.Edits[0].Action]++
		}
		if got.Mends != nil {
			continue
		}
		seen["none"]++
		for _, e := range everyEdit(w) {
			if edited, err := e.Apply(w); err == nil {
				if isSound, _ := passes(edited, 40); isSound {
					t.Fatalf("no mend was found, but %s %s to %d is one\n%v", e.Action, w.Where(e.Thing.First), e.To, sketch)
				}
			}
		}
	}
	if len(seen) < 4 {
		t.Errorf("only these occurred: %v", seen)
	}
}

const legend = `[legend]
k = { gives = "key" }
D = { spends = "key" }
o = { final = true }
"<" = { oneway = "left" }
`

func repair(t *testing.T, text string, mostEdits int) latchkey.Repair {
	t.Helper()
	w, err := latchkey.Read("level.toml", strings.NewReader(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	r, err := w.Mend(context.Background(), mostEdits, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func level(grid string) string {
	return fmt.Sprintf("%s[[floor]]\ngrid = '''\n%s\n'''\n", legend, strings.ReplaceAll(grid, " ", "\n"))
}

func told(r latchkey.Repair) string {
	var mends []string
	for _, m := range r.Mends {
		var edits []string
		for _, e := range m.Edits {
			edits = append(edits, e.Message)
		}
		mends = append(mends, strings.Join(edits, " and "))
	}
	return fmt.Sprint(r.Status, ": ", strings.Join(mends, "; "))
}

func TestTheMendThatKeepsThePuzzleComesFirst(t *testing.T) {
	for _, c := range []struct {
		grid      string
		mostEdits int
		want      string
	}{
		{"@k.D>", 0, "pass: "},
		{"Dk@.D>", 0, "mended: add a key at 3,0; remove the door at 0,0; remove the door at 4,0"},
		{"@.A.a>", 0, "mended: move key a at 4,0 to 1,0; add another key a at 1,0; remove the door at 2,0"},
		{"o@o #>#", 0, "mended: make plain floor of the cell at 0,0 and make plain floor of the cell at 2,0"},
		{"o@o #>#", 1, "fail: "},
		{"@#>", 0, "fail: "},
	} {
		if r := repair(t, level(c.grid), c.mostEdits); told(r) != c.want || !r.Fewest {
			t.Errorf("%s: got %q (fewest: %v), want %q", c.grid, told(r), r.Fewest, c.want)
		}
	}
}

func TestAcceptedAndSkippedFindingsNeedNoMend(t *testing.T) {
	accepting := level("o@o #>#") + "[[accept]]\nkind = 'softlock'\nat = '0,0'\nreason = 'a pit'\n"
	if got, want := told(repair(t, accepting, 0)), "mended: make plain floor of the cell at 2,0"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := repair(t, "skip = ['softlock']\n"+level("o@o #>#"), 0); got.Status != latchkey.Pass {
		t.Errorf("got %s", told(got))
	}
}
