package explain

import (
	"slices"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/plumbing/frontier"
)

// A way is the best run of edges to something.
type way struct {
	found      bool
	toll       int
	via, blame *task.Edge // its last edge, and the first that cannot be afforded
}

func (y way) isFree() bool { return y.found && y.toll == 0 }

// ways are those of least toll to each node and thing, and to an exit.
type ways struct {
	nodes, things []way
	exit          way
}

// sweep is Dijkstra's algorithm from the players' nodes. toll returns what a way costs after an edge, or less than 0 to forbid it.
func (q *inquiry) sweep(affordable int, toll func(before int, e *task.Edge) int) *ways {
	const bytesPerWay = 32 + 16 // with its entry in the queue
	q.spend(len(q.Edges), bytesPerWay*(q.Nodes()+len(q.Things)))
	if q.stopped {
		return nil
	}
	s := &ways{nodes: make([]way, q.Nodes()), things: make([]way, len(q.Things))}
	var queue frontier.Queue
	var pushed int32
	improve := func(best *way, y way) bool {
		better := !best.found || y.toll < best.toll
		if better {
			*best = y
		}
		return better
	}
	arrive := func(n task.Node, y way) {
		if improve(&s.nodes[n], y) {
			pushed++
			queue.Push(frontier.Entry{Rank: y.toll, Tie: pushed, ID: n})
		}
		if q.Marks[n] == task.Exit {
			improve(&s.exit, y)
		}
	}
	for _, n := range q.from.At[:q.Players] {
		arrive(n, way{found: true})
	}
	for len(queue) > 0 && q.spend(4, 0) {
		next := queue.Pop()
		before, out := s.nodes[next.ID], q.Out(next.ID)
		for i := 0; i < len(out) && next.Rank == before.toll; i++ {
			y := way{true, toll(before.toll, &out[i]), &out[i], before.blame}
			if y.toll < 0 {
				continue
			}
			if y.blame == nil && y.toll > affordable {
				y.blame = y.via
			}
			arrive(y.via.To, y)
			for _, thing := range q.Rules[y.via.Rule].Things {
				improve(&s.things[thing], y)
			}
		}
	}
	return s
}

// to returns the way to an exit or a pickup.
func (s *ways) to(g goal) way {
	if g.number == anExit {
		return s.exit
	}
	return s.things[g.number]
}

// path returns the edges of a way in order.
func (s *ways) path(y way) (edges []*task.Edge) {
	for ; y.via != nil; y = s.nodes[y.via.From] {
		edges = append(edges, y.via)
	}
	slices.Reverse(edges)
	return edges
}
