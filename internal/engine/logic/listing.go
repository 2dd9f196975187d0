package logic

import "slices"

// A listing is the states that plays reach, breadth first, and the steps between them.
type listing struct {
	*hunt
	greed    greed
	states   *table
	trail    []lead  // by state: how it was first reached
	next     []int32 // the state after each option of each state in turn, or wonState
	firstOut []int32 // by state: where its options begin in next
}

const wonState = -1

// list looks at every state if there are no more than most, and reports whether that settled the hunt.
func (h *hunt) list(most int) bool {
	l := listing{hunt: h, states: h.newTable(h.q.start), firstOut: []int32{0}}
	if h.reversible() { // a pickup that is skipped can be fetched later
		l.greed = takePickups
	}
	st, after := h.q.start.clone(), h.q.start.clone()
	l.arrive(after, lead{state: -1})
	var options []step
	for id := int32(0); id < l.states.len(); id++ {
		if int(l.states.len()) > most || !h.work(1) {
			return false
		}
		l.states.load(id, st)
		if len(h.w.Accepted) == 0 && h.uses(cutHopeless) && h.fresh(&l.trail[id].edge, h.q.start.used) != 0 && h.hopeless(h.q, st, nil) {
			if h.accuse(l.play(l.trail[id]), max(most, quickStates)); h.over {
				return true
			}
		}
		options = h.allOptions(st, options)
		for i := 0; i < len(options) && h.err == nil && int(l.states.len()) <= most; i++ {
			after.set(st)
			h.cross(after, options[i])
			push(h.Solver, &l.next, l.arrive(after, lead{step: options[i], state: id}))
		}
		push(h.Solver, &l.firstOut, int32(len(l.next)))
	}
	if int(l.states.len()) > most {
		return false
	}
	l.reportFatal(l.winnableStates())
	return h.err == nil
}

func (h *hunt) allOptions(st *state, list []step) []step {
	h.findZones(h.q, st)
	list = list[:0]
	for player := range h.players {
		list = h.options(h.q, st, player, list)
	}
	return list
}

// arrive returns the number of the state that a lead has led to.
func (l *listing) arrive(st *state, by lead) int32 {
	if l.settle(l.q, st, l.greed, nil); l.won(st) || l.err != nil {
		return wonState
	}
	l.normalize(st)
	id, added := l.states.add(st)
	if added {
		push(l.Solver, &l.trail, by)
	}
	return id
}

// play returns the steps up to and with the lead's own.
func (l *listing) play(last lead) []step {
	return append(l.retrace(l.q, l.q.start.clone(), l.greed, l.trail[last.state], l.trail, 0), last.step)
}

func (l *listing) successors(id int32) []int32 { return l.next[l.firstOut[id]:l.firstOut[id+1]] }

// winnableStates marks the states from which a win remains, by a flood against the steps.
func (l *listing) winnableStates() []bool {
	n := l.states.len()
	first, before := claim[int32](l.Solver, int(n)+2), claim[int32](l.Solver, len(l.next))
	winnable, queue := claim[bool](l.Solver, int(n)), claim[int32](l.Solver, int(n))[:0]
	if l.err != nil {
		return nil
	}
	for _, to := range l.next {
		if to != wonState {
			first[to+2]++
		}
	}
	accumulate(first)
	for id := range n {
		for _, to := range l.successors(id) {
			if to != wonState {
				before[first[to+1]] = id
				first[to+1]++
			} else if !winnable[id] {
				winnable[id], queue = true, append(queue, id)
			}
		}
	}
	for i := 0; i < len(queue) && l.work(1); i++ {
		for _, id := range before[first[queue[i]]:first[queue[i]+1]] {
			if !winnable[id] {
				winnable[id], queue = true, append(queue, id)
			}
		}
	}
	return winnable
}

func (l *listing) reportFatal(winnable []bool) {
	lost := func(id int32) bool { return id != wonState && !winnable[id] }
	st := l.q.start.clone()
	var options []step
	for id := int32(0); id < l.states.len() && l.work(1) && !l.over; id++ {
		if lost(id) || !slices.ContainsFunc(l.successors(id), lost) {
			continue
		}
		l.states.load(id, st)
		options = l.allOptions(st, options)
		for i, to := range l.successors(id) {
			if l.err == nil && !l.over && lost(to) && l.isNew(&options[i].edge) {
				l.report(l.play(lead{step: options[i], state: id}))
			}
		}
	}
}
