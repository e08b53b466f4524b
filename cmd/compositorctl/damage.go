package main

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/alarm"
	"github.com/compositord/compositord/internal/ctl"
	"github.com/compositord/compositord/ipc"
)

func (p *program) damage() *cobra.Command {
	command := &cobra.Command{
		Use:   "damage WINDOW",
		Short: "Print what a window last painted, and why",
		Long: `Print a window's last painted frames, oldest first: what caused each, the time in each
stage, and the rectangles that were painted, in device pixels, with the nodes that changed there.`,
		Example: `  compositorctl damage Status
  compositorctl damage Status --follow --json | jq -c .causes`,
		Args: cobra.ExactArgs(1),
	}
	asJSON := jsonFlag(command)
	follow := command.Flags().BoolP("follow", "f", false, "go on printing frames as they are painted; JSON is then one frame a line")
	return p.inspect(command, func(app *ui.App, window ipc.WindowID) error {
		out := command.OutOrStdout()
		// The daemon remembers a quarter of a second of animation.
		const interval = 100 * time.Millisecond
		for last := uint64(0); ; {
			frames, err := ctl.Frames(command.Context(), app, window)
			if err != nil {
				return err
			}
			if *asJSON && !*follow {
				return writeJSON(out, frames, indent)
			}
			for _, frame := range slices.DeleteFunc(frames, func(f ipc.Frame) bool { return f.Number <= last }) {
				if last = frame.Number; *asJSON {
					err = cmp.Or(err, writeJSON(out, frame, ""))
				} else {
					err = cmp.Or(err, writeFrame(out, frame))
				}
			}
			if err != nil || !*follow || !alarm.Sleep(command.Context(), interval) {
				return err
			}
		}
	})
}

func writeFrame(w io.Writer, frame ipc.Frame) error {
	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "frame %d, %.2f s ago, for %s: commit %.2f ms, update %.2f ms, paint %.2f ms\n", frame.Number, frame.Age/1000,
		cmp.Or(strings.Join(frame.Causes, " and "), "the daemon's own change"), frame.Stages.Commit, frame.Stages.Update, frame.Stages.Paint)
	for _, d := range frame.Damage {
		fmt.Fprintln(out, strings.TrimRight(fmt.Sprintf("%s%d×%d at %d,%d %s", indent, d.Width, d.Height, d.X, d.Y, culprits(d.Nodes)), " "))
	}
	return out.Flush()
}
