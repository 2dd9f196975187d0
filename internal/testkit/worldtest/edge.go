package worldtest

import (
	"math/rand/v2"
	"strings"
)

// disturb takes away one key of a dungeon, and half the time lays it down elsewhere.
func disturb(r *rand.Rand, sketch Sketch) Sketch {
	cells := []rune(strings.Join(sketch.Floors, "\x00"))
	if !strings.ContainsAny(string(cells), KeyGlyphs) {
		return sketch
	}
	anyOf := func(glyphs string) int {
		for {
			if i := r.IntN(len(cells)); strings.ContainsRune(glyphs, cells[i]) {
				return i
			}
		}
	}
	from := anyOf(KeyGlyphs)
	if r.IntN(2) == 0 {
		cells[anyOf(".")] = cells[from]
	}
	cells[from] = '.'
	sketch.Floors = strings.Split(string(cells), "\x00")
	return sketch
}

// ToTheEdge disturbs a dungeon so many times, and undoes each change that breaks a sound one.
// So its sound versions have ever less to spare, and its broken ones are one key from sound.
func (d Dungeon) ToTheEdge(r *rand.Rand, changes int, verdict func(Sketch) string) {
	sketch := d.Sketch(r)
	if verdict(sketch) != "sound" {
		return
	}
	for range changes {
		if next := disturb(r, sketch); verdict(next) == "sound" {
			sketch = next
		}
	}
}
