package explain

import "github.com/latchkey/latchkey/internal/model/world"

// Each obstacle outweighs as many milder ones as a real map has on one way.
const graver = 1 << 12

// continues reports whether a step only goes on through the terrain that has been paid for, such as a lake.
func continues(w *world.World, before way, s step, m world.Move) bool {
	return s.obstacle <= before.blame.obstacle && w.Tile(s.from) == w.Tile(m.Target)
}

// certainTariff charges only for steps that no play makes. So whatever it charges for is out of reach.
func certainTariff(w *world.World) tariff {
	return func(before way, s step, m world.Move) int {
		if s.obstacle < shutDoor || continues(w, before, s, m) {
			return 0
		}
		return [...]int{shutDoor: 1, wrongWay: graver, deflection: graver * graver}[s.obstacle]
	}
}

// doorTariff charges for every door that may open, and forbids the steps that no play makes.
func doorTariff(w *world.World) tariff {
	return func(before way, s step, m world.Move) int {
		switch {
		case s.obstacle >= shutDoor:
			return -1
		case continues(w, before, s, m):
			return 0
		case s.obstacle == fickleDoor:
			return graver
		}
		return 1
	}
}

// spendingTariff charges what the doors take of one item, so that a toll is the least that a play can have spent.
func spendingTariff(b *bounds, item world.Item) tariff {
	// A wide door is paid for once. Whoever enters it has spent at least what the first way to it did.
	opened := map[world.ThingID]int{}
	return func(before way, s step, m world.Move) int {
		if s.obstacle >= shutDoor {
			return -1
		}
		own, total := 0, before.toll
		for _, t := range m.Entered {
			for _, price := range t.Spends {
				switch {
				case price.Item != item || b.free[t.ID]:
				case t.ID >= 0:
					own += price.N
				default:
					if _, met := opened[t.ID]; !met {
						opened[t.ID] = before.toll + price.N
					}
					total = max(total, opened[t.ID])
				}
			}
		}
		return max(total-before.toll, own)
	}
}
