package astar

import (
	"math/bits"
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
)

// A ledger is the part of a state that is not position, packed in words: the things used, then each count that matters.
// layout says where each is.
type layout struct {
	usedWords int
	wideDepth int // above 0: the first word names a set in the tables' tree of used things
	width     int
	fields    []field // by slot, and one more for the haul
	slots     []world.Slot
	haulSlot  world.Slot

	inventory world.Inventory // of the ledger that is unpacked
	unpacked  int32
	draft     []uint64
}

// A field holds a count less its base. One with no mask holds nothing.
type field struct {
	word, shift, base int
	mask              uint64
}

// mostPlainThings is where a bit for every thing costs more than naming the few that are used, as with breakable walls.
const mostPlainThings = 1024

func (s *search) prepareLedgers() {
	w := s.w
	s.usedWords = (len(s.things) + 63) / 64
	if len(s.things) > mostPlainThings || s.WideLedgers {
		s.usedWords, s.wideDepth = 1, max(bits.Len(uint(len(s.things)/128)), 1)
	}
	s.haulSlot = world.Slot(len(w.Initial))
	s.inventory, s.fields = append(slices.Clone(w.Initial), 0), make([]field, s.haulSlot+1)
	highest := slices.Clone(s.inventory)
	for _, p := range w.Pickups {
		s.receive(highest, p.Kind)
	}
	word, shift := s.usedWords, 0
	for slot := range s.haulSlot + 1 {
		if slot < s.haulSlot && !s.matters[slot] || slot == s.haulSlot && s.hauled == noItem {
			continue
		}
		base := min(s.inventory[slot], 0)
		size := bits.Len(uint(highest[slot] - base + 1)) // one more, for a switch
		if shift+size > 64 {
			word, shift = word+1, 0
		}
		s.fields[slot], s.slots = field{word, shift, base, 1<<size - 1}, append(s.slots, slot)
		shift += size
	}
	s.width = word + 1
	s.draft = make([]uint64, s.width)
}

func (s *search) receive(inv world.Inventory, k *world.Kind) {
	inv.Receive(k)
	inv[s.haulSlot] += k.Gift(s.hauled)
}

func (l *layout) count(ledger []uint64, slot world.Slot) int {
	f := &l.fields[slot]
	return int(ledger[f.word]>>f.shift&f.mask) + f.base
}

func (l *layout) add(slot world.Slot, n int) {
	if f := &l.fields[slot]; f.mask != 0 {
		l.draft[f.word] += uint64(n) << f.shift
	}
}

// firstLedger drafts the ledger before the first move.
func (s *search) firstLedger() {
	clear(s.draft)
	for _, slot := range s.slots {
		if slot < s.haulSlot {
			s.add(slot, s.w.Initial[slot]-s.fields[slot].base)
		}
	}
	for _, t := range s.w.PickupsUnder(s.w.Starts) {
		s.collect(entry{t.Kind, s.thingNumber(t)})
	}
}

func (s *search) unpack(id int32) {
	if id != s.unpacked {
		ledger := s.ledgers.State(id)
		for _, slot := range s.slots {
			s.inventory[slot] = s.count(ledger, slot)
		}
		s.unpacked = id
	}
}

// enter does to the unpacked ledger what world.Play does to a state. If anything changes, the result is in the draft.
func (s *search) enter(entries []entry) (legal, changed bool) {
	ledger := s.ledgers.State(s.unpacked)
	var fresh uint64
	for i, e := range entries {
		if e.Needs != nil && !e.Needs.Holds(s.inventory, false) {
			return false, false
		}
		if e.thing >= 0 && !s.isUsed(ledger, e.thing) || s.forgetful && e.Spends != nil {
			fresh |= 1 << i
		}
		changed = changed || s.toggles(e.Kind)
	}
	if fresh == 0 && !changed {
		return true, false
	}
	copy(s.draft, ledger)
	for rest := fresh; rest != 0; rest &= rest - 1 {
		for _, price := range entries[bits.TrailingZeros64(rest)].Spends {
			if s.count(s.draft, price.Item.Count()) < price.N {
				return false, false
			}
			s.add(price.Item.Count(), -price.N)
		}
	}
	for ; fresh != 0; fresh &= fresh - 1 {
		s.collect(entries[bits.TrailingZeros64(fresh)])
	}
	for _, e := range entries {
		if s.toggles(e.Kind) {
			held := s.count(s.draft, e.Toggles.Count())
			s.add(e.Toggles.Count(), 1-min(held, 1)-held)
		}
	}
	return true, true
}

func (s *search) collect(e entry) {
	for _, change := range e.Adds {
		s.add(change.Slot, change.N)
	}
	s.add(s.haulSlot, e.Gift(s.hauled))
	switch {
	case e.thing < 0:
	case s.wideDepth == 0:
		s.draft[e.thing>>6] |= 1 << (e.thing & 63)
	default:
		s.draft[0] = s.withThing(s.draft[0], s.wideDepth, e.thing)
	}
}

// A wide set of things is a binary tree with 128 things to a leaf. Its nodes are shared through a table, so equal sets have
// equal names: 1 + the root's number, or 0 for the empty set.
func (s *search) halves(set uint64) [2]uint64 {
	if set == 0 {
		return [2]uint64{}
	}
	return [2]uint64(s.usedSets.State(int32(set - 1)))
}

func (s *search) withThing(set uint64, depth int, thing int32) uint64 {
	halves := s.halves(set)
	if half := &halves[thing>>(6+depth)&1]; depth == 0 {
		*half |= 1 << (thing & 63)
	} else {
		*half = s.withThing(*half, depth-1, thing)
	}
	id, _ := s.usedSets.Add(halves[:])
	return uint64(id) + 1
}

func (s *search) isUsed(ledger []uint64, thing int32) bool {
	if s.wideDepth == 0 {
		return ledger[thing>>6]>>(thing&63)&1 != 0
	}
	word := ledger[0]
	for depth := s.wideDepth; depth >= 0 && word != 0; depth-- {
		word = s.halves(word)[thing>>(6+depth)&1]
	}
	return word>>(thing&63)&1 != 0
}
