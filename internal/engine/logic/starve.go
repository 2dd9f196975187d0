package logic

import (
	"math"
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
)

// mostEdgesForAudits bounds the graphs on which keys are counted ahead, at the price of a flood for each thing.
const mostEdgesForAudits = 1 << 14

// An audit shows that a goal costs more keys than can be had. Every play to the goal opens one door of each ring
// of doors around something that it must reach; and for each key, it opens one of a ring around it or goes without.
// No door's price is counted twice, so the sum is a lower bound. (This is dual ascent for Steiner trees.)
type audit struct {
	edgesOf [][]*edge // by thing
	exits   []*edge
	cost    []int // by thing: how much of its price is not counted yet
	free    nodeSet
	ring    []*edge
	doors   []int32
}

func (s *Solver) audits() *audit {
	if s.audit == nil {
		a := &audit{edgesOf: make([][]*edge, len(s.things)), cost: make([]int, len(s.things))}
		a.free.has = make([]bool, s.nodes())
		for i := range s.edges {
			e := &s.edges[i]
			for _, part := range s.rules[e.rule].parts {
				a.edgesOf[s.thing(e, part)] = append(a.edgesOf[s.thing(e, part)], e)
			}
			if s.onExit(e.to) {
				a.exits = append(a.exits, e)
			}
		}
		s.audit = a
	}
	return s.audit
}

func (s *Solver) mayAudit() bool {
	return s.uses(cutStarved) && len(s.currencies) > 0 && len(s.edges)+s.nodes() <= mostEdgesForAudits
}

// landmarks returns the useful things without which the quest is hopeless from its start.
func (s *Solver) landmarks(q *quest) []int32 {
	if q.landmarks == nil {
		q.landmarks = []int32{}
		for t := range q.useful.Cells() {
			if !q.start.used.Has(t) && s.hopeless(q, q.start, func(e *edge) bool { return !s.carries(e, t) }) {
				q.landmarks = append(q.landmarks, t)
			}
		}
	}
	return q.landmarks
}

// starved reports whether the quest is hopeless over the edges that are allowed, or costs too many keys.
func (s *Solver) starved(q *quest, st *state, allowed func(*edge) bool) bool {
	a, landmarks := s.audits(), s.landmarks(q)
	if s.hopeless(q, st, allowed) {
		return true
	}
	var musts [][]*edge // a play to the goal crosses an edge of each
	for _, t := range landmarks {
		if !st.used.Has(t) {
			musts = append(musts, a.edgesOf[t])
		}
	}
	if last, known := s.lastEdges(q, st); known {
		musts = append(musts, last)
	}
	return s.overdrawn(st, musts, nil)
}

// lastEdges returns edges of which every play to the goal must cross one, if it knows of such.
func (s *Solver) lastEdges(q *quest, st *state) (edges []*edge, known bool) {
	offExit := func(win *world.Condition) bool { return s.mayHold(win, true, st.inv, s.hope.most, false) }
	if q.node != 0 || q.win && (s.moodOf(st)&1 != 0 || slices.ContainsFunc(s.wins, offExit)) {
		return nil, false
	}
	if q.win || q.exit {
		edges = slices.Clip(s.audit.exits)
	}
	for t := range q.marked.Cells() {
		if !st.used.Has(t) {
			edges = append(edges, s.audit.edgesOf[t]...)
		}
	}
	return edges, true
}

// doomed is starved with more care: it first shuts each door for which too few keys lie on this side of it.
func (s *Solver) doomed(q *quest, st *state) bool {
	a, shut := s.audits(), s.newThingSet()
	copy(shut, q.banned)
	allowed := func(e *edge) bool { return !s.touches(e, shut, st.used) }
	for again := true; again && s.err == nil; {
		if s.starved(q, st, allowed) {
			return true
		}
		again = false
		for door := range slices.Clone(s.hope.things).Cells() {
			if st.used.Has(door) || len(s.things[door].Spends) == 0 {
				continue
			}
			shut.Add(door)
			if s.relax(&s.hope, st, allowed); s.overdrawn(st, [][]*edge{a.edgesOf[door]}, a.edgesOf[door]) {
				again = true
			} else {
				shut.Remove(door)
			}
		}
	}
	return false
}

// overdrawn reports whether, within the last relaxation, crossing an edge of each list takes more than can be had,
// of one currency or of all together. The edges beyond may be crossed too, though the relaxation does not have them.
func (s *Solver) overdrawn(st *state, musts [][]*edge, beyond []*edge) bool {
	purses := slices.DeleteFunc(slices.Clone(s.currencies), func(slot world.Slot) bool { return s.toggled[slot] })
	for i := range purses {
		if s.shortOf(purses[i:i+1], st, musts, beyond) {
			return true
		}
	}
	return len(purses) > 1 && s.shortOf(purses, st, musts, beyond)
}

func worth(amounts []world.Amount, purses []world.Slot) (sum int) {
	for _, a := range amounts {
		if slices.Contains(purses, a.Item.Count()) {
			sum += a.N
		}
	}
	return sum
}

func (s *Solver) shortOf(purses []world.Slot, st *state, musts [][]*edge, beyond []*edge) bool {
	a, spare := s.audit, 0
	for _, slot := range purses {
		spare += s.hope.most[slot]
	}
	for t, kind := range s.things {
		if a.cost[t] = 0; !st.used.Has(int32(t)) {
			a.cost[t] = worth(kind.Spends, purses)
		}
	}
	within := slices.Clone(s.hope.things)
	for _, e := range beyond {
		for _, part := range s.rules[e.rule].parts {
			within.Add(s.thing(e, part))
		}
	}
	a.free.reset(st.at[:s.players]...)
	for _, edges := range musts {
		spare -= s.ascend(edges, within, math.MaxInt/4)
		if spare < 0 {
			return true
		}
	}
	for t := range s.hope.things.Cells() {
		if gift := worth(s.things[t].Gives, purses); gift > 0 && !st.used.Has(t) {
			spare -= s.ascend(a.edgesOf[t], within, gift)
		}
	}
	return spare < 0
}

// ascend counts the rings of doors between the players and the edges, up to a bound.
func (s *Solver) ascend(edges []*edge, within bitrow.Plane, most int) (counted int) {
	a, inside := s.audit, &s.ahead
	inside.reset()
	a.ring = append(a.ring[:0], edges...)
	for counted < most {
		kept := 0
		for i := 0; i < len(a.ring); i++ {
			e := a.ring[i]
			switch door, usable := s.costly(e, within); {
			case !usable || inside.has[e.from]:
			case door >= 0:
				a.ring[kept] = e
				kept++
			case a.free.has[e.from]:
				s.spreadFree(within)
				return counted
			default:
				inside.add(e.from)
				for _, j := range s.in(e.from) {
					a.ring = append(a.ring, &s.edges[j])
				}
			}
		}
		s.work(len(a.ring))
		least := most - counted
		a.ring, a.doors = a.ring[:kept], a.doors[:0]
		for _, e := range a.ring {
			if door, _ := s.costly(e, within); !inside.has[e.from] && !slices.Contains(a.doors, door) {
				least, a.doors = min(least, a.cost[door]), append(a.doors, door)
			}
		}
		for _, door := range a.doors {
			a.cost[door] -= least
		}
		counted += least
	}
	return counted
}

// spreadFree notes which nodes of the last ring's inside can now be reached at no cost, so that later rings stop there.
func (s *Solver) spreadFree(within bitrow.Plane) {
	for _, node := range slices.Backward(s.ahead.list) {
		if slices.ContainsFunc(s.in(node), func(i int32) bool {
			door, usable := s.costly(&s.edges[i], within)
			return s.audit.free.has[s.edges[i].from] && usable && door < 0
		}) {
			s.audit.free.add(node)
		}
	}
}

// costly returns a thing of the edge whose price is not all counted, or -1; and whether the relaxation has the edge.
func (s *Solver) costly(e *edge, within bitrow.Plane) (door int32, usable bool) {
	door, usable = -1, s.hope.has[e.from]
	for _, part := range s.rules[e.rule].parts {
		t := s.thing(e, part)
		if usable = usable && within.Has(t); s.audit.cost[t] > 0 {
			door = t
		}
	}
	return door, usable
}
