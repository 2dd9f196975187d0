package pipe

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/latchkey/latchkey"
)

// Nobody sees the JSON that a program sends, so a column in it is no help. Messages name the keys that lead there.

const (
	// mostPlaced bounds the scans of a large world that has a warning for each of its rooms.
	mostPlaced = 20
	// mostKeys is deeper than a world file goes.
	mostKeys = 8
)

func (r *request) placeError(err error) error {
	bad, ok := errors.AsType[*latchkey.Error](err)
	if !ok {
		return err
	}
	return &latchkey.Error{Source: r.place(bad.Source), Message: bad.Message, Hint: bad.Hint}
}

func (r *request) placeWarnings(warnings []string) []string {
	for i, warning := range warnings[:min(len(warnings), mostPlaced)] {
		file, rest, _ := strings.Cut(warning, ":1:")
		number, message, _ := strings.Cut(rest, ": ")
		if column, err := strconv.Atoi(number); err == nil {
			warnings[i] = fmt.Sprintf("%v: %s", r.place(latchkey.Source{File: file, Line: 1, Column: column}), message)
		}
	}
	return warnings
}

func (r *request) place(at latchkey.Source) latchkey.Source {
	switch {
	case at.File == worldName && r.World != nil:
		return latchkey.Source{File: worldName + keyPath(r.World, at.Column)}
	case at.File == settingsName && r.Settings != nil:
		return latchkey.Source{File: settingsName + keyPath(r.Settings, at.Column)}
	}
	return at
}

// keyPath returns the way to a column of one line of valid JSON, like .floor[0].grid.
func keyPath(document []byte, column int) string {
	for offset := range string(document) {
		if column--; column == 0 {
			return pathTo(document, offset, mostKeys)
		}
	}
	return ""
}

func pathTo(document []byte, offset, keys int) string {
	decoder := json.NewDecoder(bytes.NewReader(document))
	opening, _ := decoder.Token()
	if _, isNest := opening.(json.Delim); !isNest || offset <= 0 || keys == 0 {
		return ""
	}
	for i := 0; decoder.More(); i++ {
		step := fmt.Sprintf("[%d]", i)
		if opening == json.Delim('{') {
			key, _ := decoder.Token()
			step = fmt.Sprintf(".%.60s", key)
		}
		var value json.RawMessage
		if decoder.Decode(&value) != nil {
			break
		}
		if end := int(decoder.InputOffset()); offset < end {
			return step + pathTo(value, offset-(end-len(value)), keys-1)
		}
	}
	return ""
}
