package explain

import (
	"github.com/latchkey/latchkey/internal/model/trace"
	"github.com/latchkey/latchkey/internal/model/world"
)

// lastDeed words the last move of a play as the subject of a sentence, "opening the door at 4,2", and returns the state after it.
func lastDeed(w *world.World, play *world.Play) (string, *world.State) {
	last := len(play.Turns) - 1
	walker := trace.After(w, play, last)
	strides := walker.Strides(play.Turns[last])
	return deed(w, strides, walker.State), walker.State
}

var deedVerbs = map[world.Flags]string{
	world.Spends: "opening ", world.Gives: "taking ", world.Toggles: "flipping ", world.Sets: "using ",
	world.Crumbles: "crossing ", world.Checkpoint: "touching ", world.Resets: "entering ", world.Deadly: "dying at ",
}

func deed(w *world.World, strides []trace.Stride, after *world.State) string {
	first := &strides[0]
	if len(first.Effects) > 0 {
		return effectDeed(w, first.Effects[0])
	}
	const notable = world.OneWay | world.Link | world.Final | world.Needs
	switch to := w.Where(first.Target); {
	case len(strides) > 1:
		return "sliding from " + to + " to " + w.Where(stop(&strides[len(strides)-1]))
	case w.Has&world.Rooms != 0:
		return "taking " + siteName(w, first.Target)
	case w.Tile(first.Target).Flags&notable != 0:
		return "entering " + nameBy(w, first.Target, notable)
	case w.Tile(first.From).Flags&notable != 0:
		return "stepping from " + nameBy(w, first.From, notable) + " to " + to
	case w.Has&world.SideView != 0 && first.Dir == world.Down:
		return "dropping to " + to
	case w.Has&world.SideView != 0 && first.Dir == world.Up:
		return "going up to " + to
	case w.Has&world.SideView != 0 && !w.Stands(after):
		return "moving into the air at " + to
	default:
		return "stepping to " + to
	}
}

func effectDeed(w *world.World, e world.Effect) string {
	switch {
	case e.Trait == world.Warps:
		return "warping home to " + placeName(w, e.To)
	case e.Trait&(world.Block|world.Hole) != 0:
		return "pushing " + pushed(w, e)
	}
	verb := deedVerbs[e.Trait]
	switch spent := e.Trait == world.Spends; {
	case spent && e.Thing.Flags&world.Gives != 0:
		return "buying " + Prize(w, e.Thing, e.At)
	case spent && e.Thing.Flags&world.Again != 0:
		verb = "paying at "
	case e.Trait == world.Gives:
		return verb + Prize(w, e.Thing, e.At)
	}
	return verb + Name(w, e.Thing, e.At)
}
