package logic

import (
	"slices"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
	"github.com/latchkey/latchkey/internal/plumbing/digraph"
)

// errandStates bounds the search for one leg of a play that is only a guess.
const errandStates = 60

// play tries to get stuck by using just the things of a candidate trap. It reports whether that was ruled out.
func (p *proof) play(c supposition, trap bitrow.Plane, exact bool) (refuted bool) {
	shunned, marked := p.NewThingSet(), p.NewThingSet()
	for t := range int32(len(p.Things)) {
		switch {
		case !trap.Has(t):
			shunned.Add(t)
		case p.q.start.Used.Has(t):
		case p.entry == nil, p.early.Has(t) && p.inside.Has(t) && p.q.useful.Has(t) && !p.carries(p.entry, t):
			marked.Add(t)
		}
	}
	if p.entry != nil {
		if p.noPlayFits(c) {
			return true
		}
		p.playThroughEntry(c, marked, shunned)
		return false
	}
	most := quickStates
	if exact {
		most = unbounded
	}
	q := p.newQuery(goal{marked: marked, enough: marked.Count(), banned: shunned})
	steps, found := p.search(q, q.start.Clone(), most)
	if found != yes {
		// On the way to a trap that cannot be had there is often another.
		if p.accuse(p.playOut(p.q.start.Clone(), nil, style{shuns: shunned}), quickStates) == yes && !p.over {
			p.doubts++
		}
		return found == no
	}
	stuck := p.accuse(steps, unbounded)
	if stuck == yes && !p.over { // an accepted soft-lock may hide others
		p.doubts = mostDoubts
	}
	return stuck == no
}

// noPlayFits reports whether it is certain that no play uses all that the case says is used, and none of what it says is left.
func (p *proof) noPlayFits(c supposition) bool {
	marked := without(c.used, p.q.start.Used)
	q := p.newQuery(goal{marked: marked, enough: marked.Count(), banned: c.left})
	_, found := p.search(q, q.start.Clone(), quickStates)
	return found == no
}

// A trip is the beginning of a play.
type trip struct {
	steps []task.Step
	*task.State
}

// playThroughEntry comes to the entry with ever fewer keys, and each time plays on in the trap.
// It first tries without the keys that lie in the trap, then takes those that can be had early, to waste them too.
func (p *proof) playThroughEntry(c supposition, early, shunned bitrow.Plane) {
	toEntry := goal{toNode: true, node: p.entry.From, banned: c.left, avoided: slices.Clone(p.sure.Has), endAtWin: true}
	errand := func(from trip, thing int32) (done, atEntry trip, ok bool) {
		g := toEntry
		g.toNode, g.marked, g.enough = false, p.NewThingSet(), 1
		g.marked.Add(thing)
		if done, ok = p.extend(from, g); ok {
			atEntry, ok = p.extend(done, toEntry)
		}
		return done, atEntry, ok
	}
	base := trip{State: p.q.start}
	best, ok := p.extend(base, toEntry)
	if !ok {
		return
	}
	doors := slices.DeleteFunc(slices.Collect(p.early.Cells()), func(t int32) bool { return !p.doors.Has(t) })
	for round := range 2 {
		for t := range early.Cells() {
			if round == 1 && !base.Used.Has(t) {
				if done, atEntry, ok := errand(base, t); ok {
					base, best = done, atEntry
				}
			}
		}
		p.playBeyond(best, shunned)
		p.random.Shuffle(len(doors), func(i, j int) { doors[i], doors[j] = doors[j], doors[i] })
		for _, door := range slices.Concat(doors, doors) {
			if p.over || p.err != nil {
				return
			}
			if base.Used.Has(door) || !slices.ContainsFunc(p.Things[door].Pay, func(a task.Amount) bool { return best.Values[a.Var] > 0 }) {
				continue
			}
			if done, atEntry, ok := errand(base, door); ok && p.surplus(c, atEntry.State) < p.surplus(c, best.State) {
				base, best = done, atEntry
				p.playBeyond(best, shunned)
			}
		}
		if early.Count() == 0 || p.over {
			return
		}
	}
}

// surplus adds up what is held of the currencies that must run out.
func (p *proof) surplus(c supposition, st *task.State) (held int) {
	for currency, v := range p.facts.Currencies {
		if c.high[currency] < digraph.Infinite {
			held += st.Values[v]
		}
	}
	return held
}

// extend goes on to the goal with as little as will do.
func (p *proof) extend(from trip, g goal) (trip, bool) {
	q := p.newQuery(g)
	steps, found := p.search(q, from.Clone(), errandStates)
	if found != yes {
		return trip{}, false
	}
	steps = p.essentials(q, from.State, steps)
	to := trip{slices.Concat(from.steps, steps), from.Clone()}
	return to, p.follow(p.q, to.State, steps) == len(steps)
}

func (p *proof) playBeyond(atEntry trip, shunned bitrow.Plane) {
	st, entry := atEntry.Clone(), []task.Step{{Edge: *p.entry}}
	if p.follow(p.q, st, entry) == 0 {
		return
	}
	steps := p.playOut(st, slices.Concat(atEntry.steps, entry), style{shuns: shunned})
	if p.accuse(steps, quickStates) == yes && !p.over {
		p.doubts++
	}
}
