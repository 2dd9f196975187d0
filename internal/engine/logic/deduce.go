package logic

import (
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
)

// deduce works out what follows from a case, adds it to the case, and reports whether the case is still possible.
// Afterwards the trap holds all of p.sure and lies within p.may, and p.least is the least that is held in it.
func (p *proof) deduce(c supposition) bool {
	if p.entry != nil {
		p.useThings(c, p.entry)
	}
	for known := -1; p.err == nil; {
		p.least = append(p.least[:0], p.q.start.inv...)
		for t := range c.used.Cells() {
			if !p.q.start.used.Has(t) {
				p.least.Receive(p.things[t])
			}
		}
		for currency, slot := range p.currencies {
			p.least[slot] = c.low[currency]
		}
		if known == c.used.Count()+c.left.Count() {
			return true
		}
		known = c.used.Count() + c.left.Count()
		p.sure.reset(p.root)
		p.spread(&p.sure, func(e *edge) bool { return p.forced(c, e) })
		if !p.recall(c) || !p.enclose(c) {
			return false
		}
		for _, node := range p.sure.list {
			out := p.out(node)
			for i := range out {
				switch e, r := &out[i], &p.rules[out[i].rule]; {
				case p.forced(c, e):
					p.useThings(c, e)
				case len(r.parts) == 1 && !p.may.has[e.to] && r.admits(p.least) && !p.isPit(e): // open, it would let the player out
					c.left.Add(p.thing(e, r.parts[0]))
				}
			}
		}
		for t := range int32(len(p.things)) {
			if !p.early.Has(t) && !p.inside.Has(t) && !p.q.start.used.Has(t) {
				c.left.Add(t)
			}
		}
		if shared(c.used, c.left) > 0 {
			return false
		}
	}
	return false
}

func (p *proof) useThings(c supposition, e *edge) {
	for _, part := range p.rules[e.rule].parts {
		c.used.Add(p.thing(e, part))
	}
}

// forced reports whether the stuck player could surely cross the edge, so that a trap that has its start has all of it.
func (p *proof) forced(c supposition, e *edge) bool {
	return (e.rule == 0 || p.rules[e.rule].admits(p.least) && p.affords(p.least, e, c.used)) && !p.isPit(e)
}

func (p *proof) isPit(e *edge) bool { return len(p.pits) > 0 && p.pits[*e] }

func (p *proof) allowed(c supposition, e *edge) bool {
	return !p.touches(e, c.left, p.q.start.used) && !p.isPit(e)
}

// recall finds what the play may have done before the trap, and reports whether it can have come to the entry.
// Nothing shuts in a monotone world, so a play that had touched the trap earlier would never have left it.
func (p *proof) recall(c supposition) bool {
	start, h := p.q.start, &p.history
	clear(p.early)
	p.onArrival = p.onArrival[:0]
	if p.entry == nil {
		h.most, h.things = append(h.most[:0], start.inv...), append(h.things[:0], start.used...)
		return true
	}
	before := func(e *edge) bool { return p.allowed(c, e) && !p.sure.has[e.to] && !p.winsAt(start.inv, p.mood[e.to]) }
	if p.relax(h, start, before); p.sure.has[start.at[0]] || !h.has[p.entry.from] {
		return false
	}
	if !p.rules[p.entry.rule].admits(h.most) || !p.affords(h.most, p.entry, h.things) {
		return false
	}
	p.ahead.reset(p.entry.from)
	p.gather(&p.ahead, func(e *edge) bool { return h.has[e.from] && before(e) })
	p.eachWithin(&p.ahead, before, func(e *edge) {
		for _, part := range p.rules[e.rule].parts {
			if t := p.thing(e, part); h.things.Has(t) {
				p.early.Add(t)
			}
		}
	})
	for _, part := range p.rules[p.entry.rule].parts {
		t := p.thing(p.entry, part)
		if !p.early.Has(t) && !start.used.Has(t) {
			p.onArrival = append(p.onArrival, p.things[t].Gives...)
		}
		if p.early.Add(t); !h.things.Has(t) {
			h.things.Add(t)
			h.most.Receive(p.things[t])
		}
	}
	return true
}

// enclose finds the nodes that the trap may hold, and reports whether the root is one.
func (p *proof) enclose(c supposition) bool {
	outside := func(node int32) bool {
		return p.winsAt(p.least, p.mood[node]) || p.entry != nil && node == p.entry.from
	}
	if outside(p.root) {
		return false
	}
	arrival := &state{at: [world.MaxPlayers]int32{p.root}, inv: p.history.most, used: p.history.things}
	open := func(e *edge) bool { return p.allowed(c, e) && !outside(e.to) }
	for {
		p.relax(&p.hope, arrival, open)
		crossable := func(e *edge) bool {
			return p.allowed(c, e) && p.rules[e.rule].admits(p.hope.most) && p.fresh(e, p.hope.things) == 0
		}
		p.may.reset(p.root)
		p.gather(&p.may, func(e *edge) bool { return p.hope.has[e.from] && crossable(e) })
		// A node from which the player could surely leave is in no trap.
		leaky := &p.ahead
		leaky.reset()
		for _, node := range p.may.list {
			if slices.ContainsFunc(p.out(node), func(e edge) bool { return (!p.may.has[e.to] || !p.allowed(c, &e)) && p.forced(c, &e) }) {
				leaky.add(node)
			}
		}
		if len(leaky.list) == 0 {
			clear(p.inside)
			p.links = p.links[:0]
			p.eachWithin(&p.may, crossable, func(e *edge) {
				p.links = append(p.links, e)
				for _, part := range p.rules[e.rule].parts {
					p.inside.Add(p.thing(e, part))
				}
			})
			return true
		}
		if p.gather(leaky, func(e *edge) bool { return p.may.has[e.from] && p.forced(c, e) }); leaky.has[p.root] || p.err != nil {
			return false
		}
		open = func(e *edge) bool { return p.may.has[e.to] && !leaky.has[e.to] && p.allowed(c, e) }
	}
}

func (p *proof) eachWithin(set *nodeSet, passes func(*edge) bool, visit func(*edge)) {
	for _, node := range set.list {
		out := p.out(node)
		for i := range out {
			if set.has[out[i].to] && passes(&out[i]) {
				visit(&out[i])
			}
		}
	}
}
