package engine

import (
	"cmp"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/latchkey/latchkey/internal/compile/lower"
	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/engine/witness"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/plumbing/bug"
)

// What each way to find the fatal places gets, in work of which 1<<25 take about a second.
const (
	// diagramHeadStart settles the 64 rooms and 10 switches of the tangled dungeons, and ten floors of a tower with 71 doors.
	diagramHeadStart = 1 << 26
	// glanceWork lists the states of a dungeon of 12 doors, and listingWork finds the cheapest loss in those ten floors.
	glanceWork, listingWork = 1 << 19, 1 << 23
	roughWork, samplingWork = 1 << 20, 1 << 26
)

// listsStates is switched off by tests, whose worlds are too small for anything else to be needed.
var listsStates = true

// idleSamples is how many wasteful plays in a row may find no new place before sampling ends.
const idleSamples = 6

// listingTurns: once a short list has not been enough, the diagrams are the better bet by about so much.
const listingTurns = 8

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

	*fatalMoves // once they are all known
}

// AllSoftlocks returns every soft-lock of a winnable world. If the error is not nil, they are those that were found.
//
// Decision diagrams find all places at once, and so does a list of the states where those are few. If neither is soon done,
// wasteful plays find what they can meanwhile.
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
	stopped := c.findPlaces(first)
	if c.fatalMoves != nil {
		c.question.Shows, q.purse = c.isLost, purse{lowering: c.lowering, stage: c.Regions, diagrams: c.diagrams}
		stopped = onlyBug(c.list(glanceWork))
	}
	if bug.Is(stopped) {
		return Census{}, stopped
	}
	locks, err := c.locks(first)
	if err == nil && stopped == nil && !c.isCheapest && listsStates {
		err = onlyBug(c.undercut(locks))
	}
	if bug.Is(err) {
		return Census{}, err
	}
	return Census{locks, c.isCheapest}, cmp.Or(stopped, err)
}

// undercut looks for a cheaper witness than the first of all the soft-locks has, as long as that looks affordable.
func (c *census) undercut(locks []Softlock) error {
	c.question.Wants = nil
	route, err := c.NewSearch(c.question).Undercut(c.share(listingWork), locks[0].Cost, listingWork)
	if c.isCheapest = err == nil; route == nil {
		return err
	}
	found, err := c.witnessOf(route, c.isNotWon)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(locks, func(lock Softlock) bool { return slices.Contains(lock.Places, found.At) })
	if i < 0 {
		return bug.Errorf("a move that was seen to be fatal is not among all that are")
	}
	locks[i].Witness = *found
	sortByCost(locks)
	return nil
}

func sortByCost(locks []Softlock) {
	slices.SortStableFunc(locks, func(a, b Softlock) int { return cmp.Compare(a.Cost, b.Cost) })
}

// findPlaces races the diagrams with the searches, and returns nil if one of them has found every place.
func (c *census) findPlaces(first []Softlock) (stopped error) {
	whole, isOver := c.whole, false
	defer func() { c.whole = whole }()
	finish := func(err error) bool {
		if !isOver && err != answer.ErrUnsuited {
			stopped, isOver = err, err == nil || bug.Is(err)
		}
		return isOver
	}
	headStart := diagramHeadStart
	if c.w.Has&world.Block != 0 { // the diagrams of three blocks in a room take seconds, and their list milliseconds
		headStart = 0
	}
	c.share(unlimitedWork).Race(headStart,
		func(b *budget.Budget) bool {
			moves, err := findFatalMoves(b, c.Map)
			if err == nil && !isOver {
				c.fatalMoves = moves
			}
			return finish(err)
		},
		func(b *budget.Budget) bool {
			c.whole = b
			err := c.list(listingWork)
			if err != nil && !bug.Is(err) {
				if err = c.sample(first); err == nil {
					b.Yield(listingTurns)
					err = c.list(unlimitedWork)
				}
			}
			return finish(err)
		})
	return stopped
}

// list looks at the states, cheapest first: until it has a route for every finding if the places are known, or else at all.
func (c *census) list(work int) error {
	if !listsStates {
		return answer.ErrUnsuited
	}
	b := c.share(work)
	defer b.Release(b.Mark())
	var groups [][]world.Cell
	isKnown, search := c.fatalMoves != nil, c.NewSearch(c.question)
	if isKnown {
		groups = groupPlaces(c.w, slices.Collect(maps.Keys(c.byPlace)))
	}
	c.question.Wants = func(label int32) bool { return !c.isExact[placeOf(label)] }
	groups = slices.DeleteFunc(groups, func(group []world.Cell) bool {
		return slices.ContainsFunc(group, func(place world.Cell) bool { return c.isExact[place] })
	})
	for !isKnown || len(groups) > 0 {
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
		if route, _ := c.routeLike(b, c.question, lock.Play); route != nil {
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
	places := slices.Collect(maps.Keys(c.routes))
	if c.fatalMoves != nil {
		places = slices.AppendSeq(places, maps.Keys(c.byPlace))
	}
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
	sortByCost(locks)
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
	if best == nil && c.fatalMoves != nil {
		if best, err = c.routeOf(c.share(unlimitedWork), c.question, group[0]); err != nil {
			return nil, err
		}
	}
	if best != nil && !isExact {
		best, err = c.Shorten(c.share(leavingWork), c.question, best)
	}
	return best, onlyBug(err)
}
