package cli

import (
	"os"
	"slices"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/format"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/term"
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
		if info, err := os.Stat(arg); arg != "-" && err == nil && info.IsDir() {
			files = append(files, search(arg, opts)...)
		} else {
			files = append(files, input{path: arg})
		}
	}
	return files, nil
}

func search(folder string, opts *latchkey.LoadOptions) []input {
	paths, err := format.Find(folder, format.Options{Format: opts.Format, Legend: opts.Legend, Walls: opts.Walls})
	if err == nil && len(paths) == 0 {
		err = world.Source{File: folder}.Errorf("the folder holds no level").
			Hintf("it was searched for grids (.txt), world files (.toml), and Tiled and LDtk maps; name any other file itself")
	}
	var files []input
	for _, path := range paths {
		files = append(files, input{path: path})
	}
	if err != nil {
		files = append(files, input{folder, err})
	}
	return files
}
