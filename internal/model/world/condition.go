package world

import "slices"

// An Op is the form of a [Condition].
type Op uint8

// The forms of a condition.
const (
	AtLeast Op = iota // the inventory has N or more in Slot
	OnExit            // some player stands on an exit
	Not
	And
	Or
)

// A Condition is the parsed form of `needs` or `win`.
type Condition struct {
	Op   Op
	Slot Slot
	N    int
	Args []*Condition
	Text string // as written
}

var (
	winOnExit = &Condition{Op: OnExit, Text: "exit"}
	winOnAll  = &Condition{Op: AtLeast, Slot: EveryPickup, N: 1, Text: "all"}
)

// Holds reports whether the condition is true.
func (c *Condition) Holds(inv Inventory, onExit bool) bool {
	switch c.Op {
	case AtLeast:
		return inv[c.Slot] >= c.N
	case OnExit:
		return onExit
	case Not:
		return !c.Args[0].Holds(inv, onExit)
	}
	decisive := c.Op == Or
	for _, arg := range c.Args {
		if arg.Holds(inv, onExit) == decisive {
			return decisive
		}
	}
	return !decisive
}

// Atoms calls visit for each AtLeast and OnExit in the condition. negated is whether an odd number of `not` enclose it.
func (c *Condition) Atoms(visit func(atom *Condition, negated bool)) { c.atoms(false, visit) }

func (c *Condition) atoms(negated bool, visit func(*Condition, bool)) {
	if c.Op == AtLeast || c.Op == OnExit {
		visit(c, negated)
	}
	for _, arg := range c.Args {
		arg.atoms(negated != (c.Op == Not), visit)
	}
}

// hasAll reports whether the condition, which may be nil, counts pickups.
func (c *Condition) hasAll() bool {
	return c != nil && (c.Op == AtLeast && c.Slot.IsTally() || slices.ContainsFunc(c.Args, (*Condition).hasAll))
}

// Monotone reports whether the condition, once true, stays true with more items and on an exit.
func (c *Condition) Monotone() bool {
	monotone := true
	c.Atoms(func(_ *Condition, negated bool) { monotone = monotone && !negated })
	return monotone
}
