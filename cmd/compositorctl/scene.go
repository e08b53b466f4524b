package main

import (
	"context"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/spf13/cobra"

	"github.com/compositord/compositord/clientlib/scenefile"
	"github.com/compositord/compositord/internal/ctl"
	"github.com/compositord/compositord/internal/renderer"
	"github.com/compositord/compositord/internal/scale"
)

func (p *program) run() *cobra.Command {
	command := &cobra.Command{
		Use:   "run SCENE",
		Short: "Show a scene file, with updates on stdin and events on stdout",
		Long: `Show a scene file. Updates are read from standard input and events are written to
standard output, one JSON value a line. At the end of input the last updates are
presented and the window closes, unless --keep is given.

With --watch, each save of the file is applied as an update. A save with a mistake
changes nothing, and the mistake is printed.`,
		Example: `  compositorctl run --keep status.json </dev/null
  compositorctl run --watch status.json
  while sleep 1; do echo "{\"id\": \"clock\", \"text\": \"$(date +%T)\"}"; done | compositorctl run status.json`,
		Args: cobra.ExactArgs(1),
	}
	keep := command.Flags().Bool("keep", false, "keep the window open at the end of input")
	watch := command.Flags().Bool("watch", false, "apply the file again whenever it is saved")
	command.RunE = p.action(func(command *cobra.Command, args []string) error {
		ctx, fail := context.WithCancelCause(command.Context())
		defer fail(nil)
		printEvent := func(event scenefile.Event) {
			if event.Kind == scenefile.Failed && event.File != "" {
				command.PrintErrln("compositorctl:", printable(event.Message))
			}
			if err := writeJSON(command.OutOrStdout(), event, ""); err != nil {
				fail(err)
			}
		}
		return ctl.Run(ctx, args[0], ctl.RunOptions{Socket: p.socket, Updates: command.InOrStdin(), Report: printEvent, Keep: *keep, Watch: *watch})
	})
	return command
}

// collectLate suits a command that keeps nearly all that it allocates, and then
// exits. Its first collection is at a size that only a vast scene reaches.
func collectLate() (restore func()) {
	const firstCollection = 768 << 20
	percent, limit := debug.SetGCPercent(-1), debug.SetMemoryLimit(-1)
	debug.SetMemoryLimit(min(limit, firstCollection))
	restore = sync.OnceFunc(func() {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	})
	runtime.AddCleanup(new(*int), func(restore func()) { restore() }, restore)
	return restore
}

func (p *program) render() *cobra.Command {
	command := &cobra.Command{
		Use:     "render SCENE -o PNG",
		Short:   "Draw a scene file, without a daemon",
		Example: "  compositorctl render status.json -o status.png --scale 2",
		Args:    cobra.ExactArgs(1),
	}
	var choice renderer.Choice
	output := outputFlag(command)
	factor := scale.Flag(1)
	command.Flags().Var(&factor, "scale", "device pixels per logical pixel")
	command.Flags().Var(&choice, "renderer", "the painter; auto takes a hardware GPU if there is one, and else the CPU")
	command.RunE = p.action(func(command *cobra.Command, args []string) error {
		defer collectLate()()
		picture, err := ctl.Render(command.Context(), args[0], choice, float64(factor))
		if err != nil {
			return err
		}
		if picture.CutOff {
			command.PrintErrln("compositorctl: the content is larger than a window can be (limits.window_size), so the picture is cut off")
		}
		return writePNG(command, *output, picture.PNG)
	})
	return command
}

func (p *program) layout() *cobra.Command {
	return &cobra.Command{
		Use:     "layout SCENE",
		Short:   "Print the boxes of a scene file as JSON, without a daemon",
		Example: "  compositorctl layout status.json | jq .height",
		Args:    cobra.ExactArgs(1),
		RunE: p.action(func(command *cobra.Command, args []string) error {
			defer collectLate()()
			root, err := ctl.Layout(command.Context(), args[0])
			if err != nil {
				return err
			}
			return writeLayout(command.OutOrStdout(), &root)
		}),
	}
}

func (p *program) schema() *cobra.Command {
	return &cobra.Command{
		Use:     "schema",
		Short:   "Print the JSON Schema of scene files",
		Example: "  compositorctl schema >scene.schema.json",
		Args:    cobra.NoArgs,
		RunE: p.action(func(command *cobra.Command, _ []string) error {
			schema, err := scenefile.Schema()
			if err == nil {
				_, err = command.OutOrStdout().Write(schema)
			}
			return err
		}),
	}
}
