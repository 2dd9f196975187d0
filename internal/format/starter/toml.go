package starter

import (
	"strings"
	"unicode"

	"github.com/latchkey/latchkey/internal/format/emit"
)

func oneOrList(values []string) string {
	if len(values) == 1 {
		return values[0]
	}
	return "[" + strings.Join(values, ", ") + "]"
}

func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsGraphic(r) {
			return ' '
		}
		return r
	}, text)
}

// quotePattern keeps a brace in a name from being read as a capture.
func quotePattern(text string) string { return emit.Quote(strings.ReplaceAll(text, "{", "*")) }
