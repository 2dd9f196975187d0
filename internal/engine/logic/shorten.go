package logic

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/plumbing/bug"
)

const (
	// shorteningWork bounds, in edges looked at, the effort spent on making one play shorter.
	shorteningWork = 1 << 23
	// longestCut is how many steps in a row are tried as one: a door, and what it hides.
	longestCut = 3
)

// follow plays the steps from st, and returns how many could be made before one was impossible or the play ended.
func (s *Solver) follow(q *query, st *task.State, steps []task.Step) int {
	for i, move := range steps {
		if s.ended(q, st) || !s.MayMove(st, int(move.Player)) || s.passage(q, st, &move.Edge) == barred {
			return i
		}
		if !s.findStroll(q, st, st.At[move.Player], move.From, nil) {
			return i
		}
		s.Cross(st, move)
	}
	return len(steps)
}

// shorten leaves out steps for as long as the rest can be played and still serves.
func (s *Solver) shorten(q *query, from *task.State, steps []task.Step, serves func(steps []task.Step, last *task.State) bool) []task.Step {
	st, effort := from.Clone(), 0
	for length := 1; length <= longestCut; length++ {
		before := len(steps)
		for i := len(steps) - length; i >= 0; i = min(i-1, len(steps)-length) {
			if effort += len(steps) * len(s.Edges) / 4; effort > shorteningWork || s.err != nil {
				return steps
			}
			fewer := slices.Concat(steps[:i], steps[i+length:])
			st.Set(from)
			if n := s.follow(q, st, fewer); (n == len(fewer) || s.ended(q, st)) && serves(fewer[:n], st) {
				steps = fewer[:n]
			}
		}
		if length > 1 && len(steps) < before {
			length = 0
		}
	}
	return steps
}

// essentials returns the steps without those that the query's goal can do without.
func (s *Solver) essentials(q *query, from *task.State, steps []task.Step) []task.Step {
	return s.shorten(q, from, steps, func(_ []task.Step, last *task.State) bool { return s.met(q, last) })
}

// complete returns the play with its strolls filled in, up to where the query's goal is met.
func (s *Solver) complete(q *query, steps []task.Step) (play task.Play) {
	// An eager step may have won the play before the next, whose way then leads over the win.
	lenient := *q
	lenient.endAtWin, lenient.exitsEnd = q.endAtWin && !q.win, q.exitsEnd && !q.win
	st, by := q.start.Clone(), make([]*task.Edge, s.Nodes())
	for _, move := range steps {
		at, first := st.At[move.Player], len(play)
		if !s.findStroll(q, st, at, move.From, by) && !s.findStroll(&lenient, st, at, move.From, by) {
			s.err = cmp.Or(s.err, bug.Errorf("a play that the search found cannot be made"))
			return nil
		}
		for node := move.From; node != at; node = by[node].From {
			play = append(play, task.Step{Edge: *by[node], Player: move.Player})
		}
		slices.Reverse(play[first:])
		play = append(play, move)
		for i := first; i < len(play); i++ {
			if s.met(q, st) {
				return play[:i]
			}
			s.Cross(st, play[i])
		}
	}
	return play
}

// findStroll reports whether a stroll leads from one node to another, and notes the edge by which it comes to each.
func (s *Solver) findStroll(q *query, st *task.State, from, to task.Node, by []*task.Edge) bool {
	s.ahead.Reset(from)
	s.spread(&s.ahead, func(e *task.Edge) bool {
		if s.ahead.Has[to] || s.passage(q, st, e) != stroll {
			return false
		}
		if by != nil {
			by[e.To] = e
		}
		return true
	})
	return s.ahead.Has[to]
}

// outline returns a play without the strolls that its other steps imply.
func (s *Solver) outline(q *query, play []task.Step) (steps []task.Step) {
	st := q.start.Clone()
	for i, step := range play {
		if i == len(play)-1 || s.passage(q, st, &step.Edge) != stroll || s.Players > 1 && !s.Undoes(&step.Edge, s.strolls(q, st)) {
			steps = append(steps, step)
		}
		s.Cross(st, step)
	}
	return steps
}
