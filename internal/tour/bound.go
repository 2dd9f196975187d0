package tour

import (
	"math/bits"

	"github.com/latchkey/latchkey/internal/bitrow"
	"github.com/latchkey/latchkey/internal/spanning"
	"github.com/latchkey/latchkey/internal/world"
)

// bound estimates, never too high, what it costs to visit the mandatory stops that are left.
//
// A tour's cost is what it spends within trees plus what it spends among the loops, and each has its own bound.
// A branch is walked at least as often as the order of the stops forces the player from one side of it to the other,
// which is how the bound knows about doors. Among the loops the player must at least span the hubs.
type bound struct {
	branches []branch // each after its parent
	parties  []party
	partyOf  [world.MaxPlayers]int
	spanning spanning.Bound
	fromHub  []spanning.Row // by hub: the distance to each hub that has a stop
	hubGoals [64]uint64
	branchOf [64]int // by stop: 1 + the index of its last branch, or 0
	ending   [2*64 + 1]int
	endCost  spanning.Row
}

// A branch is a stretch of a tree with the same goals beyond all of it.
type branch struct {
	goals  uint64
	length int
	parent int // or -1
}

// A party is the players of one connected part of the map, and the stops there.
type party struct {
	stops    uint64
	players  []int
	branches []int
}

func (s *solver) prepareBound() {
	points := s.hubOf[s.exit] + 1
	s.spanning.Reset(points)
	s.fromHub = bitrow.Resize(s.fromHub, s.hubs)
	for a := range s.hubs {
		for b := range points {
			s.fromHub[a][b] = s.leastCrossing(a, b)
		}
	}
	s.spanning.Distance = s.fromHub[:points]
	clear(s.hubGoals[:points])
	for stop := range s.exit + 1 {
		s.hubGoals[s.hubOf[stop]] |= 1 << stop
		s.branchOf[stop] = 0
	}
	for i, b := range s.branches {
		for goal := range bitrow.Members(b.goals) {
			s.branchOf[goal] = i + 1
		}
	}
	s.formParties()
}

func (s *solver) formParties() {
	s.parties = s.parties[:0]
	for player := range s.players {
		var stops uint64
		for goal := range bitrow.Members(s.reachable & s.allGoals()) {
			if s.leastLeg(s.start(player), goal) < far {
				stops |= 1 << goal
			}
		}
		if s.players == 1 { // with more, any of them might take the exit
			stops = s.reachable
		}
		i := 0
		for i < len(s.parties) && s.parties[i].stops&stops == 0 {
			i++
		}
		if i == len(s.parties) {
			s.parties = bitrow.Resize(s.parties, world.MaxPlayers)[:i+1]
			p := &s.parties[i]
			*p = party{stops, p.players[:0], p.branches[:0]}
			for j, b := range s.branches {
				if b.goals&stops != 0 {
					p.branches = append(p.branches, j)
				}
			}
		}
		s.parties[i].players, s.partyOf[player] = append(s.parties[i].players, player), i
	}
}

// estimate bounds what a party has still to walk.
func (s *solver) estimate(p *party, at *positions, visited uint64) int {
	left := s.mandatory & p.stops &^ visited
	if left == 0 || s.NoBound {
		return 0
	}
	if len(p.players) > 1 {
		return s.estimateShared(p, at, left)
	}
	stop := int(at[p.players[0]])
	cost := s.walkBranches(p, stop, left)
	hubs, ends := s.hubsLeft(left)
	return cost + s.spanning.Walk(hubs, &s.fromHub[s.hubOf[stop]], ends, &s.endCost)
}

// walkBranches returns the cost within trees of a tour that ends among the loops, and sets what ending beyond each branch adds.
func (s *solver) walkBranches(p *party, stop int, left uint64) (cost int) {
	position := uint64(1) << stop
	for _, i := range p.branches {
		b := &s.branches[i]
		inside, outside := left&b.goals, left&^b.goals
		startsInside := 0
		if b.goals&position != 0 {
			startsInside = 1
		} else if inside == 0 {
			continue
		}
		here, there, crossings := inside, outside, 0
		if startsInside == 0 {
			here, there = outside, inside
		}
		for there != 0 { // do all that can be done on this side, then cross
			here, there = there, here&s.following(there)
			crossings++
		}
		endsInside := (startsInside + crossings) & 1
		cost += (crossings + endsInside) * b.length
		s.ending[i+1] = s.ending[b.parent+1] + (1-2*endsInside)*b.length
	}
	return cost
}

// hubsLeft returns the hubs to visit and those at which the tour can end, and sets the cost of ending there.
func (s *solver) hubsLeft(left uint64) (hubs, ends uint64) {
	var notLast uint64
	for stop := range bitrow.Members(left) {
		notLast |= s.before[stop]
		hubs |= 1 << s.hubOf[stop]
	}
	for stop := range bitrow.Members(left &^ notLast) {
		hub, cost := s.hubOf[stop]&63, s.ending[s.branchOf[stop]]
		if ends>>hub&1 == 0 || cost < s.endCost[hub] {
			s.endCost[hub] = cost
		}
		ends |= 1 << hub
	}
	return hubs, ends
}

// estimateShared is for players who can take each other's goals: each branch with no player in it is walked at least once.
func (s *solver) estimateShared(p *party, at *positions, left uint64) (cost int) {
	var occupied, hubs uint64
	nearest := s.fromHub[s.hubOf[at[p.players[0]]]]
	for _, player := range p.players {
		occupied |= 1 << at[player]
		for hub, distance := range s.fromHub[s.hubOf[at[player]]][:len(s.spanning.Distance)] {
			nearest[hub] = min(nearest[hub], distance)
		}
	}
	for _, i := range p.branches {
		if b := &s.branches[i]; b.goals&left != 0 && b.goals&occupied == 0 {
			cost += b.length
		}
	}
	for stop := range bitrow.Members(left) {
		hubs |= 1 << s.hubOf[stop]
	}
	return cost + s.spanning.Forest(hubs, nearest)
}

// tuneBound spends some microseconds on tolls, and reports whether they can matter.
func (s *solver) tuneBound() (tuned bool) {
	for i := range s.parties {
		p := &s.parties[i]
		if left := s.mandatory & p.stops; left != 0 && len(p.players) == 1 {
			start := s.start(p.players[0])
			s.walkBranches(p, start, left)
			hubs, ends := s.hubsLeft(left)
			s.spanning.Tune(hubs, &s.fromHub[s.hubOf[start]], ends, &s.endCost)
			tuned = tuned || bits.OnesCount64(hubs) > 8
		}
	}
	return tuned
}
