package main

import (
	"io"
	"slices"
	"testing"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/testkit/exhaustive"
)

func TestExactlyTheSoundSeedsAreKept(t *testing.T) {
	const seeds = 60
	kept, err := soundSeeds(t.Context(), seeds, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	isSound := func(w *world.World) bool {
		space, _ := exhaustive.Explore(w, true, 1<<20)
		return !slices.Contains(space.Reach().Round, 0) && !slices.ContainsFunc(space.Nodes, func(n *exhaustive.Node) bool { return !n.Winnable })
	}
	sound := 0
	for seed := range seeds {
		if w, _ := fill(dungeon(), seed); isSound(world.Of(w)) {
			sound++
		}
	}
	for _, w := range kept {
		if !isSound(world.Of(w)) {
			t.Errorf("an unsound world was kept: %+v", w.Things())
		}
	}
	if len(kept) != sound || sound == 0 || sound == seeds {
		t.Errorf("%d seeds were kept, and %d of %d are sound", len(kept), sound, seeds)
	}
}
