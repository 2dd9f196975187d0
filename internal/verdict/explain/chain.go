package explain

import (
	"slices"
	"strings"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/model/world"
)

const (
	mostClauses = 5 // of a chain told in full; of a longer one, the end matters more than the middle
	mostNamed   = 3 // of a list of things
)

// chain follows a clause from each thing that is lacking to where it is stuck.
func (q *inquiry) chain(c clause) clause {
	var wants []want
	for c.next != nil && !q.stopped {
		g := *c.next
		wants = append(wants, c.want.kind())
		if len(wants) == mostClauses {
			return q.ending(c).after(c.text+"and so on, ", c.links...)
		}
		if len(wants) > 1 && strings.HasSuffix(c.text, "; ") && c.links[0] == (Link{Role: Goal, At: g.at}) {
			return says(strings.TrimSuffix(c.text, "; ")+", and that closes the cycle", append(c.links, lost("cycle", g.at))...)
		}
		next, _ := q.whyNot(g)
		if i := slices.Index(wants, next.want.kind()); next.next != nil && i >= 0 {
			next = q.closeCycle(g, c.links, i == len(wants)-1)
		}
		c = next.after(c.text+q.name(g)+" ", append(slices.Clip(c.links), Link{Role: Lies, At: g.at, Item: q.itemOf(c.want.v)})...)
	}
	return c
}

// closeCycle words a goal that waits for what it should itself make possible.
func (q *inquiry) closeCycle(g goal, earlier []Link, atOnce bool) clause {
	if g.toll == 0 {
		return says("closes the cycle", lost("cycle", g.at))
	}
	o := q.obstacle(g.blame)
	door := o.links[0]
	c := says(o.words(g), door, lost("cycle", door.At))
	switch {
	case o.isItself(g):
	case (o.called == "" || !slices.Contains(earlier, door)) && atOnce:
		c.text += " too"
	case o.called == "" || !slices.Contains(earlier, door):
		c.text += ", and that closes the cycle"
	case atOnce:
		c.text = "is itself behind " + q.name(o.goal)
	default:
		c.text = "is behind " + q.name(o.goal) + ", which closes the cycle"
	}
	return c
}

// ending says where a chain ends. It remembers that for each want on the way, so all chains together take linear time.
func (q *inquiry) ending(c clause) clause {
	met := map[want]bool{}
	end, known := q.endings[c.want]
	for !known && !q.stopped {
		g := *c.next
		lies := Link{Role: Lies, At: g.at, Item: q.itemOf(c.want.v)}
		met[c.want] = true
		switch c, _ = q.whyNot(g); {
		case c.next == nil:
			end, known = c.after("until "+q.name(g)+" ", lies), true
		case met[c.want]:
			end, known = says("round a cycle that includes "+q.name(g), lies, lost("cycle", g.at)), true
		default:
			end, known = q.endings[c.want]
		}
	}
	for w := range met {
		q.endings[w] = end
	}
	return end
}

// whyNot says why a goal is out of reach, as what follows its name, and whether that is the cause for sure.
func (q *inquiry) whyNot(g goal) (clause, bool) {
	if !g.found {
		return q.cutOff(g), true
	}
	var o obstacle
	if g.toll > 0 {
		o = q.obstacle(g.blame)
	}
	if !o.certain {
		if c, dear := q.overspent(g); dear {
			return c, true
		}
	}
	if g.toll == 0 {
		return q.impasse(g), false
	}
	if o.lack.text == "" && o.lack.next == nil {
		return says(o.words(g), o.links...), true
	}
	return says(o.words(g), o.links...).but(o.lack), true
}

// impasse words a goal to which the facts leave a way, although it is known that no play gets there.
func (q *inquiry) impasse(g goal) clause {
	w, facts := q.w, q.facts()
	var exit, doors mentions
	for _, e := range q.ways.path(g.way) {
		r := &q.Rules[e.Rule]
		if t, ok := q.thingOn(e, has(world.Exit)); ok && t.at != g.at {
			exit.add(q, t, Link{Role: Blocks, Why: "win"})
		}
		if t, ok := q.thingOn(e, has(world.Needs|world.Spends|world.Crumbles)); ok && (r.Guard != task.True || t.thing.Flags&world.Spends != 0) {
			if !facts.Lasts(r.Guard) || t.thing.Flags&world.Spends != 0 || facts.Currencies == nil && facts.Steady {
				doors.add(q, t, Link{Role: Blocks, Why: whyShut(t.thing)})
			}
		}
	}
	if doors.count == 0 && len(w.Blocks) > 0 && q.refuted == nil {
		return q.withStuckBlocks(says("is where no order of pushes lets the player get", Link{Role: Blocks, Why: "block"}))
	}
	switch {
	case q.untilWon && q.refuted != nil && exit.count > 0:
		return says("lies beyond "+exit.words("and")+", and every play that would get there has made "+quoted(w.Win)+" true first", exit.links...)
	case q.untilWon && q.refuted != nil:
		return says("lies beyond the win: every play that would get there has made "+quoted(w.Win)+" true first", Link{Role: Blocks, Why: "win"})
	case doors.count == 0:
		return says("is out of reach, and " + unexplained)
	case q.untilWon && g.number >= 0:
		return says("is behind "+doors.words("and")+", and no order of play gets that far before it is won", doors.links...)
	}
	return says("is behind "+doors.words("and")+", and no order of play gets that far", doors.links...)
}

func has(traits world.Flags) func(world.Thing) bool {
	return func(t world.Thing) bool { return t.Flags&traits != 0 }
}

// mentions is a list of things, of which only the first few are named.
type mentions struct {
	count int
	names []string
	links []Link
	seen  map[world.ThingID]bool
}

// add lists a thing once, with the link that says what part it plays, and reports whether it is named.
func (m *mentions) add(q *inquiry, g goal, as Link) bool {
	if m.seen == nil {
		m.seen = map[world.ThingID]bool{}
	}
	if m.seen[g.thing.ID] {
		return false
	}
	m.seen[g.thing.ID], as.At = true, g.at
	if m.count++; m.count <= mostNamed {
		m.names, m.links = append(m.names, q.name(g)), append(m.links, as)
	}
	return m.count <= mostNamed
}

func (m *mentions) words(conjunction string) string {
	return join(andMore(m.names, m.count), conjunction)
}
