package logic

import (
	"cmp"
	"math"
	"slices"

	"github.com/latchkey/latchkey/internal/world"
)

// A verdict is unknown when a search was stopped, by the budget or by its own bound on states.
type verdict uint8

const (
	unknown verdict = iota
	yes
	no
)

const unbounded = math.MaxInt32

// A lead is a step to try from a state of the table.
type lead struct {
	step
	state int32
	doors int32 // on the way to something useful
}

// search looks depth first for a play from the state to the quest's goal, through at most so many states.
// It returns the play's steps, and leaves its last state in st. What it refutes, the quest remembers.
func (s *Solver) search(q *quest, st *state, most int) ([]step, verdict) {
	known, origin := q.dead.len(), st.clone()
	s.leads, s.trail = s.leads[:0], s.trail[:0]
	for last := (lead{state: -1}); ; {
		if !s.met(q, st) && !s.ended(q, st) {
			s.settle(q, st, takeDoorsToo, nil)
		}
		if s.err == nil && s.met(q, st) {
			q.dead.truncate(known)
			st.set(origin)
			return s.retrace(q, st, last, known), yes
		}
		if !s.ended(q, st) {
			s.normalize(st)
			if id, added := q.dead.add(st); added && push(s, &s.trail, last) {
				s.expand(q, st, id)
			}
		}
		if !s.work(1) || len(s.leads) > 0 && len(s.trail) >= most {
			q.dead.truncate(known)
			return nil, unknown
		}
		if len(s.leads) == 0 {
			return nil, no
		}
		last, s.leads = s.leads[len(s.leads)-1], s.leads[:len(s.leads)-1]
		q.dead.load(last.state, st)
		s.cross(st, last.step)
	}
}

// expand stacks the steps that are worth trying from a state, the most promising on top.
func (s *Solver) expand(q *quest, st *state, id int32) {
	if s.uses(cutHopeless) && s.hopeless(q, st) {
		s.fired[cutHopeless]++
		return
	}
	purse := faraway - 1 // how many doors can be paid before something useful is found
	if s.tollsOnce {
		held := 0
		for _, slot := range s.currencies {
			held += st.inv[slot]
		}
		purse = min(purse, held)
	}
	first := len(s.leads)
	for player := range s.players {
		s.measureAway(q, st, &s.zones[player])
		s.steps = s.options(q, st, player, s.steps[:0])
		for _, move := range s.steps {
			next := lead{move, id, s.away[move.to]}
			if s.worthwhile(q, st, &move.edge) {
				next.doors = 0
			}
			if s.fresh(&move.edge, st.used)&world.Spends != 0 {
				next.doors++
			}
			if q.direct && int(next.doors) > purse && s.uses(cutAimless) {
				s.fired[cutAimless]++
			} else {
				push(s, &s.leads, next)
			}
		}
	}
	slices.SortStableFunc(s.leads[first:], func(a, b lead) int { return cmp.Compare(b.doors, a.doors) })
}

// retrace plays the search's choices again from st, this time noting the greedy steps between them.
func (s *Solver) retrace(q *quest, st *state, last lead, known int32) (steps []step) {
	var choices []step
	for ; last.state >= 0; last = s.trail[last.state-known] {
		choices = append(choices, last.step)
	}
	for i := len(choices); ; i-- {
		if !s.met(q, st) {
			s.settle(q, st, takeDoorsToo, &steps)
		}
		if i == 0 {
			return steps
		}
		s.normalize(st)
		s.cross(st, choices[i-1])
		steps = append(steps, choices[i-1])
	}
}
