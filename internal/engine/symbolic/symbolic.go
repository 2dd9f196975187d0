// Package symbolic decides from which states of a task a win remains, by symbolic model checking. Each node has a decision
// diagram of the holdings with which a player can be there, found forward from the start; those from which a win remains
// are then taken out, working back from the wins. Every fatal edge falls out of the two sets.
//
// It takes one player and any rules, rests on no pruning, and shares no reasoning with package logic.
package symbolic

import (
	"slices"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/plumbing/bdd"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// An Analysis holds the fixed points of one task, as far as its questions have needed them. After an error it is spent.
type Analysis struct {
	*encoding
	b     *budget.Budget
	tour  []int32 // indexes of edges
	place []int32 // by edge: where it is in the tour

	firstCase []int32   // by rule, and one more
	when      []bdd.Set // by case
	does      []bdd.Transform
	spent     []bdd.Set                 // by rule: the holdings under which it uses no thing
	wins      [task.Transit + 1]bdd.Set // by mark

	reached flow
	stuck   flow       // of those reached: no play from them wins, or uses another thing
	lost    flow       // of those reached: no play from them wins
	toward  flow       // of those reached: some play from them comes to the goal
	goal    [1]bdd.Set // of a witness
}

// New prepares the analysis, or returns answer.ErrUnsuited. Its memory stays charged to the budget until the caller releases it.
func New(b *budget.Budget, t *task.Task) (*Analysis, error) {
	if t.Players > 1 {
		return nil, answer.ErrUnsuited
	}
	if err := b.Take(32*t.Nodes() + 24*len(t.Edges) + 128*len(t.Rules)); err != nil {
		return nil, err
	}
	a := &Analysis{b: b, tour: tourOf(t), place: slices.Repeat([]int32{-1}, len(t.Edges)), firstCase: make([]int32, 1, len(t.Rules)+1), spent: make([]bdd.Set, len(t.Rules))}
	var err error
	if a.encoding, err = newEncoding(bdd.NewStore(b), t, a.tour); err != nil {
		return nil, err
	}
	live := make([]bool, len(t.Rules))
	for place, i := range a.tour {
		a.place[i], live[t.Edges[i].Rule] = int32(place), true
	}
	a.atoms = map[task.Amount]bdd.Set{}
	for i := range t.Rules {
		if r := &t.Rules[i]; live[i] && a.store.Err == nil {
			a.cases(r, func(when bdd.Set, does bdd.Transform) { a.when, a.does = append(a.when, when), append(a.does, does) })
			a.spent[i] = bdd.All
			for _, thing := range r.Things {
				a.spent[i] = a.store.And(a.spent[i], a.where(task.Used(thing)))
			}
		}
		a.firstCase = append(a.firstCase, int32(len(a.when)))
	}
	a.wins[0], a.wins[task.Exit], a.atoms = a.where(t.Win[0]), a.where(t.Win[task.Exit]), nil
	a.reached = a.newFlow(false, make([]bdd.Set, t.Nodes()))
	a.reached.at[t.Start.At[0]] = a.only(a.vector(&t.Start, nil))
	return a, a.store.Err
}

// Spend makes further work count against another budget.
func (a *Analysis) Spend(b *budget.Budget) { a.b, a.store.Budget = b, b }

// findReached works out the states that plays come to.
func (a *Analysis) findReached() error {
	s := a.store
	return a.settle(&a.reached, func(e *task.Edge) {
		playing, more := s.Without(a.reached.at[e.From], a.wins[a.Marks[e.From]]), bdd.None
		for c := a.firstCase[e.Rule]; c < a.firstCase[e.Rule+1]; c++ {
			more = s.Or(more, s.Image(s.And(playing, a.when[c]), &a.does[c]))
		}
		a.update(&a.reached, e.To, s.Or(a.reached.at[e.To], more))
	})
}

// narrow begins a flow with the states that are reached and not won, and takes out each from which an edge leads out of it.
// With anyThing, so does an edge that uses a thing. What is left is usually little, and so has small diagrams.
func (a *Analysis) narrow(f *flow, anyThing bool) error {
	if err := a.findReached(); err != nil {
		return err
	}
	s := a.store
	if f.at == nil {
		playing := make([]bdd.Set, a.Nodes())
		for n, mark := range a.Marks {
			playing[n] = s.Without(a.reached.at[n], a.wins[mark])
			for i, out := 0, a.Out(task.Node(n)); anyThing && i < len(out); i++ {
				for c := a.firstCase[out[i].Rule]; c < a.firstCase[out[i].Rule+1]; c++ {
					playing[n] = s.Or(s.Without(playing[n], a.when[c]), s.And(playing[n], a.spent[out[i].Rule]))
				}
			}
		}
		if s.Err != nil {
			return s.Err
		}
		*f = a.newFlow(true, playing)
	}
	return a.settle(f, func(e *task.Edge) { a.update(f, e.From, a.staying(f.at[e.From], e, f.at[e.To])) })
}

// staying returns those of the holdings under which the edge is shut, or leads to one of the others.
func (a *Analysis) staying(held bdd.Set, e *task.Edge, others bdd.Set) bdd.Set {
	s := a.store
	for c := a.firstCase[e.Rule]; c < a.firstCase[e.Rule+1] && held != bdd.None; c++ {
		held = s.Or(s.Without(held, a.when[c]), s.And(held, s.Preimage(others, &a.does[c])))
	}
	return held
}

// IsSound reports whether a win remains in every state that a play comes to. Things are only ever used up, so that is the
// case if every such state leads to a win or to the use of another thing, which takes far less work than to find all that is lost.
func (a *Analysis) IsSound() (bool, error) {
	err := a.narrow(&a.stuck, true)
	return err == nil && slices.Max(a.stuck.at) == bdd.None, err
}

// FatalEdges returns the edges by which some play can lose the task for good, in the order of the tour.
func (a *Analysis) FatalEdges() (edges []*task.Edge, err error) {
	if sound, err := a.IsSound(); sound || err != nil {
		return nil, err
	}
	if err := a.narrow(&a.lost, false); err != nil {
		return nil, err
	}
	for _, i := range a.tour {
		if e := &a.Edges[i]; a.fatal(e) != bdd.None {
			edges = append(edges, e)
		}
	}
	return edges, a.store.Err
}

// WinRemains reports whether a state that some play comes to can still be won. FatalEdges must have succeeded.
func (a *Analysis) WinRemains(state *task.State) bool {
	return a.lost.at == nil || !a.store.Has(a.lost.at[state.At[0]], a.vector(state, nil))
}

// fatal returns the holdings with which a win remains before the edge, and none after it.
func (a *Analysis) fatal(e *task.Edge) bdd.Set {
	a.collect()
	return a.store.Without(a.before(e, a.lost.at[e.To]), a.lost.at[e.From])
}

// before returns the holdings with which a play comes to the edge, and crosses it to one of those.
func (a *Analysis) before(e *task.Edge, after bdd.Set) (set bdd.Set) {
	s := a.store
	for c := a.firstCase[e.Rule]; c < a.firstCase[e.Rule+1]; c++ {
		set = s.Or(set, s.And(s.And(s.Preimage(after, &a.does[c]), a.reached.at[e.From]), a.when[c]))
	}
	return s.Without(set, a.wins[a.Marks[e.From]])
}
