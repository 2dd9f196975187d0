package digraph

import "github.com/latchkey/latchkey/internal/plumbing/bitrow"

// Dominators finds, for each vertex, the nearest other that every path from a root to it passes.
type Dominators struct {
	Reached []int32 // after Find: the vertices that the root leads to, in postorder
	Parent  []int32 // by vertex: its immediate dominator, itself for the root, or -1

	next, previous [][]int32
	rank           []int32 // by vertex: its place in Reached plus 1, or 0
}

// Reset leaves so many vertices and no arcs.
func (d *Dominators) Reset(vertices int) {
	d.next, d.previous = bitrow.Resize(d.next, vertices), bitrow.Resize(d.previous, vertices)
	d.Reached, d.rank, d.Parent = d.Reached[:0], bitrow.Zeroed(d.rank, vertices), bitrow.Resize(d.Parent, vertices)
	for v := range vertices {
		d.next[v], d.previous[v], d.Parent[v] = d.next[v][:0], d.previous[v][:0], -1
	}
}

// Connect adds an arc.
func (d *Dominators) Connect(from, to int32) {
	d.next[from], d.previous[to] = append(d.next[from], to), append(d.previous[to], from)
}

func (d *Dominators) visit(v int32) {
	d.rank[v] = -1
	for _, next := range d.next[v] {
		if d.rank[next] == 0 {
			d.visit(next)
		}
	}
	d.Reached = append(d.Reached, v)
	d.rank[v] = int32(len(d.Reached))
}

// Find is the iteration of Cooper, Harvey and Kennedy: quadratic at worst, and a few passes on most graphs.
func (d *Dominators) Find(root int32) {
	d.visit(root)
	d.Parent[root] = root
	for changed := true; changed; {
		changed = false
		for i := len(d.Reached) - 2; i >= 0; i-- {
			v, common := d.Reached[i], int32(-1)
			for _, u := range d.previous[v] {
				if d.Parent[u] < 0 {
					continue
				}
				for common >= 0 && common != u {
					if d.rank[common] < d.rank[u] {
						common = d.Parent[common]
					} else {
						u = d.Parent[u]
					}
				}
				common = u
			}
			changed, d.Parent[v] = changed || d.Parent[v] != common, common
		}
	}
}
