package explain

import (
	"fmt"
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/wording"
)

// cutOff words a goal to which no way leads, even through every door.
func (r *Reasons) cutOff(g goal) string {
	w := r.w
	if w.Tile(g.thing.First).Flags&world.Wall != 0 {
		if g.thing.Flags&(world.Gives|world.Toggles) != 0 {
			return "is inside a wall (if it is used from next to it, like a chest, give it bump = true)"
		}
		return "is inside a wall"
	}
	if floor := w.FloorOf(g.thing.First); !r.isEntered(floor) {
		return fmt.Sprintf("is on floor %s, to which no way leads", w.Floors[floor].Name)
	}
	if g.thing.Flags&world.OnEntry != 0 && r.certain.seen.Has(g.thing.First) {
		return "is only ever landed on or started on, which does not trigger it"
	}
	return "is walled in"
}

// isEntered reports whether some way leads to the floor.
func (r *Reasons) isEntered(floor int) bool {
	entered, known := r.entered[floor]
	if !known {
		f := &r.w.Floors[floor]
		for i := 0; i < f.Width*f.Height && !entered; i++ {
			entered = r.certain.seen.Has(world.Cell((f.Row+i/f.Width)*r.w.Stride + f.Column + i%f.Width))
		}
		r.entered[floor] = entered || f.Ring > 0
	}
	return r.entered[floor]
}

// outOfOrder words a goal that is out of reach although each door on some way to it may open.
func (r *Reasons) outOfOrder(g goal) string {
	w := r.w
	r.sweepDoors()
	wayIn := func(s *sweep) way {
		if g.pickup >= 0 {
			return s.pickups[g.pickup]
		}
		return s.exit
	}
	for _, p := range r.purses {
		if toll, most := wayIn(p.sweep).toll, r.bounds.most[p.item.Count()]; toll > most {
			return fmt.Sprintf("cannot be reached without spending %s, and no play gets more than %d", wording.Amount(toll, itemName(w, p.item)), most)
		}
	}
	blame := wayIn(r.doors).blame
	if blame.obstacle == noObstacle {
		return "is reached by no play"
	}
	m, _ := w.Move(blame.from, blame.dir, nil)
	door := m.Entered[slices.IndexFunc(m.Entered, func(t world.Thing) bool { return r.bounds.obstacleOf(t) == blame.obstacle })]
	if door.ID == g.thing.ID {
		return demand(w, door) + ", and no play gets there with that"
	}
	return fmt.Sprintf("has a door on every way to it, and no play gets all the way through (one is %s, which %s)", Name(w, door, m.Target), demand(w, door))
}

func demand(w *world.World, door world.Thing) string {
	var parts []string
	if door.Needs != nil {
		parts = append(parts, "needs "+condition(w, door.Needs))
	}
	if len(door.Spends) > 0 {
		parts = append(parts, "takes "+amounts(w, door.Spends))
	}
	return join(parts, "and")
}

func (r *Reasons) sweepDoors() {
	if r.doors != nil {
		return
	}
	w, b := r.w, r.bounds
	r.doors = runSweep(w, b, doorTariff(w), r.exitCell())
	for item := range world.Item(len(w.Items)) {
		if b.spent[item] && !b.toggled[item] && len(r.purses) < mostPurses {
			s := runSweep(w, b, spendingTariff(b, item), r.exitCell())
			r.purses = append(r.purses, purse{item, &sweep{pickups: s.pickups, exit: s.exit}})
		}
	}
}
