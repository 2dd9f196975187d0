// Package draft is the playground's level: its files, which live in the browser, and the edits that brushes and
// controls make to their text. An edit needs only TOML that parses, so a level that is half drawn can still be mended.
package draft

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/format"
	"github.com/latchkey/latchkey/internal/format/decode"
	"github.com/latchkey/latchkey/internal/model/world"
)

// A Draft is files that refer to nothing but each other.
type Draft struct {
	Files  map[string]string `json:"files"`  // by path, with slashes
	Levels []string          `json:"levels"` // the files that are levels, and not parts of one
	Legend string            `json:"legend"` // a world file with no floor, which describes them; or ""
}

// find returns the file that a path means. Files that are dropped one by one lose their folders, so the name alone
// will do if only one has it.
func (d Draft) find(wanted string) (string, bool) {
	wanted = path.Clean(filepath.ToSlash(wanted))
	if _, ok := d.Files[wanted]; ok {
		return wanted, true
	}
	namesakes := slices.DeleteFunc(slices.Collect(maps.Keys(d.Files)), func(name string) bool { return path.Base(name) != path.Base(wanted) })
	if len(namesakes) != 1 {
		return "", false
	}
	return namesakes[0], true
}

func (d Draft) read(wanted string) ([]byte, error) {
	name, ok := d.find(wanted)
	if !ok {
		missing := world.Source{File: wanted}.Errorf("this file has not been opened").Hintf("drop it on the page too")
		missing.Cause = fs.ErrNotExist
		return nil, missing
	}
	return []byte(d.Files[name]), nil
}

func (d Draft) list(folder string) (names []string) {
	for _, name := range slices.Sorted(maps.Keys(d.Files)) {
		if path.Dir(name) == path.Clean(filepath.ToSlash(folder)) {
			names = append(names, path.Base(name))
		}
	}
	return names
}

// Load reads one of the levels, and nothing from the disk.
func (d Draft) Load(ctx context.Context, level string, opts latchkey.LoadOptions) ([]latchkey.Entry, error) {
	opts.Legend, opts.ReadFile, opts.ListFiles = d.Legend, d.read, d.list
	return latchkey.LoadEach(ctx, level, &opts)
}

// Mended returns the draft with a mend of one of its levels. An editor's map stays as it is, beside a new world file.
func (d Draft) Mended(level string, mend latchkey.Mend, opts latchkey.LoadOptions) (Draft, error) {
	opts.Legend, opts.ReadFile, opts.ListFiles = d.Legend, d.read, d.list
	out, index := level, slices.Index(d.Levels, level)
	if !isWorldFile(level) {
		out = strings.TrimSuffix(level, path.Ext(level)) + "-mended.toml"
	}
	text, _, err := mend.Rewrite([]byte(d.Files[level]), out, &opts)
	if err != nil || index < 0 {
		return d, cmp.Or(err, fs.ErrNotExist)
	}
	d.Files, d.Levels = maps.Clone(d.Files), slices.Clone(d.Levels)
	d.Files[out], d.Levels[index] = string(text), out
	return d, nil
}

// Open returns the draft that some files make. If they hold no level, or the present draft lacks one of them, they
// join that. Files that are not text, such as a tileset's image, are left out.
func Open(ctx context.Context, files map[string][]byte, present Draft) (Draft, error) {
	d := Draft{Files: map[string]string{}}
	for name, data := range files {
		if text, err := decode.Text(name, data); err == nil {
			d.Files[name] = string(text)
		} else if len(files) == 1 {
			return d, err
		}
	}
	if len(d.Files) == 0 {
		return d, world.Source{}.Errorf("none of these files is text").Hintf("open a text grid, a world file, or a Tiled, LDtk or Graphviz file")
	}
	if d.sort(); present.lacksOneOf(ctx, d) || len(d.Levels) == 0 && d.Legend != "" && len(present.Levels) > 0 && !present.hasWorldFile() {
		joined := maps.Clone(present.Files)
		maps.Copy(joined, d.Files)
		d.Files = joined
		d.sort()
	}
	if len(d.Levels) == 0 { // reading them says what they are instead
		d.Levels, d.Legend = slices.Sorted(maps.Keys(d.Files)), ""
	}
	d.wrapGrids()
	return d, nil
}

func isWorldFile(name string) bool { return strings.EqualFold(path.Ext(name), ".toml") }

func (d Draft) hasWorldFile() bool { return slices.ContainsFunc(d.Levels, isWorldFile) }

// sort tells the levels from their parts, and finds the legend.
func (d *Draft) sort() {
	names := slices.Sorted(maps.Keys(d.Files))
	options := format.Options{ReadFile: d.read, ListFiles: d.list}
	if worldFiles := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !isWorldFile(name) }); len(worldFiles) == 1 && len(format.Levels(worldFiles, options)) == 0 {
		options.Legend = worldFiles[0]
	}
	d.Levels, d.Legend = format.Levels(names, options), options.Legend
}

// lacksOneOf reports whether reading the draft asks in vain for a file that the other has.
func (d Draft) lacksOneOf(ctx context.Context, other Draft) (lacks bool) {
	read := func(name string) ([]byte, error) {
		data, err := d.read(name)
		if _, supplied := other.find(name); err != nil && supplied {
			lacks = true
		}
		return data, err
	}
	for _, level := range d.Levels {
		_, _ = latchkey.LoadEach(ctx, level, &latchkey.LoadOptions{Legend: d.Legend, ReadFile: read, ListFiles: d.list}) // only what it asks for counts
	}
	return lacks
}

// wrapGrids turns each level that is a bare grid into a world file, so that brushes can add to its legend.
func (d *Draft) wrapGrids() {
	isGrid := func(name string) bool { return path.Ext(name) == ".txt" && !strings.Contains(d.Files[name], quotes) }
	if slices.ContainsFunc(d.Levels, func(name string) bool { return !isGrid(name) }) {
		return
	}
	legend := d.Files[d.Legend]
	delete(d.Files, d.Legend)
	for i, name := range d.Levels {
		text := strings.TrimLeft(legend+"\n"+floorText(strings.Trim(d.Files[name], "\n")), "\n")
		delete(d.Files, name)
		d.Levels[i] = strings.TrimSuffix(name, ".txt") + ".toml"
		d.Files[d.Levels[i]] = text
	}
	d.Legend = ""
}
