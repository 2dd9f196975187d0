package cli

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/latchkey/latchkey/internal/model/world"
	"github.com/latchkey/latchkey/internal/plumbing/term"
	"github.com/latchkey/latchkey/internal/present/web"
)

// usualPort lets a tab that was left open find the server again.
const usualPort = 7531

func (a *app) serveCommand() *cobra.Command {
	var config web.Config
	var port int
	var noOpen bool
	cmd := &cobra.Command{
		Use:   "serve [FILE]",
		Short: "Show a level on a live page, or open the playground",
		Long: `Serve shows a level in the browser: the map, the verdict, and each finding with its witness.
The page follows whenever the file, or anything that it refers to, is saved. The level can be played there too.

With no file it is a playground, for painting a level and watching the answer change.

The server listens on this computer only, and runs until Ctrl-C.`,
		Example: `  latchkey serve dungeon.toml
  latchkey serve castle.tmx --legend rules.toml --port 8080
  latchkey serve`,
		Args: argCount(0, 1),
	}
	cmd.Flags().IntVar(&port, "port", 0, fmt.Sprintf("listen on this `PORT` (default %d, or any free one)", usualPort))
	cmd.Flags().BoolVar(&noOpen, "no-open", false, "only print the address, and open no browser")
	cmd.Flags().StringVar(&config.Name, "name", "", "show the case or level with this `NAME` (default: the first)")
	loading, limits := addLoadFlags(cmd), addLimitFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			// A broken file is shown on the page, but a wrong name would never mend itself.
			config.File = args[0]
			if info, err := os.Stat(config.File); err != nil || !info.Mode().IsRegular() {
				return world.Source{File: config.File}.Errorf("there is no such file to follow").Hintf("name one map or world file, or none for the playground")
			}
		} else if loading.Legend != "" || loading.Format != "" || config.Name != "" {
			return usagef("--legend, --format and --name need a FILE")
		}
		if !cmd.Flags().Changed("port") {
			port = usualPort
		}
		listener, err := web.Listen(port)
		if err != nil && !cmd.Flags().Changed("port") {
			listener, err = web.Listen(0)
		}
		if err != nil {
			return world.Source{}.Errorf("%v", err).Hintf("choose another with --port, or leave it out")
		}
		address := fmt.Sprintf("http://%s/", listener.Addr())
		fmt.Fprintf(a.stdout, "Serving at %s until Ctrl-C.\n", address)
		if !noOpen && term.Of(a.stdout).Live {
			go openBrowser(address)
		}
		ctx, stop := interruptible(cmd.Context())
		defer stop()
		limits.enforce()
		config.Loading, config.Timeout, config.Memory = *loading, limits.timeout, limits.searchMemory(0)
		return web.Serve(ctx, listener, config)
	}
	return cmd
}

// openBrowser may fail in silence, since the address has been printed.
func openBrowser(address string) {
	switch runtime.GOOS {
	case "darwin":
		_ = exec.Command("open", address).Run()
	case "windows":
		_ = exec.Command("rundll32", "url.dll,FileProtocolHandler", address).Run()
	default:
		_ = exec.Command("xdg-open", address).Run()
	}
}
