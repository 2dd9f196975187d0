package explain

import (
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/model/trace"
	"github.com/latchkey/latchkey/internal/model/world"
)

// Softlock says what a play's last move does, and why no win remains after it.
func Softlock(w *world.World, play *world.Play, why answer.Stranding) string {
	walker, _ := trace.Begin(w, play.Starts)
	var m world.Move
	var effects []world.Effect
	var from world.Cell
	for _, turn := range play.Turns {
		from = walker.At[turn.Player()]
		m, effects, _ = walker.Step(turn)
	}
	text := fatalMove(w, from, m, effects) + " can strand the player"
	switch {
	case why.Starved:
		return text + ": what is left to spend cannot pay for the doors that must still be opened"
	case why.Lost == 0:
		return text + ": after it " + noPlayWins(w)
	}
	lost := "the exit at " + w.Where(why.Lost)
	if !why.IsExit {
		lost = nameBy(w, why.Lost, world.Gives)
	}
	if i := slices.IndexFunc(walker.At, func(c world.Cell) bool { return w.Tile(c).Flags&world.Final == 0 }); i < 0 {
		return text + ": it cannot be left, and " + lost + " is left behind"
	}
	if why.Door == 0 {
		return text + ": no way leads from there to " + lost
	}
	if why.Door != why.Lost {
		lost += " is behind " + nameBy(w, why.Door, world.Needs|world.Spends) + ", which"
	}
	return text + ": " + lost + " " + demandUnmet(w, walker.State, why)
}

func fatalMove(w *world.World, from world.Cell, m world.Move, effects []world.Effect) string {
	if len(effects) > 0 {
		e := effects[0]
		verb := map[world.Flags]string{world.Spends: "opening ", world.Gives: "taking ", world.Toggles: "flipping "}[e.Trait]
		if e.Trait == world.Spends && e.Thing.Flags&world.Gives != 0 {
			verb = "buying "
		}
		return verb + Name(w, e.Thing, m.Target)
	}
	const notable = world.OneWay | world.Link | world.Final | world.Needs
	switch {
	case w.Tile(m.Target).Flags&notable != 0:
		return "entering " + nameBy(w, m.Target, notable)
	case w.Tile(from).Flags&notable != 0:
		return "stepping from " + nameBy(w, from, notable) + " to " + w.Where(m.Target)
	}
	return "stepping to " + w.Where(m.Target)
}

// demandUnmet says what the door asks for that the stranded player cannot have.
func demandUnmet(w *world.World, s *world.State, why answer.Stranding) string {
	things := w.Things(why.Door, nil)
	for _, t := range things {
		for _, price := range t.Spends {
			switch most := why.Most[price.Item.Count()]; {
			case s.Used[t.ID] || most >= price.N:
			case most == 0:
				return fmt.Sprintf("takes %s, and none is left within reach", amounts(w, []world.Amount{price}))
			default:
				return fmt.Sprintf("takes %s, and no more than %d can be had", amounts(w, []world.Amount{price}), most)
			}
		}
	}
	for _, t := range things {
		if t.Needs != nil && (!t.Needs.Holds(s.Inventory, false) || w.Tile(why.Door).Flags&world.Stacked == 0) {
			return "needs " + condition(w, t.Needs) + ", and that can no longer be met there"
		}
	}
	return "can no longer be passed"
}
