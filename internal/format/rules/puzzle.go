package rules

import (
	"cmp"
	"maps"
	"slices"

	"github.com/latchkey/latchkey/internal/model/world"
)

// A Puzzle is the levels that make one world.
type Puzzle struct {
	Name   string // of its level, if each is a puzzle of its own
	scene  *Scene
	levels []*level
}

// Puzzles returns one for all the chosen levels, or one for each if they are separate.
func (s *Scene) Puzzles() []Puzzle {
	chosen := s.levels[:s.chosen]
	if !s.separate {
		return []Puzzle{{scene: s, levels: chosen}}
	}
	puzzles := make([]Puzzle, len(chosen))
	for i, l := range chosen {
		puzzles[i] = Puzzle{l.name(), s, chosen[i : i+1]}
	}
	return puzzles
}

type painter struct {
	*Scene
	b       *world.Builder
	numbers map[*level]int
	shared  map[likeness]*world.Stamp
	notes   notes
}

// Draw adds the puzzle's floors to an empty builder, with the settings that its levels have.
func (p Puzzle) Draw(b *world.Builder) error {
	painter := &painter{Scene: p.scene, b: b, numbers: map[*level]int{}, shared: map[likeness]*world.Stamp{}}
	canvases := make([]*canvas, len(p.levels))
	for i, l := range p.levels {
		if l.err != nil {
			return l.err
		}
		painter.numbers[l] = i
		canvases[i] = &canvas{painter: painter, level: l, draft: l.addTo(b), marks: map[*thing]*mark{}}
	}
	if err := cmp.Or(b.Err(), painter.adjoin(canvases), p.scene.applyLevelSettings(p.levels, &b.Rules)); err != nil {
		return err
	}
	hasWalls, hasStart := false, false
	for _, c := range canvases {
		if err := c.paint(); err != nil {
			return err
		}
		c.review()
		hasWalls = hasWalls || c.walls
		hasStart = hasStart || slices.ContainsFunc(c.things, func(t *thing) bool { return t.Start && !c.isText() })
		c.open, c.marks = nil, nil
	}
	b.Name, b.Uncovered = p.Name, uncovered(p.levels)
	b.Warnings = slices.Concat(p.scene.warnings, painter.notes.list())
	if hasStart && b.Players == 0 {
		b.Players = 1
	}
	i := slices.IndexFunc(p.levels, func(l *level) bool { return !l.isText() })
	if i < 0 {
		return nil
	}
	b.StartHint = p.hint(p.levels[i], "give an object the property start = true, or say what the start is")
	if !hasWalls {
		return world.Source{File: cmp.Or(b.File, p.levels[i].File)}.Errorf("nothing in the map is a wall").
			Hintf("%s", p.hint(p.levels[i], "give a layer, tile or object the property wall = true, or say what the walls are"))
	}
	for _, c := range canvases {
		if !c.walls && !c.isText() {
			b.Warnings = append(b.Warnings, "nothing in level "+quote(c.name())+" is a wall")
		}
	}
	return nil
}

// hint points to init, and to the likeliest cause if there is one: no warning is shown beside an error.
func (p Puzzle) hint(l *level, remedy string) string {
	hint := remedy + " in a world file, which `latchkey init " + l.floor.Project.File + "` begins"
	if len(p.scene.warnings) > 0 {
		hint += " (note " + p.scene.warnings[0] + ")"
	}
	return hint
}

func (l *level) addTo(b *world.Builder) *world.Draft {
	if l.isText() {
		return l.floor.AddGrid(b, l.name())
	}
	d := b.AddFloor(l.name(), l.bounds.Dx(), l.bounds.Dy(), world.Source{File: l.File})
	d.MinX, d.MinY = l.bounds.Min.X, l.bounds.Min.Y
	return d
}

// uncovered returns the classes of which no rule, markup or wire describes a single thing.
func uncovered(levels []*level) []string {
	covered := map[string]bool{}
	for _, l := range levels {
		for _, t := range l.things {
			if t.Class != "" {
				covered[t.Class] = covered[t.Class] || t.covered
			}
		}
	}
	maps.DeleteFunc(covered, func(_ string, isCovered bool) bool { return isCovered })
	return slices.Sorted(maps.Keys(covered))
}
