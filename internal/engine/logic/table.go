package logic

import (
	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/plumbing/frontier"
)

// A table numbers states in the order in which they are added.
type table struct {
	frontier.Table
	s       *Solver
	packing task.Packing
	key     []uint64 // the variables, the used things and the players' nodes
}

func (s *Solver) newTable() *table { return &table{s: s} }

func (t *table) len() int32 { return int32(t.Len()) }

// add returns the state's number, and whether it is new. Out of memory, nothing is new.
func (t *table) add(st *task.State) (id int32, added bool) {
	s := t.s
	if t.key == nil { // most searches of a small task end before they need it
		t.packing = s.NewPacking()
		t.key = make([]uint64, t.packing.Words+len(st.Used)+s.Players)
		t.Reset(len(t.key))
	}
	t.packing.Pack(t.key, st.Values)
	at := t.key[t.packing.Words+copy(t.key[t.packing.Words:], st.Used):]
	for player := range at {
		at[player] = uint64(st.At[player])
	}
	if s.err == nil {
		s.err = t.Reserve(s.b, 1)
	}
	if s.err != nil {
		return 0, false
	}
	if id, added = t.Add(t.key); added {
		s.b.States++
	}
	return id, added
}

func (t *table) load(id int32, st *task.State) {
	row := t.State(id)
	t.packing.Unpack(st.Values, row)
	for player, node := range row[t.packing.Words+copy(st.Used, row[t.packing.Words:]):] {
		st.At[player] = task.Node(node)
	}
}
