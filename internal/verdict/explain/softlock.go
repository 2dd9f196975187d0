package explain

import (
	"slices"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/model/trace"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/wording"
)

// notable are the traits that can make a step one that cannot be taken back.
const notable = world.OneWay | world.Link | world.Final | world.Needs | world.Crumbles | world.Slide | world.Deadly | world.Platform

// Softlock says what a play's last move does, and why no win remains after it.
func (r *Reasons) Softlock(play *world.Play) Cause {
	walker, _ := trace.Begin(r.w, play.Starts)
	past := &history{}
	var last lastMove
	var before *world.State
	for i, turn := range play.Turns {
		if i == len(play.Turns)-1 {
			before = walker.Clone()
		}
		last.from, last.turn = walker.At[turn.Player()], turn
		last.Move, last.effects, _ = walker.Step(turn)
		past.note(last.effects)
	}
	cause := Cause{Text: "the slide never ends", Links: []Link{{Role: Blocks, Why: "slide", At: walker.At[last.turn.Player()]}}}
	if !walker.Caught {
		var q *inquiry
		if r.fromStart(); !r.stopped {
			defer r.b.Release(r.b.Mark())
			past.before = r.StateOf(before)
			q = r.inquire(r.StateOf(walker.State), past, nil)
		}
		cause = r.tell(q, says(unexplained), (*inquiry).noWin)
	}
	cause.Text, cause.At = last.words(r.w)+" can strand the player: "+cause.Text, last.Target
	return cause
}

type lastMove struct {
	world.Move
	from    world.Cell
	turn    world.Turn
	effects []world.Effect
}

func (m *lastMove) words(w *world.World) string {
	for _, e := range m.effects {
		switch e.Trait {
		case world.Block, world.Hole:
			return "pushing the block at " + w.Where(e.At) + " " + m.turn.Dir().String()
		case world.Warps:
			return "going home to " + w.Where(e.To)
		case world.Spends, world.Gives, world.Toggles, world.Sets, world.Checkpoint:
			if w.Has&world.Rooms != 0 && w.Site(e.At).Role == world.RoomRole && e.Trait != world.Spends {
				return "entering " + siteName(w, e.At)
			}
			verb, object := action(w, e.Thing, e.At, e.Trait|e.Thing.Flags&world.Gives)
			return verb.doing + " " + object
		}
	}
	switch {
	case w.Has&world.Rooms != 0:
		return "taking " + siteName(w, m.Target) + " from " + siteName(w, m.from)
	case w.Tile(m.Target).Flags&notable != 0:
		return "entering " + nameBy(w, m.Target, notable)
	case w.Tile(m.from).Flags&notable != 0:
		return "stepping from " + nameBy(w, m.from, notable) + " to " + w.Where(m.Target)
	case w.Has&world.SideView != 0 && m.turn.Dir() == world.Down:
		return "falling to " + w.Where(m.Target)
	}
	return "stepping to " + w.Where(m.Target)
}

// A history is what a play has done that a cause may have to recall. A nil one has done nothing.
type history struct {
	before   *task.State    // the last move
	changes  []world.Effect // of items
	pushedTo world.Cell     // by the last push
	home     *world.Effect  // the last checkpoint
}

func (h *history) note(effects []world.Effect) {
	for _, e := range effects {
		switch e.Trait {
		case world.Spends, world.Gives, world.Toggles, world.Sets:
			h.changes = append(h.changes, e)
		case world.Block:
			h.pushedTo = e.To
		case world.Checkpoint:
			h.home = &e
		}
	}
}

// about says what last took an item away from where it is wanted, or nothing.
func (h *history) about(q *inquiry, item world.Item, a want) clause {
	if h == nil {
		return clause{}
	}
	w, name := q.w, itemName(q.w, item)
	for _, e := range slices.Backward(h.changes) {
		if e.Item != item {
			continue
		}
		by, link := Name(w, e.Thing, e.At), Link{Role: Lost, At: e.At, Item: w.Items[item]}
		switch {
		case e.Trait == world.Spends && a.value && q.from.Values[a.v] == 0:
			link.Why = "spent"
			return says("the last "+name+" went on "+by, link)
		case e.Trait == world.Spends && a.value:
			link.Why = "spent"
			return says(by+" has left "+q.amountOf(a.v, q.from.Values[a.v]), link)
		case e.Trait == world.Gives && !a.value:
			link.Why = "taken"
			return says(name+" was gained at "+placeName(w, e.At), link)
		case e.Trait&(world.Toggles|world.Sets) != 0 && !a.metBy(e.N):
			link.Why = "switched"
			if e.N > 1 || a.n > 1 {
				return says(by+" has set "+name+" to "+wording.Number(e.N), link)
			}
			return says(by+" has turned "+name+[...]string{" off", " on"}[e.N], link)
		}
	}
	return clause{}
}

// withHome adds to a way back that is cut, that going home is none either.
func (h *history) withHome(w *world.World, c clause) clause {
	if h.home != nil {
		c.text, c.links = c.text+"; home is now "+Name(w, h.home.Thing, h.home.At), append(c.links, lost("home", h.home.At))
	}
	return c
}
