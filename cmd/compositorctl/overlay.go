package main

import (
	"fmt"

	"github.com/spf13/cobra"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/ipc"
)

func (p *program) overlay() *cobra.Command {
	var topic ipc.Topic
	command := &cobra.Command{
		Use:   "overlay damage|layout|frame-time on|off [WINDOW]",
		Short: "Flash what is painted, outline boxes, or chart frame times",
		Long: `Draw an aid over a window: damage flashes what is painted, layout outlines each box, and
frame-time charts how long the last frames took. Without a window, the switch applies to
all of yours, now and later. Overlays move no counter.`,
		Example: `  compositorctl overlay damage on
  compositorctl overlay layout off Status`,
		Args: cobra.MatchAll(cobra.RangeArgs(2, 3), func(_ *cobra.Command, args []string) error {
			overlay, err := ipc.ParseOverlay(args[0])
			if err == nil && args[1] != "on" && args[1] != "off" {
				err = fmt.Errorf("an overlay is switched on or off, not %q", args[1])
			}
			topic = overlay.Topic(args[1] == "on")
			return err
		}),
		ValidArgsFunction: func(command *cobra.Command, args []string, _ string) (words []cobra.Completion, _ cobra.ShellCompDirective) {
			switch len(args) {
			case 0:
				words = ipc.OverlayNames()
			case 1:
				words = []string{"on", "off"}
			case 2:
				words = p.openWindows(command.Context())
			}
			return words, cobra.ShellCompDirectiveNoFileComp
		},
	}
	return p.inspect(command, func(app *ui.App, window ipc.WindowID) error {
		_, err := app.Query(command.Context(), topic, window)
		return err
	})
}
