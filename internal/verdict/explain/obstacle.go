package explain

import (
	"slices"

	"github.com/latchkey/latchkey/internal/compile/lower"
	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/model/world"
)

// An obstacle is an edge that no play crosses, although some gets to it.
type obstacle struct {
	goal           // the thing that is in the way, if it is one
	whole   bool   // the text needs no lack after it
	text    string // what that thing asks or does; without one, all that is said of a goal beyond the edge
	links   []Link
	lack    clause // why the demand is not met
	certain bool   // the bounds alone rule it out
}

// words says how the obstacle holds back a goal.
func (o *obstacle) words(g goal) string {
	if o.called == "" || o.isItself(g) {
		return o.text
	}
	return "is behind " + o.called + ", which " + o.text
}

func (o *obstacle) isItself(g goal) bool {
	return o.thing.Kind != nil && g.thing.Kind != nil && o.thing.ID == g.thing.ID
}

func (q *inquiry) obstacle(e *task.Edge) obstacle {
	o, known := q.obstacles[e]
	if !known {
		o = q.findObstacle(e)
		q.obstacles[e] = o
	}
	return o
}

func (q *inquiry) findObstacle(e *task.Edge) obstacle {
	w, r := q.w, &q.Rules[e.Rule]
	if q.endsPlay(e.From) {
		at := q.exitIn(e.From)
		return obstacle{text: "lies beyond " + q.name(goal{thing: thingWith(w, at, world.Exit), at: at, number: anExit}) + ", where the level is won first",
			links: []Link{{Role: Blocks, Why: "win", At: at}}, certain: true}
	}
	wants := q.unmet(r)
	certain := wants != nil
	var lack clause
	if certain {
		lack = q.lack(wants)
	} else {
		lack, _ = q.clash(q.wantsOf(r), spot{nodes: []task.Node{e.From}})
	}
	o := q.demand(e, lack.first)
	if o.certain = certain; !o.whole {
		o.lack = lack
	}
	return o
}

// demand finds what it is on an edge that asks for something.
func (q *inquiry) demand(e *task.Edge, wanted want) obstacle {
	w, place := q.w, lower.Place(e)
	trait, cell := q.Lowering.Meaning(wanted.v)
	slot, isItem := q.Lowering.SlotOf(wanted.v)
	reads := func(c *world.Condition) (reads bool) {
		if c != nil {
			c.Atoms(func(atom *world.Condition, _ bool) {
				reads = reads || isItem && atom.Slot == slot || slices.ContainsFunc(w.Tile(cell).Parts, func(p world.Part) bool {
					return p.Flags&world.Plate != 0 && p.Plate.Count() == atom.Slot
				})
			})
		}
		return reads
	}
	var o obstacle
	on := func(test func(world.Thing) bool) (found bool) {
		if o.goal, found = q.thingOn(e, test); found {
			o.called = q.name(o.goal)
		}
		return found
	}
	as := func(why, text string) obstacle {
		if o.thing.Kind != nil {
			place = o.at
		}
		o.text, o.links = text, []Link{{Role: Blocks, Why: why, At: place}}
		return o
	}
	pays := func(t world.Thing) bool {
		return isItem && slices.ContainsFunc(t.Spends, func(a world.Amount) bool { return a.Item.Count() == slot })
	}
	switch {
	case e.Label < 0 && reads(w.WarpNeeds):
		return as("warp", "is a warp home away, which needs "+condition(w, w.WarpNeeds))
	case trait == world.Block && cell == place && !wanted.value:
		if o.whole = true; q.from.Values[wanted.v] == 0 {
			return as("block", "is cut off: the way there pushes a block onto "+w.Where(cell)+", from where it can go no further")
		}
		return as("block", "is behind the block at "+w.Where(cell)+", which cannot be pushed out of the way")
	case trait == world.Hole && wanted.value && on(has(world.Hole)):
		return as("hole", "must be filled")
	case trait == world.Crumbles && !wanted.value && on(has(world.Crumbles)):
		if q.from.Values[wanted.v] > 0 {
			return as("crumbles", "has crumbled")
		}
		return as("crumbles", "can be entered only once")
	case wanted.isPrice && on(pays):
		return as("spends", "takes "+amounts(w, o.thing.Spends))
	case on(func(t world.Thing) bool { return reads(t.Needs) }):
		return as("needs", "needs "+condition(w, o.thing.Needs))
	case on(func(t world.Thing) bool { return t.Flags&world.Deadly != 0 && reads(t.Unless) }):
		return as("deadly", "is deadly without "+condition(w, o.thing.Unless))
	case on(func(t world.Thing) bool { return reads(t.Unless) }):
		return as("slide", "slides without "+condition(w, o.thing.Unless))
	}
	if i := slices.IndexFunc(w.Jumps, func(j world.Jump) bool { return reads(j.Needs) }); i >= 0 {
		return as("jump", "is beyond the jump to "+w.Where(place)+", which needs "+q.spell(wanted))
	}
	for _, d := range w.Directions() { // what the player would stand on, or stop against
		for _, t := range w.Things(max(place+w.Step(d), 0), nil) {
			if reads(t.Needs) || pays(t) {
				return as("move", "is beyond a move at "+w.Where(place)+", which by "+Name(w, t, place+w.Step(d))+" needs "+q.spell(wanted))
			}
		}
	}
	return as("move", "is beyond a move at "+w.Where(place)+", which needs "+q.spell(wanted))
}

// whyShut returns the word for what makes a thing a door.
func whyShut(t world.Thing) string {
	switch {
	case t.Flags&world.Spends != 0:
		return "spends"
	case t.Flags&world.Needs != 0:
		return "needs"
	}
	return "crumbles"
}
