package logic

import (
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
)

// mostWeighings bounds how often the currencies are weighed anew against each other within one case.
const mostWeighings = 6

// A bound finds the trap that leaves the fewest keys, asking of its shape only that it holds what each of its
// parts implies. That is exact on a tree. Its vertices are the rooms, whatever the layer, and then the things.
type bound struct {
	links []*edge // the edges that the trap may hold
	closure
	fits    bool // the chosen trap leaves as many keys as the case says
	paths   flowGraph
	landing []int32 // by thing: the one room in which using it leaves the player; 0 if none is known, -1 if several
}

func (p *proof) vertex(thing int32) int32 { return int32(len(p.cellOf)) + thing }

// balances reports whether some trap may leave as few keys as the case says, and chooses such a trap.
func (p *proof) balances(c supposition) bool {
	p.implications(c)
	p.fits = true
	return p.weigh(c, wholePlay) && (p.entry == nil || p.weigh(c, sinceEntry))
}

// An account is a way to bound what is left over. The two differ in what they make of the play before the trap.
type account bool

const (
	// wholePlay counts every key of the trap, and supposes that all earlier doors were paid and no earlier key taken.
	wholePlay account = false
	// sinceEntry supposes that the player came with nothing, having taken all that could be taken early.
	sinceEntry account = true
)

func (p *proof) weigh(c supposition, by account) bool {
	fits := true
	weights, held := make([]int, len(p.currencies)), make([]int, len(p.currencies))
	for currency, high := range c.high {
		if high < endless {
			weights[currency] = 2
		}
	}
	for range mostWeighings {
		p.work(p.solve(func(v int32) int { return p.weight(c, by, v-p.vertex(0), weights) }))
		surplus := 0
		fits = true
		for currency, weight := range weights {
			held[currency] = p.leftOver(c, by, currency)
			if weight > 0 {
				surplus += weight * (held[currency] - c.high[currency])
			} else {
				surplus += weight * (held[currency] - c.low[currency])
			}
		}
		if surplus > 0 && p.uses(cutByBalance) {
			return false
		}
		// Any weights give a sound bound. These lean on the currencies that break theirs.
		for currency, n := range held {
			switch weight := &weights[currency]; {
			case n > c.high[currency]:
				*weight, fits = *weight+1, false
			case n < c.low[currency] && p.entry == nil: // through an entry, any number may have been brought
				*weight, fits = *weight-1, false
			case n < c.high[currency] && *weight > 0:
				*weight--
			case n > c.low[currency] && *weight < 0:
				*weight++
			}
		}
		if fits {
			break
		}
	}
	p.fits = p.fits && fits
	return true
}

// weight returns what a vertex adds to the weighted sum of what is left over. Below 0, thing stands for a room.
func (p *proof) weight(c supposition, by account, thing int32, weights []int) (sum int) {
	switch {
	case thing < 0 && thing+p.vertex(0) == p.root>>p.shift, thing >= 0 && c.used.Has(thing) && p.inside.Has(thing) && !p.early.Has(thing) && !p.q.start.used.Has(thing):
		return -endless
	case thing < 0 || !p.inside.Has(thing):
		return 0
	}
	for currency, weight := range weights {
		sum += weight * p.yield(c, by, thing, currency)
	}
	return sum
}

func (p *proof) net(thing int32, currency int) int {
	if p.q.start.used.Has(thing) {
		return 0
	}
	purse := p.currencies[currency : currency+1]
	return worth(p.things[thing].Gives, purse) - worth(p.things[thing].Spends, purse)
}

// earlier returns the least that a thing adds if the trap does not hold it.
func (p *proof) earlier(c supposition, thing int32, currency int) int {
	switch {
	case !p.early.Has(thing):
		return 0
	case c.used.Has(thing):
		return p.net(thing, currency)
	}
	return min(p.net(thing, currency), 0)
}

// yield returns what a thing adds to the account by being in the trap.
func (p *proof) yield(c supposition, by account, thing int32, currency int) int {
	if by == sinceEntry && p.early.Has(thing) {
		return min(p.net(thing, currency), 0)
	}
	return p.net(thing, currency) - p.earlier(c, thing, currency)
}

// leftOver returns the least that is held in the chosen trap.
func (p *proof) leftOver(c supposition, by account, currency int) (held int) {
	if by == wholePlay {
		held = p.q.start.inv[p.currencies[currency]]
		for t := range p.early.Cells() {
			held += p.earlier(c, t, currency)
		}
	} else {
		held = worth(p.onArrival, p.currencies[currency:currency+1])
	}
	for t := range p.inside.Cells() {
		if p.chosen[p.vertex(t)] {
			held += p.yield(c, by, t, currency)
		}
	}
	return held
}

// implications lists what each room and thing brings with it: whatever lies on every way to it,
// and whatever the player could surely go on to.
func (p *proof) implications(c supposition) {
	vertices := int(p.vertex(int32(len(p.things))))
	p.closure.reset(vertices)
	p.paths.reset(vertices)
	p.landing = append(p.landing[:0], make([]int32, len(p.things))...)
	for _, e := range p.links {
		from, to := e.from>>p.shift, e.to>>p.shift
		forced := p.forcedInEveryLayer(c, e)
		last := from
		for _, part := range p.rules[e.rule].parts {
			t := p.thing(e, part)
			if p.paths.connect(last, p.vertex(t)); forced {
				p.imply(from, p.vertex(t))
			}
			if last = p.vertex(t); p.landing[t] == 0 {
				p.landing[t] = to
			} else if p.landing[t] != to {
				p.landing[t] = -1
			}
		}
		if to != from {
			p.paths.connect(last, to)
		}
		if forced {
			p.imply(from, to)
		}
	}
	root := p.root >> p.shift
	p.paths.dominate(root)
	for _, v := range p.paths.order {
		p.imply(v, p.paths.parent[v])
	}
	for t, room := range p.landing {
		if room > 0 {
			p.imply(p.vertex(int32(t)), room)
		}
	}
	for _, node := range p.sure.list {
		p.imply(root, node>>p.shift)
	}
}

// forcedInEveryLayer reports whether the edge, or its twin, is forced in each layer in which the trap may hold its room.
func (p *proof) forcedInEveryLayer(c supposition, e *edge) bool {
	if !p.forced(c, e) {
		return false
	}
	first := e.from >> p.shift << p.shift
	for node := first; node < first+1<<p.shift; node++ {
		if node != e.from && p.may.has[node] && !slices.ContainsFunc(p.out(node), func(twin edge) bool { return twin.via == e.via && p.forced(c, &twin) }) {
			return false
		}
	}
	return true
}

func adds(kind *world.Kind, conditions ...*world.Condition) (some bool) {
	for _, c := range conditions {
		eachSlot(c, func(slot world.Slot, _ bool) {
			some = some || slices.ContainsFunc(kind.Adds, func(change world.Change) bool { return change.Slot == slot })
		})
	}
	return some
}
