package starter

import (
	"slices"
	"strings"
)

// A gift is what the things of a kind give: the value of a field after a prefix, or else a fixed item.
type gift struct {
	prefix, field string
	only          []string // if not nil, only the things with these values give anything
	question      string
}

func (g gift) String() string {
	if g.field == "" {
		return g.prefix
	}
	return g.prefix + hole(g.field)
}

func defaultGift(k *kind) gift {
	if field := k.property(itemWords); field != "" && k.isObject() {
		return gift{field: field}
	}
	isNamed := !slices.ContainsFunc(k.things, func(t *thing) bool { return t.Name == "" })
	if says(k.name, "item pickup collectible collectable") && k.by() != "name" && isNamed && k.holdsNames("name") {
		return gift{field: "name"}
	}
	if k.by() == "layer" {
		return gift{prefix: strings.TrimSuffix(slug(k.name), "s")}
	}
	return gift{prefix: slug(k.name)}
}

// keysIn counts the items that look like keys.
func keysIn(gifts map[*kind]gift) tally {
	keys := tally{}
	for k, gift := range gifts {
		items := tally{"": k.count()}
		if gift.field != "" {
			items = k.values(gift.field)
		}
		for text, n := range items {
			if item := gift.prefix + text; k.role == key || roleOf(item) == key || slices.Contains(gift.only, text) {
				keys[item] += n
			}
		}
	}
	return keys
}

func (g *guesser) proposeGifts(gifts map[*kind]gift) {
	for _, k := range g.kinds {
		gift, gives := gifts[k]
		if !gives {
			continue
		}
		p := g.propose(k, trait("gives", gift.String())).ask(gift.question)
		switch {
		case k.role == chest && !g.isSideView: // from the side, the player walks in front of it
			p.traits = append(p.traits, "bump = true")
			p.ask("is it opened from next to it? If it is walked over, remove bump.")
		case k.role == unknown && gift.only != nil:
			p.as(key).ask("does the player get this by touching it? A door asks for it.").match = k.match(is(gift.field, gift.only...))
		case k.by() == "layer" && gift.field == "" && !slices.ContainsFunc(k.things, func(t *thing) bool { return t.picture() == "" }):
			p.ask("is every tile of this layer a pickup?").match, p.traits = k.match(fits("image", "{item}.*")), []string{trait("gives", "{item}")}
		case k.by() == "layer":
			p.ask("is everything in this layer the same pickup? To tell tiles apart, add tile = N to the match.")
		}
	}
}

// marks returns the words that tell a key from other keys: "red" in RedKey, "2" in key_2.
func marks(item string) []string {
	return filter(words(item), func(word string) bool { return !isOneOf(word, telltales[key]+" "+doorWords) })
}

// keyFor returns the key all of whose marks are in the label, or "".
func keyFor(label string, keys tally) string {
	best := ""
	for _, item := range keys.texts() {
		own := marks(item)
		if len(own) > len(marks(best)) && !slices.ContainsFunc(own, func(mark string) bool { return !slices.Contains(words(label), mark) }) {
			best = item
		}
	}
	return best
}

// missingKeyFor names the key that a door would have if the map held it: key_red, for door_red beside key_blue.
func missingKeyFor(label string, keys tally) string {
	sorts := []func(string) bool{
		func(word string) bool { return isOneOf(word, colourWords) },
		func(word string) bool { return len(word) == 1 && !isNumber(word) },
	}
	for _, item := range keys.texts() {
		for _, isOfSort := range sorts {
			own, theirs := filter(words(label), isOfSort), filter(marks(item), isOfSort)
			if len(own) == 1 && len(theirs) == 1 {
				parts := words(item)
				parts[slices.Index(parts, theirs[0])] = own[0]
				return strings.Join(parts, "_")
			}
		}
	}
	return ""
}
