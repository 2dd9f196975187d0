// Package check decides what to ask about a world, in which order and of which engine, and words the findings.
package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/internal/engine"
	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/engine/flood"
	"github.com/latchkey/latchkey/internal/engine/logic"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/verdict/explain"
	"github.com/latchkey/latchkey/internal/verdict/remark"
)

// The kinds of finding, in the order in which they are listed.
const (
	unwinnable  = "unwinnable"
	overLimit   = "over_limit"
	softlock    = "softlock"
	bypass      = "bypass"
	order       = "order"
	unreachable = "unreachable"
)

var kinds = [...]string{unwinnable, overLimit, softlock, bypass, order, unreachable}

// A Finding is one fault of a world.
type Finding struct {
	Kind     string
	Warning  bool // it does not fail the check
	Message  string
	At       world.Cell // or 0
	Item     string
	Witness  *world.Play
	Accepted *world.Acceptance // or nil
}

// A Report is all that a check settled, and what it did not.
type Report struct {
	Findings              []Finding
	Proved, Open, Remarks []string
	Stopped               error // why the first question stayed open
}

type checker struct {
	Report
	b *budget.Budget
	w *world.World

	flooded  bool // nothing is ever lost, so a flood answers all that needs no witness
	solver   *logic.Solver
	noSolver error
	reach    answer.Reach
	reasons  *explain.Reasons
	route    answer.Route // some win, if the world has a limit

	matched   []bool // by index in the world's Accepted
	unsettled []string
}

// Run asks every question. The cheap ones come first, so that a hard one does not take their time.
func Run(b *budget.Budget, w *world.World) Report {
	c := &checker{b: b, w: w, flooded: flood.Applies(w) && w.Win.Monotone(), matched: make([]bool, len(w.Accepted))}
	c.Proved = make([]string, 0, 3+len(w.Required)+len(w.Order))
	mark := b.Mark()
	reachFirst := c.flooded
	if reachFirst {
		c.findReach()
	}
	winnable, winErr := c.isWinnable()
	if !reachFirst {
		c.findReach()
	}
	c.reportWin(winnable, winErr)
	c.reportUnreachable()
	if winnable || winErr != nil {
		c.findBypasses()
	}
	c.findDisorder()
	if winnable || winErr != nil {
		c.findSoftlocks(winErr)
		c.solver = nil
		b.Release(mark)
		c.compareLimit()
	}
	b.Release(mark)
	c.Remarks = append(c.Remarks, remark.On(w)...)
	c.remarkOnItems()
	c.remarkOnAcceptances()
	slices.SortStableFunc(c.Findings, func(f, g Finding) int { return slices.Index(kinds[:], f.Kind) - slices.Index(kinds[:], g.Kind) })
	return c.Report
}

// logic returns the solver, which is built on first use.
func (c *checker) logic() (*logic.Solver, error) {
	if c.solver == nil && c.noSolver == nil {
		mark := c.b.Mark()
		if c.solver, c.noSolver = logic.New(c.b, c.w); c.noSolver != nil {
			c.solver = nil
			c.b.Release(mark)
		}
	}
	return c.solver, c.noSolver
}

// ask puts a question to the solver.
func ask[T any](c *checker, question func(*logic.Solver) (T, error)) (none T, err error) {
	s, err := c.logic()
	if err != nil {
		return none, err
	}
	return question(s)
}

func (c *checker) explain() *explain.Reasons {
	if c.reasons == nil {
		c.reasons = explain.New(c.w, c.reach)
	}
	return c.reasons
}

func (c *checker) prove(sentence string) { c.Proved = append(c.Proved, sentence) }

func (c *checker) leaveOpen(kind string, err error, format string, args ...any) {
	c.Open, c.unsettled = append(c.Open, fmt.Sprintf(format, args...)), append(c.unsettled, kind)
	c.Stopped = cmp.Or(c.Stopped, err)
}

// add lists a finding, as accepted if one of the acceptances of its kind fits.
func (c *checker) add(f Finding, fits func(index int) bool) {
	for i := range c.w.Accepted {
		if a := &c.w.Accepted[i]; a.Kind == f.Kind && a.Item == f.Item && (fits == nil || fits(i)) {
			c.matched[i], f.Accepted = true, cmp.Or(f.Accepted, a)
		}
	}
	c.Findings = append(c.Findings, f)
}

func (c *checker) compareLimit() {
	w, route := c.w, c.route
	if w.Limit == world.NoLimit {
		return
	}
	var err error
	if !route.Found || route.Cost > w.Limit {
		route, err = engine.Solve(c.b, w, answer.Query{CostOnly: true})
	}
	switch {
	case route.Found && route.Cost <= w.Limit:
		c.prove(fmt.Sprintf("a win fits the limit of %d: one costs %d", w.Limit, route.Cost))
	case route.Decided && route.Found:
		c.add(Finding{Kind: overLimit, Message: fmt.Sprintf("the cheapest win costs %d, and the limit is %d", route.Cost, w.Limit)}, nil)
	case !route.Decided && route.LowerBound > w.Limit && (route.Found || c.route.Found):
		c.add(Finding{Kind: overLimit, Message: fmt.Sprintf("every win costs at least %d, and the limit is %d", route.LowerBound, w.Limit)}, nil)
	case !route.Decided:
		c.leaveOpen(overLimit, err, "whether a win fits the limit of %d", w.Limit)
	}
}
