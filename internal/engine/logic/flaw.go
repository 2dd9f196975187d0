package logic

import (
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
)

// This file picks the thing on which to split a case. The choice bears only on how long the proof takes.

// candidate returns the things that are used if the play ends in the trap that the bound chose.
func (p *proof) candidate(c supposition) bitrow.Plane {
	trap := slices.Clone(c.used)
	for t := range p.inside.Cells() {
		if p.chosen[p.vertex(t)] {
			trap.Add(t)
		}
	}
	return trap
}

// flaw reports whether the candidate is plainly no trap, and returns an open thing that bears on why, or -1.
func (p *proof) flaw(c supposition, trap bitrow.Plane) (thing int32, flawed bool) {
	inv := slices.Clone(p.least)
	for t := range trap.Cells() {
		if !c.used.Has(t) {
			inv.Receive(p.things[t])
		}
	}
	reached, by := &p.ahead, make([]*edge, p.nodes())
	reached.reset(p.root)
	p.spread(reached, func(e *edge) bool {
		open := p.may.has[e.from] && p.rules[e.rule].admits(inv) && p.fresh(e, trap) == 0 && !p.isPit(e)
		if open {
			by[e.to] = e
		}
		return open
	})
	for _, node := range reached.list {
		for _, e := range p.out(node) {
			if r := &p.rules[e.rule]; p.may.has[node] && !r.admits(p.least) && (r.admits(inv) || p.chosen[e.via]) {
				if t := p.giver(c, trap, r.needs...); t >= 0 {
					return t, true
				}
			}
		}
	}
	if t, apart := p.bridge(c, reached); apart {
		return t, true
	}
	for _, node := range reached.list {
		if !p.may.has[node] || slices.ContainsFunc(p.out(node), func(e edge) bool { return p.forced(c, &e) && p.fresh(&e, trap) != 0 }) {
			for thing = -1; node != p.root; node = by[node].from {
				if t := p.openThing(c, by[node], world.Spends); t >= 0 {
					thing = t
				}
			}
			return thing, true
		}
	}
	if !p.fits {
		return -1, true
	}
	// Last, because a win that asks for fifty pickups splits into fifty cases.
	for _, node := range reached.list {
		if !p.winsAt(p.least, p.mood[node]) && p.winsAt(inv, p.mood[node]) {
			return p.giver(c, trap, p.wins[p.mood[node]>>1]), true
		}
	}
	return -1, false
}

// giver returns an open thing that adds to what the conditions ask for, by preference one that the candidate uses.
func (p *proof) giver(c supposition, trap bitrow.Plane, conditions ...*world.Condition) int32 {
	other := int32(-1)
	for t := range p.q.useful.Cells() {
		if c.isOpen(t) && adds(p.things[t], conditions...) {
			if other = t; trap.Has(t) {
				break
			}
		}
	}
	return other
}

// bridge reports whether part of the candidate is cut off from the root, and returns a door into that part, or -1.
func (p *proof) bridge(c supposition, reached *nodeSet) (door int32, apart bool) {
	cutOff := func(node int32) bool {
		first := node >> p.shift << p.shift
		return p.chosen[node>>p.shift] && !slices.Contains(reached.has[first:first+1<<p.shift], true)
	}
	for _, e := range p.links {
		if apart = apart || cutOff(e.to); cutOff(e.from) && !p.chosen[e.to>>p.shift] {
			if door = p.openThing(c, e, world.Spends); door >= 0 {
				return door, true
			}
		}
	}
	return -1, apart
}

func (p *proof) openThing(c supposition, e *edge, flags world.Flags) int32 {
	for _, part := range p.rules[e.rule].parts {
		if t := p.thing(e, part); c.isOpen(t) && p.things[t].Flags&flags != 0 {
			return t
		}
	}
	return -1
}

// anyOpen returns an open thing that the trap may hold, or -1: by preference a door at the edge of what is sure.
func (p *proof) anyOpen(c supposition, trap bitrow.Plane) int32 {
	other := int32(-1)
	for _, e := range p.links {
		if t := p.openThing(c, e, world.Spends); t >= 0 && p.sure.has[e.from] {
			if other = t; trap.Has(t) {
				break
			}
		}
	}
	for t := int32(0); other < 0 && int(t) < len(p.things); t++ {
		if c.isOpen(t) && p.inside.Has(t) {
			other = t
		}
	}
	return other
}
