// Package explain puts answers into words: why something cannot be reached or won, what a play does, and why a move is illegal.
//
// A cause is never a guess. It rests on which edges of the world's task no play crosses: as far as the relaxed play shows
// that, in linear time, or else by an exact question that gets a small share of the budget. The best way to a goal is followed
// to the first such edge, that to what it lacks, and so on until the chain breaks. When the budget runs out, less is said.
package explain

import (
	"fmt"
	"sync"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/verdict/outlook"
)

// Reasons say why parts of one world are out of reach. Each method takes what it is asked as proved.
// The map is not looked at before the first question, and the memory then stays charged to the budget.
type Reasons struct {
	b        *budget.Budget
	w        *world.World
	untilWon bool

	*outlook.Chart
	facts   func() *task.Facts
	opening *inquiry
	stopped bool                        // the budget has run out
	into    map[world.Cell][]world.Cell // the links, ways and rooms that lead to a cell
}

// New returns the reasons for plays that go on after a win, as those of a reach do.
func New(b *budget.Budget, w *world.World) *Reasons { return &Reasons{b: b, w: w} }

// UntilWon returns the reasons for plays that end when they are won, so that a pickup can lie beyond the win.
func UntilWon(b *budget.Budget, w *world.World) *Reasons { return &Reasons{b: b, w: w, untilWon: true} }

const unexplained = "time or memory ran out before the cause was found"

// Pickup says why no play takes the pickup with that index, as a clause that begins with "it".
func (r *Reasons) Pickup(i int) Cause {
	p := r.w.Pickups[i]
	return r.tell(r.fromStart(), says("it is out of reach, and "+unexplained, Link{Role: Goal, At: p.First}), func(q *inquiry) (clause, bool) {
		g := q.pickup(p)
		if q.untilWon && q.Won(q.from) {
			return says("it lies beyond the win, which holds before the first move", Link{Role: Goal, At: g.at}, Link{Role: Blocks, Why: "win"}), true
		}
		c, sure := q.whyNot(g)
		return c.after("it ", Link{Role: Goal, At: g.at}), sure
	})
}

// Exit says why no play stands on an exit, as a whole clause.
func (r *Reasons) Exit() Cause {
	return r.tell(r.fromStart(), says("no exit can be reached, and "+unexplained), (*inquiry).noExit)
}

// NoWin says why no play wins, as a whole clause.
func (r *Reasons) NoWin() Cause { return r.tell(r.fromStart(), says(unexplained), (*inquiry).noWin) }

// spend charges work and memory, and reports whether the budget still holds.
func (r *Reasons) spend(work, bytes int) bool {
	r.stopped = r.stopped || r.b.Work(work) != nil || r.b.Take(bytes) != nil
	return !r.stopped
}

func (r *Reasons) isCharted() bool {
	if r.Chart == nil && !r.stopped {
		var err error
		r.Chart, err = outlook.New(r.b, r.w)
		if r.stopped = err != nil; err == nil {
			r.facts = sync.OnceValue(r.Facts)
		}
	}
	return !r.stopped
}

func (r *Reasons) fromStart() *inquiry {
	if r.isCharted() && r.opening == nil {
		r.opening = r.inquire(&r.Start, nil, nil)
	}
	return r.opening
}

// tell follows a first clause to the end of its chain. If that is not sure of the cause, it is asked again with exact facts.
func (r *Reasons) tell(q *inquiry, otherwise clause, first func(*inquiry) (c clause, sure bool)) Cause {
	c := otherwise
	if !r.stopped {
		var sure bool
		if c, sure = first(q); !sure && q.exactly() != nil {
			q = q.exactly()
			c, _ = first(q)
		}
		if c = q.chain(c); r.stopped {
			c = otherwise
		}
	}
	cause := Cause{Text: c.text, Links: c.links}
	for i := 0; cause.At == 0 && i < len(c.links); i++ {
		cause.At = c.links[i].At
	}
	return cause
}

func (q *inquiry) noExit() (clause, bool) {
	w := q.w
	if len(w.Exits) == 0 {
		return says("the world has no exit", lost("missing", 0)), true
	}
	g := q.exit()
	c, sure := q.whyNot(g)
	c = c.after(q.name(g)+" ", Link{Role: Goal, At: g.at})
	if len(w.Exits) > 1 {
		c = c.after(fmt.Sprintf("none of the %d exit cells can be reached: ", len(w.Exits)))
	}
	return c, sure
}

func (q *inquiry) noWin() (clause, bool) {
	w, win := q.w, q.Win[task.Exit]
	needsExit := !q.may(q.Win[0]) && q.Win[0] != win
	if win == task.False || !needsExit && !q.may(win) && q.Win[0] != task.False {
		win, needsExit = q.Win[0], false
	}
	demand := says("the win needs " + condition(w, w.Win))
	if w.Win.Text == "all" {
		demand.text = "the win needs every pickup"
	}
	switch {
	case !q.may(win):
		return demand.but(q.lack(q.culprits(win, true))), true
	case needsExit && (!q.ways.exit.isFree() || win == task.True):
		return q.noExit()
	}
	if needsExit {
		if _, dear := q.overspent(q.exit()); dear {
			return q.noExit()
		}
	}
	var where []task.Node
	for _, n := range q.hope.List {
		if !needsExit || q.Marks[n] == task.Exit {
			where = append(where, n)
		}
	}
	lack, sure := q.clash(q.wantsOf(&task.Rule{Guard: win}), spot{nodes: where, isWin: true, isExit: needsExit})
	return demand.but(lack), sure && q.refuted != nil
}
