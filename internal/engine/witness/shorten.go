package witness

import (
	"slices"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// Route returns a route that does what a play of the source does, up to where it first shows the fault; or nil if it finds none.
// If last is not nil, that move is made in place of the play's last, which must be the same crossing.
func (m *Map) Route(b *budget.Budget, q *Question, play task.Play, last *task.Edge) (Route, error) {
	errands := m.errandsOf(play)
	if last != nil {
		errands[len(errands)-1].label = last.Label
	}
	return m.attempt(b, q, errands, false, nil)
}

// Shorten leaves errands out of a route, in ever smaller runs, until none can be. It tries doing the nearest first, too.
// If the budget ends, it returns the shortest so far.
func (m *Map) Shorten(b *budget.Budget, q *Question, route Route) (Route, error) {
	var err error
	errands := m.errandsOfRoute(q, route)
	improves := func(fewer []errand, nearestFirst bool) bool {
		var shorter Route
		if shorter, err = m.attempt(b, q, fewer, nearestFirst, route); shorter != nil {
			route, errands = shorter, m.errandsOfRoute(q, shorter)
		}
		return shorter != nil
	}
	for run := len(errands); err == nil; {
		improved := improves(errands, true)
		for end := len(errands); end > 0 && err == nil; end = min(end-run, len(errands)) {
			improved = improves(slices.Concat(errands[:max(end-run, 0)], errands[end:]), false) || improved
		}
		if run == 1 && !improved {
			break
		}
		run = max(min(run, len(errands))/2, 1)
	}
	return route, err
}

// attempt returns the errands' route up to where it first shows the fault, if that is wanted and shorter than the one to beat, if any.
func (m *Map) attempt(b *budget.Budget, q *Question, errands []errand, nearestFirst bool, toBeat Route) (Route, error) {
	route, end, err := m.run(b, q, errands, nearestFirst)
	if err != nil || route == nil || slices.Equal(route, toBeat) {
		return nil, err
	}
	if shows, err := m.shows(b, q, end); !shows || err != nil {
		return nil, err
	}
	if route, err = m.cut(b, q, route); err != nil || !q.wants(route[len(route)-1].Label) || toBeat != nil && route.Cost() >= toBeat.Cost() {
		return nil, err
	}
	return route, nil
}

// cut ends a route that shows the fault where it first does. That is often near its end, so it gallops back before it bisects.
func (m *Map) cut(b *budget.Budget, q *Question, route Route) (Route, error) {
	clear, shown := 0, len(route)
	for stride := 1; shown-clear > 1; stride *= 2 {
		moves, s := max(shown-min(stride, shown), (clear+shown)/2), m.Start.Clone()
		for _, step := range route[:moves] {
			m.play(q, s, step)
		}
		if shows, err := m.shows(b, q, s); err != nil {
			return nil, err
		} else if shows {
			shown = moves
		} else {
			clear = moves
		}
	}
	return route[:shown], nil
}

// errandsOfRoute is errandsOf for a route of the map.
func (m *Map) errandsOfRoute(q *Question, route Route) (errands []errand) {
	s := m.Start.Clone()
	for i, step := range route {
		e := errand{step.Player, step.Label, m.source.plain[step.Rule], -1}
		if _, isStroll := m.stroll(q, s, step); i == len(route)-1 {
			e.from = m.regionOf(step.From)
			errands = append(errands, e)
		} else if !isStroll || m.Players > 1 && step.Rule != task.Free {
			errands = append(errands, e)
		}
		m.play(q, s, step)
	}
	return errands
}
