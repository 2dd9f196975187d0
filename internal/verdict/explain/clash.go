package explain

import (
	"slices"

	"github.com/latchkey/latchkey/internal/compile/lower"
	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/digraph"
)

// A spot is where something is wanted: before an edge, or wherever the level could be won.
type spot struct {
	nodes         []task.Node
	isWin, isExit bool
}

func (s spot) there() string {
	switch {
	case s.isExit:
		return "to an exit"
	case s.isWin:
		return "anywhere"
	}
	return "there"
}

// clash says why no play has at a spot what it asks for, although the bounds allow it, and whether it has found the cause.
// Only the last thing that it says rests on the spot being out of reach.
func (q *inquiry) clash(wants []want, at spot) (clause, bool) {
	// An alternative that is met leaves no want to blame, so those that the bounds deny come last.
	open := slices.DeleteFunc(slices.Clone(wants), func(a want) bool {
		trait, _ := q.Lowering.Meaning(a.v)
		return !q.mayMeet(a) || trait == world.Plate || a.metBy(q.hope.Least.Values[a.v]) && a.metBy(q.hope.Most.Values[a.v])
	})
	for _, why := range []func(want, spot) clause{q.noWayBack, q.spoilt, q.apart, q.usedUp} {
		for _, a := range open {
			if c := why(a, at); c.text != "" {
				c.first = a
				return c.after("", q.link(a)...), true
			}
		}
	}
	if denied := slices.DeleteFunc(slices.Clone(wants), q.mayMeet); len(denied) > 0 {
		return q.lack(denied), true
	}
	c := says("no play has all that it takes at once", lost("apart", 0))
	var items []string
	for _, a := range open {
		if item := q.itemOf(a.v); item != "" && !slices.Contains(items, item) && len(items) < mostNamed {
			items, c.links = append(items, item), append(q.link(a), c.links...)
		}
	}
	if len(items) > 0 {
		c.text = "no play gets " + at.there() + " with the right counts of " + join(items, "and") + " at once"
	}
	if len(open) > 0 {
		c.first = open[0]
	} else if len(wants) > 0 {
		c.first = wants[0]
	}
	if trait, _ := q.Lowering.Meaning(c.first.v); len(wants) > 0 && trait&(world.Block|world.Hole|world.Plate) != 0 {
		if stuck, ok := q.stuckBlock(); ok {
			stuck.first = c.first
			return stuck, true
		}
		c.text = "no order of pushes gets the blocks and the player there together"
	} else if len(open) == 1 {
		c = q.neverBrought(open[0], at).after("", q.link(open[0])...)
	}
	return c, false
}

// neverBrought says no more of a single want than that no play gets it to the spot, and names what it turns on.
func (q *inquiry) neverBrought(a want, at spot) clause {
	turning, text := a, "no play gets "+at.there()+" with that from "
	if a.metBy(q.from.Values[a.v]) {
		turning.value, text = !a.value, "no play gets "+at.there()+" without first coming by "
	}
	c := says("no play gets "+at.there()+" with that", lost("apart", 0))
	if things := q.sources(turning, nil); things.count > 0 {
		c = says(text+things.words("or"), append(things.links, c.links...)...)
	}
	c.first = a
	return c
}

// noWayBack finds what is wanted beyond a point of no return.
func (q *inquiry) noWayBack(a want, at spot) clause {
	back := q.leadsTo(at, func(*task.Edge) bool { return true })
	if q.Players > 1 || q.suffices(a, func(e *task.Edge) bool { return back.Has[e.To] }) {
		return clause{}
	}
	for _, e := range q.helpers(a) {
		source, ok := q.changer(e, a)
		if back.Has[e.To] || !ok {
			continue
		}
		path := append(q.ways.path(q.ways.nodes[e.From]), e)
		point := path[slices.IndexFunc(path, func(e *task.Edge) bool { return !back.Has[e.To] })]
		cell, onward := lower.Place(point), "no way leads back"
		if at.isExit {
			onward = "no way leads to an exit"
		}
		text := onward + " from " + q.name(source)
		if t, ok := q.thingOn(point, has(notable)); ok && t.thing.ID != source.thing.ID {
			text, cell = q.name(source)+" is past "+q.name(t)+", and from there "+onward, t.at
		} else if cell != source.at && cell != 0 {
			text = q.name(source) + " is past " + placeName(q.w, cell) + ", and from there " + onward
		}
		return says(text, Link{Role: Lies, At: source.at, Item: q.itemOf(a.v)}, lost("no_way_back", cell))
	}
	return clause{}
}

// spoilt finds things on every way to a spot after which a want is not met, or may not be and never is.
func (q *inquiry) spoilt(a want, at spot) clause {
	w := q.w
	slot, isItem := q.Lowering.SlotOf(a.v)
	if q.Players > 1 || at.isWin && !at.isExit || a.value && q.facts().Uses[a.v]&task.Spent != 0 {
		return clause{}
	}
	least, most := q.hope.Least.Clone(), q.hope.Most.Clone()
	if a.value {
		least.Values[a.v] = max(least.Values[a.v], a.n)
	} else {
		most.Values[a.v] = min(most.Values[a.v], a.n-1)
	}
	forbids := func(r *task.Rule) bool { return !r.Guard.MayBe(true, least, most) }
	spoils := func(e *task.Edge) bool {
		helps, harms := q.effectOf(&q.Rules[e.Rule], a)
		return harms || !helps && forbids(&q.Rules[e.Rule])
	}
	near := q.leadsTo(at, func(e *task.Edge) bool { return !spoils(e) })
	if near.Has[q.from.At[0]] && a.metBy(q.from.Values[a.v]) || slices.ContainsFunc(q.helpers(a), func(e *task.Edge) bool { return near.Has[e.To] && !spoils(e) }) {
		return clause{}
	}
	var cut mentions
	for _, n := range near.List {
		for _, i := range q.In(n) {
			e := &q.Edges[i]
			if !q.crossed(e) || !spoils(e) || near.Has[e.From] && !near.Has[q.from.At[0]] && cut.count > 0 {
				continue
			}
			t, writes := q.changer(e, a)
			does := ", which changes " + q.itemOf(a.v)
			if !writes {
				o := q.demand(e, want{v: a.v, n: a.n, value: !a.value})
				if t, does = o.goal, ", which "+o.text; !isItem {
					t, _ = q.thingOn(e, has(world.Crumbles))
					does = ""
				}
			} else if t.thing.Flags&(world.Toggles|world.Sets) == 0 {
				does = ""
			}
			if t.thing.Kind == nil {
				return clause{}
			}
			if cut.add(q, t, lost("on_the_way", 0)) {
				cut.names[len(cut.names)-1] += does
			}
		}
	}
	if cut.count == 0 {
		return clause{}
	}
	text := "every way " + at.there() + " passes " + cut.words("or")
	if near.Has[q.from.At[0]] && isItem && !slot.IsTally() {
		text = "every way " + at.there() + " that changes " + itemName(w, slot.Item()) + " passes " + cut.words("or")
	}
	return says(text, cut.links...)
}

// apart finds two pickups that are both needed, and neither of which leads to the other.
func (q *inquiry) apart(a want, _ spot) clause {
	if q.Players > 1 || !a.value {
		return clause{}
	}
	part, _ := digraph.StrongComponents(q.Nodes(), func(from, i int32) (int32, bool) {
		if out := q.Out(from); int(i) < len(out) && q.crossed(&out[i]) {
			return out[i].To, true
		}
		return from, int(i) < len(q.Out(from))
	})
	const mostCompared = 8 // each takes a sweep
	var needed []*task.Edge
	var before []task.NodeSet
	for _, e := range q.helpers(a) {
		if len(needed) == mostCompared || slices.ContainsFunc(needed, func(other *task.Edge) bool { return part[other.To] == part[e.To] }) {
			continue
		}
		leads := q.leadsTo(spot{nodes: []task.Node{e.To}}, func(*task.Edge) bool { return true })
		for i, other := range needed {
			if !leads.Has[other.To] && !before[i].Has[e.To] && !q.suffices(a, func(x *task.Edge) bool { return part[x.To] != part[e.To] }) &&
				!q.suffices(a, func(x *task.Edge) bool { return part[x.To] != part[other.To] }) {
				if pair := q.sources(a, []*task.Edge{other, e}); pair.count == 2 {
					return says("no way leads from "+pair.names[0]+" to "+pair.names[1]+", or the other way round", append(pair.links, lost("apart", 0))...)
				}
			}
		}
		needed, before = append(needed, e), append(before, leads)
	}
	return clause{}
}
