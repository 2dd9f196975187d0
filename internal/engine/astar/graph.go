package astar

import (
	"errors"
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/plumbing/frontier"
)

// A graph has a node wherever a player may stand after something has happened, and an edge for each walk over plain
// cells that ends in such a move. It ignores what the player holds.
type graph struct {
	w      *world.World
	budget *budget.Budget
	interest
	scanner
	cellsOnly bool
	steps     []step // scratch
	entered   []world.Thing

	numbers frontier.Table // of the nodes, by cell
	nodes   []node
	edges   []edge
	entries []entry
	things  []*world.Kind // that act once
	thingOf map[world.ThingID]int32
	starts  []int32

	waypoints bitrow.Plane // exits, and their neighbours if stepping off one can matter
	crowded   bitrow.Plane // plain cells among so many things that each is a node
}

// outside is the cell of the node that stands for the whole ring.
const outside world.Cell = 0

type node struct {
	cell       world.Cell
	first, end int32 // of its edges
	onExit     bool
	bypassed   bool // every walk through it has a twin around it that is no dearer
}

type edge struct {
	cost       int
	to         int32
	first, end int32 // of its entries
	from       world.Cell
	dir        world.Dir
	// pause: with several players, this one may have to wait here while another moves, even if the ledger is the same.
	pause bool
}

// An entry is a thing that an edge's last move enters.
type entry struct {
	*world.Kind
	thing int32 // or -1 if each entry is like the last
}

// A region with n things around it has n × n edges. Past this many from one node, its cells are cheaper to keep.
const (
	mostEdges        = 400
	mostEdgesInCrowd = 48
)

func (g *graph) edgesOf(id int32) []edge { return g.edges[g.nodes[id].first:g.nodes[id].end] }

func (g *graph) entriesOf(e *edge) []entry { return g.entries[e.first:e.end] }

func (g *graph) cellsOf(id int32) []world.Cell {
	if c := g.nodes[id].cell; c != outside {
		return []world.Cell{c}
	}
	return g.w.Ring
}

func (g *graph) contract() error {
	w := g.w
	if err := g.budget.Take(len(w.Codes) + 3*8*w.Words()); err != nil {
		return err
	}
	g.came, g.crowded = bitrow.Zeroed(g.came, len(w.Codes)), make(bitrow.Plane, w.Words())
	g.markWaypoints()
	g.numbers.Reset(1)
	if err := g.reserve(world.MaxPlayers); err != nil {
		return err
	}
	for _, c := range w.Starts {
		g.starts = append(g.starts, g.nodeAt(c))
	}
	if len(w.Starts) == 0 {
		g.starts = append(g.starts, g.nodeAt(outside))
	}
	for _, t := range w.PickupsUnder(w.Starts) {
		g.thingNumber(t)
	}
	most := mostEdges
	if g.planeOf(g.acts).Count()+g.waypoints.Count() > mostEdges {
		most = mostEdgesInCrowd
	}
	for id := int32(0); int(id) < len(g.nodes); id++ {
		if err := g.addEdges(id, most); err != nil {
			return err
		}
	}
	return nil
}

// planeOf returns the cells that have a thing of such a kind.
func (g *graph) planeOf(test func(*world.Kind) bool) bitrow.Plane {
	return g.w.Plane(nil, func(_ world.TileID, t *world.Tile) bool {
		return slices.ContainsFunc(t.Parts, func(p world.Part) bool { return test(p.Kind) })
	})
}

func (g *graph) markWaypoints() {
	w := g.w
	g.waypoints = make(bitrow.Plane, w.Words())
	if !g.testExit {
		return
	}
	for _, c := range w.Exits {
		g.waypoints.Add(c)
		for d := world.Dir(0); d < world.Dirs && (w.Players() > 1 || !w.Win.Monotone()); d++ {
			g.waypoints.Add(c + w.Step(d))
		}
	}
}

func (g *graph) reserve(edges int) error {
	return errors.Join(g.numbers.Reserve(g.budget, edges), budget.Grow(g.budget, &g.nodes, edges),
		budget.Grow(g.budget, &g.edges, edges), budget.Grow(g.budget, &g.entries, edges))
}

func (g *graph) nodeAt(c world.Cell) int32 {
	id, fresh := g.numbers.Add([]uint64{uint64(c)})
	if fresh {
		g.nodes = append(g.nodes, node{cell: c, onExit: g.w.Tile(c).Flags&world.Exit != 0})
	}
	return id
}

func (g *graph) thingNumber(t world.Thing) int32 {
	if !g.actsOnce(t.Kind) || g.forgetful {
		return -1
	}
	number, ok := g.thingOf[t.ID]
	if !ok {
		number, g.things = int32(len(g.things)), append(g.things, t.Kind)
		g.thingOf[t.ID] = number
	}
	return number
}

func (g *graph) addEdges(id int32, most int) error {
	origins := g.cellsOf(id)
	steps, entered := g.steps[:0], g.entered[:0]
	defer func() { g.steps, g.entered = steps, entered }()
	collect := func(s *step) bool {
		twin := func(t step) bool {
			return t.Target == s.Target && t.Landing == s.Landing && g.w.Tile(t.from).Flags&world.Grouped == 0
		}
		if len(steps) > mostEdges || g.w.Tile(s.from).Flags&world.Grouped != 0 || !slices.ContainsFunc(steps, twin) {
			steps = append(steps, *s)
			entered = append(entered, s.Entered...)
			steps[len(steps)-1].Entered = entered[len(entered)-len(s.Entered):]
		}
		return len(steps) <= most
	}
	isStop := func(c world.Cell) bool { return g.cellsOnly || g.waypoints.Has(c) || g.crowded.Has(c) }
	if err := g.scan(origins, isStop, collect, 0); err != nil {
		return err
	}
	if len(steps) > most {
		for _, c := range g.touched {
			g.crowded.Add(c)
		}
		steps, most = steps[:0], far
		if err := g.scan(origins, func(world.Cell) bool { return true }, collect, 0); err != nil {
			return err
		}
	}
	known := len(g.things)
	if err := g.reserve(len(steps)); err != nil {
		return err
	}
	g.nodes[id].first = int32(len(g.edges))
	for i := range steps {
		g.addEdge(&steps[i])
	}
	g.nodes[id].end = int32(len(g.edges))
	const bytesPerThing = 48
	return g.budget.Take((len(g.things) - known) * bytesPerThing)
}

func (g *graph) addEdge(s *step) {
	e := edge{cost: s.cost, to: g.nodeAt(s.Landing), first: int32(len(g.entries)), from: s.from, dir: s.dir}
	e.pause = g.waypoints.Has(s.Landing) || g.waypoints.Has(s.from)
	for _, t := range s.Entered {
		g.entries = append(g.entries, entry{t.Kind, g.thingNumber(t)})
		e.pause = e.pause || g.canShut(t.Kind)
	}
	e.end = int32(len(g.entries))
	g.edges = append(g.edges, e)
}

// findBypassed marks the nodes that nobody needs to pass through, such as a key's cell in the middle of a room.
func (g *graph) findBypassed() {
	const mostPairs = 1 << 24
	if len(g.edges)*len(g.edges)/len(g.nodes) > mostPairs || g.w.Has&(world.Grouped|world.Bump|world.Link) != 0 {
		return
	}
	for id := range g.nodes {
		g.nodes[id].bypassed = !g.waypoints.Has(g.nodes[id].cell)
	}
	direct := make([]int, len(g.nodes)) // 1 + the cost of the edge from the node in hand
	for id := range int32(len(g.nodes)) {
		for _, e := range g.edgesOf(id) {
			direct[e.to] = 1 + e.cost
		}
		for _, in := range g.edgesOf(id) {
			through := &g.nodes[in.to]
			through.bypassed = through.bypassed && !in.pause
			for i := through.first; i < through.end && through.bypassed; i++ {
				out := &g.edges[i]
				through.bypassed = direct[out.to] > 0 && direct[out.to]-1 <= in.cost+out.cost
			}
		}
		for _, e := range g.edgesOf(id) {
			direct[e.to] = 0
		}
	}
}
