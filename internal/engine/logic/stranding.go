package logic

import (
	"slices"
	"sort"

	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
)

// stranding looks for a simple reason why no win remains from a lost state.
func (h *hunt) stranding(st *state) answer.Stranding {
	if !h.hopeless(h.q, st, nil) {
		return answer.Stranding{Starved: h.mayAudit() && h.doomed(h.q, st)}
	}
	why := answer.Stranding{Most: slices.Clone(h.hope.most)}
	var arrives func(*edge) bool
	if !slices.ContainsFunc(h.wins, func(win *world.Condition) bool { return h.mayHold(win, true, st.inv, why.Most, true) }) {
		lacking := h.lacking(why.Most)
		arrives = func(e *edge) bool { return h.touches(e, lacking, h.hope.things) }
	} else if !slices.ContainsFunc(h.hope.list, h.onExit) {
		arrives, why.IsExit = func(e *edge) bool { return h.onExit(e.to) }, true
	} else {
		return answer.Stranding{}
	}
	// Spread beyond what can be reached as if nothing were shut, and remember the door by which each node was.
	door := claim[int32](h.Solver, h.nodes())
	h.ahead.reset(h.hope.list...)
	for i := 0; i < len(h.ahead.list) && h.work(1); i++ {
		for _, e := range slices.Concat(h.out(h.ahead.list[i]), h.shutAt(h.ahead.list[i])) {
			first := door[e.from]
			if h.hope.has[e.from] {
				first = e.via
			}
			if arrives(&e) {
				why.Lost, why.Door = h.lostCell(&e, why.IsExit), h.cellOf[first]
				return why
			}
			if !h.ahead.has[e.to] {
				h.ahead.add(e.to)
				door[e.to] = first
			}
		}
	}
	if i := slices.IndexFunc(h.edges, func(e edge) bool { return arrives(&e) }); i >= 0 {
		why.Lost = h.lostCell(&h.edges[i], why.IsExit)
	}
	return why
}

func (g *graph) shutAt(node int32) []edge {
	first := func(node int32) int {
		return sort.Search(len(g.shut), func(i int) bool { return g.shut[i].from >= node })
	}
	return g.shut[first(node):first(node+1)]
}

func (g *graph) lostCell(e *edge, isExit bool) world.Cell {
	if isExit {
		return g.cellOf[e.to>>g.shift]
	}
	return g.cellOf[e.via]
}

// lacking returns the things that add to a count which the win asks for, and which is out of reach.
func (h *hunt) lacking(most world.Inventory) bitrow.Plane {
	short := make([]bool, len(most))
	h.w.Win.Atoms(func(atom *world.Condition, negated bool) {
		if atom.Op == world.AtLeast && !negated && most[atom.Slot] < atom.N {
			short[atom.Slot] = true
		}
	})
	things := h.newThingSet()
	for t, kind := range h.things {
		if slices.ContainsFunc(kind.Adds, func(c world.Change) bool { return short[c.Slot] }) {
			things.Add(int32(t))
		}
	}
	return things
}
