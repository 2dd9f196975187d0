//go:build !js

// Command playground builds the playground as static files, from a clone: go run ./cmd/playground FOLDER
//
// One of those files is this package again, built for WebAssembly.
package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/latchkey/latchkey/internal/present/web"
)

func main() {
	if len(os.Args) != 2 || strings.HasPrefix(os.Args[1], "-") {
		fmt.Fprintln(os.Stderr, "usage: go run ./cmd/playground FOLDER")
		os.Exit(2)
	}
	if err := web.BuildStatic(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "playground:", err)
		os.Exit(1)
	}
	fmt.Printf("The playground is in %s. Any web server can serve that folder.\n", os.Args[1])
}
