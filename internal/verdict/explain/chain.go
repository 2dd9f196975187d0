package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/wording"
)

// mostLinks is how much of a chain is told in full. Of a longer one, the end matters more than the middle.
const mostLinks = 5

// A link is one clause of a chain: what holds a goal back, and the goal that this in turn waits for.
type link struct {
	text string
	door world.Thing // if next is not nil
	lead string      // what goes before the name of the next goal
	next *goal
}

// chain says why a goal is out of reach, following each missing item to where it is stuck.
func (r *Reasons) chain(subject string, g goal) string {
	var clauses []string
	var doors []world.ThingID
	for {
		l := r.link(g)
		if l.next != nil {
			if i := slices.Index(doors, l.door.ID); i >= 0 {
				return strings.Join(append(clauses, subject+r.again(g, l.door, i == len(doors)-1)), "; ")
			}
		}
		if clauses = append(clauses, subject+" "+l.text); l.next == nil {
			return strings.Join(clauses, "; ")
		}
		if len(clauses) == mostLinks {
			return strings.Join(clauses, "; ") + "; and so on, " + r.ending(*l.next)
		}
		doors = append(doors, l.door.ID)
		g, subject = *l.next, l.lead+Name(r.w, l.next.thing, l.next.thing.First)
	}
}

// again words the link that closes a cycle.
func (r *Reasons) again(g goal, door world.Thing, atOnce bool) string {
	switch {
	case door.ID == g.thing.ID:
		return " closes the cycle"
	case atOnce:
		return " is itself behind " + Name(r.w, door, door.First)
	}
	return " is behind " + Name(r.w, door, door.First) + ", which closes the cycle"
}

// ending says where a chain ends. It remembers that for each door on the way, so all chains together take linear time.
func (r *Reasons) ending(g goal) (text string) {
	met := map[world.ThingID]bool{}
	for text == "" {
		l := r.link(g)
		switch {
		case l.next == nil:
			text = "until " + Name(r.w, g.thing, g.thing.First) + " " + l.text
		case met[l.door.ID]:
			text = "round a cycle that includes " + Name(r.w, l.door, l.door.First)
		default:
			text, met[l.door.ID], g = r.endings[l.door.ID], true, *l.next
		}
	}
	for door := range met {
		r.endings[door] = text
	}
	return text
}

// isBehind reports whether the goal is held back by something other than itself, which no play gets past.
func (r *Reasons) isBehind(g goal) bool {
	return g.toll > 0 && r.w.Tile(g.blame.from+r.w.Step(g.blame.dir)).Flags&world.Gives == 0
}

func (r *Reasons) link(g goal) link {
	w := r.w
	if !g.found {
		return link{text: r.cutOff(g)}
	}
	if g.toll == 0 {
		return link{text: r.outOfOrder(g)}
	}
	from := g.blame.from
	m, refusal := w.Move(from, g.blame.dir, nil)
	var culprit world.Thing
	var l link
	at := m.Target
	switch {
	case g.blame.obstacle == deflection:
		culprit, l.text = thingWith(w, at, world.Link|world.Bump), "is used from next to it and never stood on"
		if m.Landing != from {
			l.text = "sends whoever enters it to " + w.Where(m.Landing)
		}
	case refusal == world.FromFinal:
		culprit, at, l.text = thingWith(w, from, world.Final), from, "cannot be left"
	case refusal == world.WrongWay && !w.Tile(from).Dirs.Has(g.blame.dir):
		culprit, at, l.text = thingWith(w, from, world.OneWay), from, onlyWay(w.Tile(from), "left")
	case refusal == world.WrongWay:
		culprit, l.text = thingWith(w, at, world.OneWay), onlyWay(w.Tile(at), "entered")
	default:
		culprit = m.Entered[slices.IndexFunc(m.Entered, func(t world.Thing) bool { return r.bounds.obstacleOf(t) == shutDoor })]
		l = r.shut(culprit)
	}
	if culprit.ID != g.thing.ID {
		l.text = fmt.Sprintf("is behind %s, which %s", Name(w, culprit, at), l.text)
	}
	return l
}

// shut says what a door that never opens asks for.
func (r *Reasons) shut(door world.Thing) link {
	l := link{door: door}
	var lack string
	if price, dear := r.bounds.unaffordable(door); dear {
		l.text = "takes " + amounts(r.w, door.Spends)
		lack, l.next = r.shortage(price.Item.Count(), price.N)
	} else {
		atom := r.bounds.culprit(door.Needs, true)
		l.text = "needs " + condition(r.w, door.Needs)
		lack, l.next = r.shortage(atom.Slot, atom.N)
	}
	if l.next == nil {
		l.text += ", but " + lack
	}
	l.lead = lack
	return l
}

// shortage says why no play gets a slot across a threshold. If it returns a goal, the text leads up to the goal's name.
func (r *Reasons) shortage(slot world.Slot, n int) (string, *goal) {
	w, b := r.w, r.bounds
	i, lost := r.firstLost[slot]
	if slot.IsTally() {
		if b.least[slot] >= n {
			return "those pickups are all taken before the first move", nil
		}
		return "", new(r.pickupGoal(i))
	}
	item := slot.Item()
	name := itemName(w, item)
	if lever, stuck := r.stuckSwitch(item); stuck && (n == 1 || b.least[slot] >= n) {
		return "", &lever
	}
	switch {
	case b.least[slot] >= n:
		return name + " is held from the start and never lost", nil
	case b.toggled[item] && (!lost || n > r.inWorld[slot]):
		return "no play holds more than " + wording.Amount(b.most[slot], name), nil
	case r.inWorld[slot] == 0:
		return "nothing gives " + name, nil
	case r.inWorld[slot] < n:
		return "the world has only " + wording.Amount(r.inWorld[slot], name), nil
	case b.most[slot] > 0:
		return "no play gets more than " + wording.Amount(b.most[slot], name) + ", and ", new(r.pickupGoal(i))
	}
	return "", new(r.pickupGoal(i))
}

// stuckSwitch returns a switch of the item, if it has some and no play gets to any.
func (r *Reasons) stuckSwitch(item world.Item) (goal, bool) {
	w := r.w
	lever := r.certain.switches[item]
	if !r.bounds.toggled[item] || lever.isFree() {
		return goal{}, false
	}
	if lever.thing.Kind == nil {
		flips := func(p world.Part) bool { return p.Flags&world.Toggles != 0 && p.Toggles == item }
		for c := range w.Plane(nil, func(_ world.TileID, t *world.Tile) bool { return slices.ContainsFunc(t.Parts, flips) }).Cells() {
			lever = goal{thing: w.Things(c, nil)[slices.IndexFunc(w.Tile(c).Parts, flips)], pickup: -1}
			break
		}
		r.certain.switches[item] = lever
	}
	return lever, true
}
