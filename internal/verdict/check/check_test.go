package check_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/testkit/exhaustive"
	"github.com/latchkey/latchkey/internal/testkit/worldtest"
	"github.com/latchkey/latchkey/internal/verdict/check"
)

// faults returns the kinds of finding that the contract asks for, in order, or false if the world is too large.
func faults(w *world.World) (kinds []string, ok bool) {
	played, ok := exhaustive.Explore(w, true, 600)
	if !ok {
		return nil, false
	}
	note := func(kind string, fault func(*exhaustive.Node) bool) {
		if slices.ContainsFunc(played.Nodes, fault) {
			kinds = append(kinds, kind)
		}
	}
	best := played.Solve()
	note("unwinnable", func(*exhaustive.Node) bool { return !best.Found })
	note("over_limit", func(*exhaustive.Node) bool { return best.Found && best.Cost > w.Limit })
	note("softlock", func(n *exhaustive.Node) bool { return best.Found && !n.Winnable })
	for _, item := range w.Required {
		note("bypass", func(n *exhaustive.Node) bool { return n.Won && !w.Gained(n.Inventory, item) })
	}
	if len(w.Order) > 1 {
		note("order", func(n *exhaustive.Node) bool {
			return w.Gained(n.Inventory, w.Order[1]) && !w.Gained(n.Inventory, w.Order[0])
		})
	}
	for _, round := range played.Reach().Round {
		note("unreachable", func(*exhaustive.Node) bool { return round == 0 })
	}
	return kinds, true
}

func TestFindingsAgainstTheOracle(t *testing.T) {
	r, seen := rand.New(rand.NewPCG(1, 1)), map[string]bool{}
	families, tally := worldtest.AllFamilies(), worldtest.NewTally(t, 0.35)
	for i := range worldtest.Rounds(700) {
		w, sketch := families[i/2%len(families)].Sample(r)
		if i%2 == 0 {
			w, sketch = worldtest.Random(r, [][]worldtest.Mechanic{worldtest.Reusable, worldtest.Every}[i/2%2])
		}
		want, ok := faults(w)
		if !tally.Count(ok) {
			continue
		}
		report, err := check.Run(budget.New(context.Background(), 0, nil), w)
		var got []string
		for _, f := range report.Findings {
			got, seen[f.Kind] = append(got, f.Kind), true
		}
		if !slices.Equal(got, want) || len(report.Open) > 0 || err != nil {
			t.Fatalf("got %v with %v open, %v; want %v\n%v", got, report.Open, err, want, sketch)
		}
	}
	if len(seen) != 6 {
		t.Errorf("only these kinds occurred: %v", seen)
	}
}

const legend = `
[legend]
k = { gives = "key" }
D = { spends = "key" }
T = { spends = { key = 2 } }
W = { spends = "key", join = true }
o = { final = true }
"<" = { oneway = "left" }
"_" = { needs = "not a" }
`

func report(t *testing.T, ctx context.Context, text string) latchkey.Report {
	t.Helper()
	w, err := latchkey.Read("level.toml", strings.NewReader(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	r, err := w.Check(ctx, nil)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func level(top, grid string, accepts ...string) string {
	text := fmt.Sprintf("%s%s[[floor]]\ngrid = '''\n%s\n'''\n", top, legend, strings.ReplaceAll(grid, " ", "\n"))
	for _, accept := range accepts {
		text += "[[accept]]\nreason = 'meant'\n" + strings.ReplaceAll(accept, "; ", "\n") + "\n"
	}
	return text
}

func TestASoftlockSaysWhy(t *testing.T) {
	for text, want := range map[string]string{
		level("", "Dk@D>"):   "opening the door at 0,0 can strand the player: the exit at 4,0 is behind the door at 3,0, which takes 1 key, but the last key went on the door at 0,0, and no more is to be had",
		level("", "Dkk@T>"):  "the exit at 5,0 is behind the door at 4,0, which takes 2 keys, but the door at 0,0 has left 1 key, and no more is to be had",
		level("", "Dkk@DD>"): "(the cheapest way pays for the door at 4,0 and the door at 5,0), and no more than 1 can still be had",
		level("", ".<@>"):    "entering the one-way cell at 1,0 can strand the player: the exit at 3,0 is left behind, and no way leads back past the one-way cell at 1,0",
		level("", "o@>"):     "the cell at 0,0 cannot be left",
		level("", "a@_>"):    `taking key a at 0,0 can strand the player: the exit at 3,0 is behind the door at 2,0, which needs "not a"`,
		level(`win = "exit and all treasure"`, ">.<@$"): "the treasure at 4,0 is left behind, and no way leads back past the one-way cell at 2,0",
		level(`win = "exit and not a"`, "a@>"):          `key a was gained at 0,0, and nothing undoes that`,
	} {
		if r := report(t, context.Background(), text); len(r.Findings) != 1 || !strings.Contains(r.Findings[0].Message, want) {
			t.Errorf("got %+v\nwant %s", r.Findings, want)
		}
	}
}

func TestAcceptedFindings(t *testing.T) {
	const softlock = "kind = 'softlock'; at = "
	for _, c := range []struct{ text, want, remark string }{
		{level("", "o@o #>#", softlock+"'0,0'"), "fail accepted:softlock error:softlock", ""},
		{level("", "o@o #>#", softlock+"'0,0'", softlock+"'2,0'"), "pass accepted:softlock accepted:softlock", ""},
		{level("", "Wk@D> W..##", softlock+"'0,1'"), "pass accepted:softlock", ""},
		{level("", "@.>", softlock+"'1,0'"), "pass", "the accepted softlock at 1,0"},
		{level("", "$#@>#$", "kind = 'unreachable'; at = '5,0'"), "pass warning:unreachable accepted:unreachable", ""},
		{level("", "@#>", "kind = 'unwinnable'"), "pass accepted:unwinnable", ""},
		{level("limit = 1", "@.>", "kind = 'over_limit'"), "pass accepted:over_limit", ""},
		{level("required = ['a', 'b']", "ab@>", "kind = 'bypass'; item = 'b'"), "fail error:bypass accepted:bypass", ""},
		{level("order = ['b', 'a']", "ab@>", "kind = 'order'; item = 'a'"), "pass", `the accepted order of "a"`},
		{level("win = 'exit or kye'", "k@>"), "pass", `win asks for "kye", which nothing gives; did you mean "key"?`},
		{level("win = 'exti or key'", "k@>"), "pass", `win asks for "exti", which nothing gives; did you mean "exit"?`},
	} {
		r := report(t, context.Background(), c.text)
		remarks := strings.Join(r.Remarks, "\n")
		if summary(r) != c.want || !strings.Contains(remarks, c.remark) || (remarks == "") != (c.remark == "") {
			t.Errorf("got %s with remarks %q; want %s with %q\n%s", summary(r), remarks, c.want, c.remark, c.text)
		}
	}
}

func TestAnInterruptedCheckIsUndecided(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	r := report(t, ctx, worldtest.Dungeon{Doors: 100, Loops: 10}.Sketch(rand.New(rand.NewPCG(1, 2))).String())
	if r.Status != latchkey.Undecided || !errors.Is(r.Stopped, context.Canceled) || !slices.Contains(r.Open, "whether a play can strand the player") {
		t.Errorf("got %+v", r)
	}
}

// BenchmarkBuildAndCheck is a generator's loop: build a 32x32 maze with a few reusable keys, and check it.
func BenchmarkBuildAndCheck(b *testing.B) {
	for _, want := range []latchkey.Status{latchkey.Pass, latchkey.Fail} {
		b.Run(want.String(), func(b *testing.B) {
			builder := latchkey.NewBuilder(nil)
			verdict := func(rows []string) latchkey.Status {
				builder.Reset()
				builder.AddRows("", rows...)
				w, err := builder.Build()
				if err != nil {
					b.Fatal(err)
				}
				r, _ := w.Check(context.Background(), nil)
				return r.Status
			}
			var mazes [][]string
			for r := rand.New(rand.NewPCG(1, 3)); len(mazes) < 64; {
				g := worldtest.Maze(r, 32, 32, 0.02)
				if g.Scatter(r, strings.Fields("@ > a b c A B C")...); verdict(strings.Fields(g.String())) == want {
					mazes = append(mazes, strings.Fields(g.String()))
				}
			}
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				verdict(mazes[i%len(mazes)])
			}
		})
	}
}
