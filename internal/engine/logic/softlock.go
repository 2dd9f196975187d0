package logic

import (
	"math/rand/v2"
	"slices"

	"github.com/latchkey/latchkey/internal/compile/task"
)

const (
	smallStates  = 200     // a task with no more states is simply listed
	smallWork    = 1 << 22 // in edges looked at: what the listing and the playouts may each take before the proof
	listingTurns = 12      // when only listing is left, another method that races this one is the better bet
	stuckStates  = 16      // for one from a state that is meant to have next to no moves
	quickStates  = 300     // for a search whose answer only saves time
)

// A hunt is the search for soft-locks. It is over when it has one whose fatal edge has no tag.
type hunt struct {
	*Solver
	q       *query
	random  *rand.Rand
	entries []*task.Edge // the edges that may have no way back
	found   []task.Play
	tagged  bool // some edge has a tag
	over    bool
}

// Softlocks returns plays whose last steps are fatal: one for each tag that a fatal edge has, until it finds one with none.
// The task must be winnable. If all have tags and the error is nil, every fatal edge has one of those.
func (s *Solver) Softlocks() ([]task.Play, error) {
	defer s.ask("softlock")()
	h := &hunt{Solver: s, q: s.newQuery(goal{win: true}), random: rand.New(rand.NewPCG(1, 2))}
	if s.Won(h.q.start) {
		return nil, nil
	}
	h.tagged = slices.ContainsFunc(s.Rules, func(r task.Rule) bool { return r.Tag != 0 })
	if h.monotone() {
		h.entries = h.findEntries(h.q.start, nil, true)
	}
	for _, way := range []struct {
		pruning
		settles func() bool
	}{
		{tryProof, h.winsForFree},
		{trySmall, func() bool { return h.list(min(smallStates, smallWork/(len(s.Edges)+1))) }},
		{tryPlayouts, h.playBadly},
		{tryProof, h.prove},
	} {
		if s.err == nil && s.uses(way.pruning) && way.settles() {
			s.fired[way.pruning]++
			return h.found, h.stopped()
		}
	}
	s.b.Yield(listingTurns)
	for most := 4 * smallStates; s.err == nil && !(s.uses(tryPlayouts) && h.playBadly()) && !h.list(most); {
		most = min(4*most, unbounded)
	}
	return h.found, h.stopped()
}

func (h *hunt) stopped() error {
	if h.over {
		return nil
	}
	return h.err
}

// reversible reports whether the players can always go back, so that only spending can do harm.
func (h *hunt) reversible() bool { return h.monotone() && len(h.entries) == 0 }

// IsReversible reports whether nothing that is open or won can cease to be, and the players can always go back.
func (s *Solver) IsReversible() (bool, error) {
	defer s.ask("softlock")()
	return s.monotone() && len(s.findEntries(&s.Start, nil, true)) == 0 && s.err == nil, s.err
}

// winsForFree reports whether a reversible task can be won with nothing scarce spent, as it then can after any play.
func (h *hunt) winsForFree() bool {
	if !h.reversible() || len(h.facts.Currencies) == 0 {
		return h.reversible()
	}
	q := h.newQuery(goal{win: true, banned: without(h.doors, h.q.start.Used)})
	_, found := h.explore(q, q.start.Clone(), quickStates)
	return found == yes
}

// isNew reports whether a soft-lock by that edge would be worth reporting.
func (h *hunt) isNew(e *task.Edge) bool {
	return !slices.ContainsFunc(h.found, func(play task.Play) bool { return h.tagOf(play) == h.ruleOf(e).Tag })
}

func (h *hunt) tagOf(play []task.Step) int32 { return h.ruleOf(&play[len(play)-1].Edge).Tag }

// winnable searches for a win from the state, and leaves the state as it is.
func (h *hunt) winnable(st *task.State, most int) verdict {
	if h.winsThriftily(h.q, st) {
		h.fired[tryThrift]++
		return yes
	}
	_, found := h.explore(h.q, st.Clone(), most)
	return found
}

// accuse reports the soft-lock in a play, if the play ends where no win remains. It returns whether it does.
func (h *hunt) accuse(steps []task.Step, most int) verdict {
	st := h.q.start.Clone()
	steps = steps[:h.follow(h.q, st, steps)]
	switch h.winnable(st, most) {
	case yes:
		return no
	case no:
		if fatal := h.untilFatal(steps, max(most, quickStates)); fatal != nil {
			h.report(fatal)
			return yes
		}
	}
	return unknown
}

// untilFatal cuts a lost play after its fatal step. It returns nil if searches of that size cannot tell which that is.
func (h *hunt) untilFatal(steps []task.Step, most int) []task.Step {
	steps = h.complete(h.q, steps)
	alive, lost := 0, len(steps)
	// A play that is lost is mostly stuck soon, and a state that is stuck is the cheaper to judge: so this gallops back before it bisects.
	for st, stride := h.q.start.Clone(), 1; lost-alive > 1; stride = min(2*stride, lost) {
		middle := max(lost-stride, (alive+lost)/2)
		st.Set(h.q.start)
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
	if h.err != nil {
		return nil
	}
	return h.outline(h.q, steps[:lost])
}

// report shortens a play whose last step is fatal, and keeps it if its place is new.
func (h *hunt) report(steps []task.Step) {
	if !h.isNew(&steps[len(steps)-1].Edge) {
		return
	}
	tag, tries := h.tagOf(steps), 0
	const mostTries, statesPerTry = 200, 40
	shorter := h.shorten(h.q, h.q.start, steps, func(_ []task.Step, last *task.State) bool {
		tries++
		return tries < min(mostTries, smallWork/statesPerTry/len(h.Edges)) && h.winnable(last, statesPerTry) == no
	})
	if len(shorter) < len(steps) {
		if shorter = h.untilFatal(shorter, quickStates); shorter != nil && h.tagOf(shorter) == tag {
			steps = shorter
		}
	}
	if play := h.complete(h.q, steps); play != nil {
		h.found, h.over = append(h.found, play), tag == 0
	}
}
