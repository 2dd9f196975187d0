package explain

import (
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
)

// Refusal says why a move from that state is illegal.
func Refusal(w *world.World, s *world.State, turn world.Turn, refusal world.Refusal) string {
	from, d := s.At[turn.Player()], turn.Dir()
	m, _ := w.Move(from, d, nil)
	switch refusal {
	case world.OffFloor:
		return fmt.Sprintf("a move %s from %s leaves the floor", d, w.Where(from))
	case world.IntoWall:
		return fmt.Sprintf("there is a wall at %s", w.Where(m.Target))
	case world.FromFinal:
		return nameBy(w, from, world.Final) + " cannot be left"
	case world.WrongWay:
		if !w.Tile(from).Dirs.Has(d) {
			return nameBy(w, from, world.OneWay) + " " + onlyWay(w.Tile(from), "left")
		}
		return nameBy(w, m.Target, world.OneWay) + " " + onlyWay(w.Tile(m.Target), "entered")
	case world.NeedsUnmet:
		i := slices.IndexFunc(m.Entered, func(t world.Thing) bool { return t.Needs != nil && !t.Needs.Holds(s.Inventory, false) })
		return fmt.Sprintf("%s needs %s", Name(w, m.Entered[i], m.Target), condition(w, m.Entered[i].Needs))
	}
	return cannotPay(w, s, m)
}

func cannotPay(w *world.World, s *world.State, m world.Move) string {
	owed := map[world.Item]int{}
	for _, t := range m.Entered {
		for _, price := range t.Spends {
			if !s.Used[t.ID] {
				owed[price.Item] += price.N
			}
			if held := s.Inventory[price.Item.Count()]; held < owed[price.Item] {
				due := []world.Amount{{Item: price.Item, N: owed[price.Item]}}
				return fmt.Sprintf("%s takes %s, and the player has %d", Name(w, t, m.Target), amounts(w, due), held)
			}
		}
	}
	return "the move is legal"
}

// onlyWay words how a one-way tile can be entered or left.
func onlyWay(t *world.Tile, verb string) string {
	for d := range world.Dirs {
		if t.Dirs.Has(d) {
			return fmt.Sprintf("can be %s only by a move %s", verb, d)
		}
	}
	return fmt.Sprintf("cannot be %s, as it points two ways", verb)
}
