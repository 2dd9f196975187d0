package engine

import (
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
)

// The plain breadth-first searches that one would write first. They stand beside the engines in the benchmarks,
// and check them on maps too large for the oracle.

// plainRoute searches (cell, pickups taken), for one player and a few pickups. It returns -1 if no play wins.
func plainRoute(w *world.World) int {
	type state struct {
		cell  world.Cell
		taken int32
	}
	inventories := make([]world.Inventory, 1<<len(w.Pickups))
	for taken := range inventories {
		inventories[taken] = slices.Clone(w.Initial)
		for i, p := range w.Pickups {
			if taken>>i&1 != 0 {
				inventories[taken].Receive(p.Kind)
			}
		}
	}
	seen := make([]bool, len(w.Codes)*len(inventories))
	layer := []state{{w.Starts[0], 0}}
	for cost := 0; len(layer) > 0; cost++ {
		var next []state
		for _, s := range layer {
			if w.Win.Holds(inventories[s.taken], w.Tile(s.cell).Flags&world.Exit != 0) {
				return cost
			}
			for d := range world.Dirs {
				to := state{s.cell + w.Step(d), s.taken}
				tile := w.Tile(to.cell)
				if tile.Flags&world.Wall != 0 || tile.Flags&world.Needs != 0 && !tile.Admits(inventories[s.taken]) {
					continue
				}
				if tile.Flags&world.Gives != 0 {
					to.taken |= 1 << slices.IndexFunc(w.Pickups, func(p world.Thing) bool { return p.First == to.cell })
				}
				if i := int(to.taken)*len(w.Codes) + int(to.cell); !seen[i] {
					seen[i], next = true, append(next, to)
				}
			}
		}
		layer = next
	}
	return -1
}

// plainCrossing keeps, for each cell, the most bombs with which it has been reached.
func plainCrossing(w *world.World) int {
	type state struct {
		cell  world.Cell
		bombs int32
	}
	best := slices.Repeat([]int32{-1}, len(w.Codes))
	layer := []state{{w.Starts[0], int32(w.Initial[world.Item(slices.Index(w.Items, "bomb")).Count()])}}
	for cost := 0; len(layer) > 0; cost++ {
		var next []state
		for _, s := range layer {
			if s.cell == w.Exits[0] {
				return cost
			}
			for d := range world.Dirs {
				to := state{s.cell + w.Step(d), s.bombs}
				flags := w.Tile(to.cell).Flags
				if flags&world.Spends != 0 {
					to.bombs--
				}
				if flags&world.Wall == 0 && to.bombs > best[to.cell] {
					best[to.cell], next = to.bombs, append(next, to)
				}
			}
		}
		layer = next
	}
	return -1
}

// plainReach returns how many pickups can be taken. It tries the shut doors again whenever it runs dry.
func plainReach(w *world.World) (taken int) {
	inventory, seen := slices.Clone(w.Initial), make([]bool, len(w.Codes))
	queue := slices.Concat(w.Starts, w.Ring)
	for _, c := range queue {
		seen[c] = true
	}
	for progress := true; progress; {
		var shut []world.Cell
		for progress = false; len(queue) > 0; queue = queue[1:] {
			tile := w.Tile(queue[0])
			if tile.Flags&world.Needs != 0 && !tile.Admits(inventory) {
				shut = append(shut, queue[0])
				continue
			}
			if tile.Flags&world.Gives != 0 {
				inventory.Receive(tile.Parts[0].Kind)
				taken, progress = taken+1, true
			}
			for d := range world.Dirs {
				if to := queue[0] + w.Step(d); !seen[to] && w.Tile(to).Flags&world.Wall == 0 {
					seen[to], queue = true, append(queue, to)
				}
			}
		}
		queue = shut
	}
	return taken
}
