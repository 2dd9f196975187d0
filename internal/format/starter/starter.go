// Package starter writes a world file to start from: what an editor's project holds, the rules that its names
// suggest, and the questions that only its designer can answer.
package starter

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/latchkey/latchkey/internal/format/editor"
)

const (
	lineWidth  = 100
	mostValues = 8
	mostLevels = 24
	mostKinds  = 200
)

// A Draft is a world file, and how much of it is left to the designer.
type Draft struct {
	Text             string
	Rules, Questions int
}

type writer struct {
	*census
	out strings.Builder
	Draft
}

// Write returns the world file for a project. mapPath is how that file refers to the project's.
func Write(project *editor.Project, mapPath string) Draft {
	w := &writer{census: count(project)}
	w.comment("", "How latchkey should read "+mapPath+". The rules below are guessed from names: "+
		"read each one, answer each QUESTION, and then run latchkey check on this file.")
	w.inventory()
	proposals := w.propose()
	w.settings()
	w.printf("\n[[floor]]\nfile = %s\n", quote(mapPath))
	if len(w.Levels) > 1 {
		w.printf("# levels = [%s]  # to check only some\n", quotePattern(w.Levels[0].Name))
	}
	for _, p := range slices.Concat(proposals, w.missing(proposals)) {
		w.rule(p)
	}
	w.Text = w.out.String()
	return w.Draft
}

func (w *writer) printf(format string, args ...any) { fmt.Fprintf(&w.out, format, args...) }

// comment wraps text, with the lines after the first indented further.
func (w *writer) comment(indent, text string) {
	line := "#" + indent
	for i, word := range strings.Fields(printable(text)) {
		if i > 0 && len(line)+len(word) >= lineWidth {
			w.printf("%s\n", line)
			if line = "#" + indent; indent != "" {
				line += "  "
			}
		}
		line += " " + word
	}
	w.printf("%s\n", line)
}

func (w *writer) ask(question string) {
	w.Questions++
	w.comment("", "QUESTION: "+question)
}

func (w *writer) inventory() {
	w.printf("#\n# Levels, with their sizes in cells:\n")
	var levels []string
	for _, l := range w.Levels {
		cells := l.Bounds.Touched(l.Grid)
		levels = append(levels, fmt.Sprintf("%s (%dx%d)", l.Name, cells.Dx(), cells.Dy()))
	}
	w.comment("  ", first(levels, mostLevels))
	w.printf("#\n# Layers:\n")
	for _, name := range w.layers {
		w.comment("  ", name+": "+cmp.Or(w.layerCount[name].list(mostValues), "empty"))
	}
	var kinds []*kind
	tileValues := map[string]tally{}
	for _, k := range w.kinds {
		switch name, isProperty := strings.CutPrefix(k.key, "property."); {
		case k.isObject || !isProperty && k.key != "layer":
			kinds = append(kinds, k)
		case isProperty && tileValues[name] == nil:
			tileValues[name] = tally{k.text: k.count}
		case isProperty:
			tileValues[name][k.text] = k.count
		}
	}
	if len(tileValues) > 0 {
		w.printf("#\n# Properties of tiles, with the number of cells:\n")
	}
	for _, name := range slices.Sorted(maps.Keys(tileValues)) {
		w.comment("  ", name+": "+tileValues[name].list(2*mostValues))
	}
	if len(kinds) > 0 {
		w.printf("#\n# What a rule can match, how many there are, and their properties:\n")
	}
	for _, k := range kinds[:min(len(kinds), mostKinds)] {
		w.describe(k)
	}
	if len(kinds) > mostKinds {
		w.comment("  ", fmt.Sprintf("and %d more", len(kinds)-mostKinds))
	}
}

func (w *writer) describe(k *kind) {
	test, value := k.test()
	line := fmt.Sprintf("%s = %s (%d)", test, value, k.count)
	if k.key == "value" && k.name != "" {
		line += ", named " + k.name
	}
	if k.marked > 0 {
		line += fmt.Sprintf(", of which %d with markup", k.marked)
	}
	w.comment("  ", line)
	for _, name := range k.properties() {
		if k.isObject && k.key != "property."+name {
			w.comment("      ", name+": "+k.values[name].list(mostValues))
		}
	}
}

func first(list []string, most int) string {
	if len(list) > most {
		list = append(list[:most:most], fmt.Sprintf("and %d more", len(list)-most))
	}
	return strings.Join(list, ", ")
}

func (w *writer) settings() {
	if len(w.Levels) > 1 {
		if slices.ContainsFunc(w.Levels, func(l *editor.Level) bool { return l.Placed }) {
			w.printf("\n")
			w.ask("can the player walk between levels that touch?")
			w.printf("# adjoin = true\n")
		}
		w.printf("\n")
		w.ask("is each level a puzzle of its own?")
		w.printf("# separate = true\n")
	}
	w.printf("\n")
	w.ask("what wins? By default it is standing on an exit or, if there is none, taking every pickup.")
	w.printf("# win = \"exit and all\"\n")
}

// missing returns blanks for what a world cannot do without, if neither a name nor markup has given it.
func (w *writer) missing(proposals []proposal) []proposal {
	has := func(r role, markup string) bool {
		return slices.ContainsFunc(proposals, func(p proposal) bool { return p.role == r && (r == wall || !p.doubtful) }) ||
			slices.ContainsFunc(w.kinds, func(k *kind) bool { return k.values[markup]["true"]+k.values["latchkey_"+markup]["true"] > 0 })
	}
	cell := []string{quote(w.Levels[0].Name + ":1,1")}
	var blanks []proposal
	if !has(wall, "wall") {
		question := "what blocks the way? If the map marks where one can walk instead, write walkable = true."
		blanks = append(blanks, proposal{wall, question, "layer", []string{`"NAME"`}, []string{"wall = true"}, true})
	}
	if !has(start, "start") {
		blanks = append(blanks, proposal{start, "where does the player begin? The map does not say.", "at", cell, []string{"start = true"}, true})
	}
	if !has(exit, "exit") {
		blanks = append(blanks, proposal{exit, "is there a place to reach? The map does not say.", "at", cell, []string{"exit = true"}, true})
	}
	return blanks
}

func (w *writer) rule(p proposal) {
	w.printf("\n")
	if p.question != "" {
		w.ask(p.question)
	}
	prefix := "# "
	if !p.doubtful {
		prefix, w.Rules = "", w.Rules+1
	}
	for _, line := range slices.Concat([]string{"[[rule]]", "match = { " + p.match() + " }"}, p.traits) {
		w.printf("%s%s\n", prefix, line)
	}
}

func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, text)
}

// quote returns a TOML string, whose escapes are not Go's.
func quote(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted.WriteString(`\` + string(r))
		case !unicode.IsPrint(r):
			fmt.Fprintf(&quoted, `\U%08X`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	return `"` + quoted.String() + `"`
}

// quotePattern keeps a brace in a name from being read as a capture.
func quotePattern(text string) string { return quote(strings.ReplaceAll(text, "{", "*")) }

func quoteKey(name string) string {
	if name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-") == "" {
		return name
	}
	return quote(name)
}
