package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/latchkey/latchkey"
	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/wording"
)

// stdinName stands for standard input in messages.
const stdinName = "stdin"

// load returns the worlds in a file, or on standard input for "-".
func (a *app) load(ctx context.Context, path string, opts *latchkey.LoadOptions) ([]*latchkey.World, error) {
	if path == "-" {
		return latchkey.ReadAll(stdinName, a.input(ctx), opts)
	}
	return latchkey.LoadAll(path, opts)
}

// loadOne returns the world of that name in a file. The name may be "" if there is only one.
func (a *app) loadOne(ctx context.Context, path, name string, opts *latchkey.LoadOptions) (*latchkey.World, error) {
	worlds, err := a.load(ctx, path, opts)
	if err != nil {
		return nil, err
	}
	return pickWorld(worlds, path, name)
}

func pickWorld(worlds []*latchkey.World, path, name string) (*latchkey.World, error) {
	if len(worlds) == 1 && name == "" {
		return worlds[0], nil
	}
	var names []string
	for _, w := range worlds {
		if w.Name() == name {
			return w, nil
		}
		if w.Name() != "" && len(names) < mostListed {
			names = append(names, strconv.Quote(w.Name()))
		}
	}
	problem := world.Source{File: path}.Errorf("the file holds %s", wording.Counted(len(worlds), "world"))
	if name != "" {
		problem.Message += fmt.Sprintf(", and none is named %q", name)
	}
	if names != nil {
		problem.Hintf("choose one with --name: %s", strings.Join(names, ", "))
	}
	return nil, problem
}

// input returns standard input. Waiting for it ends with the context, so that Ctrl-C works at a prompt.
func (a *app) input(ctx context.Context) io.Reader {
	if file, ok := a.stdin.(*os.File); ok {
		if info, err := file.Stat(); err == nil && !info.Mode().IsRegular() {
			return impatientReader{ctx, file}
		}
	}
	return a.stdin
}

type impatientReader struct {
	ctx context.Context
	r   io.Reader
}

// Read leaves its goroutine behind if the context ends, which is harmless because the process is then ending too.
func (i impatientReader) Read(p []byte) (int, error) {
	var n int
	done := make(chan error, 1)
	go func() {
		var err error
		n, err = i.r.Read(p)
		done <- err
	}()
	select {
	case err := <-done:
		return n, err
	case <-i.ctx.Done():
		return 0, errors.New("interrupted")
	}
}
