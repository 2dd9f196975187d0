package tour

import "github.com/latchkey/latchkey/internal/plumbing/bitrow"

// precedence is what holds of every winning play: which stops it visits, and which come before which.
type precedence struct {
	reachable uint64     // the stops that some play visits
	mandatory uint64     // the stops that every win visits
	before    [64]uint64 // by stop: those that must precede it
	after     [8][256]uint64
}

// findPrecedence reports whether the world can be won.
func (s *solver) findPrecedence() (bool, error) {
	var beyond [mostGates]uint64 // by gate: the stops to which the first way found passes it
	stops := s.allGoals() | s.win.goals
	var open uint64
	s.reachable = 0
	for grown := true; grown; {
		grown = false
		for stop := range bitrow.Members(stops &^ s.reachable) {
			if stop == s.exit && grown { // it opens nothing, so one look at the end will do
				continue
			}
			w, err := s.anyWay(stop, open)
			if err != nil {
				return false, err
			}
			if w.length < far {
				s.reachable, grown = s.reachable|1<<stop, true
				for gate := range bitrow.Members(w.gates) {
					beyond[gate] |= 1 << stop
				}
				open |= s.opened(s.affects[stop], s.reachable)
			}
		}
	}
	if !s.win.holds(s.reachable) {
		return false, nil
	}
	clear(s.before[:s.exit+1])
	s.mandatory = 0
	for goal := range bitrow.Members(s.reachable) {
		without := s.reachable &^ (1 << goal)
		if !s.win.holds(without) {
			s.mandatory |= 1 << goal
		}
		shut := s.affects[goal] &^ s.opened(s.affects[goal], without)
		var behind uint64
		for gate := range bitrow.Members(shut) {
			behind |= beyond[gate]
		}
		for stop := range bitrow.Members(without & behind) {
			w, err := s.anyWay(stop, open&^shut)
			if err != nil {
				return false, err
			}
			if w.length == far {
				s.before[stop] |= 1 << goal
			}
		}
	}
	s.closePrecedence()
	return true, nil
}

// anyWay returns some way from a start to the stop. Since every move can be undone, no other origin does better.
func (s *solver) anyWay(stop int, open uint64) (way, error) {
	for player := range s.players {
		from := s.start(player)
		if !s.complete {
			for _, f := range *s.facts(from, stop) {
				if f.length < far && f.gates&^open == 0 {
					return f.way, nil
				}
			}
		}
		if w, err := s.exactLeg(from, stop, open); err != nil || w.length < far {
			return w, err
		}
	}
	return way{length: far}, nil
}

func (s *solver) closePrecedence() {
	before := s.before[:s.exit+1]
	for goal := range s.exit {
		before[goal] |= s.descent[goal].via & s.reachable
	}
	for middle, earlier := range before {
		for stop := 0; earlier != 0 && stop < len(before); stop++ {
			before[stop] |= earlier & -(before[stop] >> (middle & 63) & 1)
		}
	}
	for stop := range bitrow.Members(s.mandatory) {
		s.mandatory |= before[stop]
	}
	before[s.exit] |= s.mandatory &^ (1 << s.exit)
	var later [64]uint64
	for stop := range bitrow.Members(s.mandatory) {
		for earlier := range bitrow.Members(before[stop]) {
			later[earlier] |= 1 << stop
		}
	}
	for stop := range before {
		table, bit := &s.after[stop>>3], 1<<(stop&7)
		for lower := range bit {
			table[bit|lower] = table[lower] | later[stop]
		}
	}
}

// following returns the mandatory stops that must come after any of these.
func (p *precedence) following(stops uint64) uint64 {
	low := p.after[0][uint8(stops)] | p.after[1][uint8(stops>>8)] | p.after[2][uint8(stops>>16)] | p.after[3][uint8(stops>>24)]
	if stops>>32 == 0 {
		return low
	}
	return low | p.after[4][uint8(stops>>32)] | p.after[5][uint8(stops>>40)] | p.after[6][uint8(stops>>48)] | p.after[7][stops>>56]
}
