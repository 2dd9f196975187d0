package tour

import (
	"math/bits"

	"github.com/latchkey/latchkey/internal/engine/spanning"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
)

// bound estimates, never too high, what it costs to visit the mandatory stops that are left.
//
// Every distance is split into the cuts that it crosses and a remainder between hubs, and each part has its own bound.
// A cut is crossed at least as often as the order of the stops forces the player from one side to the other,
// which is how the bound knows about doors. The remainder must at least span the hubs.
type bound struct {
	spanning spanning.Bound
	endCost  spanning.Row
	crossed  []uint8 // by node and cut: how often it must still be crossed
}

// A tally is the part of a node's estimate that is updated leg by leg.
type tally struct {
	cuts       int    // what the cuts cost, for tours that end outside them all
	endsInside uint64 // the cuts whose fewest crossings end inside
}

// firstTally counts every cut, from the starts.
func (s *solver) firstTally(crossed []uint8) (t tally) {
	for i := range s.parties {
		if p := &s.parties[i]; len(p.players) == 1 {
			left := s.mandatory & p.stops
			s.recount(&t, crossed, p.cuts, s.start(p.players[0]), left)
			for stop := range bitrow.Members(left) {
				t.cuts += 2 * s.twig[stop]
			}
		}
	}
	return t
}

// advance updates a tally for a leg. A cut that the leg does not cross is as it was, since its count already
// assumed that whatever can be done on the player's side is done first.
func (s *solver) advance(t *tally, crossed []uint8, p *party, from, to int, visited uint64) {
	if len(p.players) > 1 || p.stops>>to&1 == 0 {
		return
	}
	t.cuts += s.twig[to] - s.twig[from] - int(s.mandatory>>to&1)*2*s.twig[to]
	s.recount(t, crossed, s.within[from]^s.within[to], to, s.mandatory&p.stops&^visited)
}

func (s *solver) recount(t *tally, crossed []uint8, cuts uint64, stop int, left uint64) {
	within := s.within[stop]
	for ; cuts != 0; cuts &= cuts - 1 {
		i := bits.TrailingZeros64(cuts) & 63
		c, startsInside := &s.cuts[i], within>>i&1
		there := left & (c.stops ^ -startsInside)
		here, crossings := left^there, uint64(0)
		for there != 0 { // do all that can be done on this side, then cross
			here, there = there, here&s.following(there)
			crossings++
		}
		endsInside := (startsInside + crossings) & 1
		t.cuts += (int(crossings+endsInside) - int(crossed[i]) - int(t.endsInside>>i&1)) * c.length
		t.endsInside, crossed[i] = t.endsInside&^(1<<i)|endsInside<<i, uint8(crossings)
	}
}

// ending returns what it adds to the tally to end at a stop.
func (s *solver) ending(t *tally, stop int) int {
	cost := -s.twig[stop]
	for cuts := s.within[stop]; cuts != 0; cuts &= cuts - 1 {
		i := bits.TrailingZeros64(cuts) & 63
		cost += (1 - 2*int(t.endsInside>>i&1)) * s.cuts[i].length
	}
	return cost
}

// finish returns the rest of a party's estimate, beside the tally.
func (s *solver) finish(p *party, n *node) int {
	left := s.mandatory & p.stops &^ n.visited
	if len(p.players) > 1 {
		return s.estimateShared(p, &n.at, left)
	}
	stop := int(n.at[p.players[0]])
	if left == 0 {
		return s.ending(&n.tally, stop)
	}
	if p.hasRemainder {
		hubs, ends := s.hubsLeft(&n.tally, left, n.lasts(p))
		return s.spanning.Walk(hubs, &s.remainder[s.hubOf[stop]], ends, &s.endCost)
	}
	least := far
	for last := range bitrow.Members(left & n.lasts(p)) {
		least = min(least, s.ending(&n.tally, last))
	}
	return least
}

// hubsLeft returns the hubs to visit and those at which the tour can end, and sets the cost of ending there.
func (s *solver) hubsLeft(t *tally, left, lasts uint64) (hubs, ends uint64) {
	for stop := range bitrow.Members(left) {
		hubs |= 1 << s.hubOf[stop]
	}
	for stop := range bitrow.Members(left & lasts) {
		hub, cost := s.hubOf[stop]&63, s.ending(t, stop)
		if ends>>hub&1 == 0 || cost < s.endCost[hub] {
			s.endCost[hub] = cost
		}
		ends |= 1 << hub
	}
	return hubs, ends
}

// estimateShared is for players who can take each other's goals: each cut with no player inside is crossed at least once.
func (s *solver) estimateShared(p *party, at *positions, left uint64) (cost int) {
	var occupied, entered, hubs uint64
	nearest := s.remainder[s.hubOf[at[p.players[0]]]]
	for _, player := range p.players {
		occupied |= s.within[at[player]]
		for hub, distance := range s.remainder[s.hubOf[at[player]]][:len(s.spanning.Distance)] {
			nearest[hub] = min(nearest[hub], distance)
		}
	}
	for stop := range bitrow.Members(left) {
		hubs, entered, cost = hubs|1<<s.hubOf[stop], entered|s.within[stop], cost+s.twig[stop]
	}
	for i := range bitrow.Members(entered &^ occupied) {
		cost += s.cuts[i].length
	}
	return cost + s.spanning.Forest(hubs, nearest)
}

// tuneBound spends some microseconds on tolls.
func (s *solver) tuneBound() {
	t := s.firstTally(make([]uint8, len(s.cuts)))
	for i := range s.parties {
		p := &s.parties[i]
		if left := s.mandatory & p.stops; left != 0 && len(p.players) == 1 && p.hasRemainder {
			hubs, ends := s.hubsLeft(&t, left, p.lasts)
			s.spanning.Tune(hubs, &s.remainder[s.hubOf[s.start(p.players[0])]], ends, &s.endCost)
		}
	}
}
