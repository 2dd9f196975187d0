package explain

import (
	"math"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/wording"
)

// lack says why none of some wants is met in any play. It goes on with one of them, and only mentions the others.
func (q *inquiry) lack(wants []want) clause {
	if len(wants) == 0 { // only a condition on plates is false whatever the state
		return says("too few plates can ever be held down", lost("no_block", 0))
	}
	if trait, _ := q.Lowering.Meaning(wants[0].v); trait != 0 { // a plate is one want, however it is held down
		wants = wants[:1]
	}
	var parts []clause
	for _, a := range wants[:min(len(wants), mostNamed)] {
		if _, known := q.shortages[a]; !known {
			c := q.shortage(a).after("", q.link(a)...)
			c.first, c.want = a, a
			q.shortages[a] = c
		}
		parts = append(parts, q.shortages[a])
	}
	main := max(slices.IndexFunc(parts, func(c clause) bool { return c.next != nil }), 0)
	c := parts[main]
	for i, aside := range slices.Backward(parts) {
		if wants[i].kind() == wants[main].kind() {
			continue
		} else if aside.next != nil {
			aside.text = q.name(*aside.next) + " is out of reach"
			aside.links = append(slices.Clip(aside.links), Link{Role: Lies, At: aside.next.at, Item: q.itemOf(aside.want.v)})
		}
		if !strings.Contains(c.text, aside.text) {
			c = c.after(aside.text+", and ", aside.links...)
		}
	}
	return c
}

// shortage says why no play gets a variable across a threshold.
func (q *inquiry) shortage(a want) clause {
	w := q.w
	slot, isItem := q.Lowering.SlotOf(a.v)
	source, more := q.source(a)
	if !isItem {
		return q.unmoved(a, source)
	}
	most := q.hope.Most.Values[a.v]
	if slot.IsTally() {
		if source != nil {
			return clause{next: source}
		}
		return says("those pickups are all taken already", lost("taken", 0))
	}
	item := slot.Item()
	name := itemName(w, item)
	past := q.past.about(q, item, a)
	switch {
	case a.value && w.Cap(item) < a.n:
		return says("no more than "+wording.Amount(w.Cap(item), name)+" can be held", lost("cap", 0))
	case source != nil && (!a.value || most+more >= a.n):
		c := clause{next: source}
		if a.value && most > 0 {
			c.text = "no play gets more than " + wording.Amount(most, name) + ", and "
		}
		if past.text != "" {
			c = c.after(past.text+", and ", past.links...)
		}
		return c
	case !a.value && past.text != "":
		past.text += ", and nothing undoes that"
		return past
	case !a.value && q.past == nil && q.hope.Least.Values[a.v] == q.from.Values[a.v]:
		return says(name+" is held from the start and never lost", lost("kept", 0))
	case !a.value:
		return says("no play holds less than "+wording.Amount(q.hope.Least.Values[a.v], name), lost("kept", 0))
	case past.text != "" && most+more == q.from.Values[a.v]:
		past.text += ", and no more is to be had"
		return past
	case past.text != "":
		past.text += ", and no more than " + wording.Number(most+more) + " can still be had"
		return past
	case most+more > 0 && q.facts().Uses[a.v]&task.Assigned != 0:
		return says(name+" never gets above "+wording.Number(most+more), lost("too_few", 0))
	case most+more == 0:
		return says("nothing gives "+name, lost("missing", 0))
	}
	return says("the world has only "+wording.Amount(most+more, name), lost("too_few", 0))
}

// source returns a pickup or switch that would help a want and is out of reach, or nil, and how much all those would add.
// It is the nearest that does not wait for the same want, since a cycle is seldom the first break.
func (q *inquiry) source(a want) (best *goal, more int) {
	w := q.w
	slot, isItem := q.Lowering.SlotOf(a.v)
	rank := func(g *goal) int {
		switch {
		case !g.found:
			return math.MaxInt32
		case slices.ContainsFunc(q.unmet(&q.Rules[g.blame.Rule]), func(b want) bool { return b.kind() == a.kind() }):
			return math.MaxInt32 + g.toll
		}
		return g.toll
	}
	least := math.MaxInt
	offer := func(g goal, gift int) {
		if more = min(more+gift, world.MaxCount); rank(&g) < least {
			best, least = &g, rank(&g)
		}
	}
	for _, p := range w.Pickups {
		i := slices.IndexFunc(p.Adds, func(c world.Change) bool { return c.Slot == slot })
		if i < 0 || !isItem || !a.value {
			continue
		}
		if g := q.pickup(p); !g.isFree() && p.Flags&world.Again != 0 && !slot.IsTally() {
			offer(g, world.MaxCount)
		} else if !g.isFree() && !q.from.Used.Has(g.number) {
			offer(g, p.Adds[i].N)
		}
	}
	q.spend(len(w.Pickups), 0)
	switches := func(t world.Thing) bool {
		if trait, _ := q.Lowering.Meaning(a.v); trait == world.Plate {
			return t.Flags&world.Plate != 0
		} else if !isItem {
			return t.Flags&(world.Resets|world.Deadly) != 0
		}
		return t.Flags&world.Toggles != 0 && t.Toggles.Count() == slot ||
			slices.ContainsFunc(t.Sets, func(s world.Amount) bool { return s.Item.Count() == slot && (a.metBy(s.N) || a.value && s.N > 0) }) ||
			!a.value && slices.ContainsFunc(t.Spends, func(s world.Amount) bool { return s.Item.Count() == slot })
	}
	gift := func(t world.Thing) int {
		if i := slices.IndexFunc(t.Sets, func(s world.Amount) bool { return s.Item.Count() == slot }); i >= 0 {
			return t.Sets[i].N
		}
		return 1
	}
	listed := false
	for _, e := range q.writersOf(a.v) {
		helps, _ := q.effectOf(&q.Rules[e.Rule], a)
		if g, ok := q.thingOn(e, switches); ok && helps {
			if listed, g.way = true, q.wayOver(e); !g.isFree() {
				offer(g, 0)
				more = max(more, gift(g.thing))
			}
		}
	}
	if !listed && isItem {
		lies := func(p world.Part) bool { return switches(world.Thing{Kind: p.Kind}) }
		for c := range w.Plane(nil, func(_ world.TileID, t *world.Tile) bool { return slices.ContainsFunc(t.Parts, lies) }).Cells() {
			t := w.Things(c, nil)[slices.IndexFunc(w.Tile(c).Parts, lies)]
			if t.Flags&(world.Toggles|world.Sets|world.Again) != 0 || !q.from.Used.Has(q.Lowering.ThingOf(t)) {
				offer(goal{thing: t, at: c, number: aSwitch}, gift(t))
				break
			}
		}
	}
	return best, more
}
