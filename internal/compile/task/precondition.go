package task

import "slices"

// Legal returns the condition under which the rule can be crossed: [Core.Allows] as a [Cond].
func (c *Core) Legal(r *Rule) *Cond {
	doors := slices.DeleteFunc(slices.Clone(r.Things), func(t int32) bool { return len(c.Things[t].Pay) == 0 })
	return And(r.Guard, c.byUsed(r, doors, nil, func(deals []*Deal) *Cond {
		var terms []*Cond
		for _, deal := range deals {
			for _, price := range deal.Pay {
				paid, _ := totals(deals, price.Var)
				terms = append(terms, AtLeast(price.Var, paid))
			}
		}
		return And(terms...)
	}))
}

// Before returns the weakest precondition: what must hold when the rule is crossed, for the condition to hold afterwards.
func (c *Core) Before(r *Rule, after *Cond) *Cond {
	for _, a := range slices.Backward(r.Assign) {
		after = after.Substitute(func(atom *Cond) *Cond {
			switch {
			case atom.Op != OpAtLeast || atom.Of != a.Var:
				return atom
			case a.N == Flip:
				return And(Const(atom.N == 1), Not(AtLeast(a.Var, 1)))
			}
			return Const(a.N >= atom.N)
		})
	}
	return after.Substitute(func(atom *Cond) *Cond {
		if atom.Op == OpUsed {
			return Or(atom, Const(slices.Contains(r.Things, atom.Of)))
		}
		touching := slices.DeleteFunc(slices.Clone(r.Things), func(t int32) bool {
			return Sum(c.Things[t].Pay, atom.Of)+Sum(c.Things[t].Gain, atom.Of) == 0
		})
		return c.byUsed(r, touching, nil, func(deals []*Deal) *Cond {
			if paid, gained := totals(deals, atom.Of); paid+gained > 0 {
				return And(Const(atom.N <= c.Vars[atom.Of].Max), AtLeast(atom.Of, atom.N+paid-gained))
			}
			return atom
		})
	})
}

// byUsed splits into cases by which of the things are used, and asks for the condition on the deals that are then made.
func (c *Core) byUsed(r *Rule, things []int32, deals []*Deal, given func(deals []*Deal) *Cond) *Cond {
	if len(things) == 0 {
		if r.Toll != nil {
			deals = append(slices.Clip(deals), r.Toll)
		}
		return given(deals)
	}
	deal, used := c.Things[things[0]], Used(things[0])
	ifUsed, ifNot := c.byUsed(r, things[1:], deals, given), c.byUsed(r, things[1:], append(slices.Clip(deals), deal), given)
	switch {
	case ifUsed.Equals(ifNot):
		return ifUsed
	case ifUsed == True:
		return Or(used, ifNot)
	}
	return Or(And(used, ifUsed), And(Not(used), ifNot))
}

func totals(deals []*Deal, v int32) (paid, gained int) {
	for _, deal := range deals {
		paid, gained = paid+Sum(deal.Pay, v), gained+Sum(deal.Gain, v)
	}
	return paid, gained
}
