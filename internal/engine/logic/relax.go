package logic

import (
	"math"
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
)

// A region is some nodes, and the things on the edges between them.
type region struct {
	nodeSet
	things bitrow.Plane
}

// A relaxation is what a play could reach if paying took nothing away and the players were everywhere at once.
type relaxation struct {
	region
	most    world.Inventory
	parked  [][]*edge // by rule: the edges that wait for more
	waiting []int32   // the rules that have such edges
}

// relax fills h from a state, over the edges that are allowed.
func (s *Solver) relax(h *relaxation, st *state, allowed func(*edge) bool) {
	h.reset(st.at[:s.players]...)
	h.things, h.most = append(h.things[:0], st.used...), append(h.most[:0], st.inv...)
	h.parked = bitrow.Resize(h.parked, len(s.rules))
	for slot, toggled := range s.toggled {
		if toggled {
			h.most[slot]++
		}
	}
	admits := func(rule int32) bool {
		return !slices.ContainsFunc(s.rules[rule].needs, func(c *world.Condition) bool { return !s.mayHold(c, true, st.inv, h.most, false) })
	}
	enter := func(e *edge) {
		h.add(e.to)
		for _, part := range s.rules[e.rule].parts {
			if t := s.thing(e, part); !h.things.Has(t) {
				h.things.Add(t)
				h.most.Receive(s.things[t])
			}
		}
	}
	for done, moved := 0, true; moved; {
		for ; done < len(h.list); done++ {
			out := s.out(h.list[done])
			for i := range out {
				switch e := &out[i]; {
				case !allowed(e):
				case e.rule == 0:
					h.add(e.to)
				case admits(e.rule) && s.affords(h.most, e, h.things):
					enter(e)
				default:
					if len(h.parked[e.rule]) == 0 {
						h.waiting = append(h.waiting, e.rule)
					}
					push(s, &h.parked[e.rule], e)
				}
			}
		}
		moved = false
		h.waiting = slices.DeleteFunc(h.waiting, func(rule int32) bool {
			if admits(rule) {
				h.parked[rule] = slices.DeleteFunc(h.parked[rule], func(e *edge) bool {
					if !s.affords(h.most, e, h.things) {
						return false
					}
					enter(e)
					moved = true
					return true
				})
				s.work(len(h.parked[rule]))
			}
			return len(h.parked[rule]) == 0
		})
		moved = moved && s.work(len(h.waiting))
	}
	for _, rule := range h.waiting {
		h.parked[rule] = h.parked[rule][:0]
	}
	h.waiting = h.waiting[:0]
	s.work(len(h.list))
}

// mayHold reports whether the condition can come to have that value, as the inventory goes from now to no more than most.
func (g *graph) mayHold(c *world.Condition, value bool, now, most world.Inventory, onExit bool) bool {
	switch c.Op {
	case world.AtLeast:
		return value && most[c.Slot] >= c.N || !value && (now[c.Slot] < c.N || g.canFall(c.Slot))
	case world.OnExit:
		return onExit == value
	case world.Not:
		return g.mayHold(c.Args[0], !value, now, most, onExit)
	}
	oneWillDo := (c.Op == world.Or) == value
	for _, arg := range c.Args {
		if g.mayHold(arg, value, now, most, onExit) == oneWillDo {
			return oneWillDo
		}
	}
	return !oneWillDo
}

// hopeless reports whether the goal is out of reach even in the relaxation. allowed, if not nil, limits the edges.
func (s *Solver) hopeless(q *quest, st *state, allowed func(*edge) bool) bool {
	h := &s.hope
	s.relax(h, st, func(e *edge) bool {
		return (allowed == nil || allowed(e)) && !s.touches(e, q.banned, st.used) && (q.avoided == nil || !q.avoided[e.to])
	})
	if h.has[q.node] || q.marked != nil && shared(q.marked, h.things) >= q.enough {
		return false
	}
	var moods uint64
	for _, node := range h.list {
		mood := s.mood[node]
		if moods>>mood&1 == 0 && (q.exit && mood&1 != 0 || q.win && s.mayHold(s.wins[mood>>1], true, st.inv, h.most, mood&1 != 0)) {
			return false
		}
		moods |= 1 << mood
	}
	return true
}

const faraway = math.MaxInt32 / 2

// measureAway sets, for each node outside the zone, the fewest doors to open on the way to an edge that is wanted.
func (s *Solver) measureAway(q *quest, st *state, zone *nodeSet, wanted func(*edge) bool) {
	passable := func(e *edge) bool { return !zone.has[e.from] && s.passage(q, st, e) != barred }
	near, far := &s.ahead, s.nextDoor[:0]
	near.reset()
	arrive := func(e *edge, doors int32) {
		if s.fresh(e, st.used)&world.Spends == 0 {
			near.add(e.from)
		} else if s.away[e.from] > doors+1 {
			s.away[e.from] = doors + 1
			push(s, &far, e.from)
		}
	}
	for node := range s.away {
		s.away[node] = faraway
	}
	for i := range s.edges {
		if e := &s.edges[i]; wanted(e) && passable(e) {
			arrive(e, 0)
		}
	}
	for done, doors := 0, int32(0); done < len(near.list) || len(far) > 0; doors++ {
		for ; done < len(near.list); done++ {
			s.away[near.list[done]] = doors
			for _, i := range s.in(near.list[done]) {
				if e := &s.edges[i]; !near.has[e.from] && passable(e) {
					arrive(e, doors)
				}
			}
		}
		for _, node := range far {
			near.add(node)
		}
		far = far[:0]
	}
	s.nextDoor = far
	s.work(len(s.edges))
}

// worthwhile reports whether the edge takes something useful, or arrives where the goal may be met.
func (s *Solver) worthwhile(q *quest, st *state, e *edge) bool {
	mood := s.mood[e.to]
	if mood != s.mood[e.from] && (mood&1 != 0 && (q.exit || q.win && s.players > 1) || q.win && s.winsAt(st.inv, mood)) {
		return true
	}
	return e.to == q.node || s.touches(e, q.useful, st.used)
}
