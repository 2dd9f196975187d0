package cli

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/latchkey/latchkey/internal/testkit/worldtest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"latchkey": func() { os.Exit(Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) },
	})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			return os.WriteFile(env.WorkDir+"/.hard", []byte(hardGrid(1)), 0o666)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}

// exits is the script command "exits CODE ARGS...": it runs latchkey, and demands that exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	if exit, ok := errors.AsType[*exec.ExitError](ts.Exec("latchkey", args[1:]...)); ok {
		code = exit.ExitCode()
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// hardGrid returns a tour of so many treasures that no exact search ends soon.
func hardGrid(seed uint64) string {
	const side, treasures = 60, 200
	random := rand.New(rand.NewPCG(seed, 0))
	rows := make([][]byte, side)
	for y := range rows {
		rows[y] = bytes.Repeat([]byte("."), side)
	}
	for range treasures {
		rows[random.IntN(side)][random.IntN(side)] = '$'
	}
	rows[0][0] = '@'
	return string(bytes.Join(rows, []byte("\n"))) + "\n"
}

// run runs the command in this process.
func run(stdin string, args ...string) (stdout, stderr string, code int) {
	var out, errs strings.Builder
	code = Run(args, strings.NewReader(stdin), &out, &errs)
	return out.String(), errs.String(), code
}

// randomWorlds returns a folder of small world files with every mechanic.
func randomWorlds(t *testing.T, count int) string {
	t.Helper()
	folder, random := t.TempDir(), rand.New(rand.NewPCG(7, 7))
	for i := range count {
		_, sketch := worldtest.Random(random, worldtest.Every)
		if err := os.WriteFile(fmt.Sprintf("%s/%03d.toml", folder, i), []byte(sketch.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}
