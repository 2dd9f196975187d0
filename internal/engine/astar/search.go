package astar

import (
	"errors"

	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/plumbing/frontier"
)

type search struct {
	Solver
	graph
	layout
	bound
	tables

	anywhere bool
	wanted   int // the least haul
	ceiling  int // only cheaper plays are of interest
	weight   int
	pace     int // above 0: a dive takes each missing unit of the haul to cost this, in place of the bound
	best     *trail
	fallback answer.Route
}

type tables struct {
	ledgers   frontier.Table
	marksLeft []uint64 // by ledger
	usedSets  frontier.Table
	states    frontier.Table
	arrivals  []arrival // by state: the cheapest so far
	queue     frontier.Queue
}

// fullWeight counts the bound once, in a unit that allows for halves.
const fullWeight = 2

type positions [world.MaxPlayers]int32

// A state is packed in one word for one player, and in three for more.
//
// A walk that changes nothing and passes no door that may shut can be put off until just before that player next
// changes something. So the player who begins such a walk, the mover, must go on until then.
type state struct {
	at     positions
	ledger int32
	mover  int // 1 + a player, or 0 if anyone may move
}

type arrival struct {
	cost         int
	parent, edge int32
	player       uint8
	expanded     bool
}

func (s *search) key(st *state, room *[3]uint64) []uint64 {
	room[0] = uint64(st.ledger)<<32 | uint64(st.at[0])
	if len(s.starts) == 1 {
		return room[:1]
	}
	room[1], room[2] = uint64(st.at[1])<<32|uint64(st.at[2]), uint64(st.mover)<<32|uint64(st.at[3])
	return room[:]
}

func (s *search) state(id int32) state {
	var key [3]uint64
	copy(key[:], s.states.State(id))
	return state{positions{int32(key[0]), int32(key[1] >> 32), int32(key[1]), int32(key[2])}, int32(key[0] >> 32), int(key[2] >> 32)}
}

// run searches for a play under the ceiling. With fullWeight, the first that it finds is the cheapest.
func (s *search) run(weight, effort int) error {
	var first state
	copy(first.at[:], s.starts)
	s.states.Reset(len(s.key(&first, new([3]uint64))))
	s.ledgers.Reset(s.width)
	s.usedSets.Reset(2)
	s.marksLeft, s.arrivals, s.queue, s.unpacked, s.weight = s.marksLeft[:0], s.arrivals[:0], s.queue[:0], -1, weight
	if err := s.makeRoom(world.MaxPlayers); err != nil {
		return err
	}
	s.firstLedger()
	first.ledger = s.fileDraft()
	s.offer(&first, arrival{parent: -1})
	for len(s.queue) > 0 {
		entry := s.queue.Pop()
		if s.arrivals[entry.ID].expanded {
			continue
		}
		s.arrivals[entry.ID].expanded = true
		if s.budget.States = s.states.Len(); weight == fullWeight && s.hauled == noItem {
			s.budget.LowerBound = max(s.budget.LowerBound, entry.Rank)
		}
		st := s.state(entry.ID)
		s.unpack(st.ledger)
		won := s.won(&st)
		if (won || s.anywhere) && s.inventory[s.haulSlot] >= s.wanted {
			s.best = s.trailTo(entry.ID)
			s.ceiling = s.best.cost
			return nil
		}
		if effort < 0 {
			return errHard
		}
		for player := range s.starts {
			if !won && (st.mover == 0 || st.mover == player+1) {
				effort -= s.workFor(len(s.edgesOf(st.at[player])))
				if err := s.expand(entry.ID, st, player); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func (s *search) won(st *state) bool {
	onExit := false
	for _, id := range st.at[:len(s.starts)] {
		onExit = onExit || s.nodes[id].onExit
	}
	return !s.anywhere && s.w.Win.Holds(s.inventory, onExit)
}

// workFor allows for the bound, whose price rises with the marks.
func (s *search) workFor(successors int) int { return successors * (1 + len(s.marks)/4) }

func (s *search) makeRoom(n int) error {
	b := s.budget
	var wide error
	if s.wideDepth > 0 {
		wide = s.usedSets.Reserve(b, n*(s.wideDepth+1)*world.MaxStacked)
	}
	return errors.Join(wide, b.Work(s.workFor(n)), s.ledgers.Reserve(b, n), s.states.Reserve(b, n), s.queue.Reserve(b, n),
		budget.Grow(b, &s.marksLeft, n), budget.Grow(b, &s.arrivals, n))
}

func (s *search) fileDraft() int32 {
	id, fresh := s.ledgers.Add(s.draft)
	if fresh {
		s.marksLeft = append(s.marksLeft, s.untaken(s.draft))
	}
	return id
}

func (s *search) expand(id int32, st state, player int) error {
	from, cost := s.nodes[st.at[player]], s.arrivals[id].cost
	if err := s.makeRoom(int(from.end - from.first)); err != nil {
		return err
	}
	for i := from.first; i < from.end; i++ {
		e := &s.edges[i]
		legal, changed := s.enter(s.entriesOf(e))
		if !legal || !changed && s.nodes[e.to].bypassed {
			continue
		}
		next := st
		next.at[player], next.mover = e.to, 0
		if changed {
			next.ledger = s.fileDraft()
		} else if !e.pause && !s.NoPruning {
			next.mover = player + 1
		}
		s.offer(&next, arrival{cost: cost + e.cost, parent: id, edge: i, player: uint8(player)})
	}
	return nil
}

func (s *search) offer(st *state, a arrival) {
	var room [3]uint64
	id, fresh := s.states.Add(s.key(st, &room))
	if fresh {
		s.arrivals = append(s.arrivals, a)
	} else if old := &s.arrivals[id]; a.cost < old.cost && (s.weight == fullWeight || !old.expanded) {
		*old = a
	} else {
		return
	}
	if estimate := s.estimate(&st.at, st.ledger, s.ceiling-a.cost); estimate < far && a.cost+estimate < s.ceiling {
		if s.pace > 0 {
			estimate = s.pace * max(s.wanted-s.count(s.ledgers.State(st.ledger), s.haulSlot), 0)
		} else if s.weight > fullWeight && s.errands != nil {
			estimate = s.guess(st.ledger)
		}
		s.queue.Push(frontier.Entry{Rank: a.cost + s.weight*estimate/fullWeight, Tie: int32(min(estimate, 1<<30)), ID: id})
	}
}
