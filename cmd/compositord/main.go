package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"runtime"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/compositord/compositord/internal/daemon"
	"github.com/compositord/compositord/internal/scale"
)

// The main goroutine stays on the main thread, which GLFW asks for.
func init() { runtime.LockOSThread() }

// The exit statuses.
const (
	failed     = 1
	wrongUsage = 2
)

func main() {
	config, status := daemon.Config{Bus: daemon.AutoBus}, wrongUsage
	command := &cobra.Command{
		Use:   "compositord",
		Short: "Lay out, paint and show the trees that clients send",
		Example: `  compositord
  compositord --headless --bus none --socket /tmp/test.sock`,
		Args:          cobra.NoArgs,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(*cobra.Command, []string) error {
			status = failed
			return run(config)
		},
	}
	flags := command.Flags()
	flags.StringVar(&config.Socket, "socket", "", "listen on this `path` (default $COMPOSITORD_SOCKET, or else compositord.sock in $XDG_RUNTIME_DIR)")
	flags.Var(&config.Bus, "bus", "the D-Bus bus to join; auto tries the others in that order")
	flags.BoolVar(&config.Headless, "headless", false, "keep windows offscreen, with no display")
	flags.Var(&config.Renderer, "renderer", "the painter; auto takes a hardware GPU if there is one, and else the CPU")
	flags.Var((*scale.Flag)(&config.Scale), "scale", "device pixels per logical pixel (default the display's, or 1 when headless)")

	if err := command.Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "compositord:", err)
		if status == wrongUsage {
			fmt.Fprintln(os.Stderr, "Run compositord --help for usage.")
		}
		os.Exit(status)
	}
}

func run(config daemon.Config) error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGINT)
	defer stop()
	context.AfterFunc(ctx, stop) // so that a second signal ends the process at once
	return daemon.Run(ctx, config, slog.New(slog.NewTextHandler(os.Stderr, nil)))
}
