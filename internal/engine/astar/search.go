package astar

import (
	"errors"
	"slices"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/plumbing/frontier"
)

type search struct {
	*task.Task
	choices  Solver
	budget   *budget.Budget
	facts    *task.Facts
	relaxed  *task.Relaxation
	pauses   []bool // by edge
	bypassed []bool // by node

	goal    goal
	bound   *bound
	tables  tables
	ceiling int // only cheaper plays are of interest
	weight  int
	pace    int // above 0: a dive takes each missing unit of the haul to cost this, in place of the bound
	best    *Trail
}

type tables struct {
	ledgers   *ledgers
	marksLeft []uint64 // by ledger
	states    frontier.Table
	arrivals  []arrival // by state: the cheapest so far
	queue     frontier.Queue
}

func (c Solver) newSearch(b *budget.Budget, t *task.Task, haul int32) *search {
	s := &search{Task: t, choices: c, budget: b, facts: t.Facts(), relaxed: t.NewRelaxation(), goal: goal{haul: haul}}
	if c.NoPruning {
		s.pauses, s.bypassed = slices.Repeat([]bool{true}, len(t.Edges)), make([]bool, t.Nodes())
	} else {
		s.pauses = findPauses(t, s.facts)
		s.bypassed = findBypassed(t, s.pauses)
	}
	return s
}

// fullWeight counts the bound once, in a unit that allows for halves.
const fullWeight = 2

// A state is packed in one word for one player, and in three for more.
type state struct {
	at     [task.MaxPlayers]task.Node
	ledger int32
	mover  int // 1 + a player, or 0 if anyone may move: whoever begins a walk goes on until it pauses
}

type arrival struct {
	cost         int
	parent, edge int32
	player       uint8
	expanded     bool
}

func (s *search) key(st *state, room *[3]uint64) []uint64 {
	room[0] = uint64(st.ledger)<<32 | uint64(st.at[0])
	if s.Players == 1 {
		return room[:1]
	}
	room[1], room[2] = uint64(st.at[1])<<32|uint64(st.at[2]), uint64(st.mover)<<32|uint64(st.at[3])
	return room[:]
}

func (s *search) state(id int32) state {
	var key [3]uint64
	copy(key[:], s.tables.states.State(id))
	return state{[...]task.Node{int32(key[0]), int32(key[1] >> 32), int32(key[1]), int32(key[2])}, int32(key[0] >> 32), int(key[2] >> 32)}
}

// run searches for a play under the ceiling. With fullWeight, the first that it finds is the cheapest.
func (s *search) run(weight, effort int) error {
	t, first := &s.tables, state{at: s.Start.At}
	t.states.Reset(len(s.key(&first, new([3]uint64))))
	t.marksLeft, t.arrivals, t.queue, s.weight = t.marksLeft[:0], t.arrivals[:0], t.queue[:0], weight
	if err := errors.Join(t.ledgers.restart(s.budget), s.makeRoom(1)); err != nil {
		return err
	}
	first.ledger = s.fileDraft()
	s.offer(&first, arrival{parent: -1})
	for open := &t.ledgers.open; len(t.queue) > 0; {
		entry := t.queue.Pop()
		if t.arrivals[entry.ID].expanded {
			continue
		}
		t.arrivals[entry.ID].expanded = true
		if s.budget.States = t.states.Len(); weight == fullWeight && s.goal.haul == noHaul {
			s.budget.LowerBound = max(s.budget.LowerBound, entry.Rank)
		}
		st := s.state(entry.ID)
		t.ledgers.unpack(st.ledger)
		open.At = st.at
		won := s.Won(open)
		if (won || s.goal.anywhere) && s.missing(st.ledger) == 0 {
			s.best = s.trailTo(entry.ID)
			s.ceiling = s.best.Cost()
			return nil
		}
		if effort < 0 {
			return errHard
		}
		for player := range s.Players {
			if !won && (st.mover == 0 || st.mover == player+1) && s.MayMove(open, player) {
				effort -= s.workFor(len(s.Out(st.at[player])))
				if err := s.expand(entry.ID, st, player); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// missing returns how much of the haul a ledger has yet to gain.
func (s *search) missing(ledger int32) int {
	if s.goal.wanted == 0 {
		return 0
	}
	return max(s.goal.wanted-s.tables.ledgers.value(ledger, s.goal.haul), 0)
}

// trailTo returns the play to a state whose ledger is unpacked.
func (s *search) trailTo(id int32) *Trail {
	t := &Trail{}
	if s.goal.haul != noHaul {
		t.Haul = s.tables.ledgers.open.Values[s.goal.haul]
	}
	for a := s.tables.arrivals[id]; a.parent >= 0; a = s.tables.arrivals[a.parent] {
		t.Play = append(t.Play, task.Step{Edge: s.Edges[a.edge], Player: int32(a.player)})
	}
	slices.Reverse(t.Play)
	return t
}

// workFor allows for the bound, whose price rises with the marks.
func (s *search) workFor(successors int) int { return successors * (1 + len(s.bound.marks)/4) }

func (s *search) makeRoom(n int) error {
	b, t := s.budget, &s.tables
	return errors.Join(b.Work(s.workFor(n)), t.ledgers.reserve(b, n), t.states.Reserve(b, n), t.queue.Reserve(b, n),
		budget.Grow(b, &t.marksLeft, n), budget.Grow(b, &t.arrivals, n))
}

func (s *search) fileDraft() int32 {
	l := s.tables.ledgers
	id, fresh := l.Add(l.draft)
	if fresh {
		var left uint64
		for i, m := range s.bound.marks {
			if !l.isUsed(l.draft, m.thing) {
				left |= 1 << i
			}
		}
		s.tables.marksLeft = append(s.tables.marksLeft, left)
	}
	return id
}

func (s *search) expand(id int32, st state, player int) error {
	first, out, cost := s.FirstOut(st.at[player]), s.Out(st.at[player]), s.tables.arrivals[id].cost
	if err := s.makeRoom(len(out)); err != nil {
		return err
	}
	for i := range int32(len(out)) {
		e := &out[i]
		legal, changed := s.tables.ledgers.cross(&s.Rules[e.Rule])
		if !legal || !changed && s.bypassed[e.To] {
			continue
		}
		next := st
		next.at[player], next.mover = e.To, 0
		if changed {
			next.ledger = s.fileDraft()
		} else if !s.pauses[first+i] {
			next.mover = player + 1
		}
		s.offer(&next, arrival{cost: cost + e.Cost, parent: id, edge: first + i, player: uint8(player)})
	}
	return nil
}

func (s *search) offer(st *state, a arrival) {
	var room [3]uint64
	t := &s.tables
	id, fresh := t.states.Add(s.key(st, &room))
	if fresh {
		t.arrivals = append(t.arrivals, a)
	} else if old := &t.arrivals[id]; a.cost < old.cost && (s.weight == fullWeight || !old.expanded) {
		*old = a
	} else {
		return
	}
	estimate := 0
	if !s.choices.NoBound {
		estimate = s.bound.estimate(st.at[:s.Players], t.marksLeft[st.ledger], s.missing(st.ledger), s.ceiling-a.cost)
	}
	if estimate < far && a.cost+estimate < s.ceiling {
		if s.pace > 0 {
			estimate = s.pace * s.missing(st.ledger)
		} else if s.weight > fullWeight && s.bound.errands != nil {
			estimate = s.guess(st.ledger)
		}
		t.queue.Push(frontier.Entry{Rank: a.cost + s.weight*estimate/fullWeight, Tie: int32(min(estimate, 1<<30)), ID: id})
	}
}

// guess makes a dive go to the nearest errand each time, where the estimate would leave the unmarked ones for last.
func (s *search) guess(ledger int32) (cost int) {
	l := s.tables.ledgers
	for _, thing := range s.bound.errands {
		if !l.isUsed(l.State(ledger), thing) {
			cost += s.budget.LowerBound
		}
	}
	return cost
}
