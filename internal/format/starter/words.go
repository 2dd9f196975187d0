package starter

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/latchkey/latchkey/internal/plumbing/lazy"
)

// A role is what a name suggests that a thing is for.
type role int

const (
	exit role = iota
	relay
	button
	key
	chest
	door
	ground
	link
	ladder
	checkpoint
	hazard
	crumbling
	sliding
	platform
	crate
	pickup
	wall
	start
	water
	furniture
	unknown
)

// telltales are the words of each role. An earlier role wins, so an ExitDoor is an exit and a CoinSpawn a pickup.
var telltales = [unknown]string{
	exit:       "exit goal finish",
	relay:      "relay repeater",
	button:     "button switch lever plate trigger",
	key:        "key keycard",
	chest:      "chest",
	door:       doorWords + " lock locked",
	ground:     "ground floor " + walkableWords,
	link:       "teleport teleporter portal warp stair stairway staircase upstairs downstairs link transition",
	ladder:     "ladder rope vine climbable",
	checkpoint: "checkpoint savepoint respawn saver",
	hazard:     "spike lava hazard deadly death kill killzone acid saw",
	crumbling:  "crumble crumbling crumbly",
	sliding:    "ice conveyor conveyer belt",
	platform:   "platform oneway semisolid",
	crate:      "crate boulder pushable moveable movable",
	pickup:     "item pickup coin gem treasure collectible collectable",
	wall:       "wall collision collide collider collidable solid blocked blocking blocker blocks obstacle physics impassable unwalkable barrier boundary boundaries bounds",
	start:      playerWords + " start spawn spawnpoint playerstart",
	water:      "water",
	furniture:  "barrel table chair pillar pot rock tree statue fence",
}

const (
	doorWords     = "door gate"
	playerWords   = "player hero"
	walkableWords = "walkable passable inbounds navigable"
	lockWords     = "key lock locked unlock require required requirement need needed"
	targetWords   = "target dest destination to link linked goto next other pair partner"
	extentWords   = "width height size length radius left right top bottom"
	itemWords     = "type item content loot kind"
	// decoys show that a telltale beside them is not about the player's way.
	decoys = "enemy enemies monster mob npc top overlay shadow bg background deco decor decoration sprite sight vision light camera bullet projectile"
	// cosmeticWords name the properties whose values things share by chance.
	cosmeticWords = "text message msg dialog dialogue description sound sfx music sprite texture image anim animation frame " +
		"direction dir facing orientation rotation speed delay width height z order"
	colourWords = "red orange yellow green blue purple violet pink white black grey gray brown gold golden silver bronze"
)

var wordPattern = lazy.Regexp(`\p{Lu}+\p{Ll}*|\p{Ll}+|\p{L}+|\d+`)

// words splits "DoorLocked2" or "door_locked_2" into "door", "locked" and "2".
func words(name string) []string {
	spaced := " " + strings.ToLower(strings.Join(wordPattern().FindAllString(name, -1), " "))
	return strings.Fields(compounds.Replace(spaced))
}

// compounds mean something else than their parts.
var compounds = strings.NewReplacer(" in bounds", " inbounds", " one way", " oneway", " save point", " savepoint", " check point", " checkpoint",
	" non walkable", " unwalkable", " not walkable", " unwalkable", " no walk", " unwalkable", " semi solid", " semisolid")

func isOneOf(word, wanted string) bool {
	for w := range strings.FieldsSeq(wanted) {
		if ending, ok := strings.CutPrefix(word, w); ok && (ending == "" || len(w) > 2 && (ending == "s" || ending == "es" || ending == "layer")) {
			return true
		}
	}
	return false
}

// says reports whether the name has one of the words, or its plural.
func says(name, wanted string) bool {
	return slices.ContainsFunc(words(name), func(word string) bool { return isOneOf(word, wanted) })
}

func roleOf(name string) role {
	list := words(name)
	find := func(wanted string) int {
		return slices.IndexFunc(list, func(word string) bool { return isOneOf(word, wanted) })
	}
	if find(decoys) >= 0 && find(telltales[key]+" "+doorWords) < 0 {
		return unknown
	}
	for r, wanted := range telltales {
		switch at := find(wanted); {
		case at < 0:
		case (role(r) == key || role(r) == button) && find(doorWords) > at: // a KeyDoor is a door, and a DoorKey a key
			return door
		case role(r) == ground && find(walkableWords) < 0 && len(filter(list, isNotNumber)) > 1 && find(otherThanGround) >= 0:
		default:
			return role(r)
		}
	}
	return unknown
}

// otherThanGround are the words beside which "floor" only says where a thing is.
var otherThanGround = strings.Join(telltales[ground+1:], " ")

func isNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil && strings.ContainsFunc(text, unicode.IsDigit)
}

func isNotNumber(text string) bool { return !isNumber(text) }

// isOff reports whether a value says that there is none.
func isOff(value string) bool {
	return slices.Contains([]string{"false", "0", "-1", "no", "none", "nothing", "null"}, strings.ToLower(value))
}

// isProse tells a line of dialogue from a name.
func isProse(text string) bool {
	const mostWordsInAName = 4
	return strings.ContainsAny(text, "!?") || strings.HasSuffix(text, ".") ||
		slices.ContainsFunc(strings.Split(text, ","), func(part string) bool { return len(strings.Fields(part)) > mostWordsInAName })
}

var hump = lazy.Regexp(`(\p{Ll})(\p{Lu})`)

// slug returns a name as an item's: red_key for RedKey.
func slug(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) || r == '-' {
			return unicode.ToLower(r)
		}
		return '_'
	}, hump().ReplaceAllString(strings.TrimSpace(name), "${1}_$2"))
}
