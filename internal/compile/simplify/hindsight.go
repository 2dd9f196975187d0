package simplify

import (
	"slices"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// Hindsight takes out of each edge what is certain for a lone player who has come to where it sets out: a door that every
// way there has paid for, or a key that every way there has shown. Then it merges what that frees.
// It returns the stage itself if nothing is certain.
func (s *Stage) Hindsight(b *budget.Budget) (*Stage, error) {
	h := newHindsight(s.Task)
	if s.Players > 1 || h.words == 0 || h.words*(s.Nodes()+len(s.Rules)) > mostSurveyWords {
		return s, nil
	}
	if err := h.flow(b); err != nil {
		return nil, err
	}
	t, changed := &task.Task{Core: s.Core}, false
	book, kept := task.NewRuleBook(&t.Core), slices.Repeat([]int32{-1}, len(s.Rules))
	next, err := s.rewritten(b, t, func(e *task.Edge) int32 {
		r, simpler := h.given(s.Rules[e.Rule], h.at(e.From))
		if changed = changed || simpler; r.Guard == task.False {
			return -1
		} else if simpler {
			return book.Number(r)
		} else if kept[e.Rule] < 0 {
			kept[e.Rule] = book.Number(r)
		}
		return kept[e.Rule]
	}, func(*task.State) bool { return true })
	if err != nil || !changed {
		return s, err
	}
	links, err := h.shortCuts(b)
	if err != nil {
		return nil, err
	}
	linked := next.AsLazy()
	linked.Source = withShortCuts{next.Task, links}
	merged, err := quotientOf(b, linked, next.AsLazy())
	if err == nil {
		merged.parent = next
	}
	return merged, err
}

// A hindsight numbers the claims that stay true: that a thing is used, and then that a variable which never falls has reached a value.
type hindsight struct {
	*task.Task
	claims map[task.Amount]int32
	words  int
	known  []uint64 // by node: a set of claims
}

func newHindsight(t *task.Task) *hindsight {
	h, facts := &hindsight{Task: t, claims: map[task.Amount]int32{}}, t.Facts()
	for _, r := range t.Rules {
		r.Guard.Atoms(func(atom *task.Cond, _ bool) {
			if _, known := h.claimOf(atom); !known && facts.Uses[atom.Of]&task.Falls == 0 {
				h.claims[task.Amount{Var: atom.Of, N: atom.N}] = int32(len(t.Things) + len(h.claims))
			}
		})
	}
	h.words = (len(t.Things) + len(h.claims) + 63) / 64
	return h
}

func (h *hindsight) claimOf(atom *task.Cond) (int32, bool) {
	if atom.Op == task.OpUsed {
		return atom.Of, true
	}
	claim, known := h.claims[task.Amount{Var: atom.Of, N: atom.N}]
	return claim, known
}

func (h *hindsight) at(n task.Node) bitrow.Plane { return h.known[int(n)*h.words:][:h.words] }

// shown returns the claims that hold once the rule is crossed.
func (h *hindsight) shown(r *task.Rule) bitrow.Plane {
	set := make(bitrow.Plane, h.words)
	for _, thing := range r.Things {
		set.Add(thing)
		for _, gain := range h.Things[thing].Gain {
			if claim, known := h.claims[task.Amount{Var: gain.Var, N: 1}]; known && gain.N > 0 && h.Vars[gain.Var].Max > 0 {
				set.Add(claim)
			}
		}
	}
	for terms := []*task.Cond{r.Guard}; len(terms) > 0; terms = terms[1:] {
		if c := terms[0]; c.Op == task.OpQuorum && c.N == len(c.Args) {
			terms = append(terms, c.Args...)
		} else if claim, known := h.claimOf(c); known && c.Op <= task.OpUsed {
			set.Add(claim)
		}
	}
	return set
}

// flow finds the claims that every path to each node shows.
func (h *hindsight) flow(b *budget.Budget) error {
	if err := b.Take((8*h.words + 24) * (h.Nodes() + len(h.Rules))); err != nil {
		return err
	}
	shown, waits, seen := make([]bitrow.Plane, len(h.Rules)), make([]bool, h.Nodes()), make([]bool, h.Nodes())
	for i := range shown {
		shown[i] = h.shown(&h.Rules[i])
	}
	h.known = slices.Repeat([]uint64{^uint64(0)}, h.words*h.Nodes())
	start := h.Start.At[0]
	clear(h.at(start))
	copy(h.at(start), h.Start.Used)
	seen[start] = true
	for todo := []task.Node{start}; len(todo) > 0; todo = todo[1:] {
		waits[todo[0]] = false
		for _, e := range h.Out(todo[0]) {
			lost, there := uint64(0), h.at(e.To)
			for i, word := range h.at(e.From) {
				word |= shown[e.Rule][i]
				lost, there[i] = lost|there[i]&^word, there[i]&word
			}
			if (lost != 0 || !seen[e.To]) && !waits[e.To] {
				seen[e.To], waits[e.To], todo = true, true, append(todo, e.To)
			}
		}
		if err := b.Work(h.words); err != nil {
			return err
		}
	}
	return nil
}

// given returns the rule for a player of whom those claims are known, and whether it is simpler.
func (h *hindsight) given(r task.Rule, known bitrow.Plane) (task.Rule, bool) {
	before := r
	if r.Guard != task.True {
		r.Guard = r.Guard.Substitute(func(atom *task.Cond) *task.Cond {
			if claim, ok := h.claimOf(atom); ok && known.Has(claim) {
				return task.True
			}
			return atom
		})
	}
	if slices.ContainsFunc(r.Things, known.Has) {
		r.Things = slices.DeleteFunc(slices.Clone(r.Things), known.Has)
	}
	return r, r.Guard != before.Guard || len(r.Things) < len(before.Things)
}
