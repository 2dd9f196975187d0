package graphviz

import (
	"bytes"
	"iter"
	"strconv"
	"strings"

	"github.com/latchkey/latchkey/internal/format/decode"
	"github.com/latchkey/latchkey/internal/model/world"
)

// These bound the parser's memory, at about 100 bytes a token.
const (
	maxTokens = 8_000_000
	maxDepth  = 64
)

// nextToken returns the range of the first name, string or mark from an offset on. It is empty at the end of the text.
// The parser keeps no positions, so the text is gone through beside its tree.
func nextToken(text []byte, i int) (start, end int) {
	past := func(from int, closing string) int {
		if n := bytes.Index(text[from:], []byte(closing)); n >= 0 {
			return from + n + len(closing)
		}
		return len(text)
	}
	for i < len(text) {
		switch rest := text[i:]; {
		case rest[0] <= ' ':
			i++
		case rest[0] == '#' || bytes.HasPrefix(rest, []byte("//")):
			i = past(i, "\n")
		case bytes.HasPrefix(rest, []byte("/*")):
			i = past(i+2, "*/")
		default:
			return i, i + tokenSize(rest)
		}
	}
	return i, i
}

func tokenSize(text []byte) int {
	isDigit := func(c byte) bool { return c == '.' || c >= '0' && c <= '9' }
	isLetter := func(c byte) bool { return c == '_' || c >= 0x80 || c|0x20 >= 'a' && c|0x20 <= 'z' }
	size := 1
	switch first := text[0]; {
	case first == '"':
		for ; size < len(text) && text[size] != '"'; size++ {
			if text[size] == '\\' {
				size++
			}
		}
		size++
	case first == '<':
		for depth := 1; size < len(text) && depth > 0; size++ {
			depth += strings.Count("<", string(text[size])) - strings.Count(">", string(text[size]))
		}
	case bytes.HasPrefix(text, []byte("->")) || bytes.HasPrefix(text, []byte("--")):
		size = 2
	case first == '-' || isDigit(first):
		for size < len(text) && isDigit(text[size]) {
			size++
		}
	case isLetter(first):
		for size < len(text) && (isLetter(text[size]) || isDigit(text[size]) && text[size] != '.') {
			size++
		}
	}
	return min(size, len(text))
}

// tokens yields each token with its offset.
func tokens(text []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for start, end := nextToken(text, 0); start < end && yield(start, text[start:end]); {
			start, end = nextToken(text, end)
		}
	}
}

// Begins reports whether the text begins as a Graphviz file does.
func Begins(text []byte) bool {
	var words []string
	for _, token := range tokens(text) {
		if word := strings.ToLower(string(token)); word != "strict" || words != nil {
			if words = append(words, word); len(words) == 3 {
				break
			}
		}
	}
	return len(words) == 3 && (words[0] == "graph" || words[0] == "digraph") && (words[1] == "{" || words[1] != "=" && words[2] == "{")
}

// HasStart reports whether some node or default has the attribute start.
func HasStart(text []byte) bool {
	var last [2]string
	for _, token := range tokens(text) {
		word := strings.ToLower(strings.Trim(string(token), `"`))
		if strings.TrimPrefix(last[0], "latchkey_") == "start" && last[1] == "=" && (word == "true" || word == "1") {
			return true
		}
		last = [2]string{last[1], word}
	}
	return false
}

// survey refuses what the parser would take too much memory for, or would not say the line of.
func survey(path string, text []byte) error {
	count, depth, isDirected := 0, 0, false
	for offset, token := range tokens(text) {
		switch count++; string(token) {
		case "{":
			depth++
		case "}":
			depth--
		case "->":
			if !isDirected {
				return decode.Position(path, text, offset).Errorf("a graph that is not a digraph has ->").Hintf("write -- for a two-way way, or begin the file with digraph")
			}
		default:
			isDirected = isDirected || depth == 0 && bytes.EqualFold(token, []byte("digraph"))
		}
		if count > maxTokens {
			return decode.Position(path, text, offset).Errorf("more than %d names and marks", maxTokens).Hintf("check a part of the world at a time")
		} else if depth > maxDepth {
			return decode.Position(path, text, offset).Errorf("subgraphs are nested more than %d deep", maxDepth).Hintf("look for a missing }")
		}
	}
	return nil
}

// syntaxError rewords the parser's "line:column: error: expected ...; got: ...". Its columns count a tab as four.
func syntaxError(path string, err error) error {
	at := world.Source{File: path}
	position, message, isPlaced := strings.Cut(err.Error(), ": error: ")
	if !isPlaced {
		return at.Errorf("not valid Graphviz: %.200v", err)
	}
	line, _, _ := strings.Cut(position, ":")
	at.Line, _ = strconv.Atoi(line)
	expected, found, _ := strings.Cut(message, "; got: ")
	found = strings.TrimPrefix(found, "unknown/invalid token ")
	switch {
	case found == "end-of-file":
		at.Line-- // for the line break that was added
		return at.Errorf("not valid Graphviz: the file ends too soon").Hintf("close each { and [")
	case strings.HasPrefix(found, `"\"`) && len(found) > 60:
		return at.Errorf("not valid Graphviz: %.60s... is out of place", found).Hintf("close the quotes")
	case strings.Contains(expected, `"{"`) && strings.Contains(expected, "subgraph"), strings.Contains(expected, "id"):
		return at.Errorf("not valid Graphviz: %.60s is out of place", found).Hintf("put a name or a value that is more than letters, digits and _ in double quotes")
	}
	return at.Errorf("not valid Graphviz: %.60s is out of place", found).Hintf("%.200s", strings.ReplaceAll(expected, "graphx", "graph")) // the grammar's name for that word
}

// A cursor finds the names of the tree in the text, in the order in which they were written.
type cursor struct {
	text       []byte
	offset, at int // of the next token, and of where
	where      world.Source
}

// find moves past a name, and returns its position. If it is not there, the cursor stays at the end.
func (c *cursor) find(id string) world.Source {
	for c.offset < len(c.text) {
		start, end := nextToken(c.text, c.offset)
		token := c.text[start:end]
		if c.offset = end; string(token) == id || len(token) > len(id) && token[0] == '"' && string(bytes.ReplaceAll(token, []byte("\\\n"), nil)) == id {
			c.where, c.at = decode.Advance(c.where, c.text[c.at:start]), start
			break
		}
	}
	return c.where
}
