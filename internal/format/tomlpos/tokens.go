package tomlpos

import (
	"bytes"
	"iter"
)

// tokens yields each string, with its quotes, and each mark of punctuation outside strings and comments, by offset.
func tokens(text []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		for i, size := 0, 1; i < len(text); i, size = i+size, 1 {
			switch text[i] {
			case '#':
				comment, _, _ := bytes.Cut(text[i:], []byte("\n"))
				size = len(comment)
			case '"', '\'':
				size, _ = stringSize(text[i:])
				fallthrough
			case '[', ']', '{', '}', ',', '=', '.':
				if !yield(i, text[i:i+size]) {
					return
				}
			}
		}
	}
}

// quoteOf returns the one or three quotes with which a string begins.
func quoteOf(text []byte) []byte {
	if len(text) >= 3 && text[1] == text[0] && text[2] == text[0] {
		return text[:3]
	}
	return text[:1]
}

// stringSize returns the length, quotes included, of the string with which the text begins.
func stringSize(text []byte) (size int, isClosed bool) {
	quote := quoteOf(text)
	for end := len(quote); ; end++ {
		next := bytes.Index(text[end:], quote)
		if next < 0 {
			return len(text), false
		}
		end += next
		backslashes := end - len(bytes.TrimRight(text[:end], `\`))
		if quote[0] == '\'' || backslashes%2 == 0 {
			end += len(quote)
			for extra := 0; len(quote) == 3 && extra < 2 && end < len(text) && text[end] == quote[0]; extra++ {
				end++
			}
			return end, true
		}
	}
}

// unclosed returns a bracket, brace or quote that has no partner, and its offset, which is len(text) if there is none.
func unclosed(text []byte) (at int, opening string) {
	var open []int
scan:
	for i, token := range tokens(text) {
		switch c := token[0]; {
		case c == '[' || c == '{':
			open = append(open, i)
		case (c == ']' || c == '}') && len(open) > 0:
			if (text[open[len(open)-1]] == '[') != (c == ']') {
				break scan
			}
			open = open[:len(open)-1]
		case (c == '"' || c == '\'') && runsOn(token):
			return i, string(quoteOf(token))
		}
	}
	if len(open) == 0 {
		return len(text), ""
	}
	at = open[len(open)-1]
	return at, string(text[at])
}

// runsOn reports whether a string has no end, or ends only at the quotes that were meant to begin another.
func runsOn(token []byte) bool {
	quote := quoteOf(token)
	_, isClosed := stringSize(token)
	lastLine := token[bytes.LastIndexByte(token, '\n')+1:]
	if !isClosed || len(lastLine) == len(token) {
		return !isClosed
	}
	key, isAssigned := bytes.CutSuffix(bytes.TrimRight(lastLine, string(quote)+" \t"), []byte("="))
	return len(quote) == 1 || isAssigned && bytes.ContainsAny(key, "abcdefghijklmnopqrstuvwxyz")
}
