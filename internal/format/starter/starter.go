// Package starter writes a world file to start from: what an editor's project holds, the rules that its names
// and values suggest, and the questions that only its designer can answer.
package starter

import (
	"fmt"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/internal/format/editor"
	"github.com/latchkey/latchkey/internal/format/emit"
)

const (
	lineWidth  = 100
	mostValues = 8
	mostTiles  = 32
	mostLevels = 64
	mostKinds  = 200
)

// A Draft is a world file, and how much of it is left to the designer.
type Draft struct {
	Text             string
	Rules, Questions int
}

type writer struct {
	*guesser
	out strings.Builder
	Draft
}

// Write returns the world file for a project. files are the paths or patterns by which it refers to the project's.
func Write(project *editor.Project, files []string) Draft {
	w := &writer{guesser: guess(count(project))}
	w.comment("", "How latchkey should read "+first(files, mostValues)+". The rules below are guessed from names and values: "+
		"read each one, answer each QUESTION, and then run latchkey check on this file.")
	w.inventory()
	for _, s := range w.settings() {
		w.entry(s.question, s.doubtful, s.line)
	}
	var quoted []string
	for _, file := range files {
		quoted = append(quoted, emit.Quote(file))
	}
	w.entry("", false, "[[floor]]", "file = "+oneOrList(quoted))
	if len(w.Levels) > 1 {
		w.printf("# levels = [%s]  # to check only some\n", quotePattern(w.Levels[0].Name))
	}
	for _, p := range slices.Concat(w.proposals, w.blanks()) {
		if w.entry(p.question, p.doubtful, slices.Concat([]string{"[[rule]]", "match = " + table(p.match...)}, p.traits)...); !p.doubtful {
			w.Rules++
		}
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

// entry writes some lines under their question, if they have one.
func (w *writer) entry(question string, asComment bool, lines ...string) {
	if w.printf("\n"); question != "" {
		w.Questions++
		w.comment("", "QUESTION: "+question)
	}
	for _, line := range lines {
		if asComment {
			line = "# " + line
		}
		w.printf("%s\n", line)
	}
}
