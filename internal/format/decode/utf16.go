package decode

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"

	"github.com/latchkey/latchkey/internal/model/world"
)

// utf16Order reports whether data is UTF-16, and its byte order if it has no mark. Such text shows itself by ASCII
// characters, a quarter of its beginning or more, whose zero halves UTF-8 never has.
func utf16Order(data []byte) (unicode.Endianness, bool) {
	sample := data[:min(len(data), 1<<16)&^1]
	var zeros [2]int
	for i, b := range sample {
		if b == 0 && sample[i^1] < utf8.RuneSelf {
			zeros[i%2]++
		}
	}
	isMarked := bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff"))
	return zeros[1] > zeros[0], isMarked || max(zeros[0], zeros[1]) >= max(len(sample)/8, 1)
}

func fromUTF16(path string, data []byte, unmarked unicode.Endianness) ([]byte, error) {
	text := make([]byte, min(2*len(data), MaxFileSize/2))
	size, _, err := unicode.UTF16(unmarked, unicode.UseBOM).NewDecoder().Transform(text, data, true)
	if err != nil {
		return nil, world.Source{File: path}.Errorf("the file is in UTF-16 and holds more than %d MiB of text", MaxFileSize>>21).Hintf(saveAsUTF8)
	}
	return text[:size], nil
}
