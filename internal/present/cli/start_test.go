package cli

import (
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"testing"
)

// Every command pays for what a package does before main. One regular expression takes 4 KiB or more.
func TestNoPackageWorksBeforeMain(t *testing.T) {
	cmd := exec.Command("latchkey", "--version")
	cmd.Env = append(os.Environ(), "GODEBUG=inittrace=1")
	out, err := cmd.CombinedOutput()
	inits := regexp.MustCompile(`init \S+/latchkey(\S*) .* (\d+) bytes`).FindAllSubmatch(out, -1)
	if err != nil || inits == nil {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, init := range inits {
		hasTests := string(init[1]) == "/internal/present/cli"
		if size, _ := strconv.Atoi(string(init[2])); size > 4<<10 && !hasTests {
			t.Errorf("%s: build it on first use, with package lazy or sync.OnceValue", init[0])
		}
	}
}
