package engine

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/latchkey/latchkey/internal/compile/lower"
	"github.com/latchkey/latchkey/internal/compile/simplify"
	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/engine/symbolic"
	"github.com/latchkey/latchkey/internal/engine/witness"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/plumbing/bug"
)

// What each way to find the fatal places gets, in work of which 1<<25 take about a second.
var (
	diagramWork  = 1 << 24
	listingWork  = 1 << 23
	samplingWork = 1 << 26
	// idleSamples is how many wasteful plays in a row may find no new place before sampling ends.
	idleSamples = 6
)

// A Census is the soft-locks of a world. Each place of a fatal move is in one of them.
type Census struct {
	Locks      []Softlock // the cheapest witness first
	IsCheapest bool       // no play that ends in a fatal move costs less than that
}

// A census is one under way.
type census struct {
	*tracer
	question   *witness.Question
	routes     map[world.Cell]witness.Route // the shortest known, by the place of the fatal move
	isExact    map[world.Cell]bool          // there is no cheaper route for that place
	isCheapest bool

	analysis *symbolic.Analysis // once it has found all fatal edges
	stage    *simplify.Stage    // its task
	fatal    map[world.Cell]fatalMove
}

// A fatalMove is an edge of the map, and the one of the symbolic engine's task that it is.
type fatalMove struct{ onMap, analysed *task.Edge }

// AllSoftlocks returns every soft-lock of a winnable world. If the error is not nil, they are those that were found.
//
// Decision diagrams find all places at once, and a list of the states does where those are few. If neither is soon done,
// wasteful plays find what they can before the diagrams get the rest of the budget.
func (q *Inquiry) AllSoftlocks() (Census, error) {
	first, err := q.findSoftlocks()
	if len(first) == 0 || bug.Is(err) {
		return Census{}, err
	}
	for i := range first {
		first[i].Places = []world.Cell{first[i].At}
	}
	t, err := newTracer(q.b, q.w, lower.Focus{}, unlimitedWork)
	if t == nil {
		return Census{Locks: first}, cmp.Or(err, q.b.Check(), budget.ErrMemory)
	}
	c := &census{tracer: t, question: t.loss(), routes: map[world.Cell]witness.Route{}, isExact: map[world.Cell]bool{}}
	stopped := c.analyse(diagramWork)
	if isListed, err := c.list(); isListed || bug.Is(err) {
		stopped = err
	}
	if stopped != nil && !bug.Is(stopped) {
		if stopped = c.sample(first); stopped == nil {
			stopped = c.analyse(unlimitedWork)
		}
	}
	if bug.Is(stopped) {
		return Census{}, stopped
	}
	locks, err := c.locks(first)
	if bug.Is(err) {
		return Census{}, err
	}
	return Census{locks, c.isCheapest}, cmp.Or(stopped, err)
}

// analyse has the symbolic engine find the fatal places, and from then on tell which states are lost.
func (c *census) analyse(work int) (err error) {
	b := c.share(work)
	mark, stage := b.Mark(), c.Regions
	defer func() {
		if err != nil {
			b.Release(mark)
		}
	}()
	for _, pass := range [...]func(*simplify.Stage, *budget.Budget) (*simplify.Stage, error){(*simplify.Stage).Joint, (*simplify.Stage).Doorways} {
		if stage, err = pass(stage, b); err != nil {
			return err
		}
	}
	analysis, err := symbolic.New(b, stage.Task)
	if err == answer.ErrUnsuited {
		return c.listAll(work)
	} else if err != nil {
		return err
	}
	edges, err := analysis.FatalEdges()
	crossings := map[witness.Crossing]*task.Edge{}
	for i := 0; i < len(edges) && err == nil; i++ {
		var play task.Play
		if play, err = stage.BackTo(b, c.Regions, task.Play{{Edge: *edges[i]}}); err == nil {
			crossings[witness.Crossing{From: play[0].From, To: play[0].To, Rule: play[0].Rule}] = edges[i]
		}
	}
	if err != nil {
		return err
	}
	c.analysis, c.stage, c.fatal = analysis, stage, map[world.Cell]fatalMove{}
	for _, e := range c.Moves() {
		if analysed := crossings[c.CrossingOf(e)]; analysed != nil {
			c.fatal[placeOf(e.Label)] = fatalMove{e, analysed}
		}
	}
	c.question.Shows = func(s *task.State) (bool, error) {
		if !stage.Forth(s) {
			return false, bug.Errorf("a state that a play came to is not one of the task")
		}
		return !analysis.WinRemains(s), nil
	}
	return nil
}

// list looks at the states, cheapest first, and reports whether it saw them all.
func (c *census) list() (isWhole bool, err error) {
	err = c.listAll(listingWork)
	return err == nil, err
}

// listAll goes on until it has a route for every finding, if the places are known, or else to the end.
func (c *census) listAll(work int) error {
	b := c.share(work)
	groups, search := groupPlaces(c.w, slices.Collect(maps.Keys(c.fatal))), c.NewSearch(c.question)
	c.question.Wants = func(label int32) bool { return !c.isExact[placeOf(label)] }
	for c.analysis == nil || len(groups) > 0 {
		route, err := search.Next(b, math.MaxInt)
		if route == nil {
			return err
		}
		place := c.note(route)
		c.isExact[place], c.isCheapest = true, true
		groups = slices.DeleteFunc(groups, func(group []world.Cell) bool { return slices.Contains(group, place) })
	}
	return nil
}

// note keeps a route if it is the shortest to its place, and returns that.
func (c *census) note(route witness.Route) world.Cell {
	place := placeOf(route[len(route)-1].Label)
	if known := c.routes[place]; known == nil || route.Cost() < known.Cost() {
		c.routes[place] = route
	}
	return place
}

// sample looks for places by playing on from just before each fatal move that is known, where little is to spare.
func (c *census) sample(first []Softlock) error {
	c.question.Wants = nil
	rough := c.NewSearch(c.question)
	rough.Rough = true
	if route, _ := rough.Next(c.share(roughWork), math.MaxInt); route != nil {
		c.note(route)
	}
	b := c.share(samplingWork)
	for _, lock := range first {
		if route, _ := c.Route(b, c.question, c.lowering.Steps(lock.Play), nil); route != nil {
			c.note(route)
		}
	}
	c.question.Wants = func(label int32) bool { return c.routes[placeOf(label)] == nil }
	random := rand.New(rand.NewPCG(1, 2))
	for idle := 0; idle < idleSamples && len(c.routes) > 0; idle++ {
		places := slices.Sorted(maps.Keys(c.routes))
		from := c.routes[places[random.IntN(len(places))]]
		if idle%2 == 1 {
			from = from[:1]
		}
		if err := c.Sample(b, c.question, from[:len(from)-1], random, func(route witness.Route) { c.note(route); idle = -1 }); err != nil {
			return cmp.Or(onlyBug(err), c.whole.Check())
		}
	}
	return nil
}

// locks returns a soft-lock for each group of places. One of the first that lies in no group stays as it is.
func (c *census) locks(first []Softlock) (locks []Softlock, stopped error) {
	places := slices.AppendSeq(slices.Collect(maps.Keys(c.fatal)), maps.Keys(c.routes))
	for _, lock := range first {
		places = append(places, lock.At)
	}
	for _, group := range groupPlaces(c.w, places) {
		var found *answer.Witness
		route, err := c.routeTo(group)
		if route != nil {
			if found, err = c.witnessOf(route, c.isNotWon); err == nil && !slices.Contains(group, found.At) {
				err = bug.Errorf("the witness of a soft-lock ends in none of its places")
			}
		} else if i := slices.IndexFunc(first, func(lock Softlock) bool { return slices.Contains(group, lock.At) }); i >= 0 {
			found = &first[i].Witness
		} else if err == nil {
			err = bug.Errorf("no play was found for a move that is fatal")
		}
		if bug.Is(err) {
			return nil, err
		} else if found == nil {
			stopped = err
			continue
		}
		locks = append(locks, Softlock{*found, lower.Acceptances(c.w, found.At), group})
	}
	slices.SortStableFunc(locks, func(a, b Softlock) int { return cmp.Compare(a.Cost, b.Cost) })
	return locks, stopped
}

// routeTo returns a short route whose fatal move is in one of the places.
func (c *census) routeTo(group []world.Cell) (best witness.Route, err error) {
	isExact := false
	for _, place := range group {
		if route := c.routes[place]; route != nil && (best == nil || route.Cost() < best.Cost()) {
			best, isExact = route, c.isExact[place]
		}
	}
	c.question.Wants = func(label int32) bool { return slices.Contains(group, placeOf(label)) }
	if move, isKnown := c.fatal[group[0]]; best == nil && isKnown {
		b := c.share(unlimitedWork)
		c.analysis.Spend(b)
		play, err := c.analysis.Witness(move.analysed)
		if err == nil {
			play, err = c.stage.Back(b, play)
		}
		if err == nil {
			best, err = c.Route(b, c.question, play, move.onMap)
		}
		if err != nil {
			return nil, err
		}
	}
	if best != nil && !isExact {
		best, err = c.Shorten(c.share(leavingWork), c.question, best)
	}
	return best, onlyBug(err)
}
