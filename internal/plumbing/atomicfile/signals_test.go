//go:build unix

package atomicfile

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"syscall"
	"testing"
	"time"
)

// The test runs itself again, as a process that is signalled half way through a file.
func TestASignalLeavesNoTemporaryFile(t *testing.T) {
	if number, err := strconv.Atoi(os.Getenv("LATCHKEY_TEST_SIGNAL")); err == nil {
		_ = Write("out", func(w io.Writer) error {
			_ = syscall.Kill(os.Getpid(), syscall.Signal(number))
			time.Sleep(100 * time.Millisecond)
			_, err := io.WriteString(w, "whole")
			return err
		})
		return
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	for signal, ends := range map[syscall.Signal]bool{syscall.SIGTERM: true, syscall.SIGINT: false} {
		cmd := exec.Command(self, "-test.run", t.Name())
		cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), fmt.Sprintf("LATCHKEY_TEST_SIGNAL=%d", signal))
		err := cmd.Run()
		files, _ := os.ReadDir(cmd.Dir)
		if text, _ := os.ReadFile(cmd.Dir + "/out"); len(files) != 1 || string(text) != "whole" || (err != nil) != ends {
			t.Errorf("%v: left %v, and ended with %v", signal, files, err)
		}
	}
}
