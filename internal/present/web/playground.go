package web

import (
	"context"
	"embed"
	"errors"
	"io/fs"
	"strings"
	"sync"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/present/render"
)

// playgroundName stands for the playground's text in messages, and names its download.
const playgroundName = "playground.toml"

// Each example is a title, a blank line and a grid. They share one legend, so that every brush works in all of them.
//
//go:embed examples
var exampleFiles embed.FS

//go:embed examples/legend.toml
var exampleLegend string

var errNoFiles = errors.New("the playground reads no files; type the grid here, or run latchkey serve FILE")

type example struct {
	Title  string `json:"title"`
	Source string `json:"source"`
}

var examples = sync.OnceValue(func() []example {
	var list []example
	names, _ := fs.Glob(exampleFiles, "examples/*.txt") // neither can fail on embedded files
	for _, name := range names {
		data, _ := exampleFiles.ReadFile(name)
		title, grid, _ := strings.Cut(strings.ReplaceAll(string(data), "\r", ""), "\n\n")
		list = append(list, example{title, worldFile(grid)})
	}
	return list
})

func worldFile(grid string) string {
	return "[[floor]]\ngrid = '''\n" + strings.TrimSpace(grid) + "\n'''\n\n" + strings.ReplaceAll(exampleLegend, "\r", "")
}

// A brush paints one glyph of the examples' legend.
type brush struct {
	Glyph string `json:"glyph"`
	Name  string `json:"name"`
	Icon  string `json:"icon"`
}

var brushNames = [...][2]string{
	{"#", "wall"}, {".", "floor"}, {"@", "start"}, {">", "exit"},
	{"k", "small key"}, {"D", "small door"}, {"r", "red key"}, {"R", "red door"},
	{"g", "green key"}, {"G", "green door"}, {"f", "flippers"}, {"~", "water"},
	{"!", "switch"}, {"+", "open if on"}, {"-", "open if off"}, {"$", "treasure"},
	{"^", "ledge up"}, {"v", "ledge down"}, {"{", "ledge left"}, {"}", "ledge right"},
}

type toolbox struct {
	Examples []example `json:"examples"`
	Brushes  []brush   `json:"brushes"`
}

// toolbox takes the brushes' icons from a world that has one cell of each.
func (s *server) toolbox(context.Context, struct{}) (*toolbox, error) {
	row := ""
	for _, b := range brushNames {
		row += b[0]
	}
	worlds, err := readSource(worldFile(row), latchkey.LoadOptions{})
	if err != nil {
		return nil, err
	}
	w := world.Of(worlds[0])
	p, err := render.New(w, render.Subject{}, 0)
	if err != nil {
		return nil, err
	}
	box := &toolbox{Examples: examples()}
	for x, b := range brushNames {
		c, _ := w.CellAt(world.Place{X: x})
		box.Brushes = append(box.Brushes, brush{b[0], b[1], p.Icon(c)})
	}
	return box, nil
}

// readSource loads a text that came from a request, and so may name no file.
func readSource(source string, opts latchkey.LoadOptions) ([]*latchkey.World, error) {
	opts.ReadFile = func(string) ([]byte, error) { return nil, errNoFiles }
	return latchkey.ReadAll(playgroundName, strings.NewReader(source), &opts)
}

func (s *server) edit(source string) int64 {
	s.editing.Lock()
	defer s.editing.Unlock()
	worlds, err := readSource(source, s.Loading)
	return s.show(playgroundName, source, worlds, err)
}

type sourceRequest struct {
	Source string `json:"source"`
}

// setSource replaces the playground's text, and returns the number of the edit.
func (s *server) setSource(_ context.Context, r sourceRequest) (int64, error) {
	return s.edit(r.Source), nil
}
