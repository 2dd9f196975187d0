package logic

import (
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
)

// Each folded switch doubles the graph.
const (
	mostFolded      = 4
	mostFoldedNodes = 1 << 20
)

// slots says what a world does with each slot of the inventory.
type slots struct {
	spent, toggled []bool
	needed, feared []bool       // some `needs` reads it; does so under `not`
	folded         []world.Slot // switches whose state is a bit of the layer
	currencies     []world.Slot // the spent ones
}

func surveySlots(w *world.World) slots {
	n := len(w.Initial)
	s := slots{spent: make([]bool, n), toggled: make([]bool, n), needed: make([]bool, n), feared: make([]bool, n)}
	for _, id := range w.Used {
		for _, p := range w.Tiles[id].Parts {
			for _, price := range p.Spends {
				s.spent[price.Item.Count()] = true
			}
			if p.Flags&world.Toggles != 0 {
				s.toggled[p.Toggles.Count()] = true
			}
			if p.Needs != nil {
				eachSlot(p.Needs, func(slot world.Slot, negated bool) {
					s.needed[slot], s.feared[slot] = true, s.feared[slot] || negated
				})
			}
		}
	}
	for slot, spent := range s.spent {
		if spent {
			s.currencies = append(s.currencies, world.Slot(slot))
		}
	}
	return s
}

func eachSlot(c *world.Condition, visit func(slot world.Slot, negated bool)) {
	c.Atoms(func(atom *world.Condition, negated bool) {
		if atom.Op == world.AtLeast {
			visit(atom.Slot, negated)
		}
	})
}

func (s *slots) canFall(slot world.Slot) bool { return s.spent[slot] || s.toggled[slot] }

// lasting reports whether the inventory, once it meets the condition, always will.
func (s *slots) lasting(c *world.Condition) bool {
	lasting := true
	eachSlot(c, func(slot world.Slot, negated bool) { lasting = lasting && !negated && !s.canFall(slot) })
	return lasting
}

// chooseFolded moves switches out of the inventory and into the nodes, where flipping one is a move like any other.
func (g *graph) chooseFolded() {
	for i, toggled := range g.toggled {
		slot := world.Slot(i)
		pure := toggled && !g.spent[slot] && !g.w.IsGiven(slot.Item()) && g.w.Initial[slot] <= 1
		if pure && g.shift < mostFolded && 2*g.nodes() <= mostFoldedNodes {
			g.folded, g.toggled[slot] = append(g.folded, slot), false
			g.shift++
		}
	}
}

var always, never = &world.Condition{Op: world.And}, &world.Condition{Op: world.Or}

// inLayer returns what is left of a condition once the folded switches are known.
func (g *graph) inLayer(c *world.Condition, layer int) *world.Condition {
	constant := map[bool]*world.Condition{true: always, false: never}
	switch bit := slices.Index(g.folded, c.Slot); {
	case g.shift == 0, c.Op == world.OnExit, c.Op == world.AtLeast && bit < 0:
		return c
	case c.Op == world.AtLeast:
		return constant[layer>>bit&1 >= c.N]
	}
	rest := &world.Condition{Op: c.Op}
	for _, arg := range c.Args {
		switch arg = g.inLayer(arg, layer); {
		case arg != always && arg != never:
			rest.Args = append(rest.Args, arg)
		case c.Op == world.Not:
			return constant[arg == never]
		case arg == constant[c.Op == world.Or]:
			return arg
		}
	}
	if len(rest.Args) == 0 {
		return constant[c.Op == world.And]
	}
	return rest
}

// A rule is what crossing an edge asks and does. Rule 0 asks and does nothing.
type rule struct {
	needs   []*world.Condition
	lasting bool    // the needs, once met, always are
	shut    bool    // they are never met in this layer
	parts   []int32 // which of the room's things are entered
	flips   int32   // bits of the layer
	toggles []world.Slot
}

type ruleKey struct {
	tile    world.TileID
	layer   int32
	entered uint64 // a bit for each part of the tile
}

func (r *rule) admits(inv world.Inventory) bool {
	for _, c := range r.needs {
		if !c.Holds(inv, false) {
			return false
		}
	}
	return true
}

func (g *graph) ruleFor(from, target world.Cell, layer int32) int32 {
	parts := g.w.Tile(target).Parts
	key := ruleKey{tile: g.w.TileID(target), layer: layer}
	for i, p := range parts {
		if p.Group == 0 || !slices.Contains(g.w.Tile(from).Parts, p) {
			key.entered |= 1 << i
		}
	}
	id, known := g.ruleOf[key]
	if !known {
		if r := g.compile(parts, key); len(r.needs)+len(r.parts)+len(r.toggles) > 0 || r.shut || r.flips != 0 {
			id, g.rules = int32(len(g.rules)), append(g.rules, r)
		}
		g.ruleOf[key] = id
	}
	return id
}

func (g *graph) compile(parts []world.Part, key ruleKey) rule {
	r, things := rule{lasting: true}, int32(0)
	for i, p := range parts {
		if p.Flags&usedOnce != 0 {
			things++
		}
		if key.entered>>i&1 == 0 {
			continue
		}
		if p.Flags&usedOnce != 0 {
			r.parts = append(r.parts, things-1)
		}
		if p.Needs != nil {
			if c := g.inLayer(p.Needs, int(key.layer)); c != always {
				r.needs, r.shut, r.lasting = append(r.needs, c), r.shut || c == never, r.lasting && g.lasting(c)
			}
		}
		if p.Flags&world.Toggles == 0 {
			continue
		}
		if bit := slices.Index(g.folded, p.Toggles.Count()); bit >= 0 {
			r.flips ^= 1 << bit
		} else {
			r.toggles = append(r.toggles, p.Toggles.Count())
		}
	}
	return r
}
