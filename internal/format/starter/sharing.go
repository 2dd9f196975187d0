package starter

import (
	"maps"
	"slices"
)

// shareValues finds the property of a door whose values are also those of something that can be picked up.
func (l *locksmith) shareValues(d *kind) (needs gift, ok bool) {
	var best map[*kind]gift
	most := 0
	for _, field := range append(d.properties(), "name") {
		isMeant := says(nameOf(field), lockWords)
		if !d.isObject() || !d.holdsNames(field) || !isMeant && (d.role != door || says(nameOf(field), targetWords)) {
			continue
		}
		holders, shared := l.holdersOf(d, field, isMeant)
		if isMeant && needs.field == "" && !slices.ContainsFunc(d.values(field).texts(), isNumber) {
			needs = gift{field: field, question: "Nothing in these maps gives what it names."}
		}
		if isMeant {
			shared *= 2
		}
		if shared > most {
			best, most, needs = holders, shared, gift{field: field}
		}
	}
	if best != nil && !slices.ContainsFunc(d.values(needs.field).texts(), isNotNumber) {
		needs.prefix = "key_"
	}
	for k, gift := range best {
		gift.prefix = needs.prefix
		gift.only = slices.Concat(l.gifts[k].only, gift.only)
		l.gifts[k] = gift
	}
	return needs, needs.field != ""
}

// holdersOf returns the kinds that have a value of the door's field, and how many of its values they have.
func (l *locksmith) holdersOf(d *kind, field string, isMeant bool) (map[*kind]gift, int) {
	wanted, found := d.values(field), map[string]bool{}
	holders := map[*kind]gift{}
	for _, k := range l.mayHold(wanted) {
		if k == d {
			continue
		}
		for _, own := range append(k.properties(), "name", "class") {
			shared := filter(k.values(own).texts(), func(text string) bool {
				// Small numbers are shared by chance, and so is a colour with a lamp.
				if wanted[text] == 0 || isOff(text) {
					return false
				}
				return k.role == key && (isMeant || own == field || !isNumber(text)) || !isNumber(text) && (isMeant || roleOf(text) == key)
			})
			isLockToo := k.role != key && own == field && isMeant
			if len(shared) > len(holders[k].only) && k.holdsNames(own) && !isLockToo && !k.hasVariety(l.kinds, own, shared) {
				holders[k] = gift{field: own, only: shared}
			}
		}
		for _, text := range holders[k].only {
			found[text] = true
		}
	}
	return holders, len(found)
}

// mayHold returns the kinds that may be picked up, and have one of the values in some field.
func (l *locksmith) mayHold(values tally) []*kind {
	if l.byValue == nil {
		l.byValue = map[string][]*kind{}
		for _, k := range l.withRole(key, pickup, chest, unknown) {
			for _, field := range append(k.properties(), "name", "class") {
				for text := range k.values(field) {
					if k.isObject() && (k.role != unknown || !k.isSwitched && isNotNumber(text)) {
						l.byValue[text] = append(l.byValue[text], k)
					}
				}
			}
		}
	}
	kinds := map[*kind]bool{}
	for text := range values {
		for _, k := range l.byValue[text] {
			kinds[k] = true
		}
	}
	return slices.Collect(maps.Keys(kinds))
}

// hasVariety reports whether the things with those values are kinds of their own.
func (k *kind) hasVariety(kinds []*kind, field string, values []string) bool {
	return !slices.ContainsFunc(values, func(text string) bool {
		tests := append(slices.Clip(k.tests), test{field, text})
		return !slices.ContainsFunc(kinds, func(other *kind) bool { return slices.Equal(other.tests, tests) })
	})
}
