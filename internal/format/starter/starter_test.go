package starter_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/latchkey/latchkey/internal/format"
	"github.com/latchkey/latchkey/internal/format/editor"
	"github.com/latchkey/latchkey/internal/format/starter"
	et "github.com/latchkey/latchkey/internal/testkit/editortest"
)

// A draftCase is some maps, and what their draft must make of them.
type draftCase struct {
	name    string
	files   et.Files
	picture string
	things  []string
	says    []string
	omits   []string // from the lines that are in force
	fault   string
}

func draft(t *testing.T, files et.Files) string {
	folder := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	paths, err := format.FindMaps(folder)
	if err != nil {
		t.Fatal(err)
	}
	var projects []*editor.Project
	for i, path := range paths {
		project, err := format.Describe(path)
		if err != nil {
			t.Fatal(err)
		}
		projects, paths[i] = append(projects, project), filepath.Base(path)
	}
	return starter.Write(editor.Merge(projects), paths).Text
}

var (
	comment       = regexp.MustCompile(`(?m)^#.*$`)
	commentedRule = regexp.MustCompile(`(?m)^# \[\[rule\]\]\n(# .*\n)+`)
)

func (c draftCase) run(t *testing.T) {
	text := draft(t, c.files)
	defer func() {
		if t.Failed() {
			t.Log(text)
		}
	}()
	for _, want := range c.says {
		if !strings.Contains(text, want) {
			t.Errorf("there is no %q", want)
		}
	}
	for _, unwanted := range c.omits {
		if strings.Contains(comment.ReplaceAllString(text, ""), unwanted) {
			t.Errorf("there is %q", unwanted)
		}
	}
	files := maps.Clone(c.files)
	// A rule that is written as a comment must be well formed when the user takes it up.
	files["w.toml"] = commentedRule.ReplaceAllStringFunc(text, func(rule string) string { return strings.ReplaceAll("\n"+rule, "\n# ", "\n") })
	if _, err := files.Parse("w.toml", format.Options{}); err != nil && regexp.MustCompile(`^w.toml:\d+:\d+: (unknown|expected|.* twice)`).MatchString(err.Error()) {
		t.Error(err)
	}
	files["w.toml"] = text
	worlds, err := files.Parse("w.toml", format.Options{})
	if err != nil || c.fault != "" {
		if err == nil || c.fault == "" || !strings.Contains(err.Error(), c.fault) {
			t.Fatalf("got the error %v, want %q", err, c.fault)
		}
		return
	}
	var pictures, things []string
	for _, w := range worlds {
		pictures, things = append(pictures, et.Picture(w)), append(things, et.Things(w)...)
	}
	if got := strings.Join(pictures, " || "); got != c.picture && c.picture != "" {
		t.Errorf("got  %s\nwant %s", got, c.picture)
	}
	for _, want := range c.things {
		if !slices.Contains(things, want) {
			t.Errorf("there is no %q among %q", want, things)
		}
	}
}

func runAll(t *testing.T, cases []draftCase) {
	for _, c := range cases {
		t.Run(c.name, c.run)
	}
}

func one(rows string, more ...string) et.Files { return et.Files{"m.tmx": et.TMX(rows, more...)} }

// row writes objects from left to right, beginning at column 1. Each is "class", or "class/name", and then ";property=value"s.
func row(objects ...string) string {
	for i, text := range objects {
		parts := strings.Split(text, ";")
		class, name, _ := strings.Cut(parts[0], "/")
		objects[i] = strings.Replace(et.Object(i+1, class, i+1, 0, parts[1:]...), " type=", ` name="`+name+`" type=`, 1)
	}
	return et.Objects("o", objects...)
}

// pictures writes a tileset in which tile 4 and those after it have an image each.
func pictures(names ...string) string {
	text := `<tileset firstgid="4" name="pictures">`
	for i, name := range names {
		text += fmt.Sprintf(`<tile id="%d"><image source="%s.png"/></tile>`, i, name)
	}
	return text + "</tileset>"
}

func swatch(r, g, b uint8) string {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewPaletted(image.Rect(0, 0, 2, 2), color.Palette{color.NRGBA{r, g, b, 255}})); err != nil {
		panic(err)
	}
	return file.String()
}
