package logic

import (
	"math/bits"
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
)

// A table numbers states in the order in which they are added. It stores where the players stand, the toggled
// counts and the used things; the rest of the inventory follows from those.
type table struct {
	s       *Solver
	start   *state
	toggled []world.Slot
	width   int
	packed  []uint64
	heads   []int32 // by hash: the latest state's number plus 1
	next    []int32 // by state: the one before it in its chain, likewise
	key     []uint64
}

func (s *Solver) newTable(start *state) *table {
	t := &table{s: s, start: start, heads: make([]int32, 64)}
	for slot, toggled := range s.toggled {
		if toggled {
			t.toggled = append(t.toggled, world.Slot(slot))
		}
	}
	t.width = len(start.used) + len(t.toggled) + s.players
	return t
}

func (t *table) len() int32 { return int32(len(t.next)) }

func (t *table) row(id int32) []uint64 { return t.packed[int(id)*t.width:][:t.width] }

func (t *table) head(key []uint64) *int32 {
	var hash uint64
	for _, word := range key {
		high, low := bits.Mul64(hash^word^0x2545f4914f6cdd1d, 0x9e3779b97f4a7c15)
		hash = high ^ low
	}
	return &t.heads[hash&uint64(len(t.heads)-1)]
}

// add returns the state's number, and whether it is new. Out of memory, nothing is new.
func (t *table) add(st *state) (id int32, added bool) {
	t.key = append(t.key[:0], st.used...)
	for _, slot := range t.toggled {
		t.key = append(t.key, uint64(st.inv[slot]))
	}
	for _, node := range st.at[:t.s.players] {
		t.key = append(t.key, uint64(node))
	}
	head := t.head(t.key)
	for id := *head - 1; id >= 0; id = t.next[id] - 1 {
		if slices.Equal(t.row(id), t.key) {
			return id, false
		}
	}
	if t.packed = t.packed[:int(t.len())*t.width]; !push(t.s, &t.packed, t.key...) || !push(t.s, &t.next, *head) {
		return 0, false
	}
	if *head = t.len(); len(t.next) > len(t.heads) {
		t.rehash()
	}
	t.s.b.States++
	return t.len() - 1, true
}

func (t *table) rehash() {
	if heads := claim[int32](t.s, 4*len(t.heads)); heads != nil {
		t.heads = heads
		for id := range t.len() {
			head := t.head(t.row(id))
			t.next[id], *head = *head, id+1
		}
	}
}

// truncate forgets all but the first n states.
func (t *table) truncate(n int32) {
	for id := t.len() - 1; id >= n; id-- {
		*t.head(t.row(id)) = t.next[id]
	}
	t.next = t.next[:n]
}

func (t *table) load(id int32, st *state) {
	row := t.row(id)
	st.set(t.start)
	for i, word := range row[:len(st.used)] {
		for word &^= st.used[i]; word != 0; word &= word - 1 {
			thing := int32(i<<6 + bits.TrailingZeros64(word))
			st.use(thing, t.s.things[thing])
		}
	}
	row = row[len(st.used):]
	for i, slot := range t.toggled {
		st.inv[slot] = int(row[i])
	}
	for player, node := range row[len(t.toggled):] {
		st.at[player] = int32(node)
	}
}
