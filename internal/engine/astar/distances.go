package astar

import (
	"slices"

	"github.com/latchkey/latchkey/internal/plumbing/frontier"
)

// A reversal is the graph's edges by the node that they lead to.
type reversal struct {
	first []int32 // by node, and one more
	arcs  []arc
}

type arc struct{ from, edge int32 }

// reverse leaves out the edges that no play can take.
func (s *search) reverse(all *hopes) (*reversal, error) {
	if err := s.budget.Take(8*len(s.edges) + 4*len(s.nodes)); err != nil {
		return nil, err
	}
	r := &reversal{first: make([]int32, len(s.nodes)+1)}
	eachOpenEdge := func(visit func(a arc, to int32)) {
		for from, n := range s.nodes {
			for id := n.first; id < n.end; id++ {
				if !slices.ContainsFunc(s.entriesOf(&s.edges[id]), func(e entry) bool { return !all.admits(e) }) {
					visit(arc{int32(from), id}, s.edges[id].to)
				}
			}
		}
	}
	eachOpenEdge(func(_ arc, to int32) { r.first[to]++ })
	for id := range s.nodes {
		r.first[id+1] += r.first[id]
	}
	r.arcs = make([]arc, r.first[len(s.nodes)])
	eachOpenEdge(func(a arc, to int32) {
		r.first[to]--
		r.arcs[r.first[to]] = a
	})
	return r, nil
}

// distancesTo returns each node's distance to the nearest seed, whose Rank is added.
func (s *search) distancesTo(r *reversal, seeds []frontier.Entry) ([]int, error) {
	if err := s.budget.Take(8 * len(s.nodes)); err != nil {
		return nil, err
	}
	distance := slices.Repeat([]int{far}, len(s.nodes))
	var queue frontier.Queue
	offer := func(e frontier.Entry) {
		if e.Rank < distance[e.ID] {
			distance[e.ID] = e.Rank
			queue.Push(e)
		}
	}
	for _, seed := range seeds {
		offer(seed)
	}
	for len(queue) > 0 {
		if e := queue.Pop(); e.Rank == distance[e.ID] {
			for _, a := range r.arcs[r.first[e.ID]:r.first[e.ID+1]] {
				offer(frontier.Entry{Rank: e.Rank + s.edges[a.edge].cost, ID: a.from})
			}
		}
		if err := s.budget.Work(4); err != nil {
			return nil, err
		}
	}
	return distance, nil
}
