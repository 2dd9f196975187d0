package logic

import "slices"

const (
	// shorteningWork bounds, in edges looked at, the effort spent on making one play shorter.
	shorteningWork = 1 << 23
	// longestCut is how many steps in a row are tried as one: a door, and what it hides.
	longestCut = 3
)

// follow plays the steps from st, and returns how many could be made before one was impossible or the play ended.
func (s *Solver) follow(q *quest, st *state, steps []step) int {
	strolls := s.strolls(q, st)
	for i, move := range steps {
		if s.ended(q, st) || s.passage(q, st, &move.edge) == barred {
			return i
		}
		if at := st.at[move.player]; at != move.from {
			s.ahead.reset(at)
			s.spread(&s.ahead, func(e *edge) bool { return !s.ahead.has[move.from] && strolls(e) })
			if !s.ahead.has[move.from] {
				return i
			}
		}
		s.cross(st, move)
	}
	return len(steps)
}

// shorten leaves out steps for as long as the rest can be played and still serves.
func (s *Solver) shorten(q *quest, from *state, steps []step, serves func(steps []step, last *state) bool) []step {
	st, effort := from.clone(), 0
	for length := 1; length <= longestCut; length++ {
		before := len(steps)
		for i := len(steps) - length; i >= 0; i = min(i-1, len(steps)-length) {
			if effort += len(steps) * len(s.edges) / 4; effort > shorteningWork || s.err != nil {
				return steps
			}
			fewer := slices.Concat(steps[:i], steps[i+length:])
			st.set(from)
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

// essentials returns the steps without those that the quest's goal can do without.
func (s *Solver) essentials(q *quest, from *state, steps []step) []step {
	return s.shorten(q, from, steps, func(_ []step, last *state) bool { return s.met(q, last) })
}

// spellOut returns the play with a step added for every stroll that cannot be undone at once.
func (s *Solver) spellOut(q *quest, steps []step) (full []step) {
	st := q.start.clone()
	strolls, by := s.strolls(q, st), map[int32]*edge{}
	for _, move := range steps {
		s.ahead.reset(st.at[move.player])
		s.spread(&s.ahead, func(e *edge) bool {
			if s.ahead.has[move.from] || !strolls(e) {
				return false
			}
			by[e.to] = e
			return true
		})
		first := len(full)
		for node := move.from; node != st.at[move.player]; node = by[node].from {
			if !s.undoes(by[node], strolls) {
				full = append(full, step{*by[node], move.player})
			}
		}
		slices.Reverse(full[first:])
		full = append(full, move)
		s.cross(st, move)
	}
	return full
}
