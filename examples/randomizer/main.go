// Randomizer shuffles items into the chests of a small dungeon, and keeps only the seeds that are proved sound:
// the dungeon can be won, every chest can be opened, and no way of spending the keys strands the player.
//
//	go run ./examples/randomizer -seeds 100 -o seed.toml
package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"io"
	"log"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/latchkey/latchkey"
)

var (
	locked = latchkey.Traits{Spends: map[string]int{"key": 1}}

	rooms = []string{"gate", "hall", "well", "library", "kitchen", "cellar", "gallery", "chapel", "throne"}
	ways  = []latchkey.Way{
		{From: "gate", To: "hall"},
		{From: "gate", To: "well", Traits: latchkey.Traits{Needs: "hook"}},
		{From: "hall", To: "library", Traits: locked},
		{From: "hall", To: "kitchen"},
		{From: "kitchen", To: "cellar", Traits: latchkey.Traits{Needs: "lamp"}},
		{From: "hall", To: "gallery", Traits: locked},
		{Name: "balcony", From: "gallery", To: "well", OneWay: true},
		{From: "well", To: "cellar", Traits: latchkey.Traits{Needs: "hook or lamp"}},
		{From: "gallery", To: "chapel", Traits: latchkey.Traits{Needs: "hook"}},
		{From: "chapel", To: "throne", Traits: latchkey.Traits{Needs: "boss_key"}},
	}
	chests = []struct{ name, room string }{
		{"porch", "gate"}, {"armour", "hall"}, {"bucket", "well"}, {"desk", "library"},
		{"oven", "kitchen"}, {"barrel", "cellar"}, {"portrait", "gallery"}, {"altar", "chapel"},
	}
	items = []string{"key", "key", "hook", "lamp", "boss_key", "gold", "gold", "map"}
)

// dungeon returns a builder that holds the rooms, the ways and empty chests.
func dungeon() *latchkey.Builder {
	b := latchkey.NewBuilder(nil)
	for _, room := range rooms {
		b.AddRoom(room, latchkey.Traits{Start: room == "gate", Exit: room == "throne"})
	}
	for _, way := range ways {
		b.AddWay(way)
	}
	for _, chest := range chests {
		b.AddThing(chest.name, chest.room, latchkey.Traits{})
	}
	return b
}

// fill deals the items as the seed says.
func fill(b *latchkey.Builder, seed int) (*latchkey.World, error) {
	for i, item := range rand.New(rand.NewPCG(uint64(seed), 0)).Perm(len(items)) {
		b.SetTraits(chests[i].name, latchkey.Traits{Gives: map[string]int{items[item]: 1}})
	}
	return b.Build()
}

// soundSeeds tries so many seeds, tells of the sound ones, and returns their worlds.
func soundSeeds(ctx context.Context, seeds int, out io.Writer) (kept []*latchkey.World, err error) {
	b, faults := dungeon(), map[latchkey.FindingKind]int{}
	for seed := range seeds {
		world, err := fill(b, seed)
		if err != nil {
			return nil, err
		}
		report, err := world.Check(ctx, nil)
		if err != nil {
			return nil, err
		}
		if report.Status == latchkey.Pass && report.Proves(latchkey.FindingUnreachable) {
			kept = append(kept, world)
			fmt.Fprintf(out, "seed %d is sound: the boss key is in the %s\n", seed, chestWith(world, "boss_key"))
		} else if len(report.Findings) > 0 {
			faults[report.Findings[0].Kind]++
		}
	}
	fmt.Fprintf(out, "kept %d of %d; %d could not be won, and %d could strand the player\n",
		len(kept), seeds, faults[latchkey.FindingUnwinnable], faults[latchkey.FindingSoftlock])
	return kept, nil
}

func chestWith(world *latchkey.World, item string) string {
	things := world.Things()
	return things[slices.IndexFunc(things, func(t latchkey.Thing) bool { return t.Traits.Gives[item] > 0 })].Name
}

func main() {
	seeds := flag.Int("seeds", 100, "how many seeds to try")
	path := flag.String("o", "", "write the first sound world to this file")
	flag.Parse()
	kept, err := soundSeeds(context.Background(), *seeds, os.Stdout)
	if err == nil && *path != "" && len(kept) > 0 {
		var file bytes.Buffer
		if err = kept[0].WriteTOML(&file); err == nil {
			err = os.WriteFile(*path, file.Bytes(), 0o666)
		}
	}
	if err != nil {
		log.Fatal(err)
	}
}
