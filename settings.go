package latchkey

import (
	"io"

	"github.com/latchkey/latchkey/internal/format"
	"github.com/latchkey/latchkey/internal/format/decode"
)

// Settings are a legend, rules and settings that were read once, for [LoadOptions]. They never change, and serve any
// number of goroutines.
type Settings struct{ parsed *format.Settings }

// ReadSettings reads a world file that has no floors or rooms. The name stands for it in messages.
func ReadSettings(name string, r io.Reader) (*Settings, error) {
	data, err := decode.Reader(name, r)
	if err != nil {
		return nil, publicError(err)
	}
	parsed, err := format.ParseSettings(name, data)
	if err != nil {
		return nil, publicError(err)
	}
	return &Settings{parsed}, nil
}

func (s *Settings) orNone() *format.Settings {
	if s == nil {
		return nil
	}
	return s.parsed
}
