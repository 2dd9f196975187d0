package atomicfile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func text(s string, err error) func(io.Writer) error {
	return func(w io.Writer) error {
		io.WriteString(w, s)
		return err
	}
}

// holds fails unless the file has that text and is alone in its folder.
func holds(t *testing.T, path, want string) {
	t.Helper()
	got, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(filepath.Dir(path))
	if string(got) != want || len(entries) != min(len(want), 1) {
		t.Errorf("the file has %.20q, want %q; the folder has %v", got, want, entries)
	}
}

func TestAFileIsWrittenWholeOrNotAtAll(t *testing.T) {
	path, failure := filepath.Join(t.TempDir(), "out.svg"), errors.New("cut short")
	half := text(strings.Repeat("half", 1<<16), failure)
	for _, step := range []struct {
		write   func(string, func(io.Writer) error) error
		fill    func(io.Writer) error
		wantErr error
		want    string
	}{
		{Write, half, failure, ""},
		{Create, half, failure, ""},
		{Create, text("first", nil), nil, "first"},
		{Create, text("second", nil), fs.ErrExist, "first"},
		{Write, half, failure, "first"},
		{Write, text("third", nil), nil, "third"},
	} {
		if err := step.write(path, step.fill); !errors.Is(err, step.wantErr) {
			t.Errorf("got %v, want %v", err, step.wantErr)
		}
		holds(t, path, step.want)
	}
}

func TestALinkIsFollowed(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.WriteFile(target, []byte("old"), 0o600), os.Symlink(target, link)); err != nil {
		t.Skip(err)
	}
	if err := Write(link, text("new", nil)); err != nil {
		t.Fatal(err)
	}
	holds(t, target, "new")
}

func TestAnErrorNamesTheUsersPath(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing", "out.svg")
	if err := Write(path, text("", nil)); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v", err)
	}
}
