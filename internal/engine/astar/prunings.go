package astar

import "github.com/latchkey/latchkey/internal/compile/task"

// findPauses marks the edges after which, with several players, one may have to wait while another moves, even though
// the ledger is the same. Any other walk can be put off until just before that player next changes something.
func findPauses(t *task.Task, facts *task.Facts) []bool {
	pauses := make([]bool, len(t.Edges))
	for i, e := range t.Edges {
		pauses[i] = t.Marks[e.From]|t.Marks[e.To] != 0 || !facts.Lasting[e.Rule] || t.Rules[e.Rule].Repeats()
	}
	return pauses
}

// findBypassed marks the nodes that nobody needs to pass through, such as a key's cell in the middle of a room:
// every walk through one has a twin around it that is no dearer.
func findBypassed(t *task.Task, pauses []bool) []bool {
	const mostPairs = 1 << 24
	bypassed := make([]bool, t.Nodes())
	if len(t.Edges)*len(t.Edges)/t.Nodes() > mostPairs {
		return bypassed
	}
	for n, mark := range t.Marks {
		bypassed[n] = mark == 0
	}
	direct := make([]*task.Edge, t.Nodes()) // an edge from the node in hand
	for n := range task.Node(t.Nodes()) {
		out := t.Out(n)
		for i := range out {
			direct[out[i].To] = &out[i]
		}
		for i, in := range out {
			through := &bypassed[in.To]
			*through = *through && !pauses[int(t.FirstOut(n))+i]
			for onward := t.Out(in.To); len(onward) > 0 && *through; onward = onward[1:] {
				twin := direct[onward[0].To]
				*through = twin != nil && twin.Rule == onward[0].Rule && twin.Cost <= in.Cost+onward[0].Cost
			}
		}
		for _, e := range out {
			direct[e.To] = nil
		}
	}
	return bypassed
}
