package format

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/latchkey/latchkey/internal/format/graphviz"
	"github.com/latchkey/latchkey/internal/format/worldfile"
)

// A syntax is what a file is written in.
type syntax uint8

const (
	textGrid syntax = iota
	worldFile
	editorMap
	graphFile
)

var editorExtensions = []string{".tmx", ".tmj", ".ldtk", ".ldtkl"}

var graphExtensions = []string{".dot", ".gv"}

// sniff tells the formats apart. Extensions that belong to one format decide, so that a damaged file gets that
// format's error; anything else, standard input included, goes by how it begins.
func sniff(path string, text []byte) syntax {
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case extension == ".toml":
		return worldFile
	case slices.Contains(editorExtensions, extension):
		return editorMap
	case slices.Contains(graphExtensions, extension):
		return graphFile
	}
	const sample = 1 << 16
	text = bytes.TrimSpace(text[:min(len(text), sample)])
	switch {
	case beginsJSON(text) && isJSONWorld(text):
		return worldFile
	case beginsXML(text) || beginsJSON(text) || isDamagedJSON(path, text):
		return editorMap
	case bytes.Contains(text, []byte("{")) && graphviz.Begins(text):
		return graphFile
	}
	for line := range bytes.Lines(text) {
		// A row that begins with a wall looks like a comment, so only other lines can tell.
		if line = bytes.TrimSpace(line); len(line) > 0 && line[0] != '#' {
			if isTOMLHeader(line) || isTOMLSetting(line) {
				return worldFile
			}
			break
		}
	}
	return textGrid
}

// IsWorldFile reports whether decoded text is read as a world file.
func IsWorldFile(path string, text []byte) bool { return sniff(path, text) == worldFile }

func beginsXML(text []byte) bool {
	return slices.ContainsFunc([]string{"<?xml", "<map ", "<map\n", "<map>", "<!--", "<!DOCTYPE"}, func(start string) bool {
		return bytes.HasPrefix(text, []byte(start))
	})
}

func beginsJSON(text []byte) bool {
	rest, ok := bytes.CutPrefix(text, []byte("{"))
	return ok && bytes.HasPrefix(bytes.TrimSpace(rest), []byte(`"`))
}

// isDamagedJSON finds a comment or a Markdown fence where the object should begin, which would be taken for a grid's title.
func isDamagedJSON(path string, text []byte) bool {
	return strings.EqualFold(filepath.Ext(path), ".json") && (len(text) == 0 || text[0] == '/' || text[0] == '`')
}

// isJSONWorld goes by the first key of an object that is either a world file's or an editor's.
func isJSONWorld(text []byte) bool {
	editors := []string{"layers", "tilewidth", "height", "maps", "patterns", "__header__", "jsonVersion", "defs", "layerInstances", "uniqueIdentifer"}
	decoder := json.NewDecoder(bytes.NewReader(text))
	for _, err := decoder.Token(); err == nil; err = decoder.Decode(new(json.RawMessage)) {
		token, _ := decoder.Token()
		key, _ := token.(string)
		if key == "" || slices.Contains(editors, key) {
			break
		} else if key != "$schema" && (worldfile.IsKey(strings.TrimSuffix(key, "s")) || worldfile.IsKey(key) || slices.Contains(editorKeys.Top, key)) {
			return true
		}
	}
	return false
}

// isJSONLevel tells a world file from a legend, and from a game's own data that happens to have one of its keys.
func isJSONLevel(text []byte) bool {
	var file struct {
		Floor, Room, Way json.RawMessage
		Graph            any
	}
	if json.Unmarshal(text, &file) != nil {
		return hasKeys(text, "floor") || hasKeys(text, "room")
	}
	graph, _ := file.Graph.(string)
	return bytes.Contains(file.Floor, []byte(`"grid"`)) || bytes.Contains(file.Floor, []byte(`"file"`)) ||
		file.Room != nil && (file.Way != nil || bytes.Contains(file.Room, []byte(`"start"`))) || slices.Contains(graphExtensions, strings.ToLower(filepath.Ext(graph)))
}

func refersToFiles(worldFile []byte) bool {
	return bytes.Contains(worldFile, []byte("file")) || bytes.Contains(worldFile, []byte("graph"))
}

const keyLetters = `abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"'`

// cutWord returns what follows a key that is long enough not to be a few glyphs.
func cutWord(line []byte) (rest []byte, ok bool) {
	rest = bytes.TrimLeft(line, keyLetters)
	return bytes.TrimSpace(rest), len(line)-len(rest) >= 3
}

func isTOMLHeader(line []byte) bool {
	rest, ok := cutWord(bytes.TrimLeft(line, "[ "))
	return line[0] == '[' && ok && (bytes.HasPrefix(rest, []byte("]")) || bytes.HasPrefix(rest, []byte(".")) && bytes.ContainsRune(rest, ']'))
}

func isTOMLSetting(line []byte) bool {
	if bytes.HasPrefix(line, []byte("legend.")) || bytes.HasPrefix(line, []byte("have.")) {
		return bytes.ContainsRune(line, '=')
	}
	rest, ok := cutWord(line)
	value, isAssigned := bytes.CutPrefix(rest, []byte("="))
	value = bytes.TrimSpace(value)
	return ok && isAssigned && len(value) > 0 && (bytes.ContainsAny(value[:1], `"'[{0123456789`) || len(value) < len(rest)-1)
}
