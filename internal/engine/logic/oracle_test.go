package logic

import (
	"context"
	"flag"
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
	"github.com/latchkey/latchkey/internal/testkit/exhaustive"
	"github.com/latchkey/latchkey/internal/testkit/worldtest"
)

var (
	scale = flag.Int("scale", 1, "test so many times more random worlds")
	seed  = flag.Uint64("seed", 1, "of the random worlds")
)

func ample() *budget.Budget { return budget.New(context.Background(), 0, nil) }

// An oracle knows every state of a world: free ignores `win`, and played stops at it.
type oracle struct {
	w            *world.World
	free, played *exhaustive.Space
}

func consult(w *world.World, most int) (oracle, bool) {
	free, ok := exhaustive.Explore(w, false, most)
	if !ok {
		return oracle{}, false
	}
	played, _ := exhaustive.Explore(w, true, most)
	return oracle{w, free, played}, true
}

// agrees asks the solver everything, and returns the first answer that the oracle disputes.
func (o oracle) agrees(s *Solver) error {
	w := o.w
	reach, err := s.Reach()
	if want := o.free.Reach(); err != nil || !reach.Decided || reach.Exit != want.Exit || !slices.Equal(reach.Round, want.Round) {
		return fmt.Errorf("reach is %v, %w; want %v", reach, err, want)
	}
	route, err := s.Win()
	if want := o.played.Solve().Found; err != nil || route.Found != want || route.Decided == want {
		return fmt.Errorf("win is %v, %w; want %v", route, err, want)
	}
	if route.Found {
		if err := worldtest.CheckWin(w, route); err != nil {
			return err
		}
	}
	if route.Found {
		if err := o.agreesOnSoftlocks(s); err != nil {
			return fmt.Errorf("softlock: %w", err)
		}
	}
	for _, item := range w.Required {
		play, err := s.Bypass(item)
		if err := o.shows(play, err, func(st *world.State) bool { return w.Won(st) && !w.Gained(st.Inventory, item) }); err != nil {
			return fmt.Errorf("bypass: %w", err)
		}
	}
	if len(w.Order) > 1 {
		play, err := s.OutOfOrder(w.Order[0], w.Order[1])
		early := func(st *world.State) bool {
			return w.Gained(st.Inventory, w.Order[1]) && !w.Gained(st.Inventory, w.Order[0])
		}
		if err := o.shows(play, err, early); err != nil {
			return fmt.Errorf("order: %w", err)
		}
	}
	return nil
}

// fatal returns the cells that fatal moves enter.
func (o oracle) fatal() (cells []world.Cell) {
	for _, n := range o.played.Nodes {
		for _, e := range n.Next {
			if n.Winnable && !e.To.Winnable && !slices.Contains(cells, e.Target) {
				cells = append(cells, e.Target)
			}
		}
	}
	return cells
}

func (o oracle) agreesOnSoftlocks(s *Solver) error {
	locks, err := s.Softlocks()
	if err != nil {
		return err
	}
	for _, lock := range locks {
		after, _, err := worldtest.Replay(o.w, lock.Play, true)
		if err != nil {
			return err
		}
		before, _, _ := worldtest.Replay(o.w, &world.Play{Starts: lock.Play.Starts, Turns: lock.Play.Turns[:len(lock.Play.Turns)-1]}, true)
		if !o.played.Find(before).Winnable || o.played.Find(after).Winnable {
			return fmt.Errorf("the last move of %s is not the fatal one", lock.Play.Letters())
		}
	}
	want := slices.ContainsFunc(o.fatal(), func(c world.Cell) bool { return len(acceptances(o.w, c)) == 0 })
	if got := slices.ContainsFunc(locks, func(l Softlock) bool { return len(l.Accepted) == 0 }); got != want {
		return fmt.Errorf("found one that is not accepted: %v, want %v", got, want)
	}
	for _, c := range o.fatal() {
		if !want && !slices.ContainsFunc(locks, func(l Softlock) bool { return slices.Equal(l.Accepted, acceptances(o.w, c)) }) {
			return fmt.Errorf("the accepted one at %s is not listed", o.w.Where(c))
		}
	}
	return nil
}

// shows checks that there is a play exactly if some state has the fault, and that it ends in one.
func (o oracle) shows(play *world.Play, err error, fault func(*world.State) bool) error {
	want := slices.ContainsFunc(o.played.Nodes, func(n *exhaustive.Node) bool { return fault(n.State) })
	if err != nil || want != (play != nil) {
		return fmt.Errorf("got %v, %w; want a witness: %v", play, err, want)
	}
	if play == nil {
		return nil
	}
	last, _, err := worldtest.Replay(o.w, play, true)
	if err == nil && !fault(last) {
		return fmt.Errorf("%s does not show it", play.Letters())
	}
	return err
}
