package lower

import (
	"github.com/latchkey/latchkey/internal/compile/task"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// flights remembers the edges of the steps in a side view, which has a million nodes and few kinds of step.
// Two cells have one setting if their tiles are the same, nothing in them is used once, and they are stood on alike.
type flights struct {
	settingOf []uint8  // by cell, or nil: 0 if it has none
	settings  int      // how many there are, with 0
	known     [][]leap // by the settings of both cells, the direction and the air; nil until it is met
}

// A leap is an edge, but for where it is.
type leap struct {
	task.Edge
	air world.Air // if its To is -1: it leads to the next cell with this
}

// mostSettings keeps the table of steps small. Cells of further ones take the slow way.
const mostSettings = 16

// repeatable are the traits under which a step has one rule wherever it is made.
const repeatable = world.Wall | world.Start | world.Exit | world.Final | world.OneWay | world.Costly | world.Platform | world.Climb |
	world.Needs | world.NeedsNot | world.Deadly | world.Unless

func (l *Lowering) sortAirspace(b *budget.Budget) error {
	w := l.World
	if l.airNodes == nil || len(l.tracked) > 0 {
		return nil
	}
	type setting struct {
		tile   world.TileID
		stands *task.Cond
	}
	if err := b.Take(len(w.Codes)); err != nil {
		return err
	}
	numbers := map[setting]uint8{}
	l.settingOf = make([]uint8, len(w.Codes))
	for c := range world.Cell(len(w.Codes)) {
		own := setting{tile: w.TileID(c)}
		switch flags := w.Tiles[own.tile].Flags; {
		case flags&world.Wall != 0:
			own.tile = world.Void
		case flags&^repeatable != 0, l.whole != nil && l.tagOf(c) != 0, c == w.Starts[0] && flags&world.Deadly != 0:
			continue
		default:
			if own.stands = l.stands(c); own.stands != task.True && own.stands != task.False {
				continue
			}
		}
		if l.settingOf[c] = numbers[own]; l.settingOf[c] == 0 && len(numbers) < mostSettings-1 {
			l.settingOf[c] = uint8(len(numbers) + 1)
			numbers[own] = l.settingOf[c]
		}
		if err := b.Work(1); err != nil {
			return err
		}
	}
	l.settings = len(numbers) + 1
	size := l.settings * l.settings * int(world.Dirs) << l.airBits
	if size > mostAirNodes/16 {
		l.settingOf = nil
		return nil
	}
	l.known = make([][]leap, size)
	return b.Take(24 * size)
}

// fly is walk, by the steps that are known.
func (m *mover) fly() {
	here, air := int(m.settingOf[m.cell]), m.airIndex(m.air)
	if m.World.Tile(m.cell).Flags&world.Wall != 0 { // a start or a link can put the player there
		here = 0
	}
	for d, step := range m.World.Steps() {
		to := m.cell + step
		there := int(m.settingOf[to])
		if here == 0 || there == 0 {
			m.walkTowards(world.Dir(d))
			continue
		}
		known := &m.known[((here*m.settings+there)<<m.airBits+air)*int(world.Dirs)+d]
		if *known == nil {
			*known = m.learn(world.Dir(d))
		}
		for i := range *known {
			leap := &(*known)[i]
			e := leap.Edge
			if e.From, e.Label = m.next.From, to; e.To < 0 {
				e.To = m.airNode(to, leap.air)
			}
			m.edges = append(m.edges, e)
		}
	}
}

func (m *mover) learn(d world.Dir) []leap {
	first, leaps := len(m.edges), []leap{}
	m.walkTowards(d)
	for _, e := range m.edges[first:] {
		to := m.spotOf(e.To)
		if to.cell == e.Label {
			e.To = -1
		}
		leaps = append(leaps, leap{e, to.air})
	}
	m.edges = m.edges[:first]
	return leaps
}
