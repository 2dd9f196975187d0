package logic

import (
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
)

// errandStates bounds the search for one leg of a play that is only a guess.
const errandStates = 60

// play tries to get stuck by using just the things of a candidate trap. It reports whether that was ruled out.
func (p *proof) play(c supposition, trap bitrow.Plane, exact bool) (refuted bool) {
	shunned, marked := p.newThingSet(), p.newThingSet()
	for t := range int32(len(p.things)) {
		switch {
		case !trap.Has(t):
			shunned.Add(t)
		case p.q.start.used.Has(t):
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
	q := p.newQuest(goal{marked: marked, enough: marked.Count(), banned: shunned})
	steps, found := p.search(q, q.start.clone(), most)
	if found != yes {
		// On the way to a trap that cannot be had there is often another.
		if p.accuse(p.playOut(p.q.start.clone(), nil, style{shuns: shunned}), quickStates) == yes && !p.over {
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
	marked := slices.Clone(c.used)
	for i, inert := range p.q.start.used {
		marked[i] &^= inert
	}
	q := p.newQuest(goal{marked: marked, enough: marked.Count(), banned: c.left})
	_, found := p.search(q, q.start.clone(), quickStates)
	return found == no
}

// A trip is the beginning of a play.
type trip struct {
	steps []step
	*state
}

// playThroughEntry comes to the entry with ever fewer keys, and each time plays on in the trap.
// It first tries without the keys that lie in the trap, then takes those that can be had early, to waste them too.
func (p *proof) playThroughEntry(c supposition, early, shunned bitrow.Plane) {
	toEntry := goal{node: p.entry.from, banned: c.left, avoided: slices.Clone(p.sure.has), endAtWin: true}
	errand := func(from trip, thing int32) (done, atEntry trip, ok bool) {
		g := toEntry
		g.node, g.marked, g.enough = 0, p.newThingSet(), 1
		g.marked.Add(thing)
		if done, ok = p.extend(from, g); ok {
			atEntry, ok = p.extend(done, toEntry)
		}
		return done, atEntry, ok
	}
	base := trip{state: p.q.start}
	best, ok := p.extend(base, toEntry)
	if !ok {
		return
	}
	doors := slices.DeleteFunc(slices.Collect(p.early.Cells()), func(t int32) bool { return len(p.things[t].Spends) == 0 })
	for round := range 2 {
		for t := range early.Cells() {
			if round == 1 && !base.used.Has(t) {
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
			if base.used.Has(door) || !slices.ContainsFunc(p.things[door].Spends, func(a world.Amount) bool { return best.inv[a.Item.Count()] > 0 }) {
				continue
			}
			if done, atEntry, ok := errand(base, door); ok && p.surplus(c, atEntry.state) < p.surplus(c, best.state) {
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
func (p *proof) surplus(c supposition, st *state) (held int) {
	for currency, slot := range p.currencies {
		if c.high[currency] < endless {
			held += st.inv[slot]
		}
	}
	return held
}

// extend goes on to the goal with as little as will do.
func (p *proof) extend(from trip, g goal) (trip, bool) {
	q := p.newQuest(g)
	steps, found := p.search(q, from.clone(), errandStates)
	if found != yes {
		return trip{}, false
	}
	steps = p.essentials(q, from.state, steps)
	to := trip{slices.Concat(from.steps, steps), from.clone()}
	return to, p.follow(p.q, to.state, steps) == len(steps)
}

func (p *proof) playBeyond(atEntry trip, shunned bitrow.Plane) {
	st, entry := atEntry.clone(), []step{{edge: *p.entry}}
	if p.follow(p.q, st, entry) == 0 {
		return
	}
	steps := p.playOut(st, slices.Concat(atEntry.steps, entry), style{shuns: shunned})
	if p.accuse(steps, quickStates) == yes && !p.over {
		p.doubts++
	}
}
