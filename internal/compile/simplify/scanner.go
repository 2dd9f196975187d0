package simplify

import (
	"slices"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/plumbing/frontier"
)

// A scanner is Dijkstra's search around one node. Edges that cost 0 or 1 need no heap, and open ground no look at the source.
type scanner struct {
	*task.Lazy
	parent      []task.Node // by node: 0 if unseen, 1 + the one before it if settled, and minus that until then
	touched     []task.Node
	level, next []task.Node // the nodes of one cost, and of one more
	dearer      frontier.Queue
	out         []task.Edge
}

// A scan says where a scanner goes.
type scan struct {
	from    task.Node
	through func(e *task.Edge) bool      // it goes on over the edge; true of all that the lattice has, unless there are stops
	stops   func(n task.Node) bool       // if not nil: through may be false for the lattice's edges to or from this node
	meet    func(e *task.Edge, cost int) // is told of every other edge, with the cost up to its end
	limit   *int                         // it ends once all that is left costs this much
}

func (s *scanner) run(b *budget.Budget, q *scan) error {
	for _, n := range s.touched {
		s.parent[n] = 0
	}
	s.touched, s.level, s.next, s.dearer = s.touched[:0], s.level[:0], s.next[:0], s.dearer[:0]
	if err := cover(b, &s.parent, max(len(s.Class), int(q.from)+1)); err != nil {
		return err
	}
	s.level = s.reach(s.level, q.from, q.from)
	for cost := 0; len(s.level) > 0 && cost < *q.limit; {
		for i := 0; i < len(s.level); i++ {
			if n := s.level[i]; s.parent[n] < 0 {
				if err := s.settle(b, q, n, cost); err != nil {
					return err
				}
			}
		}
		if err := b.Work(len(s.level)); err != nil {
			return err
		}
		s.level, s.next = s.next, s.level[:0]
		for cost++; len(s.dearer) > 0 && (len(s.level) == 0 || s.dearer[0].Rank == cost); {
			e := s.dearer.Pop()
			if cost = e.Rank; s.parent[e.ID] == 0 {
				s.level = s.reach(s.level, e.ID, e.Tie)
			}
		}
	}
	return nil
}

func (s *scanner) reach(list []task.Node, n, from task.Node) []task.Node {
	s.parent[n], s.touched = -from-1, append(s.touched, n)
	return append(list, n)
}

func (s *scanner) settle(b *budget.Budget, q *scan, n task.Node, cost int) error {
	s.parent[n] = -s.parent[n]
	if s.IsGround(n) && s.IsInner(n) && (q.stops == nil || !q.stops(n)) {
		step := s.Cost[s.Class[n]]
		for _, to := range [...]task.Node{n - s.Stride, n + s.Stride, n - 1, n + 1} {
			if s.Class[to] != task.NoNode && s.parent[to] == 0 {
				s.offer(n, to, cost, step)
			}
		}
		return nil
	}
	s.out = s.AppendOut(s.out[:0], n)
	for i := range s.out {
		if e := &s.out[i]; !q.through(e) {
			q.meet(e, cost+e.Cost)
		} else if err := cover(b, &s.parent, int(e.To)+1); err != nil {
			return err
		} else if parent := s.parent[e.To]; parent == 0 || parent < 0 && e.Cost == 0 {
			s.offer(n, e.To, cost, e.Cost)
		}
	}
	return b.Work(len(s.out))
}

func (s *scanner) offer(from, to task.Node, cost, step int) {
	switch step {
	case 0:
		s.level = s.reach(s.level, to, from)
	case 1:
		s.next = s.reach(s.next, to, from)
	default:
		s.dearer.Push(frontier.Entry{Rank: cost + step, Tie: from, ID: to})
	}
}

// pathTo appends the steps by which the last scan came to a node that it settled.
func (s *scanner) pathTo(play task.Play, q *scan, n task.Node, player int32) task.Play {
	first := len(play)
	for ; n != q.from; n = s.parent[n] - 1 {
		best := task.Edge{Cost: -1}
		s.out = s.AppendOut(s.out[:0], s.parent[n]-1)
		for i := range s.out {
			if e := &s.out[i]; e.To == n && (best.Cost < 0 || e.Cost < best.Cost) && q.through(e) {
				best = *e
			}
		}
		play = append(play, task.Step{Edge: best, Player: player})
	}
	slices.Reverse(play[first:])
	return play
}
