package logic

import (
	"math/rand/v2"
	"slices"

	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/model/world"
)

const (
	smallStates = 200     // a world with no more states is simply listed
	smallWork   = 1 << 22 // in edges looked at: what the listing and the playouts may each take before the proof
	quickStates = 300     // for a search whose answer only saves time
)

// A Softlock is a play whose last move leaves a world that could be won unwinnable.
type Softlock struct {
	Play     *world.Play
	At       world.Cell // the cell that the fatal move enters
	Accepted []int      // the indexes in the world's Accepted that name that place
	Why      answer.Stranding
}

// A hunt is the search for soft-locks. It is over when it has one that is not accepted.
type hunt struct {
	*Solver
	q       *quest
	random  *rand.Rand
	entries []*edge // the edges that may have no way back
	found   []Softlock
	over    bool
}

// Softlocks returns a soft-lock for each accepted place that has one, until it finds one that is not accepted.
// The world must be winnable. If all are accepted and the error is nil, there is no other.
func (s *Solver) Softlocks() ([]Softlock, error) {
	defer s.ask("softlock")()
	h := &hunt{Solver: s, q: s.newQuest(goal{win: true}), random: rand.New(rand.NewPCG(1, 2))}
	if s.won(h.q.start) {
		return nil, nil
	}
	h.entries = h.findEntries(nil)
	for _, way := range []struct {
		pruning
		settles func() bool
	}{
		{tryProof, h.winsForFree},
		{trySmall, func() bool { return h.list(min(smallStates, smallWork/(len(s.edges)+1))) }},
		{tryPlayouts, h.playBadly},
		{tryProof, h.prove},
	} {
		if s.err == nil && s.uses(way.pruning) && way.settles() {
			s.fired[way.pruning]++
			return h.found, h.stopped()
		}
	}
	if s.err == nil {
		h.list(unbounded)
	}
	return h.found, h.stopped()
}

func (h *hunt) stopped() error {
	if h.over {
		return nil
	}
	return h.err
}

// monotone reports whether nothing that is open or won can cease to be.
func (g *graph) monotone() bool {
	return g.steady && !slices.ContainsFunc(g.wins, func(win *world.Condition) bool { return !g.lasting(win) })
}

// reversible reports whether the players can always go back, so that only spending can do harm.
func (h *hunt) reversible() bool { return h.monotone() && len(h.entries) == 0 }

// winsForFree reports whether a reversible world can be won with nothing scarce spent, as it then can after any play.
func (h *hunt) winsForFree() bool {
	if !h.reversible() {
		return false
	}
	doors := h.newThingSet()
	for t, kind := range h.things {
		if len(kind.Spends) > 0 && !h.q.start.used.Has(int32(t)) {
			doors.Add(int32(t))
		}
	}
	q := h.newQuest(goal{win: true, banned: doors})
	_, found := h.search(q, q.start.clone(), quickStates)
	return found == yes
}

// findEntries lists the edges for which no sure way back is in sight. Those that win do not count,
// and a way back through one of the pits is none.
func (h *hunt) findEntries(pits map[edge]bool) (entries []*edge) {
	const sight = 64 // nodes
	start := h.q.start
	h.relax(&h.hope, start, func(e *edge) bool { return h.players > 1 || !h.winsAt(start.inv, h.mood[e.to]) })
	for i := 0; i < len(h.edges) && h.work(1) && h.monotone(); i++ {
		e := &h.edges[i]
		if !h.hope.has[e.from] || !h.hope.has[e.to] {
			continue
		}
		sure := func(back *edge) bool {
			if pits[*back] {
				return false
			}
			if r := &h.rules[back.rule]; len(r.needs) == 0 && h.fresh(back, start.used)&world.Spends == 0 || back.via == e.via && back.rule == e.rule {
				return true
			}
			// Whoever stands on a door has opened it, unless there is another way onto it.
			return back.to == e.from && !slices.Contains(start.at[:], e.from) &&
				!slices.ContainsFunc(h.in(e.from), func(i int32) bool { return h.edges[i].via != back.via || h.edges[i].rule != back.rule })
		}
		if h.undoes(e, sure) {
			continue
		}
		h.ahead.reset(e.to)
		if h.spread(&h.ahead, func(b *edge) bool { return b.to == e.from && sure(b) || len(h.ahead.list) < sight && sure(b) }); !h.ahead.has[e.from] {
			push(h.Solver, &entries, e)
		}
	}
	return entries
}

// acceptances returns the indexes of the accepted soft-locks that name the cell, or a thing of several cells in it.
func acceptances(w *world.World, c world.Cell) (indexes []int) {
	for i, a := range w.Accepted {
		if a.Kind == "softlock" && (w.SamePlace(a.At, c) || slices.ContainsFunc(w.Tile(c).Parts, func(p world.Part) bool {
			return p.Group > 0 && slices.Contains(w.Tile(a.At).Parts, p)
		})) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

func (h *hunt) accepting(e *edge) []int { return acceptances(h.w, h.cellOf[e.via]) }

// isNew reports whether a soft-lock by that edge would be worth reporting.
func (h *hunt) isNew(e *edge) bool {
	accepted := h.accepting(e)
	return !slices.ContainsFunc(h.found, func(l Softlock) bool { return slices.Equal(l.Accepted, accepted) })
}

// winnable searches for a win from the state, and leaves the state as it is.
func (h *hunt) winnable(st *state, most int) verdict {
	_, found := h.search(h.q, st.clone(), most)
	return found
}

// accuse reports the soft-lock in a play, if the play ends where no win remains. It returns whether it does.
func (h *hunt) accuse(steps []step, most int) verdict {
	st := h.q.start.clone()
	steps = steps[:h.follow(h.q, st, steps)]
	switch h.winnable(st, most) {
	case yes:
		return no
	case no:
		if fatal := h.untilFatal(steps, most); fatal != nil {
			h.report(fatal)
			return yes
		}
	}
	return unknown
}

// untilFatal cuts a lost play after its fatal step. It returns nil if searches of that size cannot tell which that is.
func (h *hunt) untilFatal(steps []step, most int) []step {
	steps = h.spellOut(h.q, steps)
	alive, lost := 0, len(steps)
	for st := h.q.start.clone(); lost-alive > 1; {
		middle := (alive + lost) / 2
		st.set(h.q.start)
		h.follow(h.q, st, steps[:middle])
		switch h.winnable(st, most) {
		case yes:
			alive = middle
		case no:
			lost = middle
		default:
			return nil
		}
	}
	return steps[:lost]
}

// report shortens a play whose last step is fatal, and keeps it if its place is new.
func (h *hunt) report(steps []step) {
	fatal := &steps[len(steps)-1].edge
	if !h.isNew(fatal) {
		return
	}
	accepted, tries := h.accepting(fatal), 0
	const mostTries, statesPerTry = 200, 40
	shorter := h.shorten(h.q, h.q.start, steps, func(_ []step, last *state) bool {
		tries++
		return tries < mostTries && h.winnable(last, statesPerTry) == no
	})
	if len(shorter) < len(steps) {
		if shorter = h.untilFatal(shorter, quickStates); shorter != nil && slices.Equal(h.accepting(&shorter[len(shorter)-1].edge), accepted) {
			steps = shorter
		}
	}
	if play, _, at := h.walk(h.q, steps, nil); play != nil {
		lost := h.q.start.clone()
		h.follow(h.q, lost, steps)
		h.found, h.over = append(h.found, Softlock{play, at, accepted, h.stranding(lost)}), len(accepted) == 0
	}
}
