package astar

import (
	"slices"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/plumbing/frontier"
)

// distancesTo returns each node's distance, over the edges whose rules are open, to the nearest seed, whose Rank is added.
func distancesTo(b *budget.Budget, t *task.Task, open []bool, seeds []frontier.Entry) ([]int, error) {
	if err := b.Take(8 * t.Nodes()); err != nil {
		return nil, err
	}
	distance := slices.Repeat([]int{far}, t.Nodes())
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
		if next := queue.Pop(); next.Rank == distance[next.ID] {
			for _, i := range t.In(next.ID) {
				if e := &t.Edges[i]; open[e.Rule] {
					offer(frontier.Entry{Rank: next.Rank + e.Cost, ID: e.From})
				}
			}
		}
		if err := b.Work(4); err != nil {
			return nil, err
		}
	}
	return distance, nil
}
