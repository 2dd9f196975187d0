package cli

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/plumbing/term"
)

const statusError = "error"

// A heading is what every result begins with.
type heading struct {
	File      string   `json:"file"`
	Name      string   `json:"name,omitempty"`
	Status    string   `json:"status"`
	Warnings  []string `json:"warnings"`
	Uncovered []string `json:"uncovered"`

	status latchkey.Status
}

func headingOf(file string, w *latchkey.World) heading {
	return heading{File: file, Name: w.Name(), Warnings: orEmpty(w.Warnings()), Uncovered: orEmpty(w.Uncovered())}
}

// orEmpty makes a nil list print as [].
func orEmpty[E any](list []E) []E {
	if list == nil {
		return []E{}
	}
	return list
}

func errorAsJSON(h heading, err error) any {
	h.Warnings, h.Uncovered = orEmpty(h.Warnings), orEmpty(h.Uncovered)
	object := struct {
		heading
		Error  string          `json:"error"`
		Source latchkey.Source `json:"source"`
	}{h, err.Error(), latchkey.Source{File: h.File}}
	if bad := badInput(err); bad != nil && bad.File != "" {
		object.Source = latchkey.Source(bad.Source)
	}
	return object
}

// jsonLine returns a value as one line that is safe to show on a terminal.
func jsonLine(value any) []byte {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err) // the results hold only strings, numbers, lists and tables
	}
	unescaped := func(r rune) bool { return r >= 0x7f && term.Unsafe(r) }
	if !bytes.ContainsFunc(line.Bytes(), unescaped) {
		return line.Bytes()
	}
	var safe []byte
	for _, r := range line.String() {
		if unescaped(r) {
			safe = fmt.Appendf(safe, `\u%04x`, r)
		} else {
			safe = append(safe, string(r)...)
		}
	}
	return safe
}
