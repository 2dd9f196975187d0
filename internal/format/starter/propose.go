package starter

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A proposal is a rule to start from.
type proposal struct {
	role     role
	question string // that only the designer can answer
	test     string
	values   []string
	traits   []string
	doubtful bool // it is written as a comment
}

// test returns the start of the kind's match, and the value that completes it.
func (k *kind) test() (start, value string) {
	if k.key == "value" {
		return "layer = " + quotePattern(k.layer) + ", value", k.text
	}
	if name, isProperty := strings.CutPrefix(k.key, "property."); isProperty {
		return "property." + quoteKey(name), quotePattern(k.text)
	}
	return k.key, quotePattern(k.text)
}

func (p proposal) match() string {
	if len(p.values) > 1 {
		return p.test + " = [" + strings.Join(p.values, ", ") + "]"
	}
	return p.test + " = " + p.values[0]
}

func trait(name, value string) string { return name + " = " + quote(value) }

func hole(property string) string { return "{" + property + "}" }

// propose returns rules for the kinds without markup, in the order in which one should override another.
func (c *census) propose() []proposal {
	var list []proposal
	for _, k := range c.kinds {
		if k.marked == k.count {
			continue
		}
		test, value := k.test()
		p := proposal{role: k.role(), test: test, values: []string{value}}
		c.fill(&p, k)
		alike := slices.IndexFunc(list, func(q proposal) bool {
			return q.test == p.test && q.question == p.question && q.doubtful == p.doubtful && slices.Equal(q.traits, p.traits)
		})
		if alike >= 0 {
			list[alike].values = slices.Compact(append(list[alike].values, p.values...))
		} else if p.traits != nil && len(list) < mostKinds {
			list = append(list, p)
		}
	}
	order := []role{wall, furniture, start, exit, key, pickup, chest, door, button, relay, link, unknown}
	slices.SortStableFunc(list, func(p, q proposal) int { return slices.Index(order, p.role) - slices.Index(order, q.role) })
	return list
}

func (c *census) fill(p *proposal, k *kind) {
	ref := k.reference()
	isSolidity := !k.isObject && k.text != "false" && says(strings.TrimPrefix(k.key, "property."), "solid collision collide")
	if p.role == unknown && (k.key == "value" || isSolidity) {
		p.role = wall
	}
	switch p.role {
	case wall:
		c.fillWall(p, k)
	case furniture:
		p.question, p.traits, p.doubtful = "does it block the way for good?", []string{"wall = true"}, true
	case start:
		if p.traits = []string{"start = true"}; k.count > 1 {
			p.question = fmt.Sprintf(`there are %d. For one player, add at = "LEVEL:X,Y" to the match; or set players or separate at the top.`, k.count)
		}
	case exit:
		p.question, p.traits = "does it end the level even if the player is not ready? Then add final = true.", []string{"exit = true"}
	case key, pickup:
		p.traits = []string{trait("gives", k.item())}
	case chest:
		p.question, p.traits = "is it opened from next to it? If it is walked over, remove bump.", []string{"bump = true", trait("gives", k.item())}
		if flag := k.property("key lock locked", true); flag != "" {
			p.question += fmt.Sprintf(" And does %s = true call for a rule with needs or spends?", flag)
		}
	case door:
		c.fillDoor(p, k)
	case relay:
		if ref != "" {
			p.question, p.traits = "does it only pass a signal on?", []string{"relay = true", trait("opens", hole(ref))}
		}
	case button:
		fillButton(p, k)
	case link:
		if p.traits = []string{trait("link", hole(ref))}; ref == "" {
			p.question, p.doubtful = "where does it lead? Name its target, or give it exit = true if it ends the level.", true
			p.traits = []string{trait("link", hole(cmp.Or(k.property("target destination to", false), "target")))}
		}
	case unknown:
		switch {
		case ref != "":
			p.question, p.traits, p.doubtful = "does it open what it refers to, or lead there (link)?", []string{trait("opens", hole(ref))}, true
		case k.isTarget:
			p.question, p.traits = "is it scenery? If it blocks the way until its switch is used, remove this rule.", []string{"ignore = true"}
		}
	}
}

func (c *census) fillWall(p *proposal, k *kind) {
	switch p.traits = []string{"wall = true"}; {
	case k.isTarget: // its switch makes it a door
		p.traits = nil
	case k.key == "value" && roleOf(k.name) != wall:
		p.question = "is this a wall? An IntGrid value may be ground, water or the like."
		p.doubtful = k.text != "1" || k.name != "" || roleOf(k.layer) != wall
	case k.key == "layer" && !k.isObject:
		p.question = "does every tile of this layer block the way?"
	case strings.HasPrefix(k.key, "property.") && !k.isObject:
		p.question = "do all these tiles block the way, and no others?"
	}
}

func (c *census) fillDoor(p *proposal, k *kind) {
	const usedUp = "is the key used up? Write spends if it is, and needs if it is not."
	keys := slices.DeleteFunc(slices.Clone(c.kinds), func(other *kind) bool { return other.role() != key })
	fits := slices.IndexFunc(keys, func(other *kind) bool {
		mark := slices.DeleteFunc(words(other.name), func(word string) bool { return word == "key" })
		return len(mark) > 0 && says(k.name, strings.Join(mark, " "))
	})
	switch lock := k.property("key lock locked require requirement need", false); {
	case lock != "":
		p.question, p.traits = usedUp, []string{trait("needs", hole(lock))}
	case k.reference() != "":
		p.question, p.doubtful = "does it wait for what it refers to, or lead there (link)?", true
		p.traits = []string{trait("opened_by", hole(k.reference()))}
	case fits >= 0:
		p.question, p.traits = usedUp, []string{trait("needs", keys[fits].item())}
	case !k.isObject && len(keys) > 0 && strings.Count(k.text, "_") == 2 && strings.Count(keys[0].text, "_") == 1:
		// Names like door_a_left and key_a pair up by their second parts.
		doorWord, _, _ := strings.Cut(k.text, "_")
		keyWord, _, _ := strings.Cut(keys[0].item(), "_")
		p.question, p.values = usedUp, []string{quote(doorWord + "_{kind}_*")}
		p.traits = []string{trait("needs", keyWord+"_{kind}")}
	case k.isTarget: // the rule for its switch shuts it
	case says(k.name, "lock locked") && len(keys) == 1 && !strings.HasPrefix(keys[0].item(), "{"):
		p.question, p.traits = usedUp, []string{trait("spends", keys[0].item())}
	default:
		p.question, p.doubtful = "is it a lock, a link or scenery? Until a rule says, it is open. If it is a lock, "+usedUp, true
		if p.traits = []string{trait("spends", "key")}; len(k.values) > 0 && k.isObject {
			p.question += ` To tell these doors apart, add property.NAME = "VALUE" to the match.`
		}
	}
	if p.traits != nil && !k.isObject {
		p.traits = append(p.traits, "wall = false")
	}
}

func fillButton(p *proposal, k *kind) {
	switch p.traits = []string{trait("opens", hole(k.reference()))}; {
	case k.reference() == "":
		p.question, p.doubtful = "what does it open? Say how to find that from its properties.", true
		target := hole(cmp.Or(k.property("target open door", false), "target"))
		if p.traits = []string{"opens = { " + trait("name", target) + " }"}; says(target, "id") {
			p.traits = []string{`opens = { class = "door", ` + trait("property.id", target) + " }"}
			p.question += ` If ids count only within a group, match layer = "GROUP/{room}/*" and put that test in opens too.`
		}
	case says(k.name, "trigger plate"):
		p.question, p.traits = "does stepping anywhere on it set it off?", append(p.traits, "area = true")
	default:
		p.question, p.traits = "is it used from next to it? If it is stepped on, remove bump.", append(p.traits, "bump = true")
	}
}
