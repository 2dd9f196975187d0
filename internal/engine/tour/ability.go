package tour

import (
	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/engine/wave"
	"github.com/latchkey/latchkey/internal/model/world"
)

// isOneAbility reports whether a lone player's only choice is to fetch one thing on the way to the exit, and that opens
// terrain, not a door or two. Separate searches for the thing and for the exit would then each flood the same maze.
func (s *solver) isOneAbility() bool {
	const cellsPerGate = 16
	return s.exit == 1 && s.players == 1 && s.w.Win.Op == world.OnExit && !s.Corridors && !s.Ground &&
		(s.OneSearch || s.marked.Count()*cellsPerGate > s.walkable.Count())
}

// weighAbility searches once from the start. The thing counts as an exit that costs what the way on from it does.
func (s *solver) weighAbility() (answer.Route, error) {
	onward, err := s.searchLeg(s.cellsOf(0), s.w.Exits, s.allGates())
	if err != nil {
		return answer.Route{}, err
	}
	via := wave.Via{Cell: s.cells[0], Onward: onward}
	length, last, err := s.rows.SearchVia(s.budget, s.w.Stride, s.openPlane(0), s.cellsOf(s.start(0)), s.w.Exits, via)
	if err != nil || length >= far {
		return answer.Route{Decided: err == nil}, err
	}
	if s.best = s.best[:0]; last == via.Cell && onward > 0 {
		s.best = append(s.best, visit{})
	}
	s.best, s.bestCost, s.complete = append(s.best, visit{stop: uint8(s.exit)}), length, false
	return answer.Route{Decided: true, Found: true, Cost: length, LowerBound: length}, nil
}
