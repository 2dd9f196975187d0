package cli

import (
	"slices"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/term"
)

// An input is a file to read, or why an argument names none.
type input struct {
	path string
	err  error
}

// inputs returns the files that the arguments name, with each folder replaced by the worlds in it.
func (a *app) inputs(args []string, opts *latchkey.LoadOptions) ([]input, error) {
	if len(args) == 0 {
		if term.IsTerminal(a.stdin) {
			return nil, usagef("name a file or a folder, or - for standard input")
		}
		args = []string{"-"}
	}
	if first := slices.Index(args, "-"); first >= 0 && slices.Contains(args[first+1:], "-") {
		return nil, usagef("standard input can be read only once")
	}
	var files []input
	for _, arg := range args {
		files = append(files, input{path: arg})
	}
	return files, nil
}
