package term

import (
	"strings"
	"testing"
)

func TestClean(t *testing.T) {
	for text, want := range map[string]string{
		"열쇠 🗝 key": "열쇠 🗝 key", "a\x1b[2J\n": `a\x1b[2J\n`, "\u009b\u202e\u2028": `\u009b\u202e\u2028`, "a\x9b": "a\ufffd",
	} {
		if got := Clean(text); got != want {
			t.Errorf("Clean(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestOnlyAColourScreenIsPainted(t *testing.T) {
	if got := Of(&strings.Builder{}).Paint(Red, "a\a"); got != `a\a` {
		t.Errorf("piped: %q", got)
	}
	if got := (Screen{Colour: true}).Paint(Red, "a\a"); got != "\x1b[1;31ma\\a\x1b[0m" {
		t.Errorf("in colour: %q", got)
	}
}

func TestCutCountsColumns(t *testing.T) {
	if got := Cut("e\u0301열쇠key", 4); got != "e\u0301열" {
		t.Errorf("got %q", got)
	}
}
