package rules

import (
	"cmp"
	"image"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/latchkey/latchkey/internal/format/editor"
	"github.com/latchkey/latchkey/internal/format/tomlpos"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/suggest"
)

// A Floor is one [[floor]] of a world file, or the map that was given instead of one.
type Floor struct {
	Name    string         // or ""
	Table   *tomlpos.Value // or nil
	Project *editor.Project

	// A text grid has no Project. It takes part so that rules can put things in it by place.
	AddGrid func(b *world.Builder, name string) *world.Draft
	Source  world.Source
}

// A level is a level of an editor, or a text grid, on its way to being a floor.
type level struct {
	*editor.Level
	floor  *Floor
	names  []string // the floor's name, then any others that it goes by
	chosen bool     // a level that is left out can still hold the switch of a door in one that is not

	err       error // which fails only its own puzzle
	cell      editor.Vec
	bounds    image.Rectangle
	things    []*thing
	spots     map[image.Point]*thing // what rules and references put in bare cells
	spotLayer *editor.Layer
}

func (l *level) name() string { return l.names[0] }

func (l *level) isText() bool { return l.floor.Project == nil }

// isCalled is lenient, because games refer to a level by a constant in capitals, or by the path of its file.
func (l *level) isCalled(text string) bool {
	return slices.ContainsFunc(l.names, func(name string) bool {
		return strings.EqualFold(name, text) || !l.floor.hasGlobalIDs() && strings.EqualFold(name, editor.Stem(text))
	})
}

func (f *Floor) hasGlobalIDs() bool { return f.Project != nil && f.Project.GlobalIDs }

func (l *level) fits(p pattern) bool {
	_, ok := (&test{key: "level", patterns: []pattern{p}}).holds(&thing{Thing: new(editor.Thing), level: l}, nil)
	return ok
}

// gather lists the chosen levels in the order of their floors, and then the others.
func gather(floors []Floor) ([]*level, error) {
	var chosen, others []*level
	isChosen := map[*editor.Level]bool{}
	names := map[string]bool{}
	for i := range floors {
		f := &floors[i]
		levels, err := f.choose(len(chosen) + 1)
		if err != nil {
			return nil, err
		}
		for _, l := range levels {
			if !l.chosen {
				others = append(others, l)
				continue
			}
			if names[l.name()] {
				return nil, f.source().Errorf("two floors are named %q", l.name()).Hintf("give one a [[floor]] of its own, with another name")
			}
			chosen, names[l.name()], isChosen[l.Level] = append(chosen, l), true, true
		}
	}
	for _, l := range others {
		if !isChosen[l.Level] {
			chosen, isChosen[l.Level] = append(chosen, l), true
		}
	}
	return chosen, nil
}

func (f *Floor) source() world.Source {
	if f.Table != nil {
		return f.Table.Source
	}
	return world.Source{File: f.Project.File}
}

func (f *Floor) choose(number int) ([]*level, error) {
	wanted := f.Table.Get("levels")
	if f.Project == nil {
		if wanted != nil {
			return nil, wanted.KeySource.Errorf("a text grid has no levels to choose from").Hintf("leave levels out")
		}
		text := &editor.Level{File: f.Source.File, Grid: editor.Vec{X: 1, Y: 1}}
		return []*level{{Level: text, floor: f, names: []string{cmp.Or(f.Name, strconv.Itoa(number))}, chosen: true}}, nil
	}
	levels := f.levels(wanted == nil)
	for _, element := range listed(wanted) {
		p, found := parsePattern(element.Text(), true), false
		for _, l := range levels {
			if l.fits(p) {
				l.chosen, found = true, true
			}
		}
		if !found {
			element.Fail(element.Source.Errorf("%s has no level %q", f.Project.File, p).Hintf("%s", offer(p.String(), levelNames(levels), "its levels are")))
		}
	}
	if wanted != nil && wanted.Err() != nil {
		return nil, wanted.Err()
	}
	if f.Name != "" {
		named := slices.DeleteFunc(slices.Clone(levels), func(l *level) bool { return !l.chosen })
		if len(named) > 1 {
			return nil, f.source().Errorf("the floor has one name, but %d levels", len(named)).Hintf("leave the name out, or choose one with levels")
		}
		named[0].names = slices.Insert(named[0].names, 0, f.Name)
	}
	return levels, nil
}

func (f *Floor) levels(chosen bool) []*level {
	uses := map[string]int{}
	for _, l := range f.Project.Levels {
		uses[l.Name]++
	}
	var levels []*level
	for _, l := range f.Project.Levels {
		names := []string{l.Name}
		if l.World != "" {
			names = append(names, l.World+"/"+l.Name)
		}
		if uses[l.Name] > 1 { // then the world or the folder tells them apart
			if l.World == "" {
				names = append(names, filepath.Base(filepath.Dir(l.File))+"/"+l.Name)
			}
			slices.Reverse(names)
		}
		levels = append(levels, &level{Level: l, floor: f, names: names, chosen: chosen})
	}
	return levels
}

func levelNames(levels []*level) []string {
	names := make([]string, len(levels))
	for i, l := range levels {
		names[i] = l.name()
	}
	return names
}

// offer words a hint for a name that is none of the known ones.
func offer(name string, known []string, intro string) string {
	const mostListed = 8
	if nearest := suggest.Nearest(name, known); nearest != "" {
		return "did you mean " + strconv.Quote(nearest) + "?"
	}
	if len(known) > mostListed {
		known = append(known[:mostListed:mostListed], "...")
	}
	return intro + " " + strings.Join(known, ", ")
}
