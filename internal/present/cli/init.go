package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/latchkey/latchkey/internal/format"
	"github.com/latchkey/latchkey/internal/format/starter"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/atomicfile"
	"github.com/latchkey/latchkey/internal/plumbing/term"
	"github.com/latchkey/latchkey/internal/plumbing/wording"
)

func (a *app) initCommand() *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:   "init MAP",
		Short: "Write a world file to start from, for a Tiled or LDtk map",
		Long: `Init looks at a Tiled map, a Tiled world or an LDtk project, and writes a commented world file beside it:
its layers, classes and properties with counts, the rules that their names suggest, and the questions
that only the designer can answer. It never changes the map, and never overwrites a file.

Exit codes: 0 written, 2 bad input, or the file exists.`,
		Example: `  latchkey init dungeon.tmx
  latchkey init maps/game.ldtk -o checks/game.toml
  latchkey init game.ldtk -o -`,
		Args: argCount(1, 1),
		RunE: func(_ *cobra.Command, args []string) error { return a.writeStarter(args[0], output) },
	}
	cmd.Flags().StringVarP(&output, "output", "o", "", "write to this `FILE`, or - for standard output (default: the map's name with .toml)")
	return cmd
}

func (a *app) writeStarter(path, output string) error {
	if path == "-" {
		return usagef("init needs the map's path, for the world file to name")
	}
	project, err := format.Describe(path)
	if err != nil {
		return err
	}
	if output == "" {
		output = strings.TrimSuffix(path, filepath.Ext(path)) + ".toml"
	}
	draft := starter.Write(project, pathFrom(filepath.Dir(output), path))
	write := func(w io.Writer) error {
		_, err := io.WriteString(w, draft.Text)
		return err
	}
	if output == "-" {
		return write(a.stdout)
	}
	if err := atomicfile.Create(output, write); errors.Is(err, fs.ErrExist) {
		return world.Source{File: output}.Errorf("the file exists, and init never overwrites one").
			Hintf("name another with -o FILE, or print to the screen with -o -")
	} else if err != nil {
		return err
	}
	_, err = fmt.Fprintf(a.stdout, "%[1]s: written, with %s and %s\n  next: answer each QUESTION in it, then run: latchkey check %[1]s\n",
		term.Clean(output), wording.Counted(draft.Rules, "rule"), wording.Counted(draft.Questions, "question"))
	return err
}

// pathFrom returns how a file in the folder names the path, the same on every system.
func pathFrom(folder, path string) string {
	folder, _ = filepath.Abs(folder)
	path, _ = filepath.Abs(path)
	if relative, err := filepath.Rel(folder, path); err == nil {
		path = relative
	}
	return filepath.ToSlash(path)
}
