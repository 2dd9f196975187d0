package digraph

import (
	"math"

	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
)

// Infinite is a weight that no sum of others reaches.
const Infinite = math.MaxInt / 4

// A Closure problem asks for the lightest set of vertices that holds, with each vertex, all that it implies. That is a
// minimum cut (Picard): weight flows from the negative vertices along the implications to the positive ones.
type Closure struct {
	Chosen []bool // by vertex, after Solve

	head   []int32 // by vertex: its latest arc, or -1
	arcs   []arc   // each implication, then its reverse
	excess []int   // by vertex: what it has yet to send; negative for what it can still take
}

type arc struct {
	to, next int32
	capacity int
}

// Reset leaves so many vertices and no implications.
func (c *Closure) Reset(vertices int) {
	c.head, c.arcs = bitrow.Resize(c.head, vertices), c.arcs[:0]
	c.excess, c.Chosen = bitrow.Resize(c.excess, vertices), bitrow.Resize(c.Chosen, vertices)
	for v := range c.head {
		c.head[v] = -1
	}
}

// Imply says that a set that holds a holds b.
func (c *Closure) Imply(a, b int32) {
	if a != b {
		c.arcs = append(c.arcs, arc{to: b, next: c.head[a]}, arc{to: a, next: c.head[b]})
		c.head[a], c.head[b] = int32(len(c.arcs)-2), int32(len(c.arcs)-1)
	}
}

// Solve marks in Chosen the smallest of the lightest sets, by rounds of augmenting paths. A weight of -Infinite forces a
// vertex in. It returns roughly how many arcs it looked at.
func (c *Closure) Solve(weight func(v int32) int) (effort int) {
	for i := range c.arcs {
		c.arcs[i].capacity = Infinite * (1 - i&1)
	}
	for v := range c.excess {
		c.excess[v] = -weight(int32(v))
	}
	// In a round that sends nothing, the vertices visited are those on the near side of the cut.
	for sent := true; sent; effort += len(c.arcs) {
		sent = false
		clear(c.Chosen)
		for v := range c.excess {
			if c.excess[v] > 0 && !c.Chosen[v] {
				n := c.send(int32(v), c.excess[v])
				c.excess[v], sent = c.excess[v]-n, sent || n > 0
			}
		}
	}
	return effort
}

func (c *Closure) send(v int32, most int) (sent int) {
	c.Chosen[v] = true
	if c.excess[v] < 0 {
		sent = min(most, -c.excess[v])
		c.excess[v] += sent
	}
	for i := c.head[v]; i >= 0 && sent < most; i = c.arcs[i].next {
		if a := &c.arcs[i]; a.capacity > 0 && !c.Chosen[a.to] {
			n := c.send(a.to, min(most-sent, a.capacity))
			a.capacity, c.arcs[i^1].capacity, sent = a.capacity-n, c.arcs[i^1].capacity+n, sent+n
		}
	}
	c.Chosen[v] = sent < most
	return sent
}
