package explain

import (
	"cmp"
	"slices"

	"github.com/latchkey/latchkey/internal/compile/lower"
	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/model/world"
)

// An inquiry is what is known of all plays from one state, and the clauses that have been found from it.
type inquiry struct {
	*Reasons
	from    *task.State
	past    *history            // nil at the start of the world
	hope    *task.Relaxation    // over the edges that are not refuted
	refuted map[*task.Edge]bool // if not nil, the facts are exact: the edges that no play crosses
	ways    *ways               // with a toll on each edge that no play crosses

	asked     bool
	exact     *inquiry
	writers   map[int32][]*task.Edge // by variable
	obstacles map[*task.Edge]obstacle
	shortages map[want]clause
	endings   map[want]clause
	purses    map[int32]*purse
	entered   map[int]bool // by floor
	breachOf  []int32      // by cell: an index in breaches, or 0
	breaches  []breach
}

// inquire returns nil if the budget runs out.
func (r *Reasons) inquire(from *task.State, past *history, refuted map[*task.Edge]bool) *inquiry {
	const bytesPerEdge = 32 // if it waits
	if !r.spend(len(r.Edges), bytesPerEdge*len(r.Edges)) {
		return nil
	}
	q := &inquiry{Reasons: r, from: from, past: past, refuted: refuted, hope: r.NewRelaxation(),
		obstacles: map[*task.Edge]obstacle{}, shortages: map[want]clause{}, endings: map[want]clause{}, purses: map[int32]*purse{}, entered: map[int]bool{}}
	q.hope.Run(from, q.allowed)
	q.ways = q.sweep(0, q.tollAfter)
	return q
}

// exactly returns the inquiry with exact facts, or nil if they are too dear.
func (q *inquiry) exactly() *inquiry {
	if !q.asked && !q.stopped {
		q.asked = true
		if refuted := q.uncrossable(); refuted != nil {
			q.exact = q.inquire(q.from, q.past, refuted)
		}
	}
	if q.stopped {
		return nil
	}
	return q.exact
}

func (q *inquiry) allowed(e *task.Edge) bool { return !q.refuted[e] && !q.endsPlay(e.From) }

func (q *inquiry) endsPlay(n task.Node) bool {
	return q.untilWon && q.Marks[n] == task.Exit && q.Win[task.Exit] == task.True
}

// crossed reports whether some play may cross the edge.
func (q *inquiry) crossed(e *task.Edge) bool {
	return q.hope.Has[e.From] && q.allowed(e) && q.hope.Allows(&q.Rules[e.Rule])
}

func (q *inquiry) may(c *task.Cond) bool { return c.MayBe(true, &q.hope.Least, &q.hope.Most) }

// tollAfter charges for the edges that no play crosses, and for those beyond that would stop it too.
func (q *inquiry) tollAfter(before int, e *task.Edge) int {
	r := &q.Rules[e.Rule]
	if q.hope.Has[e.From] && q.crossed(e) || !q.hope.Has[e.From] && q.hope.Allows(r) {
		return before
	}
	// After a fatal move, what was open just before it is the likelier cause.
	toll := before + 8
	if q.past != nil && q.Allows(r, q.past.before) {
		toll = before + 1
	}
	r.Guard.Atoms(func(atom *task.Cond, negated bool) {
		switch trait, cell := q.meaning(atom); {
		case toll < 0 || negated:
		case trait == world.Checkpoint: // a home that cannot be had is no way to get there
			toll = -1
		case trait == world.Block && cell == lower.Place(e): // nor is a push the way to go where a step would do
			toll += 8
		}
	})
	return toll
}

// meaning is what the lowering means by an atom's variable, and 0 for an item or a thing.
func (q *inquiry) meaning(atom *task.Cond) (world.Flags, world.Cell) {
	if atom.Op != task.OpAtLeast {
		return 0, 0
	}
	return q.Lowering.Meaning(atom.Of)
}

func (q *inquiry) pickup(p world.Thing) goal {
	number := q.Lowering.ThingOf(p)
	return goal{way: q.ways.things[number], thing: p, at: p.First, number: number}
}

func (q *inquiry) exit() goal {
	w, y := q.w, q.ways.exit
	at := w.Exits[0]
	if y.via != nil {
		if at = lower.Place(y.via); w.Tile(at).Flags&world.Exit == 0 {
			at = q.exitIn(y.via.To)
		}
	}
	return goal{way: y, thing: thingWith(w, at, world.Exit), at: at, number: anExit}
}

// exitIn returns an exit cell of a node that is marked so.
func (q *inquiry) exitIn(n task.Node) world.Cell {
	return q.w.Exits[slices.IndexFunc(q.w.Exits, func(c world.Cell) bool { return q.SomeRegion(c, func(m task.Node) bool { return m == n }) })]
}

func (q *inquiry) name(g goal) string {
	switch {
	case g.called != "":
		return g.called
	case g.number == anExit && q.w.Has&world.Rooms != 0:
		return "the exit in " + siteName(q.w, g.at)
	case g.number >= 0:
		return Prize(q.w, g.thing, g.at)
	}
	return Name(q.w, g.thing, g.at)
}

// thingOn returns the first thing that passes the test among those that an edge acts on, and where it does.
func (q *inquiry) thingOn(e *task.Edge, test func(world.Thing) bool) (goal, bool) {
	w, place := q.w, lower.Place(e)
	cells := []world.Cell{place}
	if w.Has&world.Rooms != 0 && place != 0 {
		if site := w.Site(place); site.BothWays && q.RegionOf(site.To) == e.From {
			cells = append(cells, site.From, site.To)
		} else {
			cells = append(cells, site.To, site.From)
		}
	}
	for _, c := range cells {
		for _, t := range w.Things(c, nil) {
			if test(t) {
				return goal{thing: t, at: c, number: aSwitch}, true
			}
		}
	}
	return goal{}, false
}

// wayOver returns the best way that ends by the edge.
func (q *inquiry) wayOver(e *task.Edge) way {
	before := q.ways.nodes[e.From]
	toll := q.tollAfter(before.toll, e)
	return way{before.found && toll >= 0, toll, e, cmp.Or(before.blame, e)}
}

// writersOf returns the edges that may change a variable.
func (q *inquiry) writersOf(v int32) []*task.Edge {
	if q.writers == nil {
		q.writers = map[int32][]*task.Edge{}
		for i := range q.Edges {
			e := &q.Edges[i]
			note := func(amounts []task.Amount) {
				for _, a := range amounts {
					if list := q.writers[a.Var]; q.spend(1, 16) && (len(list) == 0 || list[len(list)-1] != e) {
						q.writers[a.Var] = append(list, e)
					}
				}
			}
			for deal := range q.Deals(&q.Rules[e.Rule], q.from.Used) {
				note(deal.Pay)
				note(deal.Gain)
			}
			note(q.Rules[e.Rule].Assign)
		}
	}
	return q.writers[v]
}
