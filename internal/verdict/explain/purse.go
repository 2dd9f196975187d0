package explain

import (
	"slices"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/wording"
)

// mostPurses bounds the single-use items that get a sweep of their own, so that the time stays linear.
const mostPurses = 8

// A purse is the account of one item that is spent.
type purse struct {
	*ways      // each toll is the least that a play can have spent by then
	supply int // the most that a play can get in all, or -1 if that has no bound

	tollAfter func(before int, e *task.Edge) int
	accounts  map[*task.Edge]clause // by the last edge of their way
}

// purseOf returns nil if the budget runs out.
func (q *inquiry) purseOf(v int32) *purse {
	if p := q.purses[v]; p != nil {
		return p
	}
	p := &purse{supply: q.from.Values[v], accounts: map[*task.Edge]clause{}}
	for _, e := range q.writersOf(v) {
		r := &q.Rules[e.Rule]
		if q.crossed(e) && (r.Toll != nil && task.Sum(r.Toll.Gain, v) > 0 || slices.ContainsFunc(r.Assign, func(a task.Amount) bool { return a.Var == v && a.N != 0 })) {
			p.supply = -1
		}
	}
	for thing := range q.hope.Most.Used.Cells() {
		if p.supply >= 0 && !q.from.Used.Has(thing) {
			p.supply += task.Sum(q.Things[thing].Gain, v)
		}
	}
	// A door may have several edges, and is paid for once. Whoever enters it has spent at least what the first way to it did.
	opened := map[int32]int{}
	p.tollAfter = func(before int, e *task.Edge) int {
		r := &q.Rules[e.Rule]
		if !q.may(r.Guard) || q.endsPlay(e.From) {
			return -1
		}
		total, fresh := before, 0
		if r.Toll != nil {
			fresh = task.Sum(r.Toll.Pay, v)
		}
		for _, thing := range r.Things {
			if price := task.Sum(q.Things[thing].Pay, v); price > 0 && !q.from.Used.Has(thing) {
				if first, met := opened[thing]; met {
					total = max(total, min(first, before+price))
				} else {
					opened[thing], fresh = before+price, fresh+price
				}
			}
		}
		return max(total, before+fresh)
	}
	if p.ways = q.sweep(p.supply, p.tollAfter); q.stopped {
		return nil
	}
	q.purses[v] = p
	return p
}

// overspent words a goal to which every way costs more than there is.
func (q *inquiry) overspent(g goal) (clause, bool) {
	if g.number == aSwitch {
		return clause{}, false
	}
	currencies := q.facts().Currencies
	for _, v := range currencies[:min(len(currencies), mostPurses)] {
		p := q.purseOf(v)
		if p == nil || p.supply <= 0 || p.to(g).toll <= p.supply {
			continue
		}
		// Pickups beyond one door have one cause, so their account ends there.
		y := p.to(g)
		if g.number != anExit {
			y = way{via: y.blame}
		}
		if _, known := p.accounts[y.via]; !known {
			p.accounts[y.via] = q.account(v, p, p.path(y))
		}
		return p.accounts[y.via], true
	}
	return clause{}, false
}

// account sets what a way costs against what there is.
func (q *inquiry) account(v int32, p *purse, path []*task.Edge) clause {
	last := path[len(path)-1]
	a := want{v: v, n: max(p.tollAfter(p.nodes[last.From].toll, last), p.supply+1), value: true}
	doors := q.payees(v, path, Link{Role: Blocks, Why: "spends"})
	c := says("cannot be reached without spending "+q.amountOf(v, a.n)+" (the cheapest way pays for "+doors.words("and")+"), and ", append(doors.links, q.link(a)...)...)
	if q.past == nil {
		c.text += "no play gets more than " + wording.Number(p.supply)
	} else {
		c.text += "no more than " + wording.Number(p.supply) + " can still be had"
	}
	if source, more := q.source(a); source != nil && p.supply+more >= a.n {
		c.text, c.next, c.want = c.text+"; ", source, a
	} else {
		c.links = append(c.links, lost("too_few", 0))
	}
	return c
}

// payees lists what takes some of a variable on those edges.
func (q *inquiry) payees(v int32, edges []*task.Edge, as Link) (doors mentions) {
	slot, _ := q.Lowering.SlotOf(v)
	q.spend(len(edges), 0)
	for _, e := range edges {
		if q.Price(&q.Rules[e.Rule], q.from.Used, v) == 0 {
			continue
		}
		if t, ok := q.thingOn(e, func(t world.Thing) bool {
			return slices.ContainsFunc(t.Spends, func(a world.Amount) bool { return a.Item.Count() == slot })
		}); ok {
			doors.add(q, t, as)
		}
	}
	return doors
}

func (q *inquiry) amountOf(v int32, n int) string {
	slot, _ := q.Lowering.SlotOf(v)
	return wording.Amount(n, itemName(q.w, slot.Item()))
}

// usedUp gives the account of an item that is spent: what is held, where there is more, and what else takes it.
func (q *inquiry) usedUp(a want, at spot) clause {
	if _, isItem := q.Lowering.SlotOf(a.v); !isItem || !a.value {
		return clause{}
	}
	v, c := a.v, says("no play gets "+at.there()+" with enough: ")
	if q.facts().Uses[v]&task.Spent == 0 { // it may be what the ways to it cost that does not add up
		i := slices.IndexFunc(q.facts().Currencies, q.runsShort)
		if i < 0 {
			return clause{}
		}
		v, c.text = q.facts().Currencies[i], "no one play gets that and can pay its way: "
	}
	doors := q.payees(v, slices.DeleteFunc(slices.Clone(q.writersOf(v)), func(e *task.Edge) bool { return !q.crossed(e) }), lost("spent", 0))
	if doors.count == 0 {
		return clause{}
	}
	sources := q.sources(want{v: v, n: 1, value: true}, nil)
	var supply []string
	if held := q.from.Values[v]; held > 0 {
		supply = append(supply, "the "+q.amountOf(v, held)+" in hand")
	}
	supply = append(supply, andMore(sources.names, sources.count)...)
	c.text += "there is only " + join(supply, "and") + ", for " + doors.words("and")
	c.links = append(sources.links, doors.links...)
	return c
}

// runsShort reports whether the doors that can be opened take more of a variable between them than there is.
func (q *inquiry) runsShort(v int32) bool {
	balance := q.from.Values[v]
	for thing := range q.hope.Most.Used.Cells() {
		if !q.from.Used.Has(thing) {
			balance += task.Sum(q.Things[thing].Gain, v) - task.Sum(q.Things[thing].Pay, v)
		}
	}
	return balance < 0 || slices.ContainsFunc(q.writersOf(v), func(e *task.Edge) bool {
		toll := q.Rules[e.Rule].Toll
		return toll != nil && task.Sum(toll.Pay, v) > 0 && q.crossed(e)
	})
}
