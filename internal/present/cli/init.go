package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/latchkey/latchkey/internal/format"
	"github.com/latchkey/latchkey/internal/format/editor"
	"github.com/latchkey/latchkey/internal/format/fileset"
	"github.com/latchkey/latchkey/internal/format/starter"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/atomicfile"
	"github.com/latchkey/latchkey/internal/plumbing/term"
	"github.com/latchkey/latchkey/internal/plumbing/wording"
)

const defaultDraftName = "world.toml"

func (a *app) initCommand() *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:   "init MAP|FOLDER...",
		Short: "Write a world file to start from, for Tiled or LDtk maps",
		Long: `Init looks at Tiled maps, Tiled worlds or LDtk projects, and writes one commented world file for them:
their layers, tiles, classes and properties with counts, the rules that names and values suggest, and the
questions that only the designer can answer. Then it checks that draft, and says what came out.
It never changes a map, and never overwrites a file.

Exit codes: 0 written, whatever the check says; 2 bad input, or the file exists.`,
		Example: `  latchkey init dungeon.tmx
  latchkey init maps/
  latchkey init maps/game.ldtk -o checks/game.toml
  latchkey init town.tmx cave.tmx -o -`,
		Args: argCount(1, world.MaxFloors),
		RunE: func(cmd *cobra.Command, args []string) error { return a.writeStarter(cmd.Context(), args, output) },
	}
	cmd.Flags().StringVarP(&output, "output", "o", "",
		"write to this `FILE`, or - for standard output (default: one map's name with .toml, or else "+defaultDraftName+" among the maps)")
	return cmd
}

func (a *app) writeStarter(ctx context.Context, args []string, output string) error {
	projects, err := a.describeAll(args)
	if err != nil {
		return err
	}
	if output == "" {
		output = draftPath(args)
	}
	folder := fileset.Folder{Path: filepath.Dir(output)}
	var paths []string
	for _, project := range projects {
		paths = append(paths, pathFrom(folder.Path, project.File))
	}
	draft := starter.Write(editor.Merge(projects), folder.Abridge(paths))
	write := func(w io.Writer) error {
		_, err := io.WriteString(w, draft.Text)
		return err
	}
	if output == "-" {
		if err := write(a.stdout); err != nil {
			return err
		}
		return (&app{stdout: a.stderr, stderr: a.stderr}).tryDraft(ctx, "draft.toml", draft.Text)
	}
	if err := atomicfile.Create(output, write); errors.Is(err, fs.ErrExist) {
		return world.Source{File: output}.Errorf("the file exists, and init never overwrites one").
			Hintf("name another with -o FILE, or print to the screen with -o -")
	} else if err != nil {
		return err
	}
	name := term.Clean(output)
	fmt.Fprintf(a.stdout, "%s: written, with %s and %s\n", name, wording.Counted(draft.Rules, "rule"), wording.Counted(draft.Questions, "question"))
	if err := a.tryDraft(ctx, output, draft.Text); err != nil {
		return err
	}
	_, err = fmt.Fprintf(a.stdout, "\nnext: answer each QUESTION in it, then run: latchkey check %s\n", name)
	return err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func draftPath(args []string) string {
	switch {
	case isFolder(args[0]):
		return filepath.Join(args[0], defaultDraftName)
	case len(args) > 1:
		return filepath.Join(filepath.Dir(args[0]), defaultDraftName)
	}
	return strings.TrimSuffix(args[0], filepath.Ext(args[0])) + ".toml"
}

// describeAll reads the maps in natural order, which is not the order in which a shell lists *.tmx.
// A folder's map that cannot be read is left out with a warning.
func (a *app) describeAll(args []string) ([]*editor.Project, error) {
	if slices.Contains(args, "-") {
		return nil, usagef("init needs the map's path, for the world file to name")
	}
	unnumbered := func(path string) string { return strings.Join(strings.FieldsFunc(path, unicode.IsDigit), "") }
	isSeries := !slices.ContainsFunc(args, func(arg string) bool { return unnumbered(arg) != unnumbered(args[0]) })
	if isSeries || slices.IsSorted(args) {
		args = slices.SortedFunc(slices.Values(args), fileset.Compare)
	}
	var projects []*editor.Project
	for _, arg := range args {
		paths, before := []string{arg}, len(projects)
		if isFolder(arg) {
			var err error
			if paths, err = format.FindMaps(arg); err != nil {
				return nil, err
			}
		}
		for _, path := range paths {
			if project, err := format.Describe(path); err == nil {
				projects = append(projects, project)
			} else if path == arg {
				return nil, err
			} else {
				fmt.Fprintf(a.stderr, "warning: %s is left out: %s\n", term.Clean(path), term.Clean(err.Error()))
			}
		}
		if len(projects) == before {
			return nil, world.Source{File: arg}.Errorf("the folder holds no Tiled or LDtk map that can be read").
				Hintf("text grids and world files can be checked as they are")
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(projects, func(p *editor.Project) bool {
		path := pathFrom(".", p.File)
		isRepeat := seen[path]
		seen[path] = true
		return isRepeat
	}), nil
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
