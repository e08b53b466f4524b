package main

import (
	"context"
	"io"

	"github.com/spf13/cobra"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/ctl"
	"github.com/compositord/compositord/ipc"
)

// inspect makes ask a command's action, with a connection to the daemon and, if
// the command has an argument, the window that it names.
func (p *program) inspect(command *cobra.Command, ask func(*ui.App, ipc.WindowID) error) *cobra.Command {
	command.RunE = p.action(func(command *cobra.Command, args []string) error {
		app, err := ctl.Connect(command.Context(), p.socket)
		if err != nil {
			return err
		}
		defer app.Close()
		var window ipc.WindowID
		if len(args) > 0 {
			if window, err = ctl.FindWindow(command.Context(), app, args[0]); err != nil {
				return err
			}
		}
		return ask(app, window)
	})
	return command
}

// report makes a command print what ask returns, as text or with --json as JSON.
func report[T any](p *program, command *cobra.Command, writeText func(io.Writer, T) error, ask func(context.Context, *ui.App, ipc.WindowID) (T, error)) *cobra.Command {
	asJSON := command.Flags().Bool("json", false, "print JSON")
	return p.inspect(command, func(app *ui.App, window ipc.WindowID) error {
		answer, err := ask(command.Context(), app, window)
		switch {
		case err != nil:
			return err
		case *asJSON:
			return writeJSON(command.OutOrStdout(), answer, indent)
		}
		return writeText(command.OutOrStdout(), answer)
	})
}

func (p *program) stats() *cobra.Command {
	command := &cobra.Command{
		Use:     "stats",
		Short:   "Print the daemon's clients, windows and caches",
		Example: "  compositorctl stats --json | jq '.windows[].frames_painted'",
		Args:    cobra.NoArgs,
	}
	return report(p, command, writeStats, func(ctx context.Context, app *ui.App, _ ipc.WindowID) (ipc.Stats, error) {
		return app.Stats(ctx)
	})
}

const windowHelp = "\n\nWINDOW is a window's id, or else its title if no other window has it."

func (p *program) tree() *cobra.Command {
	command := &cobra.Command{
		Use:     "tree WINDOW",
		Short:   "Print the nodes of a live window",
		Long:    "Print the nodes of a live window, each with its box and text." + windowHelp,
		Example: "  compositorctl tree Status --json",
		Args:    cobra.ExactArgs(1),
	}
	return report(p, command, writeTree, ctl.Tree)
}

func (p *program) screenshot() *cobra.Command {
	command := &cobra.Command{
		Use:     "screenshot WINDOW -o PNG",
		Short:   "Save the frame of a live window",
		Long:    "Save the frame that the daemon retains for a window." + windowHelp,
		Example: "  compositorctl screenshot Status -o status.png",
		Args:    cobra.ExactArgs(1),
	}
	output := outputFlag(command)
	cold := command.Flags().Bool("cold", false, "lay out and paint the same state from nothing")
	return p.inspect(command, func(app *ui.App, window ipc.WindowID) error {
		topic := ipc.TopicScreenshot
		if *cold {
			topic = ipc.TopicColdScreenshot
		}
		png, err := app.Query(command.Context(), topic, window)
		if err != nil {
			return err
		}
		return writePNG(command, *output, png)
	})
}
