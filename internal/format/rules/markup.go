package rules

import (
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/internal/format/editor"
	"github.com/latchkey/latchkey/internal/format/traits"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/suggest"
)

const prefix = "latchkey_"

// levelSettings are what a map's or level's own properties can set.
var levelSettings = []string{"win", "limit", "have", "required", "order", "players"}

// markup returns the nearest property for each of the names. Those that are bare count without the prefix too,
// unless the same scope has both. stray is a property with the prefix and none of the names.
func (b *Book) markup(scopes editor.Scopes, bare, prefixed []string) (found map[string]editor.Value, stray string) {
	for _, properties := range slices.Backward(scopes) {
		var own map[string]editor.Value
		for name, value := range properties {
			key, hasPrefix := name, len(name) > len(prefix) && strings.EqualFold(name[:len(prefix)], prefix)
			if hasPrefix {
				key = name[len(prefix):]
			}
			switch isBare := slices.Contains(bare, key); {
			case key == "wall" && len(found[key]) > 0 && len(value) == 1 && value[0].IsDefault && value[0].Text == "false":
				// Nobody unticked it, so it does not undo the wall of a layer.
			case hasPrefix && (isBare || slices.Contains(prefixed, key)):
				own = put(own, key, value)
			case hasPrefix:
				stray = max(stray, name)
			case isBare && !b.noMarkup:
				found = put(found, key, value)
			}
		}
		for key, value := range own {
			found = put(found, key, value)
		}
	}
	return found, stray
}

func put[V any](m map[string]V, key string, value V) map[string]V {
	if m == nil {
		m = map[string]V{}
	}
	m[key] = value
	return m
}

// IsMarkup reports whether a property of that name gives a thing a trait.
func IsMarkup(name string) bool {
	found, _ := new(Book).markup(editor.Scopes{{name: nil}}, traits.Names, ExtraTraits)
	return found != nil
}

func strayMarkup(name string, known []string) *world.Error {
	err := world.Source{}.Errorf("the property %q means nothing here", name)
	if nearest := suggest.Nearest(name[len(prefix):], known); nearest != "" {
		return err.Hintf("did you mean %s%s?", prefix, nearest)
	}
	return err.Hintf("after %s comes one of %s", prefix, strings.Join(known, ", "))
}

// applyLevelSettings sets what the levels' own properties say about the whole world. Those that the world file
// overrides are not looked at, so that it can settle a disagreement.
func (b *Book) applyLevelSettings(levels []*level, to *world.Rules) error {
	setBy := map[string]*level{}
	values := map[string]string{}
	for _, l := range levels {
		at := world.Source{File: l.File}
		found, stray := b.markup(l.Properties, levelSettings, nil)
		if stray != "" {
			err := strayMarkup(stray, levelSettings)
			return at.Errorf("level %q: %s", l.name(), err.Message).Hintf("%s", err.Hint)
		}
		for _, key := range slices.Sorted(maps.Keys(found)) {
			value := found[key]
			switch {
			case len(value) == 0 || b.overrides[key] || values[key] == value.String():
				continue
			case setBy[key] != nil:
				return at.Errorf("level %q sets %s to %q, but level %q sets it to %q", l.name(), key, value, setBy[key].name(), values[key]).
					Hintf("set it on one level only, or in a world file; there separate = true checks each level alone")
			}
			setBy[key], values[key] = l, value.String()
			if err := setRule(to, key, value, at); err != nil {
				return at.Errorf("level %q: %s", l.name(), err.Message).Hintf("%s%s", err.Hint, markupHint(key))
			}
		}
	}
	return nil
}

func markupHint(key string) string {
	return " (if the game means something else by " + key + ", put markup = false in a world file)"
}

func setRule(to *world.Rules, key string, value editor.Value, at world.Source) (err *world.Error) {
	var names []world.Setting
	for _, name := range value.Split() {
		names = append(names, world.Setting{Text: name.Text, Source: at})
	}
	switch key {
	case "win":
		to.Win = world.Setting{Text: condition(setting{value: value}), Source: at}
	case "limit":
		to.Limit = new(int)
		*to.Limit, err = parseWhole(key, value, 0, math.MaxInt)
	case "have":
		to.Have, err = parseCounts(key, value)
	case "required":
		to.Required = names
	case "order":
		to.Order = names
	case "players":
		to.Players, err = parseWhole(key, value, 1, world.MaxPlayers)
	}
	return err
}

// classMarkup returns a property that is named like a trait, but holds a class, on a thing that nothing else describes.
func (b *Book) classMarkup(t *thing) string {
	if t.covered || b.noMarkup {
		return ""
	}
	for _, name := range t.Properties.Names() {
		if outer, _, isMember := strings.Cut(name, "."); isMember && slices.Contains(traits.Names, outer) {
			return outer
		}
	}
	return ""
}
