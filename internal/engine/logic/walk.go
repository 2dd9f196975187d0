package logic

import (
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
)

// A walker turns steps on the graph into moves on the map. A spot is a cell in a layer: cell<<shift | layer.
type walker struct {
	came  []uint8     // by spot: 0 if unseen, otherwise the direction of the move onto it plus 1, or source
	leaps map[int]int // the spot before, where it is not the neighbour in the same layer
	queue []uint32
}

const source = uint8(world.Dirs) + 1

// walk returns the play that makes the steps with the fewest moves from each to the next, its cost,
// and the cell that its last move enters.
// It ends early if done, which may be nil, holds. It returns nil if the budget runs out.
func (s *Solver) walk(q *quest, steps []step, done func(*world.State) bool) (play *world.Play, cost int, last world.Cell) {
	w := s.w
	if s.walker == nil {
		came := claim[uint8](s, len(w.Codes)<<s.shift)
		if s.err != nil {
			return nil, 0, 0
		}
		s.walker = &walker{came: came, leaps: map[int]int{}}
	}
	play = &world.Play{Starts: slices.Clone(s.startCells())}
	real, st := w.Begin(play.Starts), q.start.clone()
	over := func() bool { return done != nil && done(real) }
	for i := 0; i < len(steps) && !over(); i++ {
		move := steps[i]
		from := real.At[move.player:][:1]
		if i == 0 && len(w.Ring) > 0 {
			from = slices.DeleteFunc(slices.Clone(w.Ring), func(c world.Cell) bool { return s.room[c] != s.room[from[0]] })
		}
		first, dirs := s.leg(q, st, from, move)
		if s.err != nil {
			return nil, 0, 0
		}
		if real.At[move.player] = first; i == 0 {
			play.Starts[move.player] = first
		}
		for j := 0; j < len(dirs) && !over(); j++ {
			m, _ := w.Play(real, world.NewTurn(int(move.player), dirs[j]), nil)
			play.Turns, cost = append(play.Turns, world.NewTurn(int(move.player), dirs[j])), cost+m.Cost
			last = m.Target
		}
		s.cross(st, move)
	}
	return play, cost, last
}

// leg finds the shortest stroll from one of the cells that ends by making the step.
func (s *Solver) leg(q *quest, st *state, from []world.Cell, move step) (world.Cell, []world.Dir) {
	k, layers, steps := s.walker, int32(1)<<s.shift, s.cellSteps()
	defer func() {
		for _, spot := range k.queue {
			k.came[spot] = 0
		}
		k.queue = k.queue[:0]
		clear(k.leaps)
	}()
	for _, c := range from {
		if spot := int(c)<<s.shift | int(st.at[move.player]%layers); push(s, &k.queue, uint32(spot)) {
			k.came[spot] = source
		}
	}
	// Greedy steps may have won the play before its last step. The walk goes on regardless, and is cut there.
	lenient := *q
	lenient.endAtWin = q.endAtWin && !q.win
	for _, rules := range []*quest{q, &lenient} {
		for i := 0; i < len(k.queue) && s.work(1); i++ {
			spot := int(k.queue[i])
			c, layer := world.Cell(spot>>s.shift), int32(spot)%layers
			for d := range world.Dirs {
				if room := s.room[c+steps[d]]; room == s.room[c] || room == 0 { // most moves need no look at the rules
					if next := spot + int(steps[d])<<s.shift; room != 0 && k.came[next] == 0 && push(s, &k.queue, uint32(next)) {
						k.came[next] = uint8(d) + 1
					}
					continue
				}
				e, landing, ok := s.edgeAt(c, layer, d)
				if ok && e == move.edge {
					return s.backtrack(spot, d)
				}
				next := int(landing)<<s.shift | int(e.to%layers)
				if !ok || k.came[next] != 0 || s.passage(rules, st, &e) != stroll || !push(s, &k.queue, uint32(next)) {
					continue
				}
				if k.came[next] = uint8(d) + 1; next != spot+int(steps[d])<<s.shift {
					k.leaps[next] = spot
				}
			}
		}
	}
	if s.err == nil {
		s.err = errNoWalk
	}
	return 0, nil
}

func (s *Solver) backtrack(spot int, last world.Dir) (world.Cell, []world.Dir) {
	k, dirs := s.walker, []world.Dir{last}
	for k.came[spot] != source {
		d := world.Dir(k.came[spot] - 1)
		dirs = append(dirs, d)
		if before, leapt := k.leaps[spot]; leapt {
			spot = before
		} else {
			spot -= int(s.w.Step(d)) << s.shift
		}
	}
	slices.Reverse(dirs)
	return world.Cell(spot >> s.shift), dirs
}
