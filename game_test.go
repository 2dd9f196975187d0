package latchkey

import (
	"strings"
	"testing"
)

func TestAGameThatRunsOutOfTime(t *testing.T) {
	g := must(must(Read("map", strings.NewReader("#@..>"), &LoadOptions{Limit: new(5)})).Begin())
	for _, want := range []Status{Solved, Solved, OverLimit} {
		if got := must(g.CanWinInTime(t.Context(), nil)); got != want || !strings.Contains(g.Refusal("L"), "wall") || g.Refusal("R") != "" {
			t.Errorf("at a cost of %d: %v, and left is %q", g.Cost(), got, g.Refusal("L"))
		}
		must(g.Play("RL"))
	}
}

func TestAGameWithNoGoalCanBeWalked(t *testing.T) {
	g := must(must(Read("map", strings.NewReader("@.."), nil)).Begin())
	if must(g.Play("RR")); g.Won() || len(g.Moves()) != 1 {
		t.Errorf("won: %v, with the moves %q", g.Won(), g.Moves())
	}
}
