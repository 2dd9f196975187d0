package tour

import (
	"errors"

	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/plumbing/frontier"
)

// These were measured on vaults of 26 keys with loops.
const (
	easyExpansions = 100 // before a search is worth tolls and a first route; 400 took 4% longer
	firstWidth     = 16  // of a beam; 32 took 10% longer
	proofPerBeam   = 32  // A*'s expansions for each of the last beam's; 8 took 8% longer
	// standardNodes is the room with which a hard search begins. Growing to it anew each time took 10% longer.
	standardNodes = 1 << 15
)

// ErrOutgrown comes with the best route so far, when the general engine has the better chance of closing the gap.
var ErrOutgrown = errors.New("the tour is too hard for its bound")

const (
	// leastOutgrown is about a second, in expansions times the square of the stops. In mazes of 50 to 62 pickups with loops,
	// three seconds left a gap of 11 to 23% here, and of 3 to 12% in the general engine.
	leastOutgrown = 1 << 28
	// effortPerCell puts that off on a large map, which the general engine must first scan from each stop, at 20 ns a cell.
	effortPerCell = 8
)

var errHard = errors.New("not an easy search")

// isHard counts running out of memory too: a search with a route to beat may still fit.
func isHard(err error) bool { return err == errHard || errors.Is(err, budget.ErrMemory) }

func (s *search) findTour() (answer.Route, error) {
	s.bestCost = far
	err, mark := errHard, s.budget.Mark()
	if expansions := easyExpansions; !s.tuning.Thorough {
		if s.legs.hubs <= mostSplitHubs+len(positions{}) { // tolls would change little, so there is less reason to begin again
			expansions *= 200
		}
		if err = s.begin(); err == nil {
			err = s.advance(expansions)
		}
	}
	if isHard(err) {
		s.budget.Release(mark)
		s.takeStandardTables()
		s.bound.tune()
		err = s.closeGap()
		s.tables = tables{}
	}
	route := answer.Route{Decided: err == nil, Found: s.bestCost < far, LowerBound: min(s.budget.LowerBound, s.bestCost)}
	if route.Found {
		route.Cost = s.bestCost
	}
	return route, err
}

// takeStandardTables replaces the pooled tables, which differ in size from run to run. Where memory runs out must not.
func (s *search) takeStandardTables() {
	const bytesPerNode = 64 + 32 + 8 + mostCuts + 16
	if s.tables = (tables{}); s.budget.Mark() < 8*standardNodes*bytesPerNode || s.budget.Take(standardNodes*bytesPerNode) != nil {
		return
	}
	if t := &s.standard; t.nodes == nil {
		t.nodes, t.cheapest = make([]node, standardNodes), make([]int, standardNodes)
		t.crossed, t.queue = make([]uint8, standardNodes*mostCuts), make(frontier.Queue, standardNodes)
		t.states.Reset(2)
		_ = t.states.Reserve(budget.Unbounded(), standardNodes)
	}
	s.tables = s.standard
}

// closeGap lets A* raise the bound. Between its turns, ever wider beams find a route to prune with and to show.
func (s *search) closeGap() error {
	width := firstWidth
	if s.tuning.Thorough {
		width = 1
	}
	err := s.runBeam(width, s.tables)
	if err == nil || isHard(err) {
		err = s.begin()
	}
	stops := s.errands.exit + 1
	effort := max(leastOutgrown, len(s.errands.w.Codes)*stops*effortPerCell)
	for turn := 1; err == nil; turn++ {
		if err = s.advance(firstWidth * stops); err != errHard {
			return err
		}
		if err, effort = nil, effort-firstWidth*stops*stops*stops; effort < 0 {
			return ErrOutgrown
		}
		if turn*firstWidth >= width*proofPerBeam {
			width, turn = 4*width, 0
			if err = s.runBeam(width, tables{}); isHard(err) {
				err = nil
			}
		}
	}
	return err
}

func (s *search) runBeam(width int, room tables) error {
	defer s.budget.Release(s.budget.Mark())
	beam := *s
	beam.tables, beam.width = room, width
	err := beam.begin()
	if err == nil {
		err = beam.advance(far)
	}
	s.best, s.bestCost = beam.best, beam.bestCost
	return err
}
