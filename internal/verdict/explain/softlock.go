package explain

import (
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/internal/engine/answer"
	"github.com/latchkey/latchkey/internal/model/world"
)

// Softlock says what a play's last move does, and why no win remains after it.
func Softlock(w *world.World, play *world.Play, why answer.Stranding) string {
	text, after := lastDeed(w, play)
	text += " can strand the player"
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
	if i := slices.IndexFunc(after.At, func(c world.Cell) bool { return w.Tile(c).Flags&world.Final == 0 }); i < 0 {
		return text + ": it cannot be left, and " + lost + " is left behind"
	}
	if why.Door == 0 {
		return text + ": no way leads from there to " + lost
	}
	if why.Door != why.Lost {
		lost += " is behind " + nameBy(w, why.Door, world.Needs|world.Spends) + ", which"
	}
	return text + ": " + lost + " " + demandUnmet(w, after, why)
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
