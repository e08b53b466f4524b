package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"runtime"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/compositord/compositord/internal/daemon"
)

// The main goroutine stays on the main thread, which GLFW asks for.
func init() { runtime.LockOSThread() }

// The exit statuses.
const (
	failed     = 1
	wrongUsage = 2
	badConfig  = 78 // as in sysexits.h; it tells systemd that a restart would not help
)

// stopTime is how long a stop waits for frames and commits that have begun.
const stopTime = 3 * time.Second

func main() {
	config, status := daemon.DefaultConfig(), wrongUsage
	var path string
	command := &cobra.Command{
		Use:   "compositord",
		Short: "Lay out, paint and show the trees that clients send",
		Example: `  compositord
  compositord --headless --bus none --socket /tmp/test.sock`,
		Args:          cobra.NoArgs,
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(command *cobra.Command, _ []string) error {
			status = failed
			err := config.ReadFile(cmp.Or(path, daemon.UserConfigPath()))
			if err != nil && (path != "" || !errors.Is(err, fs.ErrNotExist)) {
				if daemon.Supervised() {
					status = badConfig
				}
				return err
			}
			// Flags win over the file.
			if err := command.ParseFlags(os.Args[1:]); err != nil {
				return err
			}
			return run(config)
		},
	}
	command.Flags().AddFlagSet(config.Flags())
	command.Flags().StringVar(&path, "config", "", "read settings from this TOML `file` (default ~/.config/compositord/compositord.toml, if it exists)")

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
	log := daemon.NewLog(config.LogLevel)
	context.AfterFunc(ctx, func() {
		stop() // so that a second signal ends the process at once
		time.Sleep(stopTime)
		log.Warn("stopping without waiting for the clients' work")
		os.Exit(0)
	})
	return daemon.Run(ctx, config, log)
}
