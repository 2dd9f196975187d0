package engine

import (
	"math"
	"slices"

	"github.com/latchkey/latchkey/internal/compile/lower"
	"github.com/latchkey/latchkey/internal/compile/simplify"
	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/engine/witness"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/plumbing/bug"
)

// What a plain check spends on one witness, in work of which 1<<25 take about a second.
const (
	mapWork = 1 << 22
	// cheapestWork finds the cheapest in nearly all worlds of a few thousand states.
	cheapestWork = 1 << 17
	// doorsWork does for the diagrams of 40 doors. Their witnesses were up to three times as short as those of careless plays.
	doorsWork   = 1 << 19
	leavingWork = 1 << 22
)

// A tracer finds short plays in a world. It has an inquiry of its own, in which moves have their costs and places.
type tracer struct {
	*Inquiry
	*witness.Map
	whole *budget.Budget // of which each step gets a share
}

// newTracer returns nil if the world is too large for so much work, or with a bug.
func newTracer(b *budget.Budget, w *world.World, focus lower.Focus, work int) (*tracer, error) {
	focus.Costs, focus.Places = true, true
	t := &tracer{Inquiry: ask(b, w, focus), whole: b}
	share := t.share(work)
	err := t.lower()
	if err == nil {
		t.Map, err = witness.New(share, &t.lowering.Lazy)
	}
	if err != nil {
		return nil, onlyBug(err)
	}
	return t, nil
}

// share returns the budget of the next step, which holds on to the memory of those before.
func (t *tracer) share(work int) *budget.Budget {
	share := t.whole.Share(work, t.b.Mark())
	t.charge(share)
	t.failed = nil
	return share
}

func onlyBug(err error) error {
	if bug.Is(err) {
		return err
	}
	return nil
}

// loss is the question whether no win remains.
func (t *tracer) loss() *witness.Question {
	return &witness.Question{IsLoss: true, Shows: func(s *task.State) (bool, error) {
		r, err := t.prepare(&t.lean)
		if err != nil {
			return false, err
		}
		remains, err := r.stage.Onward(t.b, s, r.WinRemains)
		return !remains, err
	}}
}

func placeOf(label int32) world.Cell { return lower.Place(&task.Edge{Label: label}) }

// routeLike returns a route that does what the play does, up to where it first shows the fault; or nil.
func (t *tracer) routeLike(b *budget.Budget, q *witness.Question, play *world.Play) (witness.Route, error) {
	steps := t.lowering.Steps(play)
	if len(steps) == 0 {
		return nil, nil
	}
	return t.Route(b, q, t.OnRegions(steps), steps[len(steps)-1].Label)
}

// witnessOf replays a route on the world. That has a budget of its own, so that what was found in time can be shown.
func (t *tracer) witnessOf(route witness.Route, shows func(*world.State) bool) (*answer.Witness, error) {
	steps, err := t.Expand(budget.Unbounded(), route)
	if err != nil {
		return nil, err
	}
	return verifyWitness(t.w, t.lowering.Raise(steps), shows)
}

// shorten returns the cheapest witness if that is soon found, and otherwise one from which no errand can be left out.
func (t *tracer) shorten(q *witness.Question, found *answer.Witness, shows func(*world.State) bool) (*answer.Witness, error) {
	var moves *fatalMoves
	var err error
	if q.IsLoss {
		if moves, err = findFatalDoors(t.share(doorsWork), t.Map); bug.Is(err) {
			return nil, err
		} else if err == nil {
			q.Shows = moves.isLost
		}
	}
	route, err := t.NewSearch(q).Undercut(t.share(cheapestWork), found.Cost, cheapestWork)
	if err != nil && !bug.Is(err) {
		route, err = t.leaveOut(q, found, moves)
	}
	if route == nil || route.Cost() >= found.Cost || bug.Is(err) {
		return found, onlyBug(err)
	}
	return t.witnessOf(route, shows)
}

// leaveOut shortens the witness, or a cheaper one of the fatal moves, which may be nil.
func (t *tracer) leaveOut(q *witness.Question, found *answer.Witness, moves *fatalMoves) (witness.Route, error) {
	b := t.share(leavingWork)
	route, err := t.routeLike(b, q, found.Play)
	if moves != nil && err == nil {
		route, err = moves.undercut(b, q, route)
	}
	if route == nil || err != nil {
		return route, err
	}
	return t.Shorten(b, q, route)
}

// shortenSoftlocks gives each a shorter witness, whose fatal move the same acceptances name.
func (q *Inquiry) shortenSoftlocks(locks []Softlock) error {
	if q.Hasty || len(locks) == 0 {
		return nil
	}
	t, err := newTracer(q.b, q.w, lower.Focus{}, mapWork)
	for i := 0; t != nil && i < len(locks); i++ {
		lock, question := &locks[i], t.loss()
		if len(q.w.Accepted) > 0 {
			question.Wants = func(label int32) bool { return slices.Equal(lower.Acceptances(q.w, placeOf(label)), lock.Accepted) }
		}
		shorter, err := t.shorten(question, &lock.Witness, q.isNotWon)
		if err != nil {
			return err
		}
		lock.Witness = *shorter
	}
	return err
}

// shortWitness is witness for a play that never gains an item, and ends when it is won or, unless that is negative, gains the other.
func (q *Inquiry) shortWitness(stage *simplify.Stage, play task.Play, skipped, gained world.Item, shows func(*world.State) bool) (*answer.Witness, error) {
	found, err := q.witness(stage, play, shows)
	if err != nil || q.Hasty || len(found.Play.Turns) == 0 {
		return found, err
	}
	t, err := newTracer(q.b, q.w, lower.Focus{Pickups: true}, mapWork)
	if t == nil {
		return found, err
	}
	l, question := t.lowering, &witness.Question{Banned: t.givers(skipped)}
	question.Shows = func(s *task.State) (bool, error) {
		var marks task.Mark
		for _, n := range s.At[:l.Players] {
			marks |= l.Mark(n)
		}
		return l.WinsAt(s, marks), nil
	}
	if gained >= 0 {
		givers := slices.Collect(t.givers(gained).Cells())
		question.Shows = func(s *task.State) (bool, error) { return slices.ContainsFunc(givers, s.Used.Has), nil }
	}
	return t.shorten(question, found, shows)
}

const unlimitedWork = math.MaxInt / 4
