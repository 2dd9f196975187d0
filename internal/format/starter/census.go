package starter

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/internal/format/editor"
	"github.com/latchkey/latchkey/internal/format/rules"
)

// A tally counts how often each text occurs.
type tally map[string]int

// list words the commonest texts with their counts.
func (t tally) list(most int) string {
	texts := slices.SortedFunc(maps.Keys(t), func(a, b string) int { return cmp.Or(t[b]-t[a], strings.Compare(a, b)) })
	for i, text := range texts {
		texts[i] = fmt.Sprintf("%.30s (%d)", text, t[text])
	}
	return first(texts, most)
}

// A kind is all the things that one test picks out.
type kind struct {
	key, text string // of the test: class = "Door"
	layer     string // of an IntGrid value
	name      string // what its purpose is guessed from
	count     int
	isObject  bool
	marked    int                 // how many have markup
	values    map[string]tally    // by property
	refs      map[string][]string // by property: the ids that it refers to
	isTarget  bool                // something refers to one of them
}

type census struct {
	*editor.Project
	kinds      []*kind
	index      map[[3]string]*kind
	layers     []string
	layerCount map[string]tally // of "tiles", "objects" and "IntGrid cells"
}

func count(project *editor.Project) *census {
	c := &census{Project: project, index: map[[3]string]*kind{}, layerCount: map[string]tally{}}
	owners, referred := map[string]*kind{}, []string{}
	for _, level := range project.Levels {
		scope := level.File
		if project.GlobalIDs {
			scope = ""
		}
		for _, layer := range level.Layers {
			if c.layerCount[layer.Name] == nil {
				c.layers, c.layerCount[layer.Name] = append(c.layers, layer.Name), tally{}
			}
			for _, t := range layer.Tiles {
				c.addTile(layer, t)
			}
			for _, t := range layer.Objects {
				k := c.addObject(layer, t)
				owners[scope+t.ID] = k
				for _, id := range k.note(t, 1) {
					referred = append(referred, scope+id)
				}
			}
		}
	}
	for _, id := range referred {
		if k := owners[id]; k != nil {
			k.isTarget = true
		}
	}
	slices.SortStableFunc(c.kinds, func(a, b *kind) int {
		return cmp.Or(strings.Compare(a.layer, b.layer), strings.Compare(a.key, b.key), strings.Compare(a.text, b.text))
	})
	return c
}

func (c *census) kind(key, text, layer, name string) *kind {
	id := [3]string{key, text, layer}
	if c.index[id] == nil {
		c.index[id] = &kind{key: key, text: text, layer: layer, name: name, values: map[string]tally{}, refs: map[string][]string{}}
		c.kinds = append(c.kinds, c.index[id])
	}
	return c.index[id]
}

func (c *census) addObject(layer *editor.Layer, t *editor.Thing) (k *kind) {
	c.layerCount[layer.Name]["objects"]++
	class, _ := t.Properties.Get("type")
	switch {
	case t.Class != "":
		k = c.kind("class", t.Class, "", t.Class)
	case len(class) == 1:
		k = c.kind("property.type", class[0].Text, "", class[0].Text)
	case t.Name != "":
		k = c.kind("name", t.Name, "", t.Name)
	default:
		k = c.kind("layer", layer.Name, "", layer.Name)
	}
	k.isObject = true
	return k
}

func (c *census) addTile(layer *editor.Layer, t *editor.Thing) {
	if t.Value != nil {
		if !t.Implied {
			c.layerCount[layer.Name]["IntGrid cells"] += t.Count
			c.kind("value", t.Value[0], layer.Name, strings.Join(t.Value[1:], "")).note(t, t.Count)
		}
		return
	}
	c.layerCount[layer.Name]["tiles"] += t.Count
	if !t.Implied {
		c.kind("layer", layer.Name, "", layer.Name).note(t, t.Count)
	}
	if t.Class != "" {
		c.kind("class", t.Class, "", t.Class).note(t, t.Count)
	}
	for _, tag := range t.Tags {
		c.kind("tag", tag, "", tag).note(t, t.Count)
	}
	for _, name := range t.Properties.Names() {
		if value, _ := t.Properties.Get(name); len(value) == 1 && !rules.IsMarkup(name) {
			label := value[0].Text
			if label == "true" {
				label = name
			}
			c.kind("property."+name, value[0].Text, "", label).note(t, t.Count)
		}
	}
}

// note counts n things like t, and returns the ids that they refer to.
func (k *kind) note(t *editor.Thing, n int) (referred []string) {
	k.count += n
	names := t.Properties.Names()
	if slices.ContainsFunc(names, rules.IsMarkup) {
		k.marked += n
	}
	for _, name := range names {
		value, _ := t.Properties.Get(name)
		if k.values[name] == nil {
			k.values[name] = tally{}
		}
		if len(value) == 0 {
			k.values[name]["(empty)"] += n
		}
		for _, s := range value {
			switch {
			case s.IsRef:
				k.refs[name], referred = append(k.refs[name], s.Text), append(referred, s.Text)
				k.values[name]["(reference)"] += n
			case s.Point != nil:
				k.values[name]["(point)"] += n
			default:
				k.values[name][s.Text] += n
			}
		}
	}
	return referred
}

func (k *kind) properties() []string { return slices.Sorted(maps.Keys(k.values)) }
