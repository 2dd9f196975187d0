package render

import (
	"strconv"
	"strings"

	"github.com/latchkey/latchkey/internal/model/world"
)

// describe says what a kind does, in the world file's words.
func describe(w *world.World, k *world.Kind) string {
	var traits []string
	say := func(flag world.Flags, text func() string) {
		if k.Flags&flag != 0 {
			traits = append(traits, text())
		}
	}
	say(world.Needs, func() string { return "needs " + strings.TrimSpace(k.Needs.Text) })
	say(world.Spends, func() string { return "spends " + amounts(w, k.Spends) })
	say(world.Gives, func() string { return "gives " + amounts(w, k.Gives) })
	say(world.Toggles, func() string { return "toggles " + w.Items[k.Toggles] })
	say(world.Sets, func() string { return "sets " + levels(w, k.Sets) })
	say(world.OneWay, func() string { return "one-way " + k.Traits.OneWay })
	say(world.Slide, func() string {
		if k.Slide == world.Onward {
			return "ice"
		}
		return "belt " + k.Traits.Belt
	})
	say(world.Plate, func() string { return "plate for " + w.Items[k.Plate] })
	for _, plain := range plainTraits {
		say(plain.trait, func() string { return plain.text })
	}
	say(world.Unless, func() string { return "unless " + strings.TrimSpace(k.Unless.Text) })
	return strings.Join(traits, ", ")
}

var plainTraits = []struct {
	trait world.Flags
	text  string
}{
	{world.Again, "each time"}, {world.Link, "link"}, {world.Exit, "exit"}, {world.Final, "cannot be left"}, {world.Heavy, "heavy"},
	{world.Crumbles, "crumbles"}, {world.Resets, "resets"}, {world.Checkpoint, "checkpoint"}, {world.Hole, "hole"},
	{world.Platform, "platform"}, {world.Climb, "climbable"}, {world.Deadly, "deadly"},
}

func levels(w *world.World, list []world.Amount) string {
	words := make([]string, len(list))
	for i, a := range list {
		words[i] = w.Items[a.Item] + " to " + strconv.Itoa(a.N)
	}
	return strings.Join(words, " and ")
}

func amounts(w *world.World, list []world.Amount) string {
	words := make([]string, len(list))
	for i, a := range list {
		words[i] = amount(w.Items[a.Item], a.N)
	}
	return strings.Join(words, " + ")
}

func amount(name string, n int) string {
	if n == 1 {
		return name
	}
	return name + " ×" + strconv.Itoa(n)
}
