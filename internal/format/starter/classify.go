package starter

import (
	"cmp"
	"slices"
	"strings"
)

// mostOfARole keeps a draft readable, and the pairing quick, where each of thousands of objects has a name of its own.
// The others get no rule, and a check lists them as uncovered.
const mostOfARole = 100

// classify gives each kind its role. Where a tile is of several kinds, the most particular one speaks for it.
func (c *census) classify() {
	c.kinds = append(c.kinds, c.namedVarieties()...)
	rank := func(k *kind) int {
		field, _, _ := strings.Cut(k.by(), ".")
		return slices.Index([]string{"class", "name", "value", "property", "tag", "image", "layer"}, field)
	}
	roles, sorts := map[*thing]role{}, map[role]int{}
	for _, k := range slices.SortedStableFunc(slices.Values(c.kinds), func(a, b *kind) int { return cmp.Compare(rank(a), rank(b)) }) {
		r := c.likelyRole(k)
		isFree := func(t *thing) bool {
			_, isTaken := roles[t]
			return !isTaken && !t.hasMarkup()
		}
		// A rule for a whole layer would also take in the doors that lie among its items.
		clashes := func(t *thing) bool { return !isFree(t) && (r != pickup || roles[t] != key && roles[t] != pickup) }
		if r == unknown || !slices.ContainsFunc(k.things, isFree) || k.by() == "layer" && r != wall && r != ground && slices.ContainsFunc(k.things, clashes) {
			continue
		}
		if sorts[r]++; sorts[r] > mostOfARole {
			continue
		}
		k.role = r
		for _, t := range filter(k.things, isFree) {
			roles[t] = r
		}
	}
}

// namedVarieties returns the objects whose class says little and whose name says more: an "entity" named "player".
func (c *census) namedVarieties() []*kind {
	var list []*kind
	for _, k := range c.kinds {
		if !k.isObject() || k.by() != "class" || roleOf(k.name) != unknown || says(k.name, decoys) {
			continue
		}
		for _, field := range []string{"name", "property.type"} {
			for _, text := range k.values(field).texts() {
				if roleOf(text) == unknown || len(list) == mostKinds {
					continue
				}
				if variety := k.where(field, text); variety.things != nil {
					list = append(list, variety)
				}
			}
		}
	}
	return list
}

func (c *census) likelyRole(k *kind) role {
	own, layer := roleOf(k.name), roleOf(k.things[0].layer.Name)
	switch {
	case k.by() == "image" && says(k.things[0].layer.Name, decoys):
		return unknown
	case k.by() == "image" && (layer == wall || layer == ground) && 2*k.count() > c.layerSize(k):
		return unknown // it is what its layer is made of, whatever its file is called
	case k.by() == "image" && own == unknown && slices.Contains([]role{start, exit, key, door, link}, layer):
		return layer
	case k.by() == "value" && own == unknown && layer != wall && says(k.name, "grass dirt sand path road"):
		return ground
	case k.by() == "value" && own == unknown && (layer != ground || k.name == ""):
		if layer == unknown {
			return wall // IntGrids are mostly for collisions
		}
		return layer
	case k.by() == "layer" && !k.isObject() && own != wall && own != ground && c.hasObjects(own):
		return unknown // the objects are the doors, and the layer is their picture
	}
	return own
}

func (c *census) layerSize(k *kind) int {
	counts := c.layerCount[k.things[0].layer.Name]
	return counts["tiles"] + counts["objects"]
}

func (c *census) hasObjects(r role) bool {
	isWay := func(r role) bool { return r == door || r == link || r == ladder || r == exit }
	return slices.ContainsFunc(c.kinds, func(k *kind) bool {
		return k.isObject() && (k.role == r || isWay(r) && r != ladder && isWay(k.role))
	})
}
