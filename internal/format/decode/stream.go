package decode

import (
	"bytes"
	"io"
	"slices"
	"unicode/utf8"
)

// Stream is for a reader that takes ASCII with "\n" or "\r\n" line ends as it comes, at any length. If r begins that
// way it is passed through at no cost; otherwise all of it is read and decoded as [Text].
func Stream(path string, r io.Reader) (io.Reader, error) {
	head := make([]byte, 8<<10)
	n, err := io.ReadAtLeast(r, head, 2)
	head = head[:n]
	whole := io.MultiReader(bytes.NewReader(head), r)
	if err == io.EOF || err == io.ErrUnexpectedEOF {
		whole = bytes.NewReader(head) // a terminal would wait for a second end
	} else if err != nil {
		return nil, Unreadable(path, err)
	}
	isOdd := func(b byte) bool { return b == 0 || b == dosEnd || b >= utf8.RuneSelf }
	hasLoneCR := bytes.Count(head[:max(n-1, 0)], []byte("\r")) > bytes.Count(head, []byte("\r\n"))
	if !hasLoneCR && !slices.ContainsFunc(head, isOdd) {
		return whole, nil
	}
	text, err := Reader(path, whole)
	return bytes.NewReader(text), err
}
