// Package simplify has the passes that make a task smaller. Each keeps what its comment says, and can map a play back.
//
//	Regions    merges the nodes that are freely joined; keeps what can happen, but not what it costs
//	Paths      contracts the ways between the edges that matter; keeps the cheapest play
//	Essentials drops what cannot matter to whether a win remains
//	Doorways   turns the nodes of doors and keys into edges; keeps what can happen
//	Fold       moves variables that are only assigned into the nodes
//	Quotient   merges the nodes that differ in nothing that can happen next
//	Leaps      makes one edge of each run through nodes that are only passed; keeps what can happen, but not the fatal step
//	Localize   plays out alone each zone whose bits are put back on leaving it
//	Reduce     and Flatten choose among these, and fold abilities and counters where their copies merge again
//
// No pass renumbers a variable or a thing, so only the players' nodes differ from one stage's states to the next's.
package simplify

import (
	"slices"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// A Stage is a simplified task, and the way to and from the one that the first pass was given.
type Stage struct {
	*task.Task
	// Origin, after Fold or Paths, is by node the one that it is a copy of; otherwise it is nil.
	Origin []task.Node

	parent *Stage     // or nil
	folds  bool       // its pass moved variables into the nodes
	loose  *task.Lazy // the source, if its pass was Leaps
	back   func(*budget.Budget, task.Play) (task.Play, error)
	forth  func(*task.State) bool
	nodeOf func(task.Node) task.Node // of a stage that Regions made
}

// Back returns the play on the first task that a play from this one's start stands for.
// It ends by the same rule, in a state that Forth maps to the play's last.
func (s *Stage) Back(b *budget.Budget, play task.Play) (task.Play, error) {
	return s.BackTo(b, nil, play)
}

// BackTo is Back as far as an earlier stage.
func (s *Stage) BackTo(b *budget.Budget, earlier *Stage, play task.Play) (_ task.Play, err error) {
	for ; s != earlier && err == nil; s = s.parent {
		play, err = s.back(b, play)
	}
	return play, err
}

// Forth turns a state of the first task into this one's, and reports whether it could: as it can for any state that a
// play comes to, unless a pass was Paths.
func (s *Stage) Forth(state *task.State) bool {
	return s == nil || s.parent.Forth(state) && s.forth != nil && s.forth(state)
}

// IsFolded reports whether some pass up to this one has moved variables into the nodes.
func (s *Stage) IsFolded() bool { return s != nil && (s.folds || s.parent.IsFolded()) }

// copiedFrom returns the back of a pass whose every edge is a copy of one of its source's, which sources gives by index.
func copiedFrom(source, t *task.Task, sources []int32) func(*budget.Budget, task.Play) (task.Play, error) {
	return func(_ *budget.Budget, play task.Play) (task.Play, error) {
		play = slices.Clone(play)
		for i, step := range play {
			play[i].Edge = source.Edges[sources[int(t.FirstOut(step.From))+slices.Index(t.Out(step.From), step.Edge)]]
		}
		return play, nil
	}
}

// moving returns the forth of a pass that maps each node to one other, or to -1.
func moving(players int, to func(task.Node) task.Node) func(*task.State) bool {
	return func(state *task.State) bool {
		for player := range players {
			if state.At[player] = to(state.At[player]); state.At[player] < 0 {
				return false
			}
		}
		return true
	}
}

// numbering gives numbers from 0 to the nodes of a source, which may itself be making new ones.
type numbering struct {
	numbers []int32 // by node: 1 + its number, or 0
}

func (n *numbering) of(node task.Node) task.Node {
	if int(node) >= len(n.numbers) {
		return -1
	}
	return n.numbers[node] - 1
}

func (n *numbering) set(b *budget.Budget, node, number task.Node) error {
	err := cover(b, &n.numbers, int(node)+1)
	if err == nil {
		n.numbers[node] = number + 1
	}
	return err
}

// cover lengthens a list with zeros to at least that size.
func cover[E any](b *budget.Budget, list *[]E, size int) error {
	if size <= len(*list) {
		return nil
	}
	err := budget.Grow(b, list, size-len(*list))
	if err == nil {
		*list = (*list)[:cap(*list)]
	}
	return err
}
