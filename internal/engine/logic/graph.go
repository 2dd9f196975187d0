package logic

import (
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/bitrow"
)

// A graph has a node for each room in each layer, a layer being one setting of the folded switches.
// Node n is room n>>shift. A thing, here, is one that is used once: it spends or gives.
type graph struct {
	w       *world.World
	players int
	slots

	room   []int32      // by cell; 0 for a wall
	cellOf []world.Cell // by room: one of its cells
	shift  int
	mood   []uint8            // by node: its layer<<1, and 1 on an exit. `win` can tell no more about a node.
	wins   []*world.Condition // by layer

	edges             []edge // by the node that they leave
	shut              []edge // likewise, those that their layer shuts; they serve only to explain
	firstOut, firstIn []int32
	inward            []int32 // indexes of edges, by the node that they enter
	rules             []rule
	ruleOf            map[ruleKey]int32

	things     []*world.Kind
	thingsIn   []int32 // the things of each room, one room after another
	firstThing []int32 // by room
	thingOf    []int32 // by index in the world's Pickups
	steady     bool    // an edge that is open stays open
	tollsOnce  bool    // no path that repeats no node meets a thing twice
}

// An edge stands for all the moves from one node that act on the room via.
type edge struct{ from, to, via, rule int32 }

func (g *graph) nodes() int             { return len(g.cellOf) << g.shift }
func (g *graph) out(node int32) []edge  { return g.edges[g.firstOut[node]:g.firstOut[node+1]] }
func (g *graph) in(node int32) []int32  { return g.inward[g.firstIn[node]:g.firstIn[node+1]] }
func (g *graph) onExit(node int32) bool { return g.mood[node]&1 != 0 }

// thing returns one of the things that the edge's rule lists.
func (g *graph) thing(e *edge, part int32) int32 { return g.thingsIn[g.firstThing[e.via]+part] }

func (g *graph) carries(e *edge, thing int32) bool {
	return slices.ContainsFunc(g.rules[e.rule].parts, func(part int32) bool { return g.thing(e, part) == thing })
}

func (g *graph) newThingSet() bitrow.Plane { return make(bitrow.Plane, (len(g.things)+63)/64) }

// undoes reports whether an edge that passes leads straight back over e.
func (g *graph) undoes(e *edge, passes func(*edge) bool) bool {
	if e.from == e.to {
		return true
	}
	if out := g.out(e.to); len(out) <= len(g.in(e.from)) {
		for i := range out {
			if out[i].to == e.from && passes(&out[i]) {
				return true
			}
		}
		return false
	}
	return slices.ContainsFunc(g.in(e.from), func(i int32) bool { return g.edges[i].from == e.to && passes(&g.edges[i]) })
}

func (s *Solver) buildGraph(w *world.World) {
	s.graph = &graph{w: w, players: w.Players(), slots: surveySlots(w), rules: []rule{{lasting: true}}, ruleOf: map[ruleKey]int32{}}
	lone := s.loneCells()
	if s.labelRooms(lone); s.err != nil {
		return
	}
	if s.players == 1 && s.uses(foldSwitches) {
		s.chooseFolded()
	}
	for layer := range 1 << s.shift {
		s.wins = append(s.wins, s.inLayer(w.Win, layer))
	}
	s.mood = claim[uint8](s, s.nodes())
	for node := range s.mood {
		if s.mood[node] = uint8(node&(1<<s.shift-1)) << 1; w.Tile(s.cellOf[node>>s.shift]).Flags&world.Exit != 0 {
			s.mood[node]++
		}
	}
	s.listThings()
	s.connect(lone)
	s.indexInward()
	s.steady = !slices.ContainsFunc(s.rules, func(r rule) bool { return !r.lasting || len(r.toggles) > 0 })
}

const usedOnce = world.Spends | world.Gives

func (s *Solver) listThings() {
	w := s.w
	s.firstThing, s.thingOf = claim[int32](s, len(s.cellOf)), claim[int32](s, len(w.Pickups))
	s.tollsOnce = s.shift == 0
	grouped := map[world.ThingID]int32{}
	var here []world.Thing
	for room := 1; room < len(s.cellOf) && s.work(1); room++ {
		s.firstThing[room] = int32(len(s.thingsIn))
		here = w.Things(s.cellOf[room], here[:0])
		for _, t := range here {
			if t.Flags&usedOnce == 0 {
				continue
			}
			index, known := grouped[t.ID]
			if s.tollsOnce = s.tollsOnce && !known; !known {
				index = int32(len(s.things))
				push(s, &s.things, t.Kind)
			}
			if t.ID < 0 {
				grouped[t.ID] = index
			}
			if push(s, &s.thingsIn, index); t.Flags&world.Gives != 0 {
				s.thingOf[w.PickupIndex(t)] = index
			}
		}
	}
}

func (g *graph) cellSteps() (steps [world.Dirs]world.Cell) {
	for d := range world.Dirs {
		steps[d] = g.w.Step(d)
	}
	return steps
}

// eachCrossing visits every step from a cell that can be stood on towards a cell of another room.
func (s *Solver) eachCrossing(lone bitrow.Plane, visit func(room int32, c world.Cell, d world.Dir)) {
	w, steps := s.w, s.cellSteps()
	for row := 0; row < len(s.room) && s.work(w.Stride/4); row += w.Stride {
		for x, room := range s.room[row : row+w.Stride] {
			if room == 0 {
				continue
			}
			c := world.Cell(row + x)
			for d, step := range steps {
				if other := s.room[c+step]; other != room && other != 0 && (lone.Has(c) || s.enterable(c)) {
					visit(room, c, world.Dir(d))
				}
			}
		}
	}
}

// enterable reports whether a move into the cell can leave a player standing there.
func (g *graph) enterable(c world.Cell) bool {
	flags := g.w.Tile(c).Flags
	return flags&world.Wall == 0 && (flags&(world.Bump|world.Link) == 0 || flags&world.Grouped != 0)
}

// connect sorts the crossings by room, and keeps one edge for each room that they act on.
func (s *Solver) connect(lone bitrow.Plane) {
	ends := claim[int32](s, len(s.cellOf)+1)
	if s.eachCrossing(lone, func(room int32, _ world.Cell, _ world.Dir) { ends[room+1]++ }); s.err != nil {
		return
	}
	accumulate(ends)
	crossings := claim[int32](s, int(ends[len(s.cellOf)]))
	s.eachCrossing(lone, func(room int32, c world.Cell, d world.Dir) {
		crossings[ends[room]] = c*int32(world.Dirs) + int32(d)
		ends[room]++
	})
	s.firstOut = claim[int32](s, s.nodes()+1)
	lastFrom := claim[int32](s, len(s.cellOf))
	for node := int32(1 << s.shift); int(node) < s.nodes() && s.err == nil; node++ {
		room := node >> s.shift
		for _, crossing := range crossings[ends[room-1]:ends[room]] {
			c, d := crossing/int32(world.Dirs), world.Dir(crossing%int32(world.Dirs))
			if lastFrom[s.room[c+s.w.Step(d)]] == node {
				continue
			}
			if e, _, ok := s.edgeAt(c, node-room<<s.shift, d); ok && s.work(1) && push(s, &s.edges, e) {
				lastFrom[e.via] = node
			} else if s.rules[e.rule].shut && push(s, &s.shut, e) {
				lastFrom[e.via] = node
			}
		}
		s.firstOut[node+1] = int32(len(s.edges))
	}
}

// edgeAt returns the edge of a step into another room, and the cell on which it ends; or false if nothing held allows it.
func (g *graph) edgeAt(c world.Cell, layer int32, d world.Dir) (edge, world.Cell, bool) {
	var scratch [2]world.Thing
	m, refusal := g.w.Move(c, d, scratch[:])
	if refusal != world.Legal {
		return edge{}, 0, false
	}
	e := edge{from: g.room[c]<<g.shift | layer, via: g.room[m.Target]}
	if len(m.Entered) > 0 {
		e.rule = g.ruleFor(c, m.Target, layer)
	}
	e.to = g.room[m.Landing]<<g.shift | layer ^ g.rules[e.rule].flips
	return e, m.Landing, !g.rules[e.rule].shut
}

func (s *Solver) indexInward() {
	first := claim[int32](s, s.nodes()+2)
	if s.inward = claim[int32](s, len(s.edges)); s.err != nil {
		return
	}
	for _, e := range s.edges {
		first[e.to+2]++
	}
	accumulate(first)
	for i, e := range s.edges {
		s.inward[first[e.to+1]] = int32(i)
		first[e.to+1]++
	}
	s.firstIn = first
}

func accumulate(counts []int32) {
	for i := 1; i < len(counts); i++ {
		counts[i] += counts[i-1]
	}
}
