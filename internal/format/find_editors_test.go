package format_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/latchkey/latchkey/internal/format"
	et "github.com/latchkey/latchkey/internal/testkit/editortest"
)

func TestFindLeavesOutWhatEditorsKeepBesideLevels(t *testing.T) {
	const project = `{"jsonVersion":"1.5.3","defs":{}}`
	level := et.TMX("@>")
	levels := et.Files{
		"a.ldtk": project, "b.json": project, "c/tiled/map.tmx": level, "run_2026-01-01_10-00-00/grid.txt": "@.#>",
		"wires.tmx": et.TMX("@>", et.Layer("input_a", ".."), et.Layer("output_a", "..")),
	}
	others := et.Files{
		"a/tiled/Level_0.tmx": level, "a/backups/a.ldtk": project, "b/tiled/Level_0.tmx": level,
		"old/1f_2026-01-01_10-00-00/a.ldtk": project, "old/1f_2026-01-01_10-00-00_crash/b.json": project,
		"rules.txt": "########\n# walls\n########\nrule.tmx\n",
		"rule.tmx":  `<map><layer name="InputNot_walls"/><group><layer name="output2_walls"/></group><objectgroup name="rule_options"/></map>`,
		"rule.tmj":  `{"layers":[{"name": "input_walls"},{"name": "output_walls"},{"name": "// notes"}]}`,
	}
	disk := fstest.MapFS{}
	var want []string
	for path, text := range levels {
		disk[path], want = &fstest.MapFile{Data: []byte(text)}, append(want, filepath.FromSlash(path))
	}
	for path, text := range others {
		disk[path] = &fstest.MapFile{Data: []byte(text)}
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", disk); err != nil {
		t.Fatal(err)
	}
	slices.Sort(want)
	if got, err := format.Find(".", format.Options{}); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v, want %q", got, err, want)
	}
}
