package explain

import (
	"slices"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/model/world"
)

// leadsTo returns the nodes from which a play may get to a spot, by edges that pass.
func (q *inquiry) leadsTo(at spot, passes func(*task.Edge) bool) task.NodeSet {
	q.spend(len(q.Edges), 0)
	set := q.NewNodeSet()
	set.Reset(at.nodes...)
	q.Backward(&set, func(e *task.Edge) bool { return q.crossed(e) && passes(e) })
	return set
}

// helpers returns the edges that may be crossed and bring a want closer.
func (q *inquiry) helpers(a want) []*task.Edge {
	return slices.DeleteFunc(slices.Clone(q.writersOf(a.v)), func(e *task.Edge) bool {
		helps, _ := q.effectOf(&q.Rules[e.Rule], a)
		return !helps || !q.crossed(e)
	})
}

// changer returns the thing on an edge that changes what is wanted.
func (q *inquiry) changer(e *task.Edge, a want) (goal, bool) {
	slot, isItem := q.Lowering.SlotOf(a.v)
	g, ok := q.thingOn(e, func(t world.Thing) (changes bool) {
		t.Changes(func(item world.Item, _ world.Flags) { changes = changes || item.Count() == slot })
		return isItem && (changes || slices.ContainsFunc(t.Adds, func(c world.Change) bool { return c.Slot == slot }))
	})
	if ok && g.thing.Flags&world.Gives != 0 {
		g.called = Prize(q.w, g.thing, g.at)
	}
	return g, ok
}

// sources lists the things that help a want, on those edges or else on all.
func (q *inquiry) sources(a want, edges []*task.Edge) (list mentions) {
	if edges == nil {
		edges = q.helpers(a)
	}
	for _, e := range edges {
		if t, ok := q.changer(e, a); ok {
			list.add(q, t, Link{Role: Lies, Item: q.itemOf(a.v)})
		}
	}
	return list
}

// suffices reports whether the helpers for which keep holds may be enough for a want.
func (q *inquiry) suffices(a want, keep func(*task.Edge) bool) bool {
	count, counted := q.from.Values[a.v], map[int32]bool{}
	for _, e := range q.helpers(a) {
		r := &q.Rules[e.Rule]
		if !keep(e) {
			continue
		} else if r.Repeats() || !a.value {
			return true
		}
		for _, thing := range r.Things {
			if !counted[thing] && !q.from.Used.Has(thing) {
				counted[thing], count = true, count+task.Sum(q.Things[thing].Gain, a.v)
			}
		}
	}
	return a.metBy(count)
}
