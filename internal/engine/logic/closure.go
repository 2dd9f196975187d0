package logic

import (
	"math"

	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
)

const endless = math.MaxInt / 4

// A closure problem asks for the lightest set of vertices that holds, with each vertex, all that it implies.
// That is a minimum cut: weight flows from the negative vertices along the implications to the positive ones.
type closure struct {
	head   []int32 // by vertex: its latest arc, or -1
	arcs   []arc   // each implication, then its reverse
	excess []int   // by vertex: what it has yet to send; negative for what it can still take
	chosen []bool
}

type arc struct {
	to, next int32
	room     int
}

func (c *closure) reset(vertices int) {
	c.head, c.arcs = bitrow.Resize(c.head, vertices), c.arcs[:0]
	c.excess, c.chosen = bitrow.Resize(c.excess, vertices), bitrow.Resize(c.chosen, vertices)
	for v := range c.head {
		c.head[v] = -1
	}
}

func (c *closure) imply(a, b int32) {
	if a != b {
		c.arcs = append(c.arcs, arc{to: b, next: c.head[a]}, arc{to: a, next: c.head[b]})
		c.head[a], c.head[b] = int32(len(c.arcs)-2), int32(len(c.arcs)-1)
	}
}

// solve marks in chosen the smallest of the lightest sets. A weight of -endless forces a vertex in.
// It returns how many arcs it looked at, roughly.
func (c *closure) solve(weight func(v int32) int) (effort int) {
	for i := range c.arcs {
		c.arcs[i].room = endless * (1 - i&1)
	}
	for v := range c.excess {
		c.excess[v] = -weight(int32(v))
	}
	// In a round that sends nothing, the vertices visited are those on the near side of the cut.
	for sent := true; sent; effort += len(c.arcs) {
		sent = false
		clear(c.chosen)
		for v := range c.excess {
			if c.excess[v] > 0 && !c.chosen[v] {
				n := c.send(int32(v), c.excess[v])
				c.excess[v], sent = c.excess[v]-n, sent || n > 0
			}
		}
	}
	return effort
}

func (c *closure) send(v int32, most int) (sent int) {
	c.chosen[v] = true
	if c.excess[v] < 0 {
		sent = min(most, -c.excess[v])
		c.excess[v] += sent
	}
	for i := c.head[v]; i >= 0 && sent < most; i = c.arcs[i].next {
		if a := &c.arcs[i]; a.room > 0 && !c.chosen[a.to] {
			n := c.send(a.to, min(most-sent, a.room))
			a.room, c.arcs[i^1].room, sent = a.room-n, c.arcs[i^1].room+n, sent+n
		}
	}
	c.chosen[v] = sent < most
	return sent
}

// A flowGraph finds dominators: u dominates v if every path from the root to v passes u.
type flowGraph struct {
	next, previous [][]int32
	order          []int32 // the vertices in postorder
	rank           []int32 // by vertex: its place in order plus 1, or 0
	parent         []int32 // by vertex: its nearest dominator, or -1
}

func (f *flowGraph) reset(vertices int) {
	f.next, f.previous = bitrow.Resize(f.next, vertices), bitrow.Resize(f.previous, vertices)
	f.order, f.rank, f.parent = f.order[:0], bitrow.Zeroed(f.rank, vertices), bitrow.Resize(f.parent, vertices)
	for v := range vertices {
		f.next[v], f.previous[v], f.parent[v] = f.next[v][:0], f.previous[v][:0], -1
	}
}

func (f *flowGraph) connect(a, b int32) {
	f.next[a], f.previous[b] = append(f.next[a], b), append(f.previous[b], a)
}

func (f *flowGraph) visit(v int32) {
	f.rank[v] = -1
	for _, next := range f.next[v] {
		if f.rank[next] == 0 {
			f.visit(next)
		}
	}
	f.order = append(f.order, v)
	f.rank[v] = int32(len(f.order))
}

// dominate fills parent, by the iteration of Cooper, Harvey and Kennedy.
func (f *flowGraph) dominate(root int32) {
	f.visit(root)
	f.parent[root] = root
	for changed := true; changed; {
		changed = false
		for i := len(f.order) - 2; i >= 0; i-- {
			v, common := f.order[i], int32(-1)
			for _, u := range f.previous[v] {
				if f.parent[u] < 0 {
					continue
				}
				for common >= 0 && common != u {
					if f.rank[common] < f.rank[u] {
						common = f.parent[common]
					} else {
						u = f.parent[u]
					}
				}
				common = u
			}
			changed, f.parent[v] = changed || f.parent[v] != common, common
		}
	}
}
