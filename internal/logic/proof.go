package logic

import (
	"slices"

	"github.com/latchkey/latchkey/internal/bitrow"
	"github.com/latchkey/latchkey/internal/world"
)

const (
	mostEdgesForProof = 1 << 16
	mostDoubts        = 64 // cases that are neither refuted nor played, before the proof is given up
)

// A proof shows that no play ends up stuck, without playing any. A lost play can go on until nothing more can
// happen: it is then in a trap, a zone that it cannot leave, with every pickup in it taken and no door out of it
// affordable. The proof splits the possible traps into cases by which things are used, and refutes each case.
// It applies to one player in a monotone world.
type proof struct {
	*hunt
	pits   map[edge]bool // accepted edges that are fatal whatever is held; the proof leaves them out
	entry  *edge         // by which the play came into the trap, or nil if it started there
	root   int32         // the node on which it did
	doubts int

	// What follows from the current case; see deduce.
	least         world.Inventory
	sure, may     nodeSet
	history       relaxation
	early, inside bitrow.Plane // things that may be used before the trap, and in it

	bound
}

// A supposition is one case of the proof: what is supposed of the state in which the play is stuck.
type supposition struct {
	used, left bitrow.Plane // of things
	low, high  []int        // by currency: bounds on what is held
}

func (c supposition) clone() supposition {
	return supposition{slices.Clone(c.used), slices.Clone(c.left), slices.Clone(c.low), slices.Clone(c.high)}
}

func (c supposition) isOpen(thing int32) bool { return !c.used.Has(thing) && !c.left.Has(thing) }

// prove reports whether it settled the hunt.
func (h *hunt) prove() bool {
	if h.players > 1 || !h.monotone() || len(h.edges)+h.nodes() > mostEdgesForProof {
		return false
	}
	p := &proof{hunt: h, pits: map[edge]bool{}, sure: h.newNodeSet(), may: h.newNodeSet(), early: h.newThingSet(), inside: h.newThingSet()}
	if p.history.nodeSet = h.newNodeSet(); h.err != nil {
		return false
	}
	p.findPits()
	for _, entry := range slices.Concat([]*edge{nil}, h.entries) {
		c := supposition{slices.Clone(h.q.start.used), h.newThingSet(), make([]int, len(h.currencies)), slices.Repeat([]int{endless}, len(h.currencies))}
		if p.entry, p.root = entry, h.q.start.at[0]; entry != nil {
			if p.root = entry.to; p.pits[*entry] || !p.deduce(c) {
				continue
			}
			p.useUnavoidable(c)
		}
		p.refute(c)
	}
	settled := h.over || p.doubts == 0 && h.err == nil
	if settled {
		h.fired[tryProof]++
	}
	return settled
}

// findPits finds the accepted edges after which no win remains even with everything in hand, and a play into each.
// No other fatal move can follow one of these, so the proof need not consider plays that cross them.
func (p *proof) findPits() {
	for i := 0; i < len(p.edges) && len(p.w.Accepted) > 0 && p.work(len(p.w.Accepted)); i++ {
		e := &p.edges[i]
		if len(p.accepting(e)) == 0 {
			continue
		}
		p.relax(&p.hope, p.q.start, func(*edge) bool { return true })
		rich := &state{at: [world.MaxPlayers]int32{e.to}, inv: slices.Clone(p.hope.most), used: slices.Clone(p.hope.things)}
		if !p.hopeless(p.q, rich, nil) {
			continue
		}
		if p.pits[*e] = true; !p.isNew(e) {
			continue
		}
		q := p.newQuest(goal{node: e.to, endAtWin: true})
		if steps, found := p.search(q, q.start.clone(), unbounded); found == yes {
			// If that play was lost elsewhere, a better one may be lost here; the listing will tell.
			if p.accuse(p.essentials(q, steps), unbounded); p.isNew(e) {
				p.doubts = mostDoubts
			}
		}
	}
}

// useUnavoidable supposes the things without which the entry cannot be reached.
func (p *proof) useUnavoidable(c supposition) {
	for t := range p.early.Cells() {
		if c.isOpen(t) && p.q.useful.Has(t) {
			c.left.Add(t)
			if !p.recall(c) {
				c.used.Add(t)
			}
			c.left.Remove(t)
		}
	}
}

// refute rules a case out, or finds a soft-lock in it, or adds to the doubts.
func (p *proof) refute(c supposition) {
	if p.over || p.doubts >= mostDoubts || !p.work(len(p.edges)) || !p.deduce(c) {
		return
	}
	p.b.States++
	if !p.balances(c) {
		p.fired[cutByBalance]++
		return
	}
	if currency, price := p.undecidedPrice(c); price > 0 {
		poor := c.clone()
		poor.high[currency], c.low[currency] = price-1, price
		p.refute(poor)
		p.refute(c)
		return
	}
	trap := p.candidate(c)
	thing, flawed := p.flaw(c, trap)
	if thing < 0 {
		thing = p.anyOpen(c, trap)
	}
	if (!flawed || thing < 0) && !p.play(c, trap, thing < 0) && thing < 0 {
		p.doubts++
	}
	if thing >= 0 {
		without := c.clone()
		without.left.Add(thing)
		c.used.Add(thing)
		p.refute(without)
		p.refute(c)
	}
}

// undecidedPrice returns a price of which the case does not say whether it can be paid, or 0.
func (p *proof) undecidedPrice(c supposition) (currency, price int) {
	for currency, slot := range p.currencies {
		for _, node := range p.may.list {
			out := p.out(node)
			for i := range out {
				if n := p.price(&out[i], c.used, slot); c.low[currency] < n && n <= c.high[currency] {
					return currency, n
				}
			}
		}
	}
	return 0, 0
}

// play tries to get stuck by using just those things. It reports whether that was ruled out, which only
// an exact search from the start can do.
func (p *proof) play(c supposition, trap bitrow.Plane, exact bool) (refuted bool) {
	shunned, marked := p.newThingSet(), p.newThingSet()
	for t := range int32(len(p.things)) {
		if !trap.Has(t) {
			shunned.Add(t)
		} else if !p.q.start.used.Has(t) {
			marked.Add(t)
		}
	}
	if p.entry != nil {
		p.playThroughEntry(c.left, shunned)
		return false
	}
	most := quickStates
	if exact {
		most = unbounded
	}
	q := p.newQuest(goal{marked: marked, enough: marked.Count(), banned: shunned})
	steps, found := p.search(q, q.start.clone(), most)
	if found != yes {
		return found == no
	}
	stuck := p.accuse(steps, unbounded)
	if stuck == yes && !p.over { // an accepted soft-lock may hide others
		p.doubts = mostDoubts
	}
	return stuck == no
}

// playThroughEntry goes to the entry with as little as will do, wastes what keys it can, and plays on beyond.
func (p *proof) playThroughEntry(banned, shunned bitrow.Plane) {
	const tries = 4
	q := p.newQuest(goal{node: p.entry.from, banned: banned, endAtWin: true})
	approach, found := p.search(q, q.start.clone(), quickStates)
	if found != yes {
		return
	}
	approach = p.essentials(q, approach)
	for try := 0; try < tries && !p.over; try++ {
		st, steps := p.q.start.clone(), slices.Clone(approach)
		if p.follow(p.q, st, steps) < len(steps) {
			return
		}
		if try > 0 {
			steps = p.playOut(st, steps, style{frugal: true, staying: true, shuns: banned})
		}
		if p.follow(p.q, st, []step{{edge: *p.entry}}) == 0 {
			continue
		}
		steps = p.playOut(st, append(steps, step{edge: *p.entry}), style{shuns: shunned})
		if p.accuse(steps, quickStates) == yes && !p.over {
			p.doubts++
		}
	}
}
