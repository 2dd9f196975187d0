package starter

import (
	"maps"
	"slices"
	"strings"
	"unicode"
)

// A role is what a name suggests that a thing is for.
type role int

const (
	start role = iota
	exit
	relay
	button
	key
	door
	link
	chest
	pickup
	wall
	furniture
	unknown
)

// telltales are the words of each role. An earlier role wins, so a DoorKey is a key.
var telltales = [unknown]string{
	start:     "player start spawn spawnpoint playerstart hero",
	exit:      "exit goal finish",
	relay:     "relay repeater",
	button:    "button switch lever plate trigger",
	key:       "key keycard",
	door:      "door gate lock locked",
	link:      "teleport teleporter portal warp stair stairs ladder link",
	chest:     "chest",
	pickup:    "item pickup coin gem treasure collectible",
	wall:      "wall collision collide collider solid blocked obstacle",
	furniture: "barrel crate table chair pillar pot rock tree statue",
}

// decoys are the words that show that a telltale beside them is not about the player's way.
const decoys = "enemy monster npc top overlay shadow bg background deco decor decoration sprite"

// words splits "DoorLocked2" or "door_locked" into "door" and "locked".
func words(name string) []string {
	var spaced strings.Builder
	last := ' '
	for _, r := range name {
		if !unicode.IsLetter(r) || unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		if last = r; unicode.IsLetter(r) {
			spaced.WriteRune(unicode.ToLower(r))
		}
	}
	return strings.Fields(spaced.String())
}

// says reports whether the name has one of the words, or its plural.
func says(name, wanted string) bool {
	return slices.ContainsFunc(words(name), func(word string) bool {
		return slices.ContainsFunc(strings.Fields(wanted), func(w string) bool { return word == w || word == w+"s" || word == w+"es" })
	})
}

func roleOf(name string) role {
	for r, wanted := range telltales {
		if says(name, wanted) && !says(name, decoys) {
			return role(r)
		}
	}
	return unknown
}

// role returns the purpose of a kind. A whole layer of tiles is only ever taken for walls.
func (k *kind) role() role {
	r := roleOf(k.name)
	if k.key == "layer" && !k.isObject && r != wall {
		return unknown
	}
	return r
}

// reference returns the first property that refers to other objects, or "".
func (k *kind) reference() string {
	for _, name := range slices.Sorted(maps.Keys(k.refs)) {
		return name
	}
	return ""
}

// property returns the first property whose name has one of the words, and which is or is not a truth value.
func (k *kind) property(wanted string, isFlag bool) string {
	for _, name := range k.properties() {
		values := k.values[name]
		if k.isObject && says(name, wanted) && isFlag == (values["true"]+values["false"] > 0) && k.refs[name] == nil {
			return name
		}
	}
	return ""
}

// item returns what a pickup of the kind would give.
func (k *kind) item() string {
	if name := k.property("type item content loot kind", false); name != "" && k.key != "property."+name {
		return "{" + name + "}"
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) || r == '-' {
			return unicode.ToLower(r)
		}
		return '_'
	}, k.name)
}
