package task

import "slices"

// An Op is the form of a [Cond].
type Op uint8

// The forms of a condition.
const (
	OpAtLeast Op = iota // variable Of is N or more
	OpUsed              // thing Of has been used
	OpNot
	OpQuorum // N or more of Args hold: "or" if N is 1, "and" if it is all
)

// A Cond is a condition on a state. The functions that make one fold constants, so True and False are never parts of another.
type Cond struct {
	Op   Op
	Of   int32
	N    int
	Args []*Cond
}

// The constants.
var True, False = &Cond{Op: OpQuorum}, &Cond{Op: OpQuorum, N: 1}

// Const returns True or False.
func Const(value bool) *Cond {
	if value {
		return True
	}
	return False
}

// AtLeast holds if the variable is n or more.
func AtLeast(v int32, n int) *Cond {
	if n <= 0 {
		return True
	}
	return &Cond{Op: OpAtLeast, Of: v, N: n}
}

// Used holds once the thing's deal has been made.
func Used(thing int32) *Cond { return &Cond{Op: OpUsed, Of: thing} }

// Not holds if c does not.
func Not(c *Cond) *Cond {
	switch {
	case c == True, c == False:
		return Const(c == False)
	case c.Op == OpNot:
		return c.Args[0]
	}
	return &Cond{Op: OpNot, Args: []*Cond{c}}
}

// And holds if all of the conditions do.
func And(args ...*Cond) *Cond { return Quorum(len(args), args...) }

// Or holds if one of the conditions does.
func Or(args ...*Cond) *Cond { return Quorum(1, args...) }

// Quorum holds if n or more of the conditions do.
func Quorum(n int, args ...*Cond) *Cond {
	open, last := 0, True
	for _, arg := range args {
		if arg == True {
			n--
		} else if arg != False {
			open, last = open+1, arg
		}
	}
	switch {
	case n <= 0, n > open:
		return Const(n <= 0)
	case open == 1:
		return last
	}
	return &Cond{Op: OpQuorum, N: n, Args: slices.DeleteFunc(slices.Clone(args), func(c *Cond) bool { return c == True || c == False })}
}

// Holds reports whether the condition is true in the state.
func (c *Cond) Holds(s *State) bool {
	switch c.Op {
	case OpAtLeast:
		return s.Values[c.Of] >= c.N
	case OpUsed:
		return s.Used.Has(c.Of)
	case OpNot:
		return !c.Args[0].Holds(s)
	}
	missing := c.N
	for i := 0; missing > 0 && missing <= len(c.Args)-i; i++ {
		if c.Args[i].Holds(s) {
			missing--
		}
	}
	return missing <= 0
}

// MayBe reports whether the condition can have that value in some state between two bounds.
// It takes each atom on its own, so what it rules out is certain, and what it allows may not be possible.
func (c *Cond) MayBe(value bool, least, most *State) bool {
	switch c.Op {
	case OpAtLeast, OpUsed:
		return value && c.Holds(most) || !value && !c.Holds(least)
	case OpNot:
		return c.Args[0].MayBe(!value, least, most)
	}
	missing := c.N
	if !value {
		missing = len(c.Args) - c.N + 1
	}
	for i := 0; missing > 0 && missing <= len(c.Args)-i; i++ {
		if c.Args[i].MayBe(value, least, most) {
			missing--
		}
	}
	return missing <= 0
}

// Atoms calls visit for each OpAtLeast and OpUsed. negated is whether an odd number of OpNot enclose it.
func (c *Cond) Atoms(visit func(atom *Cond, negated bool)) { c.atoms(false, visit) }

func (c *Cond) atoms(negated bool, visit func(*Cond, bool)) {
	if c.Op <= OpUsed {
		visit(c, negated)
	}
	for _, arg := range c.Args {
		arg.atoms(negated != (c.Op == OpNot), visit)
	}
}

// Reads reports whether the condition tests a variable for which is returns true.
func (c *Cond) Reads(is func(v int32) bool) bool {
	return c.Op == OpAtLeast && is(c.Of) || slices.ContainsFunc(c.Args, func(arg *Cond) bool { return arg.Reads(is) })
}

// Substitute returns the condition with each atom replaced, or c itself if none changes.
func (c *Cond) Substitute(replace func(atom *Cond) *Cond) *Cond {
	if c.Op <= OpUsed {
		return replace(c)
	}
	args := make([]*Cond, len(c.Args))
	for i, arg := range c.Args {
		args[i] = arg.Substitute(replace)
	}
	switch {
	case slices.Equal(args, c.Args):
		return c
	case c.Op == OpNot:
		return Not(args[0])
	}
	return Quorum(c.N, args...)
}

// Equals reports whether two conditions are written alike.
func (c *Cond) Equals(other *Cond) bool {
	return c == other || c.Op == other.Op && c.Of == other.Of && c.N == other.N && slices.EqualFunc(c.Args, other.Args, (*Cond).Equals)
}
