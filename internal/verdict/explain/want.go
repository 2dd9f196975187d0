package explain

import (
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/wording"
)

// A want is that a variable be n or more, or, if value is false, that it be less.
type want struct {
	v       int32
	n       int
	value   bool
	isPrice bool
}

// kind is the same for wants that the same things would help.
func (a want) kind() want { return want{v: a.v, value: a.value} }

func (a want) metBy(count int) bool { return count >= a.n == a.value }

func (q *inquiry) mayMeet(a want) bool {
	return a.metBy(q.hope.Least.Values[a.v]) || a.metBy(q.hope.Most.Values[a.v])
}

// wantsOf returns all that a rule may ask for, the prices first.
func (q *inquiry) wantsOf(r *task.Rule) (wants []want) {
	for deal := range q.Deals(r, q.from.Used) {
		for _, price := range deal.Pay {
			wants = append(wants, want{price.Var, q.Price(r, q.from.Used, price.Var), true, true})
		}
	}
	r.Guard.Atoms(func(atom *task.Cond, negated bool) {
		if a := (want{v: atom.Of, n: atom.N, value: !negated}); atom.Op == task.OpAtLeast && !slices.Contains(wants, a) {
			wants = append(wants, a)
		}
	})
	return wants
}

// unmet returns what the bounds deny a rule, or nil.
func (q *inquiry) unmet(r *task.Rule) []want {
	for _, a := range q.wantsOf(r) {
		if a.isPrice && q.Price(r, q.hope.Most.Used, a.v) > q.hope.Most.Values[a.v] {
			return []want{a}
		}
	}
	return q.culprits(r.Guard, true)
}

// culprits returns wants that the bounds deny, of which one at least would have to be met for the condition to have that value.
func (q *inquiry) culprits(c *task.Cond, value bool) (wants []want) {
	switch {
	case c.Op == task.OpUsed || c.MayBe(value, &q.hope.Least, &q.hope.Most):
		return nil
	case c.Op == task.OpAtLeast:
		return []want{{v: c.Of, n: c.N, value: value}}
	case c.Op == task.OpNot:
		return q.culprits(c.Args[0], !value)
	}
	needsEvery := value && c.N == len(c.Args) || !value && c.N == 1
	for _, arg := range c.Args {
		if wants = append(wants, q.culprits(arg, value)...); needsEvery && wants != nil {
			break
		}
	}
	return wants
}

// effectOf says whether crossing a rule may bring a want closer, and whether it may do the opposite.
func (q *inquiry) effectOf(r *task.Rule, a want) (helps, harms bool) {
	for deal := range q.Deals(r, q.from.Used) {
		helps, harms = helps || task.Sum(deal.Gain, a.v) > 0, harms || task.Sum(deal.Pay, a.v) > 0
	}
	if !a.value {
		helps, harms = harms, helps
	}
	for _, level := range r.Assign {
		if level.Var == a.v {
			helps = helps || level.N == task.Flip || a.metBy(level.N) || a.value && level.N > 0
			harms = harms || level.N == task.Flip || !a.metBy(level.N)
		}
	}
	return helps, harms
}

// itemOf returns the name of the item that a variable counts, or "".
func (q *inquiry) itemOf(v int32) string {
	if slot, ok := q.Lowering.SlotOf(max(v, 0)); ok && v >= 0 && slot != world.EveryPickup {
		return q.w.Items[slot.Item()]
	}
	return ""
}

// link returns the links that say what is wanted: one, if it is an item.
func (q *inquiry) link(a want) []Link {
	if _, isItem := q.Lowering.SlotOf(a.v); !isItem {
		return nil
	}
	if a.value {
		return []Link{{Role: Lacks, Item: q.itemOf(a.v), Count: a.n}}
	}
	return []Link{{Role: Holds, Item: q.itemOf(a.v), Count: a.n}}
}

// spell words a want as what something needs.
func (q *inquiry) spell(a want) string {
	w := q.w
	pick := func(yes, no string) string {
		if a.value {
			return yes
		}
		return no
	}
	switch trait, cell := q.Lowering.Meaning(a.v); trait {
	case world.Block:
		return pick("a block at ", "no block at ") + w.Where(cell)
	case world.Hole:
		return "the hole at " + w.Where(cell) + pick(" filled", " open")
	case world.Plate:
		return pick("a player at ", "no player at ") + w.Where(cell)
	case world.Crumbles:
		return pick("a floor that has crumbled", "a floor that has not crumbled")
	}
	slot, isItem := q.Lowering.SlotOf(a.v)
	switch {
	case !isItem:
		return "what no play has"
	case slot == world.EveryPickup:
		return pick("every pickup", "some pickup left")
	case slot.IsTally():
		return pick("all ", "not all ") + q.itemOf(a.v)
	case a.n == 1:
		return pick("", "no ") + itemName(w, slot.Item())
	}
	return pick("", "less than ") + wording.Amount(a.n, itemName(w, slot.Item()))
}

// andMore ends a list that names only some of so many things.
func andMore(names []string, count int) []string {
	if count > len(names) {
		return append(slices.Clip(names), fmt.Sprintf("%s more", wording.Number(count-len(names))))
	}
	return names
}
