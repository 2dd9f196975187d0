package check_test

import (
	"context"
	"path/filepath"
	"strings"
	"testing"

	"github.com/latchkey/latchkey"
)

// summary writes a report as its status and the severity and kind of each finding.
func summary(r latchkey.Report) string {
	words := []string{r.Status.String()}
	for _, f := range r.Findings {
		words = append(words, string(f.Severity)+":"+string(f.Kind))
	}
	return strings.Join(words, " ")
}

func TestTheExamplesVerdicts(t *testing.T) {
	want := map[string]string{
		"ledge":             "fail error:softlock",
		"ledge-mended":      "pass",
		"pit":               "pass accepted:softlock",
		"shortcut":          "fail error:bypass error:order",
		"slow":              "fail error:over_limit",
		"switch":            "fail error:softlock",
		"typo":              "fail error:unwinnable warning:unreachable",
		"wasted-key":        "fail error:softlock",
		"wasted-key-mended": "pass",
	}
	paths, _ := filepath.Glob("../../../examples/check/*.toml")
	if len(paths) != len(want) {
		t.Fatalf("there are %d examples and %d verdicts", len(paths), len(want))
	}
	for _, path := range paths {
		w, err := latchkey.Load(path, nil)
		if err != nil {
			t.Fatal(err)
		}
		r, err := w.Check(context.Background(), nil)
		if got, want := summary(r), want[strings.TrimSuffix(filepath.Base(path), ".toml")]; err != nil || got != want {
			t.Errorf("%s: got %s, %v; want %s", path, got, err, want)
		}
	}
}
