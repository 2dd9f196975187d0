package lattice

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"
)

// A dungeon that was laid out on a grid, and then lost its coordinates, gets a drawing as good.
func TestADungeonFromAGridIsUntangled(t *testing.T) {
	const columns, rooms = 10, 60
	random := rand.New(rand.NewPCG(2, 2))
	var edges []Edge
	for room := 1; room < rooms; room++ {
		left, up := room%columns > 0, room >= columns
		goesLeft := left && (!up || random.IntN(2) == 0)
		if loops := left && up && random.IntN(5) == 0; goesLeft || loops {
			edges = append(edges, Edge{room - 1, room})
			goesLeft = !loops
		}
		if !goesLeft {
			edges = append(edges, Edge{room, room - columns})
		}
	}
	at := Place(rooms, edges)
	crossings := 0
	for i, e := range edges {
		from, to := at[e[0]], at[e[1]]
		if slices.ContainsFunc(at, func(p image.Point) bool { return runsThrough(from, to, p) }) {
			t.Errorf("the edge %v runs through a node", e)
		}
		for _, other := range edges[:i] {
			if p, q := at[other[0]], at[other[1]]; side(from, to, p)*side(from, to, q) < 0 && side(p, q, from)*side(p, q, to) < 0 {
				crossings++
			}
		}
	}
	if crossings > 1 || !slices.Equal(at, Place(rooms, edges)) {
		t.Errorf("%d crossings, or the places differ from run to run", crossings)
	}
}

func TestEachNodeHasAPointOfItsOwn(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 3))
	for nodes := 1; nodes < 12; nodes++ {
		var edges []Edge
		for range random.IntN(3 * nodes) {
			if e := (Edge{random.IntN(nodes), random.IntN(nodes)}); e[0] != e[1] {
				edges = append(edges, e)
			}
		}
		taken := map[image.Point]bool{}
		for _, p := range Place(nodes, edges) {
			taken[p] = p.In(image.Rect(0, 0, nodes, nodes))
			if !taken[p] {
				t.Errorf("%v is far out", p)
			}
		}
		if len(taken) != nodes {
			t.Errorf("%d nodes share %d points: %v", nodes, len(taken), edges)
		}
	}
}
