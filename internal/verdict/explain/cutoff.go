package explain

import (
	"fmt"
	"strings"

	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/model/world"
)

// cutOff words a goal to which no way leads, even through every door.
func (q *inquiry) cutOff(g goal) clause {
	w, flags := q.w, q.w.Tile(g.at).Flags
	blocks := func(why string, at world.Cell) Link { return Link{Role: Blocks, Why: why, At: at} }
	switch {
	case flags&world.Wall != 0 && g.number != anExit && w.Has&world.Rooms == 0:
		return says("is inside a wall (if it is used from next to it, like a chest, give it bump = true)", blocks("wall", g.at))
	case flags&world.Wall != 0:
		return says("is inside a wall", blocks("wall", g.at))
	case q.isOpen(g.at) && g.number == anExit && flags&world.Slide != 0:
		return says("is only ever slid over", blocks("slide", g.at))
	case q.isOpen(g.at) && !q.isLeftBehind(g):
		return says("is only ever landed on or started on, which does not trigger it", blocks("landing", g.at))
	}
	cut := q.breachBefore(g.at)
	if q.stopped {
		return clause{}
	}
	var o obstacle
	if cut.from != 0 {
		o = q.past.asLastMove(w, q.wordBreach(cut))
	}
	switch floor := w.FloorOf(cut.to); {
	case q.isLeftBehind(g):
		c := says("is left behind, and no way leads back", append(o.links, lost("no_way_back", 0))...)
		if o.called != "" && o.links[0].Why == "oneway" {
			c.text += " past " + o.called
		} else if o.called != "" {
			c.text += ": " + o.called + " " + o.text
		} else if cut.from != 0 {
			c.text += ": " + strings.TrimPrefix(o.text, "is out of reach, as ")
		}
		return q.past.withHome(w, c)
	case cut.from != 0:
		return says(o.words(g), o.links...)
	case w.Has&world.Rooms != 0:
		return says("has no way to it from the start", blocks("wall", 0))
	case cut.link != 0 && q.isEntered(floor):
		return says("is reached only by "+nameBy(w, cut.link, world.Link)+", which is walled in", blocks("wall", cut.link))
	case cut.link != 0:
		return says(fmt.Sprintf("is reached only by way of %s, and no way leads to floor %s", nameBy(w, cut.link, world.Link), w.Floors[floor].Name), blocks("floor", cut.link))
	case len(w.Floors) > 1 && !q.isEntered(floor):
		return says(fmt.Sprintf("is on floor %s, to which no way leads", w.Floors[floor].Name), blocks("floor", 0))
	}
	return says("is walled in", blocks("wall", 0))
}

// isOpen reports whether a way leads to the cell, through any door.
func (q *inquiry) isOpen(c world.Cell) bool {
	return q.SomeRegion(c, func(n task.Node) bool { return q.ways.nodes[n].found })
}

// isLeftBehind reports whether a goal that is cut off had a way to it before the play.
func (q *inquiry) isLeftBehind(g goal) bool {
	if q.past == nil {
		return false
	}
	start := q.fromStart()
	return g.via != nil || g.number != aSwitch && !q.stopped && start.ways.to(g).found
}

func (q *inquiry) isEntered(floor int) bool {
	entered, known := q.entered[floor]
	if !known {
		f := &q.w.Floors[floor]
		for i := 0; i < f.Width*f.Height && !entered; i++ {
			entered = q.isOpen(world.Cell((f.Row+i/f.Width)*q.w.Stride + f.Column + i%f.Width))
		}
		q.entered[floor] = entered || f.Ring > 0
	}
	return q.entered[floor]
}
