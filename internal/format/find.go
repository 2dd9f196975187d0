package format

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/latchkey/latchkey/internal/format/decode"
	"github.com/latchkey/latchkey/internal/format/fileset"
	"github.com/latchkey/latchkey/internal/format/tiled"
	"github.com/latchkey/latchkey/internal/plumbing/budget"
)

// Find returns the levels in a folder and those below it, in the order of their paths. It leaves out hidden
// and unrelated files, and the maps that a world file among them refers to. A file that looks like a
// level but is broken or cannot be read is returned, so that its error is not lost.
func Find(folder string, options Options) ([]string, error) {
	paths, err := FilesBelow(folder)
	return Levels(paths, options), err
}

// FindMaps is [Find] for the files of Tiled and LDtk alone, in natural order, whether or not a world file refers to them.
func FindMaps(folder string) ([]string, error) {
	paths, err := FilesBelow(folder)
	paths = Levels(slices.DeleteFunc(paths, func(path string) bool {
		extension := strings.ToLower(filepath.Ext(path))
		if extension == ".json" {
			text, _ := decode.RegularFile(path, 0)
			return sniff(path, text) == worldFile
		}
		return extension == ".toml" || extension == ".txt" || slices.Contains(graphExtensions, extension)
	}), Options{})
	all := slices.Clone(paths)
	paths = slices.DeleteFunc(paths, func(path string) bool { // an export, beside the map that it was made from
		source := strings.TrimSuffix(path, filepath.Ext(path)) + ".tmx"
		return path != source && slices.Contains(all, source)
	})
	slices.SortFunc(paths, func(a, b string) int {
		return cmp.Or(fileset.Compare(filepath.Dir(a), filepath.Dir(b)), fileset.Compare(a, b))
	})
	return paths, err
}

// FilesBelow returns the files that [Find] looks at.
func FilesBelow(folder string) (paths []string, err error) {
	// The separator makes the walk enter a folder that is named by a symbolic link.
	err = filepath.WalkDir(folder+string(filepath.Separator), func(path string, entry fs.DirEntry, err error) error {
		switch isTop := filepath.Clean(path) == filepath.Clean(folder); {
		case err != nil || isTop:
			return err
		case entry.IsDir() && isSkippedFolder(path):
			return filepath.SkipDir
		case !entry.IsDir() && !strings.HasPrefix(entry.Name(), "."):
			paths = append(paths, path)
		}
		return nil
	})
	return paths, err
}

// Levels returns those of the files that are levels, and not parts of another.
func Levels(paths []string, options Options) []string {
	var levels, referrers []string
	for _, path := range paths {
		isLevel, mayRefer := inspect(path, options)
		if isLevel {
			levels = append(levels, path)
		}
		if mayRefer {
			referrers = append(referrers, path)
		}
	}
	if len(levels) < 2 {
		return levels
	}
	parts := map[string]bool{}
	for _, path := range referrers {
		noteParts(path, options, parts)
	}
	return slices.DeleteFunc(levels, func(path string) bool { return parts[absolute(path)] })
}

// readFile returns a file from wherever the options say. Held is as for [decode.RegularFile].
func (o Options) readFile(path string, held int) ([]byte, error) {
	if o.ReadFile != nil {
		return o.ReadFile(path)
	}
	return decode.RegularFile(path, held)
}

func isSkippedFolder(path string) bool {
	name := filepath.Base(path)
	if name == "backups" || name == "tiled" || name == "simplified" { // LDtk fills these in the folder NAME beside NAME.ldtk
		project := absolute(filepath.Dir(path))
		_, err := os.Stat(project + ".ldtk")
		text, _ := decode.RegularFile(project+".json", 0)
		return err == nil || isLDtkProject(text)
	}
	return strings.HasPrefix(name, ".") || name == "node_modules"
}

func isTiledWorld(text []byte) bool { return hasKeys(text, "maps") || hasKeys(text, "patterns") }

func isLDtkProject(text []byte) bool { return hasKeys(text, "jsonVersion", "defs") }

// isLDtkBackup goes by the time in the name of a project's folder, as LDtk does, wherever backups are set to go.
func isLDtkBackup(path string) bool {
	const stamp = "_2006-01-02_15-04-05"
	folder := filepath.Base(filepath.Dir(path))
	for i := range len(folder) - len(stamp) + 1 {
		if _, err := time.Parse(stamp, folder[i:i+len(stamp)]); err == nil {
			return true
		}
	}
	return false
}

// inspect reports whether a file is a level, and whether it may be made of other levels' files.
func inspect(path string, options Options) (isLevel, mayRefer bool) {
	extension := strings.ToLower(filepath.Ext(path))
	switch {
	case options.Format != "":
		return extension == ".txt" || extension == ".in", false
	case extension == ".ldtk":
		return !isLDtkBackup(path), false
	case slices.Contains(graphExtensions, extension):
		return isRoomGraph(path, options), false
	case !slices.Contains([]string{".toml", ".txt", ".tmx", ".tmj", ".json", ".world"}, extension):
		return false, false
	}
	text, err := options.readFile(path, 0)
	switch {
	case err != nil:
		return extension != ".json", false
	case extension == ".tmx" || extension == ".tmj":
		return !tiled.IsRuleMap(path, text), false
	case extension == ".txt":
		listsRuleMaps := bytes.Contains(text, []byte(".tmx\n")) || bytes.HasSuffix(text, []byte(".tmx"))
		return !listsRuleMaps && looksLikeGrid(text, options.Walls), false
	case extension == ".toml":
		isLevel = hasFloor(text)
		return isLevel, isLevel && refersToFiles(text)
	case extension == ".json" && sniff(path, text) == worldFile:
		isLevel = isJSONLevel(text)
		return isLevel, isLevel && refersToFiles(text)
	case extension == ".world":
		isLevel = isTiledWorld(text)
		return isLevel, isLevel
	}
	return hasKeys(text, "layers", "tilewidth") && !tiled.IsRuleMap(path, text) || isLDtkProject(text) && !isLDtkBackup(path), false
}

// hasFloor goes by lines rather than by parsing, so that a world file with a mistake in it still counts.
func hasFloor(text []byte) bool {
	for line := range bytes.Lines(text) {
		line = bytes.TrimSpace(line)
		key, value, isSetting := bytes.Cut(bytes.TrimLeft(line, "[ "), []byte("="))
		name := string(bytes.Trim(key, "] \t\"'"))
		if isSetting && (name == "floor" && bytes.Contains(value, []byte("[")) || name == "room" && bytes.Contains(value, []byte("[")) ||
			name == "graph" && (bytes.Contains(value, []byte(".dot")) || bytes.Contains(value, []byte(".gv"))) || name == "grid" && bytes.Contains(value, []byte("'''"))) ||
			bytes.HasPrefix(line, []byte("[")) && (name == "floor" || name == "floors" || strings.HasPrefix(name, "floor]")) ||
			bytes.HasPrefix(line, []byte("[[")) && (name == "room" || strings.HasPrefix(name, "room]")) {
			return true
		}
	}
	return false
}

// hasKeys reports whether JSON is an object with those keys, or is damaged and mentions them.
func hasKeys(text []byte, keys ...string) bool {
	if !beginsJSON(bytes.TrimSpace(text)) || slices.ContainsFunc(keys, func(key string) bool { return !bytes.Contains(text, []byte(`"`+key+`"`)) }) {
		return false
	}
	var object map[string]json.RawMessage
	return json.Unmarshal(text, &object) != nil || !slices.ContainsFunc(keys, func(key string) bool { return object[key] == nil })
}

// looksLikeGrid tells a map from notes and licences: walls and floor make up much of it, or its rows are all of one length.
func looksLikeGrid(text []byte, walls string) bool {
	const sample, fewestEvenRows = 1 << 16, 3
	if len(text) > sample {
		text = text[:max(bytes.LastIndexByte(text[:sample], '\n'), sample/2)]
	}
	var glyphs, ground, letters, rows int
	widths := map[int]bool{}
	for line := range strings.Lines(string(text)) {
		row := []rune(strings.TrimSpace(line))
		if len(row) > 0 {
			rows++
			widths[len(row)] = true
		}
		for _, r := range row {
			switch glyphs++; {
			case r == '#' || r == '.' || r == '@' || strings.ContainsRune(walls, r):
				ground++
			case r == ' ':
				glyphs--
			case unicode.IsLetter(r):
				letters++
			}
		}
	}
	return 3*ground > glyphs || len(widths) == 1 && rows >= fewestEvenRows && 2*letters < glyphs
}

// noteParts adds the files that a level is made from, as far as it can be read.
func noteParts(path string, options Options, parts map[string]bool) {
	held, given := 0, options
	options.ReadFile = func(part string) ([]byte, error) {
		if absolute(part) != absolute(path) && part != options.Legend && !strings.EqualFold(filepath.Ext(part), ".toml") {
			parts[absolute(part)] = true
		}
		text, err := given.readFile(part, held)
		held += len(text)
		return text, err
	}
	// Any error is reported when the level is asked about. A map that is a floor names no other, unless it is a Tiled world.
	text, _ := options.ReadFile(path)
	if p, err := newPlan(budget.Unbounded(), path, text, options); err == nil {
		for _, f := range p.floors {
			for _, m := range f.maps {
				if isTiledWorld(m.content) {
					for _, placed := range tiled.MapFiles(m.path, m.content) {
						parts[absolute(placed)] = true
					}
				}
			}
		}
	}
}

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}
