package explain

import (
	"slices"

	"github.com/latchkey/latchkey/internal/compile/simplify"
	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/engine"
)

// The share of the budget that an exact question gets. It settled all but 6 of some 450 small random worlds of every
// mechanic, and one that it does not settle has wasted a fraction of a second.
const (
	exactWork   = 4 << 20
	exactMemory = 64 << 20
)

// uncrossable returns the edges with a rule that no play crosses, or nil if that is too dear to find out.
// It puts a thing that does nothing on each edge that asks for something, and asks which of those can be used.
func (q *inquiry) uncrossable() map[*task.Edge]bool {
	b := q.b.Share(exactWork, exactMemory)
	t := &task.Task{Core: q.Core}
	t.Rules, t.Things = slices.Clone(t.Rules), slices.Clone(t.Things)
	var probed []*task.Edge
	var out []task.Edge
	for n := range task.Node(q.Nodes()) {
		out = out[:0]
		for i, e := range q.Out(n) {
			if !q.crossed(&q.Out(n)[i]) {
				continue
			}
			if r := t.Rules[e.Rule]; len(q.wantsOf(&r)) > 0 {
				r.Things = append(slices.Clip(r.Things), int32(len(t.Things)))
				e.Rule, t.Rules, t.Things = int32(len(t.Rules)), append(t.Rules, r), append(t.Things, &task.Deal{})
				probed = append(probed, &q.Out(n)[i])
			}
			out = append(out, e)
		}
		if t.AddNode(b, q.Marks[n], out) != nil {
			return nil
		}
	}
	t.Start = task.State{At: q.from.At, Values: q.from.Values, Used: t.NewThingSet()}
	copy(t.Start.Used, q.from.Used)
	probes := t.NewThingSet()
	for i := range probed {
		probes.Add(int32(len(q.Things) + i))
	}
	if t.Close(b) != nil {
		return nil
	}
	folded, err := (&simplify.Stage{Task: t}).Fold(b)
	if err != nil {
		return nil
	}
	used, err := engine.Usable(b, folded.Task, probes)
	if err != nil {
		return nil
	}
	refuted := map[*task.Edge]bool{}
	for i, e := range probed {
		if !used.Has(int32(len(q.Things) + i)) {
			refuted[e] = true
		}
	}
	return refuted
}
