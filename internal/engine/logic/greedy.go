package logic

import (
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
)

// mostEdgesForPayback bounds the graphs on which what a door hides is worked out, at the price of a flood for each door.
const mostEdgesForPayback = 1 << 13

// A greed says which steps are taken without trying the alternative.
type greed uint8

const (
	takeNothing greed = iota
	takePickups
	takeDoorsToo
)

// settle takes every step that can only help, appends them to log unless it is nil, and finds the zones.
func (s *Solver) settle(q *quest, st *state, how greed, log *[]step) {
	for again := true; again && s.err == nil && !s.ended(q, st); {
		s.findZones(q, st)
		again = false
		for player := 0; player < s.players && how != takeNothing && s.uses(takeFree); player++ {
			again = s.absorb(q, st, how, int32(player), log) || again
		}
	}
}

// absorb grows the player's zone over harmless steps that can be undone at once, and reports whether it took any.
func (s *Solver) absorb(q *quest, st *state, how greed, player int32, log *[]step) (took bool) {
	zone, strolls := &s.zones[player], s.strolls(q, st)
	var owed world.Inventory
	for i := 0; i < len(zone.list); i++ {
		out := s.out(zone.list[i])
		for j := range out {
			e := &out[j]
			fresh := s.fresh(e, st.used)
			if fresh == 0 {
				if !zone.has[e.to] && strolls(e) && s.undoes(e, strolls) {
					zone.add(e.to)
				}
				continue
			}
			if fresh&world.Spends != 0 && how != takeDoorsToo || !s.harmless(q, st, e) || !s.undoes(e, strolls) {
				continue
			}
			if fresh&world.Spends == 0 {
				s.fired[takeFree]++
			} else if !s.inPlenty(st, e, &owed) && !s.paysBack(q, st, e, zone) {
				continue
			}
			s.cross(st, step{*e, player})
			zone.add(e.to)
			if took = true; log != nil {
				push(s, log, step{*e, player})
			}
		}
	}
	return took
}

// harmless reports whether the edge can be crossed, and nothing but the loss of its price can be regretted.
func (s *Solver) harmless(q *quest, st *state, e *edge) bool {
	r := &s.rules[e.rule]
	if len(r.toggles) > 0 || s.mood[e.from] != s.mood[e.to] || e.to == q.node || s.players > 1 && !r.lasting || s.passage(q, st, e) == barred {
		return false
	}
	for _, part := range r.parts {
		kind := s.things[s.thing(e, part)]
		if slices.ContainsFunc(kind.Adds, func(c world.Change) bool { return q.shy[c.Slot] }) ||
			slices.ContainsFunc(kind.Spends, func(a world.Amount) bool { return q.shy[a.Item.Count()] || q.read[a.Item.Count()] }) {
			return false
		}
	}
	return true
}

// inPlenty reports whether enough is held for every shut door that takes what this one does.
// What is owed is added up on first use; it only falls afterwards.
func (s *Solver) inPlenty(st *state, e *edge, owed *world.Inventory) bool {
	if !s.uses(openPlenty) {
		return false
	}
	if *owed == nil {
		*owed = s.owed(st)
	}
	if slices.ContainsFunc(s.currencies, func(slot world.Slot) bool { return st.inv[slot] < (*owed)[slot] && s.price(e, st.used, slot) > 0 }) {
		return false
	}
	for _, slot := range s.currencies {
		(*owed)[slot] -= s.price(e, st.used, slot)
	}
	s.fired[openPlenty]++
	return true
}

// paysBack reports whether a door's price lies free for the taking behind it, where no other way leads.
func (s *Solver) paysBack(q *quest, st *state, e *edge, zone *nodeSet) bool {
	parts := s.rules[e.rule].parts
	if !s.uses(openPayback) || len(parts) > 1 || len(s.edges) > mostEdgesForPayback {
		return false
	}
	door := s.thing(e, parts[0])
	if len(s.things[door].Spends) > 1 {
		return false
	}
	price, before := s.things[door].Spends[0], s.reachedWithout(q, door)
	back := s.things[door].Gift(price.Item)
	var counted []int32
	s.ahead.reset(e.to)
	s.spread(&s.ahead, func(next *edge) bool {
		if back >= price.N || zone.has[next.to] || before.has[next.to] || s.fresh(next, st.used)&world.Spends != 0 || !s.harmless(q, st, next) {
			return false
		}
		if !s.undoes(next, func(b *edge) bool { return b.rule == 0 || b.rule == e.rule && b.via == e.via }) {
			return false
		}
		for _, part := range s.rules[next.rule].parts {
			if t := s.thing(next, part); !st.used.Has(t) && t != door && !before.things.Has(t) && !slices.Contains(counted, t) {
				back, counted = back+s.things[t].Gift(price.Item), append(counted, t)
			}
		}
		return true
	})
	if back >= price.N {
		s.fired[openPayback]++
	}
	return back >= price.N
}

// reachedWithout returns all that could be reached if every edge were open, but for those of the door.
func (s *Solver) reachedWithout(q *quest, door int32) *region {
	if r := s.before[door]; r != nil {
		return r
	}
	r := &region{nodeSet{has: make([]bool, s.nodes())}, s.newThingSet()}
	r.reset(q.start.at[:s.players]...)
	s.spread(&r.nodeSet, func(e *edge) bool { return !s.carries(e, door) })
	for i := range s.edges {
		if e := &s.edges[i]; r.has[e.from] && !s.carries(e, door) {
			for _, part := range s.rules[e.rule].parts {
				r.things.Add(s.thing(e, part))
			}
		}
	}
	if r.list = nil; s.err == nil {
		s.err = s.b.Take(len(r.has))
	}
	s.before[door] = r
	return r
}
