package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/atomicfile"
	"github.com/latchkey/latchkey/internal/plumbing/term"
	"github.com/latchkey/latchkey/internal/present/render"
)

// drawOvertime is for drawing what is known once time has run out. The largest pictures that suit their maps take about a second.
const drawOvertime = 1500 * time.Millisecond

func (d *drawing) run(ctx context.Context, path string) error {
	ctx, release := interruptible(ctx)
	defer release()
	d.limits.enforce()
	clock := d.limits.startClock(ctx)
	defer clock.stop()
	entries, err := d.load(clock, d.limits, path, d.loading)
	if err == nil && (d.name != "" || d.output == "" || len(entries) == 0) {
		var one *latchkey.World
		one, err = latchkey.Pick(entries, path, d.name)
		entries = []latchkey.Entry{{World: one}}
	}
	if err != nil {
		return err
	}
	late, cancel := overtime(clock, drawOvertime)
	defer cancel()
	for i, entry := range entries {
		picture, err := []byte(nil), entry.Err
		if err == nil {
			picture, err = d.draw(clock, late, entry.World)
		}
		if bad := badInput(err); bad != nil && len(entries) > 1 {
			if entry.Err == nil {
				bad.Message = entry.Name + ": " + bad.Message
			}
			d.printError(bad)
			d.exitWith(exitBadInput)
			continue
		} else if err != nil {
			return err
		}
		output := d.output
		if extension := filepath.Ext(output); len(entries) > 1 {
			output = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(output, extension), i+1, extension)
		}
		if clock.paused(func() { err = d.write(output, picture) }); err != nil {
			return err
		}
	}
	return nil
}

func (d *drawing) write(output string, picture []byte) error {
	write := func(w io.Writer) error {
		_, err := w.Write(picture)
		return err
	}
	if output == "" {
		return write(d.stdout)
	}
	return atomicfile.Write(output, write)
}

// draw answers the question about a world within one context, and returns its picture within the later one.
func (d *drawing) draw(ctx, late context.Context, w *latchkey.World) (_ []byte, err error) {
	for _, warning := range w.Warnings() {
		fmt.Fprintf(d.stderr, "warning: %s\n", term.Clean(warning))
	}
	var subject render.Subject
	if !d.isGraph() {
		if subject, err = d.subject(ctx, w); err != nil {
			return nil, err
		}
	}
	picture, err := watched(late, d.limits.memory, func(context.Context) (_ []byte, err error) {
		var out bytes.Buffer
		if d.isGraph() {
			err = d.encodeGraph(&out, world.Of(w))
		} else {
			err = d.encodePicture(&out, world.Of(w), subject)
		}
		return out.Bytes(), err
	})
	return picture, stoppedIn("drawing", err)
}

func (d *drawing) encodeGraph(out io.Writer, w *world.World) error {
	file := world.Source{File: w.File}
	graph, err := render.NewGraph(w)
	if err != nil {
		return file.Errorf("%v", err).Hintf("draw the map instead, with --show reach")
	}
	if d.fileType == "dot" {
		return graph.DOT(out)
	}
	if err := graph.Mermaid(out); err != nil {
		return file.Errorf("%v", err).Hintf("write it for Graphviz instead, as .dot")
	}
	return nil
}

func (d *drawing) encodePicture(out io.Writer, w *world.World, subject render.Subject) error {
	file := world.Source{File: w.File}
	picture, err := render.New(w, subject, d.cell)
	if errors.Is(err, render.ErrTooLarge) {
		return file.Errorf("%v", err).Hintf("use a smaller --cell, or leave it out")
	} else if err != nil {
		return err
	}
	if d.fileType == "gif" && picture.Play() == nil {
		return file.Errorf("there is no route to play (%s). %s", subject.Verdict, subject.Note).Hintf("draw it as .svg or .png")
	}
	return map[string]func(io.Writer) error{"svg": picture.SVG, "png": picture.PNG, "gif": picture.GIF}[d.fileType](out)
}

func (d *drawing) subject(ctx context.Context, w *latchkey.World) (render.Subject, error) {
	answers := render.Ask(w, &latchkey.Options{Memory: d.limits.searchMemory(len(world.Of(w).Codes))})
	var subject render.Subject
	var err error
	switch d.show {
	case "route":
		subject, err = answers.Route(ctx, d.most)
	case "reach":
		subject, err = answers.Reach(ctx)
	case "finding":
		subject, err = answers.Finding(ctx, d.finding)
	}
	if subject.Undecided {
		d.exitWith(exitUndecided)
		fmt.Fprintf(d.stderr, "latchkey: undecided. %s\n", term.Clean(subject.Note))
	}
	return subject, err
}
