package starter

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// sceneryWords name what a switch can set off without changing where the player can go.
const sceneryWords = "light lamp torch message popup text sign sound music camera particle effect fx"

func (g *guesser) proposeSwitches() {
	for _, k := range g.withRole(button, relay) {
		if k.isObject() {
			g.proposeSwitch(k)
		}
	}
	for _, k := range g.withRole(door, wall, unknown) {
		field, targets := g.reference(k)
		isSwitch := func(t *thing) bool { return slices.Contains([]role{button, relay, key}, t.kind.role) }
		if field != "" && k.isObject() && len(filter(targets, isSwitch)) == len(targets) {
			g.propose(k, trait("opened_by", hole(field))).as(door).
				ask(`does it wait for all that it refers to? If one is enough, add switches = "any".`)
			k.isWired = true
			for _, t := range targets {
				t.kind.isSettled = true
			}
		}
	}
	for _, k := range g.withRole(button) {
		if !k.isSettled {
			target := hole(cmp.Or(k.property(targetWords+" open door"), "target"))
			g.propose(k, "opens = "+table(fits("name", target))).doubt("what does it open? Say how to find that from its properties.")
		}
	}
	for _, k := range g.withRole(unknown) {
		switch {
		case !k.isSwitched || k.isSettled:
		case says(k.name, sceneryWords) && k.property(itemWords+" drop reward") == "":
			g.propose(k, "ignore = true").ask("is it scenery? If it blocks the way until its switch is used, remove this rule.")
		default:
			g.propose(k, "ignore = true").doubt("a switch refers to it, so it is shut until then. Is it scenery, which holds no item?")
		}
	}
}

func (g *guesser) proposeSwitch(k *kind) {
	var p *proposal
	field, targets := g.reference(k)
	if field != "" {
		p = g.propose(k, trait("opens", hole(field)))
	} else if p, targets = g.proposeSwitchByValue(k); p == nil {
		return
	}
	k.isWired = true
	for _, t := range targets {
		t.kind.isSwitched, g.switched[t] = true, true
	}
	switch {
	case k.role == relay:
		p.traits = append(p.traits, "relay = true")
		p.ask("does it only pass a signal on?")
	case says(k.name, "trigger plate floor") || g.isSideView:
		p.traits = append(p.traits, "area = true")
		p.ask("does touching any part of it set it off for good?")
		if says(k.name, "plate") {
			p.ask(`If it must be held down, write plate = "NAME" in place of opens, and needs = "NAME" for its door.`)
		}
	default:
		p.traits = append(p.traits, "bump = true")
		p.ask("is it used from next to it? If it is stepped on, remove bump.")
	}
}

// proposeSwitchByValue pairs switches with the objects that share a value with them: target = "gate2", or channel = 3.
func (g *guesser) proposeSwitchByValue(k *kind) (*proposal, []*thing) {
	reach := func(t *thing, p pairing, found []*thing) []*thing {
		return filter(found, func(target *thing) bool { return !p.inGroup || groupOf(target) == groupOf(t) })
	}
	// Games that keep each room in a group of layers number its doors from 1 again.
	inGroup := slices.ContainsFunc(k.things, func(t *thing) bool { return t.level == k.things[0].level && groupOf(t) != groupOf(k.things[0]) })
	votes := map[pairing]int{}
	for _, t := range k.things {
		for p, found := range g.pairings(t, t.level) {
			isMeant := says(nameOf(p.from), targetWords+" open door gate trigger control activate toggle")
			p.inGroup = inGroup && p.kind != nil
			if found = reach(t, p, found); len(found) > 0 && found[0].kind != k && (isMeant || found[0].kind.role == door && p.to != "id") {
				votes[p]++
			}
		}
	}
	for p := range votes {
		if !k.holdsNames(p.from) {
			delete(votes, p)
		} else if p.kind == nil && p.to != "id" || p.kind != nil && p.kind.role == door {
			votes[p] *= 2
		}
	}
	best, ok := likeliest(votes)
	if !ok {
		return nil, nil
	}
	for _, variety := range varieties(k, true) { // action = "open_door"
		if best.kind != nil && says(variety.name, strings.Join(words(best.kind.name), " ")) {
			k.isSettled, k = true, variety
			break
		}
	}
	var targets, idle []*thing
	for _, t := range k.things {
		found := reach(t, best, g.pairings(t, t.level)[pairing{from: best.from, to: best.to, kind: best.kind}])
		if targets = append(targets, found...); found == nil && len(t.texts(best.from)) > 0 {
			idle = append(idle, t)
		}
	}
	var group []clause
	if best.inGroup {
		group = []clause{fits("layer", path.Join(path.Dir(groupOf(k.things[0])), "{group}", "*"))}
	}
	p := g.propose(k, "opens = "+best.table(group...))
	p.ask("does it open what its " + nameOf(best.from) + " names?").match = k.match(group...)
	for _, match := range single(k, idle) {
		g.propose(k, `opens = ""`).ask("these open nothing that the rule above finds. What do they do?").match = match
	}
	return p, targets
}
