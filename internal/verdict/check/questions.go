package check

import (
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/engine/flood"
	"github.com/latchkey/latchkey/internal/engine/logic"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/verdict/explain"
)

func (c *checker) findReach() {
	var err error
	if flood.Applies(c.w) {
		c.reach, err = flood.Reach(c.b, c.w)
	} else {
		c.reach, err = ask(c, (*logic.Solver).Reach)
	}
	if !c.reach.Decided {
		c.flooded = false
		c.leaveOpen(unreachable, err, "whether every pickup can be taken")
	}
}

// haul returns the inventory after all that a flood reached is taken.
func (c *checker) haul(reach answer.Reach) world.Inventory {
	return c.w.Holding(func(pickup int) bool { return reach.Round[pickup] > 0 })
}

func (c *checker) isWinnable() (winnable bool, err error) {
	if c.flooded {
		if winnable = c.reach.Exit; c.w.Win.Op != world.OnExit {
			winnable = c.w.Win.Holds(c.haul(c.reach), c.reach.Exit)
		}
		if !winnable || c.w.Limit == world.NoLimit {
			return winnable, nil
		}
	}
	if c.w.Limit == world.NoLimit {
		return ask(c, (*logic.Solver).Winnable)
	}
	if c.route, err = ask(c, (*logic.Solver).Win); winnable || c.route.Found {
		return true, nil
	}
	return false, err
}

func (c *checker) reportWin(winnable bool, err error) {
	switch {
	case winnable:
		c.prove("the level can be won")
	case err != nil:
		c.leaveOpen(unwinnable, err, "whether the level can be won")
	default:
		cause, at := c.explain().NoWin()
		c.add(Finding{Kind: unwinnable, Message: "the level cannot be won: " + cause, At: at}, nil)
	}
}

func (c *checker) reportUnreachable() {
	w := c.w
	if !c.reach.Decided || len(w.Pickups) == 0 {
		return
	}
	if !slices.Contains(c.reach.Round, 0) {
		c.prove("every pickup can be taken")
	}
	for i, p := range w.Pickups {
		if c.reach.Round[i] == 0 {
			message := fmt.Sprintf("no play takes %s: %s", explain.Name(w, p, p.First), c.explain().Pickup(i))
			c.add(Finding{Kind: unreachable, Warning: true, Message: message, At: p.First}, func(a int) bool {
				return slices.Contains(w.Things(w.Accepted[a].At, nil), p)
			})
		}
	}
}

// floodRulesOut reports whether a flood that takes no pickup of the item shows that the fault cannot occur.
func (c *checker) floodRulesOut(item world.Item, fault func(inv world.Inventory, onExit bool) bool) bool {
	if !c.flooded {
		return false
	}
	reach, _ := flood.ReachWithout(c.b, c.w, func(t *world.Tile) bool {
		return slices.ContainsFunc(t.Parts, func(p world.Part) bool { return p.Gift(item) > 0 })
	})
	return reach.Decided && !fault(c.haul(reach), reach.Exit)
}

func (c *checker) findBypasses() {
	w := c.w
	for _, item := range w.Required {
		name := w.Items[item]
		var play *world.Play
		var err error
		if !c.floodRulesOut(item, w.Win.Holds) {
			play, err = ask(c, func(s *logic.Solver) (*world.Play, error) { return s.Bypass(item) })
		}
		switch {
		case play != nil:
			message := fmt.Sprintf("the level can be won without %q, which is required", name)
			first := w.Pickups[slices.IndexFunc(w.Pickups, func(p world.Thing) bool { return p.Gift(item) > 0 })].First
			c.add(Finding{Kind: bypass, Message: message, At: first, Item: name, Witness: play}, nil)
		case err != nil:
			c.leaveOpen(bypass, err, "whether a win can skip %q", name)
		default:
			c.prove(fmt.Sprintf("no win skips %q", name))
		}
	}
}

func (c *checker) findDisorder() {
	w := c.w
	for i := 1; i < len(w.Order); i++ {
		earlier, later := w.Order[i-1], w.Order[i]
		first, name := w.Items[earlier], w.Items[later]
		var play *world.Play
		var err error
		if !c.floodRulesOut(earlier, func(inv world.Inventory, _ bool) bool { return w.Gained(inv, later) }) {
			play, err = ask(c, func(s *logic.Solver) (*world.Play, error) { return s.OutOfOrder(earlier, later) })
		}
		switch {
		case play != nil:
			message := fmt.Sprintf("%q can be gained before %q, which is listed ahead of it", name, first)
			if len(play.Turns) == 0 {
				message = fmt.Sprintf("%q is held from the start, before %q, which is listed ahead of it", name, first)
			}
			c.add(Finding{Kind: order, Message: message, At: lastTarget(w, play), Item: name, Witness: play}, nil)
		case err != nil:
			c.leaveOpen(order, err, "whether %q can be gained before %q", name, first)
		default:
			c.prove(fmt.Sprintf("%q is never gained before %q", name, first))
		}
	}
}

// lastTarget returns the cell that a play's last move enters, or else where it starts.
func lastTarget(w *world.World, play *world.Play) world.Cell {
	at, target := slices.Clone(play.Starts), play.Starts[0]
	for _, turn := range play.Turns {
		m, _ := w.Move(at[turn.Player()], turn.Dir(), nil)
		at[turn.Player()], target = m.Landing, m.Target
	}
	return target
}

// findSoftlocks needs to know that the world can be won; err is why that is not known.
func (c *checker) findSoftlocks(err error) {
	var locks []logic.Softlock
	if err == nil && !c.flooded {
		locks, err = ask(c, (*logic.Solver).Softlocks)
	}
	for _, lock := range locks {
		f := Finding{Kind: softlock, Message: explain.Softlock(c.w, lock.Play, lock.Why), At: lock.At, Witness: lock.Play}
		if c.add(f, func(a int) bool { return slices.Contains(lock.Accepted, a) }); len(lock.Accepted) == 0 {
			c.unsettled = append(c.unsettled, softlock) // the hunt ends at the first that is not accepted
			return
		}
	}
	switch {
	case err != nil && len(locks) > 0:
		c.leaveOpen(softlock, err, "whether any other move can strand the player")
	case err != nil:
		c.leaveOpen(softlock, err, "whether a play can strand the player")
	case len(locks) > 0:
		c.prove("no move but the accepted ones can strand the player")
	default:
		c.prove("no play can strand the player")
	}
}
