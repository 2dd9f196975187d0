package logic

import (
	"slices"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
	"github.com/latchkey/latchkey/internal/plumbing/digraph"
)

const (
	mostEdgesForProof = 1 << 16
	mostDoubts        = 64 // cases that are neither refuted nor played, before the proof is given up
)

// A proof shows that no play ends up stuck, without playing any. A lost play can go on until nothing more can
// happen: it is then in a trap, a zone that it cannot leave, with every pickup in it taken and no door out of it
// affordable. The proof splits the possible traps into cases by which things are used, and refutes each case.
// It applies to one player in a monotone task.
type proof struct {
	*hunt
	pits       map[task.Edge]bool // tagged edges that are fatal whatever is held; the proof leaves them out
	entry      *task.Edge         // by which the play came into the trap, or nil if it started there
	root       int32              // the node on which it did
	doubts     int
	candidates int // how many had no plain flaw

	// What follows from the current case; see deduce.
	least           task.State
	sure, may       task.NodeSet
	history, future *task.Relaxation // before the trap, and in it
	early, inside   bitrow.Plane     // things that may be used before the trap, and in it
	onArrival       []task.Amount    // what the entry itself gives, and cannot have given before

	bound   bound
	marking task.NodeSet // for any one function's use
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
	if h.Players > 1 || !h.monotone() || len(h.Edges)+h.Nodes() > mostEdgesForProof {
		return false
	}
	if !h.claim(32 * h.Nodes()) {
		return false
	}
	p := &proof{
		hunt: h, pits: map[task.Edge]bool{}, sure: h.NewNodeSet(), may: h.NewNodeSet(), marking: h.NewNodeSet(),
		history: h.NewRelaxation(), future: h.NewRelaxation(), early: h.NewThingSet(), inside: h.NewThingSet(),
	}
	p.bound.group(h.Solver)
	entries := h.entries
	if p.findPits(); len(p.pits) > 0 {
		entries = h.findEntries(h.q.start, p.pits, true)
	}
	for _, entry := range slices.Concat([]*task.Edge{nil}, entries) {
		c := supposition{slices.Clone(h.q.start.Used), h.NewThingSet(), make([]int, len(h.facts.Currencies)), slices.Repeat([]int{digraph.Infinite}, len(h.facts.Currencies))}
		if p.entry, p.root = entry, h.q.start.At[0]; entry != nil {
			if p.root = entry.To; p.pits[*entry] || !p.deduce(c) {
				continue
			}
			p.useUnavoidable(c)
		}
		p.refute(c)
	}
	return h.over || p.doubts == 0 && h.err == nil
}

// findPits finds the tagged edges after which no win remains even with everything in hand, and a play into each.
// No other fatal move can follow one of these, so the proof need not consider plays that cross them.
func (p *proof) findPits() {
	for i := 0; i < len(p.Edges) && p.tagged && p.work(1); i++ {
		e := &p.Edges[i]
		if p.ruleOf(e).Tag == 0 {
			continue
		}
		p.relax(p.future, p.q.start, nil)
		rich := p.future.Most.Clone()
		rich.At[0] = e.To
		if !p.hopeless(p.q, rich, nil) {
			continue
		}
		if p.pits[*e] = true; !p.isNew(e) {
			continue
		}
		q := p.newQuery(goal{toNode: true, node: e.To, endAtWin: true})
		if steps, found := p.search(q, q.start.Clone(), unbounded); found == yes {
			// If that play was lost elsewhere, a better one may be lost here; the listing will tell.
			if p.accuse(p.essentials(q, q.start, steps), unbounded); p.isNew(e) {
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
	if p.over || p.doubts >= mostDoubts || !p.work(len(p.Edges)) || !p.deduce(c) {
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
	if !flawed {
		p.candidates++
	}
	// Playing is slow beside splitting, so ever fewer candidates are played; but each that cannot be split is.
	due := !flawed && p.entry == nil && p.candidates&(p.candidates-1) == 0
	if (due || thing < 0) && !p.play(c, trap, thing < 0) && thing < 0 {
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
	for currency, v := range p.facts.Currencies {
		for _, node := range p.may.List {
			out := p.Out(node)
			for i := range out {
				if n := p.Price(p.ruleOf(&out[i]), c.used, v); c.low[currency] < n && n <= c.high[currency] {
					return currency, n
				}
			}
		}
	}
	return 0, 0
}
