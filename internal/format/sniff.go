package format

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
)

// A syntax is what a file is written in.
type syntax uint8

const (
	textGrid syntax = iota
	worldFile
	editorMap
)

var editorExtensions = []string{".tmx", ".tmj", ".ldtk", ".ldtkl"}

// sniff tells the formats apart. Extensions that belong to one format decide, so that a damaged file gets that
// format's error; anything else, standard input included, goes by how it begins.
func sniff(path string, text []byte) syntax {
	switch extension := strings.ToLower(filepath.Ext(path)); {
	case extension == ".toml":
		return worldFile
	case slices.Contains(editorExtensions, extension):
		return editorMap
	}
	const sample = 1 << 16
	text = bytes.TrimSpace(text[:min(len(text), sample)])
	if beginsXML(text) || beginsJSON(text) {
		return editorMap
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

func beginsXML(text []byte) bool {
	return slices.ContainsFunc([]string{"<?xml", "<map ", "<map\n", "<map>", "<!--", "<!DOCTYPE"}, func(start string) bool {
		return bytes.HasPrefix(text, []byte(start))
	})
}

func beginsJSON(text []byte) bool {
	rest, ok := bytes.CutPrefix(text, []byte("{"))
	return ok && bytes.HasPrefix(bytes.TrimSpace(rest), []byte(`"`))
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
