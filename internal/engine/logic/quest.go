package logic

import (
	"math/bits"
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
)

// A goal is what a search looks for: any one of those that are set.
type goal struct {
	win    bool
	exit   bool         // a player stands on an exit
	node   int32        // the only player stands there
	marked bitrow.Plane // enough of these things are used
	enough int

	banned   bitrow.Plane // things that the play may not use
	avoided  []bool       // by node: the play may not go there
	endAtWin bool         // no move follows the win
}

// A quest is a goal, and what follows from it for the prunings.
type quest struct {
	goal
	start     *state
	read      []bool       // by slot: a condition looks at it
	shy       []bool       // by slot: more of it may do harm
	useful    bitrow.Plane // things that are marked, or give what something asks for
	keys      bitrow.Plane // things that give what a door takes or needs
	direct    bool         // some shortest play goes straight from one useful thing to the next
	landmarks []int32      // worked out on first use
	dead      *table       // states from which the goal cannot be reached
}

func (s *Solver) newQuest(g goal) *quest {
	g.endAtWin = g.endAtWin || g.win
	q := &quest{goal: g, start: s.begin(), read: slices.Clone(s.needed), shy: slices.Clone(s.feared), useful: s.newThingSet(), keys: s.newThingSet(), direct: s.steady}
	for slot, toggled := range s.toggled {
		q.shy[slot] = q.shy[slot] || toggled
	}
	for _, win := range s.wins {
		if q.endAtWin {
			q.direct = q.direct && q.win && win.Monotone()
			eachSlot(win, func(slot world.Slot, negated bool) {
				q.read[slot], q.shy[slot] = true, q.shy[slot] || negated || !q.win
			})
		}
	}
	asked := func(c world.Change) bool { return q.read[c.Slot] || s.spent[c.Slot] }
	owed := s.owed(q.start)
	scarce := func(a world.Amount) bool {
		slot := a.Item.Count()
		return q.start.inv[slot] < owed[slot] || q.read[slot] || s.toggled[slot]
	}
	for i, kind := range s.things {
		if slices.ContainsFunc(kind.Adds, func(c world.Change) bool { return s.needed[c.Slot] || s.spent[c.Slot] }) {
			q.keys.Add(int32(i))
		}
		switch t := int32(i); {
		case q.marked != nil && q.marked.Has(t), slices.ContainsFunc(kind.Adds, asked):
			q.useful.Add(t)
		case !slices.ContainsFunc(kind.Spends, scarce) && (q.banned == nil || !q.banned.Has(t)) && s.uses(skipInert):
			q.start.used.Add(t)
			s.fired[skipInert]++
		}
	}
	q.dead = s.newTable(q.start)
	return q
}

// met reports whether the state is what the quest looks for.
func (s *Solver) met(q *quest, st *state) bool {
	return q.win && s.won(st) || q.exit && s.moodOf(st)&1 != 0 || q.node == st.at[0] || q.marked != nil && shared(q.marked, st.used) >= q.enough
}

func shared(a, b bitrow.Plane) (n int) {
	for i := range a {
		n += bits.OnesCount64(a[i] & b[i])
	}
	return n
}

func (s *Solver) ended(q *quest, st *state) bool { return q.endAtWin && s.won(st) }

// A passage is what an edge is to a player in some state.
type passage uint8

const (
	barred passage = iota
	stroll         // nothing changes but where the player stands
	event
)

func (s *Solver) passage(q *quest, st *state, e *edge) passage {
	if q.avoided != nil && q.avoided[e.to] {
		return barred
	}
	if e.rule != 0 {
		r := &s.rules[e.rule]
		switch fresh := s.fresh(e, st.used); {
		case !r.admits(st.inv), fresh != 0 && (s.touches(e, q.banned, st.used) || !s.affords(st.inv, e, st.used)):
			return barred
		case fresh != 0, len(r.toggles) > 0:
			return event
		case s.players > 1 && !r.lasting: // another player may shut it, so it matters on which side this one waits
			return event
		}
	}
	if mood := s.mood[e.to]; mood != s.mood[e.from] && (q.exit && mood&1 != 0 || q.endAtWin && (s.players > 1 || s.winsAt(st.inv, mood))) {
		return event
	}
	if e.to == q.node {
		return event
	}
	return stroll
}

func (s *Solver) strolls(q *quest, st *state) func(*edge) bool {
	return func(e *edge) bool { return s.passage(q, st, e) == stroll }
}

// findZones sets each player's zone: the nodes to which the player can stroll, and stroll back from.
func (s *Solver) findZones(q *quest, st *state) {
	for player, at := range st.at[:s.players] {
		s.findZone(q, st, at, &s.zones[player])
	}
}

func (s *Solver) findZone(q *quest, st *state, at int32, zone *nodeSet) {
	s.ahead.reset(at)
	s.spread(&s.ahead, s.strolls(q, st))
	zone.reset(at)
	s.gather(zone, func(e *edge) bool { return s.ahead.has[e.from] && s.passage(q, st, e) == stroll })
}

// normalize moves each player to the first node of their zone, so that states that differ only by a stroll are equal.
func (s *Solver) normalize(st *state) {
	for player := range s.players {
		st.at[player] = slices.Min(s.zones[player].list)
	}
}

// options appends the steps that the player can take from the zone: events, and strolls with no way back.
func (s *Solver) options(q *quest, st *state, player int, list []step) []step {
	zone := &s.zones[player]
	for _, node := range zone.list {
		out := s.out(node)
		for i := range out {
			if p := s.passage(q, st, &out[i]); p == event || p == stroll && !zone.has[out[i].to] {
				push(s, &list, step{out[i], int32(player)})
			}
		}
	}
	return list
}
