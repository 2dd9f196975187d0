// Latchkey solves and checks lock-and-key maps. Run "latchkey --help" for its commands.
package main

import (
	"os"

	"github.com/latchkey/latchkey/internal/present/cli"
)

func main() { os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
