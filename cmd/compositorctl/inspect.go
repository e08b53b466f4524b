package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/ctl"
	"github.com/compositord/compositord/ipc"
)

// patience is how long a daemon may take to greet us. One that is starting opens a GPU first.
const patience = 25 * time.Second

// inspect makes ask a command's action, with a connection to the daemon and the
// window that the command's WINDOW argument names, or 0 without one.
func (p *program) inspect(command *cobra.Command, ask func(*ui.App, ipc.WindowID) error) *cobra.Command {
	windowAt := slices.IndexFunc(strings.Fields(command.Use)[1:], func(word string) bool { return strings.Trim(word, "[]") == "WINDOW" })
	if windowAt >= 0 {
		command.Long += "\n\nWINDOW is a window's id, or else its title if no other window has it."
	}
	command.RunE = p.action(func(command *cobra.Command, args []string) error {
		app, err := ctl.Reach(command.Context(), p.socket, patience)
		if err != nil {
			return err
		}
		defer app.Close()
		var window ipc.WindowID
		if windowAt >= 0 && windowAt < len(args) {
			if window, err = ctl.FindWindow(command.Context(), app, args[windowAt]); err != nil {
				return err
			}
		}
		return ask(app, window)
	})
	if command.ValidArgsFunction == nil {
		command.ValidArgsFunction = func(command *cobra.Command, args []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
			if len(args) != windowAt {
				return nil, cobra.ShellCompDirectiveNoFileComp
			}
			return p.openWindows(command.Context()), cobra.ShellCompDirectiveNoFileComp
		}
	}
	return command
}

// openWindows offers a shell the windows' ids. A title is only a description,
// since a shell may expand what it completes.
func (p *program) openWindows(ctx context.Context) (windows []cobra.Completion) {
	app, err := ctl.Reach(ctx, p.socket, 2*time.Second)
	if err != nil {
		return nil
	}
	defer app.Close()
	stats, _ := app.Stats(ctx) // which has no windows after an error
	for _, w := range stats.Windows {
		windows = append(windows, cobra.CompletionWithDesc(fmt.Sprint(w.ID), printable(w.Title)))
	}
	return windows
}

func jsonFlag(command *cobra.Command) *bool { return command.Flags().Bool("json", false, "print JSON") }

// report makes a command print what ask returns, as text or with --json as JSON.
func report[T any](p *program, command *cobra.Command, writeText func(io.Writer, T) error, ask func(context.Context, *ui.App, ipc.WindowID) (T, error)) *cobra.Command {
	asJSON := jsonFlag(command)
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
		Long:    "Print the daemon's clients, windows and caches. Counters only rise; top shows how fast.",
		Example: "  compositorctl stats --json | jq '.windows[].frames_painted'",
		Args:    cobra.NoArgs,
	}
	return report(p, command, writeStats, func(ctx context.Context, app *ui.App, _ ipc.WindowID) (ipc.Stats, error) {
		return app.Stats(ctx)
	})
}

func (p *program) tree() *cobra.Command {
	command := &cobra.Command{
		Use:     "tree WINDOW",
		Short:   "Print the nodes of a live window",
		Long:    "Print the nodes of a live window, each with its box, its text and a control's value.\nA secret editor has no value.",
		Example: "  compositorctl tree Status --json",
		Args:    cobra.ExactArgs(1),
	}
	return report(p, command, writeTree, ctl.Tree)
}

func (p *program) screenshot() *cobra.Command {
	command := &cobra.Command{
		Use:     "screenshot WINDOW -o PNG",
		Short:   "Save the frame of a live window",
		Long:    "Save the frame that the daemon retains for a window.",
		Example: "  compositorctl screenshot Status -o status.png",
		Args:    cobra.ExactArgs(1),
	}
	output := outputFlag(command)
	cold := command.Flags().Bool("cold", false, "lay out and paint the same state from nothing")
	overlays := command.Flags().Bool("overlays", false, "include the overlays that are on")
	command.MarkFlagsMutuallyExclusive("cold", "overlays")
	return p.inspect(command, func(app *ui.App, window ipc.WindowID) error {
		topic := ipc.TopicScreenshot
		if *cold {
			topic = ipc.TopicColdScreenshot
		} else if *overlays {
			topic = ipc.TopicOverlaidScreenshot
		}
		png, err := app.Query(command.Context(), topic, window)
		if err != nil {
			return err
		}
		return writePNG(command, *output, png)
	})
}
