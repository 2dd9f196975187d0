//go:build release

package release

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// A flood is a file of 255 MiB: a head, one piece over and over, and a tail.
type flood struct{ head, piece, tail string }

func (f flood) write(t *testing.T, path string) {
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	out, block := bufio.NewWriter(file), strings.Repeat(f.piece, 1<<20/len(f.piece))
	out.WriteString(f.head)
	for range 255 {
		out.WriteString(block)
	}
	out.WriteString(f.tail)
	if err := errors.Join(out.Flush(), file.Close()); err != nil {
		t.Fatal(err)
	}
}

func TestRefusalsFitIn512MiB(t *testing.T) {
	folder := t.TempDir()
	binary, input := filepath.Join(folder, "latchkey"), filepath.Join(folder, "input")
	run(t, "../..", "go", "build", "-o", binary, "./cmd/latchkey")
	const floor = "[[floor]]\ngrid = '@>'\n"
	for _, c := range []struct {
		flood
		args, want string
	}{
		{flood{piece: "\n"}, input, "the grid is empty"},
		{flood{piece: "\r"}, "-", "the grid is empty"},
		{flood{"@", "\n", ">"}, input, "too tall"},
		{flood{piece: "#\r\n"}, input, "too tall"},
		{flood{piece: "."}, input, "8192 x 8192"},
		{flood{piece: "문"}, input, "8192 x 8192"},
		{flood{piece: strings.Repeat(".", 130) + "\n"}, input, "8192 x 8192"},
		{flood{piece: strings.Repeat("🔑", 8192) + "\n"}, input, "unknown glyph"},
		{flood{"\xff\xfe", ".\x00", ""}, input, "8192 x 8192"},
		{flood{"\xff\xfe", "\x38\xbb", ""}, input, "UTF-16"},
		{flood{piece: "\x00"}, input, "binary"},
		{flood{piece: ".", tail: strings.Repeat(".", 2<<20)}, "-", "larger than 256 MiB"},
		{flood{"have = ", "[", ""}, input, "nested more than 64"},
		{flood{"have = [", "1,", "]"}, input, "keys and values"},
		{flood{piece: floor}, input, "keys and values"},
		{flood{"win = '", "a or ", "a'\n" + floor}, input, "8 MiB"},
		{flood{"limit = 1\n", "a", " = 1"}, input, "8 MiB"},
		{flood{"[[floor]]\ngrid = \"", `\n`, `"`}, input, "escapes"},
		{flood{"[[floor]]\ngrid = '", ".", "'"}, input, "8192 x 8192"},
		{flood{piece: "[[floor]]\ngrid = '''" + strings.Repeat("#\n", 1<<18) + "'''\n"}, input, "too tall"},
		{flood{"[[floor]]\nfile = 'input'\n#", " ", ""}, input, "320 MiB"},
		{flood{"99999 99999\n", "0", ""}, input + " --format boj-2206", "8192 x 8192"},
		{flood{"[[", "0,", "0]] 1"}, input + " --format leetcode-1293", "8192 x 8192"},
		{flood{"[", `"#",`, `"@"]`}, input + " --format leetcode-864", ""},
		{flood{piece: "#\n"}, input + " --format aoc-2019-18", ""},
		{flood{piece: "."}, input + " --format aoc-2019-18", ""},
		{flood{piece: "@\n\n"}, input + " --format aoc-2019-18", ""},
	} {
		c.write(t, input)
		// The cap keeps a failure from taking the machine with it; the peak is what is judged.
		cmd := exec.Command("sh", "-c", `ulimit -d 1048576; cat "$1" | "$0" check `+c.args, binary, input)
		out, _ := cmd.CombinedOutput()
		peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss >> 10
		t.Logf("%.30q %.20q: %d MiB, %v", c.head, c.piece, peak, cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime())
		if cmd.ProcessState.ExitCode() != 2 || !strings.Contains(string(out), ": error: ") || strings.Contains(string(out), "fatal error") ||
			!strings.Contains(string(out), c.want) || peak >= 512 {
			t.Errorf("want a refusal that says %q, got %v and %.200s", c.want, cmd.ProcessState, out)
		}
	}
}
