package starter

import (
	"fmt"
	"slices"
)

const usedUp = "is the key used up? Write spends if it is, and needs if it is not."

// A locksmith pairs doors with keys: by the values that they share, by the words in their names, and by their pictures.
type locksmith struct {
	*guesser
	gifts   map[*kind]gift
	keys    tally
	fitted  map[string]bool // the keys that some door takes
	locked  map[*kind]bool
	byValue map[string][]*kind
}

func (g *guesser) proposeLocks() {
	l := &locksmith{guesser: g, gifts: map[*kind]gift{}, fitted: map[string]bool{}, locked: map[*kind]bool{}}
	for _, k := range g.withRole(key, pickup, chest) {
		l.gifts[k] = defaultGift(k)
	}
	lockable := g.withRole(door, exit, link, chest)
	fields := map[*kind]gift{}
	for _, k := range lockable {
		if needs, ok := l.shareValues(k); ok {
			fields[k] = needs
		}
	}
	l.keys = keysIn(l.gifts)
	for _, k := range lockable {
		if needs, ok := fields[k]; ok {
			l.lockByField(k, needs)
		} else {
			l.lockByMarks(k)
		}
	}
	l.lockByPictures()
	for _, k := range lockable {
		if _, ok := fields[k]; !ok {
			l.lockWithPlainKey(k)
		}
	}
	isOnlyDoor := len(l.fitted) == 0
	for _, k := range g.withRole(door) {
		l.leaveOpen(k, isOnlyDoor)
	}
	g.proposeGifts(l.gifts)
}

// lock proposes that doors take an item. A key of which there are several is likely to be used up.
func (l *locksmith) lock(k *kind, item string, copies int) *proposal {
	verb := "needs"
	if copies > 1 || copies == 1 && (slug(item) == "key" || says(item, "small")) {
		verb = "spends"
	}
	p := l.propose(k, trait(verb, item)).ask(usedUp)
	if l.fitted[item], l.locked[k] = true, true; !k.isObject() {
		p.traits = append(p.traits, "wall = false")
		if verb == "spends" {
			p.ask("If tiles that touch are one door, add join = true.")
		}
	}
	if k.role != chest {
		p.as(door)
	}
	return p
}

func (l *locksmith) lockByField(k *kind, needs gift) {
	copies := 0
	values := k.values(needs.field).texts()
	for _, text := range values {
		copies, l.fitted[needs.prefix+text] = max(copies, l.keys[needs.prefix+text]), true
	}
	p := l.lock(k, needs.String(), copies).ask(needs.question)
	if slices.ContainsFunc(values, isOff) { // those doors have no lock
		p.match = k.match(is(needs.field, slices.DeleteFunc(values, isOff)...))
		if len(p.match[len(p.match)-1].values) == 0 {
			l.proposals = l.proposals[:len(l.proposals)-1]
		}
	}
}

// varieties returns those of a kind of object that have each value, named by that value or by the flag that is set.
func varieties(k *kind, beyondFlags bool) (list []*kind) {
	for _, field := range k.properties() {
		values := k.values(field)
		if !k.isObject() || says(nameOf(field), cosmeticWords+" "+targetWords) || len(values) > mostValues {
			continue
		}
		for _, text := range values.texts() {
			variety := k.where(field, text)
			if text == "true" {
				variety.name = nameOf(field)
			}
			if variety.things != nil && !isProse(text) && (beyondFlags || text == "true") {
				list = append(list, variety)
			}
		}
	}
	return list
}

func (l *locksmith) lockByMarks(k *kind) {
	if item := keyFor(k.name, l.keys); item != "" && k.role == door {
		l.lock(k, item, l.keys[item])
		return
	}
	for _, variety := range varieties(k, k.role == door) {
		item := keyFor(variety.name, l.keys)
		if item != "" && !isNumber(variety.name) && !says(nameOf(variety.by()), "trigger") {
			l.lock(variety, item, l.keys[item])
			l.locked[k] = true
		}
	}
	if item := missingKeyFor(k.name, l.keys); item != "" && k.role == door && !l.locked[k] {
		l.lock(k, item, 0).ask("Nothing in these maps gives it.")
	}
}

// plainKey returns the key for a lock that does not say which it takes, or "".
func (l *locksmith) plainKey() string {
	texts := l.keys.texts()
	for _, keep := range []func(string) bool{
		func(item string) bool { return len(marks(item)) == 0 || says(item, "small") },
		func(item string) bool { return !l.fitted[item] },
	} {
		if items := filter(texts, keep); len(items) == 1 {
			return items[0]
		}
	}
	return ""
}

func (l *locksmith) lockWithPlainKey(k *kind) {
	saysLocked := func(k *kind) bool { return says(k.name, "lock locked key") && keyFor(k.name, l.keys) == "" }
	locks := filter(varieties(k, k.role == door), saysLocked)
	if len(locks) == 0 && saysLocked(k) && !l.locked[k] {
		locks = []*kind{k}
	}
	for _, lock := range locks {
		// A door that a switch opens takes no key.
		unswitched := filter(lock.things, func(t *thing) bool { return k.role != door || !l.switched[t] })
		matches := [][]clause{lock.match()}
		if len(unswitched) < len(lock.things) {
			matches = single(lock, unswitched)
		}
		for _, match := range matches {
			if item := l.plainKey(); item != "" {
				l.lock(lock, item, l.keys[item]).match = match
			} else {
				p := l.propose(lock, trait("spends", "key"))
				p.match = match
				p.doubt("what opens it? Until a rule says, it is open. If it takes a key, " + usedUp)
			}
		}
		l.locked[k] = true
	}
}

// leaveOpen asks about a door that nothing has been found to lock.
func (l *locksmith) leaveOpen(k *kind, isOnlyDoor bool) {
	if l.locked[k] || k.isSettled || k.isSwitched {
		return
	}
	if item := l.plainKey(); item != "" && isOnlyDoor {
		l.lock(k, item, l.keys[item]).question = fmt.Sprintf("does every one of these take %s? And %s", item, usedUp)
		return
	}
	p := l.propose(k, trait("spends", "key"))
	p.doubt("is it a lock, a link or scenery? Until a rule says, it is open. If it is a lock, " + usedUp)
	if k.isObject() && len(k.properties()) > 0 {
		p.ask(`To tell these doors apart, add property.NAME = "VALUE" to the match.`)
	}
}
