package starter

import (
	"cmp"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/internal/format/editor"
	"github.com/latchkey/latchkey/internal/format/fileset"
	"github.com/latchkey/latchkey/internal/format/rules"
)

// A census is the things of a project, sorted into kinds. An object is of one kind; a tile can be of several.
type census struct {
	*editor.Project
	kinds      []*kind
	objects    []*thing
	layers     []string
	layerCount map[string]tally // of "tiles", "objects" and "IntGrid cells"
	byMatch    map[[2]test]*kind
}

func count(project *editor.Project) *census {
	c := &census{Project: project, byMatch: map[[2]test]*kind{}, layerCount: map[string]tally{}}
	for _, level := range project.Levels {
		for _, layer := range level.Layers {
			if c.layerCount[layer.Name] == nil {
				c.layers, c.layerCount[layer.Name] = append(c.layers, layer.Name), tally{}
			}
			for _, t := range layer.Tiles {
				c.addTile(&thing{Thing: t, level: level, layer: layer})
			}
			for _, t := range layer.Objects {
				c.addObject(&thing{Thing: t, level: level, layer: layer})
			}
		}
	}
	slices.SortStableFunc(c.kinds, func(a, b *kind) int {
		return cmp.Or(len(a.tests)-len(b.tests), slices.CompareFunc(a.tests, b.tests, func(x, y test) int {
			return cmp.Or(strings.Compare(x.field, y.field), fileset.Compare(x.text, y.text))
		}))
	})
	return c
}

func (c *census) add(t *thing, name string, tests ...test) *kind {
	var id [2]test
	copy(id[:], tests)
	if c.byMatch[id] == nil {
		c.byMatch[id] = &kind{tests: tests, name: name, role: unknown}
		c.kinds = append(c.kinds, c.byMatch[id])
	}
	k := c.byMatch[id]
	k.things = append(k.things, t)
	return k
}

func (c *census) addObject(t *thing) {
	c.layerCount[t.layer.Name]["objects"]++
	c.objects = append(c.objects, t)
	layer, class := test{"layer", t.layer.Name}, t.texts("property.type")
	switch isTerrain := slices.Contains([]role{wall, ground}, roleOf(t.layer.Name)); {
	case t.Class != "":
		t.kind = c.add(t, t.Class, test{"class", t.Class})
	case len(class) == 1:
		t.kind = c.add(t, class[0], test{"property.type", class[0]})
	case t.Name != "" && (!isTerrain || roleOf(t.Name) != unknown && roleOf(t.Name) != ground):
		t.kind = c.add(t, t.Name, test{"name", t.Name})
	case t.picture() != "" && !isTerrain:
		t.kind = c.add(t, t.picture(), layer, test{"image", t.picture()})
	default:
		t.kind = c.add(t, t.layer.Name, layer)
	}
	c.addByProperties(t)
}

func (c *census) addTile(t *thing) {
	layer := test{"layer", t.layer.Name}
	if t.Value != nil {
		if !t.Implied {
			c.layerCount[t.layer.Name]["IntGrid cells"] += t.Count
			c.add(t, strings.Join(t.Value[1:], ""), layer, test{"value", t.Value[0]})
		}
		return
	}
	c.layerCount[t.layer.Name]["tiles"] += t.Count
	if !t.Implied {
		c.add(t, t.layer.Name, layer)
	}
	if t.Class != "" {
		c.add(t, t.Class, test{"class", t.Class})
	} else if t.picture() != "" {
		c.add(t, t.picture(), layer, test{"image", t.picture()})
	}
	for _, tag := range t.Tags {
		c.add(t, tag, test{"tag", tag})
	}
	c.addByProperties(t)
}

// addByProperties makes a kind of each value that a tile has. Of an object's properties it takes only those that make it solid.
func (c *census) addByProperties(t *thing) {
	for _, name := range t.Properties.Names() {
		values := t.texts("property." + name)
		if len(values) != 1 || rules.IsMarkup(name) {
			continue
		}
		label := labelOf(name, values[0])
		if !t.isObject() || roleOf(label) == wall && roleOf(name) != unknown {
			c.add(t, label, test{"property." + name, values[0]})
		}
	}
}

// labelOf returns what a property calls its owner: a key for type = "key" or key = "red", a wall for walkable = false.
func labelOf(name, value string) string {
	switch r := roleOf(name); {
	case isOff(value) && r == ground && says(name, walkableWords):
		return "wall"
	case isOff(value):
		return ""
	case r == wall && (isNotNumber(value) || says(name, "physics collision solid")), r != unknown && len(words(name)) == 1, value == "true":
		return name + " " + strings.TrimPrefix(value, "true")
	}
	return value
}

// withRole returns the kinds that have one of the roles.
func (c *census) withRole(roles ...role) []*kind {
	return filter(c.kinds, func(k *kind) bool { return slices.Contains(roles, k.role) })
}

func filter[E any](list []E, keep func(E) bool) []E {
	var kept []E
	for _, e := range list {
		if keep(e) {
			kept = append(kept, e)
		}
	}
	return kept
}
