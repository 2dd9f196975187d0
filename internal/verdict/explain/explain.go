// Package explain puts answers into words: why something cannot be reached or won, what a play does, and why a move is illegal.
//
// A reason is never a guess. It rests on bounds that hold for every play (what all the reachable pickups give
// together) and on sweeps of the map under those bounds, each linear in its size. Where these prove nothing,
// the reason claims no more than the engine has proved.
package explain

import (
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/model/world"
)

const (
	// mostSwitchRounds bounds the sweeps that look for switches behind the doors of other switches.
	mostSwitchRounds = 8
	// mostPurses bounds the single-use items that get a sweep of their own.
	mostPurses = 8
)

// Reasons say why parts of one world are out of reach. The map is not looked at before the first question.
type Reasons struct {
	w     *world.World
	reach answer.Reach

	bounds    *bounds
	certain   *sweep
	firstLost map[world.Slot]int // the first pickup that raises the slot and that no play takes
	inWorld   world.Inventory    // if every pickup were taken
	purses    []purse
	doors     *sweep
	chains    map[step]string
	endings   map[world.ThingID]string
	entered   map[int]bool // by floor
}

// A purse is the sweep that counts what must be spent of one item.
type purse struct {
	item world.Item
	*sweep
}

// A goal is a pickup, a switch or an exit, and the way to it.
type goal struct {
	way
	thing  world.Thing
	pickup int // its index, or -1
}

// New returns the reasons behind a reach. Pickup and Exit need it to be decided; NoWin and Shut do not.
func New(w *world.World, reach answer.Reach) *Reasons { return &Reasons{w: w, reach: reach} }

// Pickup says why no play takes the pickup with that index, as a clause that begins with "it".
func (r *Reasons) Pickup(i int) string {
	r.survey()
	g := r.pickupGoal(i)
	if !r.isBehind(g) {
		return r.chain("it", g)
	}
	if _, ok := r.chains[g.blame]; !ok {
		r.chains[g.blame] = r.chain("it", g)
	}
	return r.chains[g.blame]
}

// Exit says why no play stands on an exit, as a whole clause, and returns the exit that it speaks of.
func (r *Reasons) Exit() (string, world.Cell) {
	r.survey()
	w := r.w
	if len(w.Exits) == 0 {
		return "the world has no exit", 0
	}
	g := goal{way: r.certain.exit, thing: thingWith(w, r.exitCell(), world.Exit), pickup: -1}
	g.thing.First = r.exitCell()
	text := r.chain(Name(w, g.thing, g.thing.First), g)
	if len(w.Exits) > 1 {
		text = fmt.Sprintf("none of the %d exit cells can be reached: %s", len(w.Exits), text)
	}
	return text, g.thing.First
}

// NoWin says why no play wins, as a whole clause, and returns the cell that it is chiefly about, or 0.
func (r *Reasons) NoWin() (string, world.Cell) {
	r.survey()
	w := r.w
	win := noPlayWins(w)
	atom := r.bounds.culprit(w.Win, true)
	switch {
	case w.Win.Op == world.OnExit:
		return r.Exit()
	case atom == nil:
		return win + r.onlyApart(), 0
	case atom.Op == world.OnExit:
		text, at := r.Exit()
		return win + ": " + text, at
	}
	text, next := r.shortage(atom.Slot, atom.N)
	if next == nil {
		return win + ": " + text, 0
	}
	return win + ": " + r.chain(text+Name(w, next.thing, next.thing.First), *next), next.thing.First
}

// onlyApart says what can be had of a win that no single part rules out.
func (r *Reasons) onlyApart() string {
	switch win := r.w.Win; {
	case !r.reach.Decided:
		return ""
	case win.Op == world.AtLeast && win.Slot.IsTally():
		return ": each of those pickups can be taken, but not all of them in one play"
	case win.Op == world.And && slices.ContainsFunc(win.Args, func(c *world.Condition) bool { return c.Op == world.OnExit }):
		return ": an exit can be reached, but never while the rest holds"
	}
	return ""
}

// Shut reports whether it is certain that no play stands on the cell.
func (r *Reasons) Shut(c world.Cell) bool {
	r.survey()
	return !r.certain.tollFree.Has(c)
}

// survey finds the bounds and what they rule out.
func (r *Reasons) survey() {
	if r.bounds != nil {
		return
	}
	w := r.w
	r.chains, r.endings, r.entered = map[step]string{}, map[world.ThingID]string{}, map[int]bool{}
	r.inWorld = w.Holding(func(int) bool { return true })
	if r.reach.Decided {
		r.settle(func(i int) bool { return r.reach.Round[i] > 0 })
		r.bounds.exit = r.reach.Exit
		return
	}
	r.settle(func(int) bool { return true })
	loose := r.certain
	r.settle(func(i int) bool { return loose.pickups[i].isFree() })
	r.bounds.exit = r.certain.exit.isFree()
}

func (y way) isFree() bool { return y.found && y.toll == 0 }

// settle sweeps with the switches found so far, until that finds no more.
func (r *Reasons) settle(mayTake func(pickup int) bool) {
	w := r.w
	r.bounds = newBounds(w, mayTake)
	allowed := make([]bool, len(w.Items))
	for round, more := 1, true; more; round++ {
		r.certain, more = runSweep(w, r.bounds, certainTariff(w), 0), false
		for item := range world.Item(len(w.Items)) {
			if r.bounds.toggled[item] && !allowed[item] && (r.certain.switches[item].isFree() || round == mostSwitchRounds) {
				r.bounds.allowSwitch(w, item)
				allowed[item], more = true, true
			}
		}
	}
	r.firstLost = map[world.Slot]int{}
	for i, p := range slices.Backward(w.Pickups) {
		if !mayTake(i) {
			for _, change := range p.Adds {
				r.firstLost[change.Slot] = i
			}
		}
	}
}

func (r *Reasons) pickupGoal(i int) goal { return goal{r.certain.pickups[i], r.w.Pickups[i], i} }

func (r *Reasons) exitCell() world.Cell {
	if r.certain.exitAt == 0 && len(r.w.Exits) > 0 {
		return r.w.Exits[0]
	}
	return r.certain.exitAt
}
