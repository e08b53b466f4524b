package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sys/unix"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/alarm"
	"github.com/compositord/compositord/internal/ctl"
	"github.com/compositord/compositord/ipc"
)

func (p *program) top() *cobra.Command {
	command := &cobra.Command{
		Use:   "top",
		Short: "Show live rates for each client, the busiest first",
		Long: `Show how fast each client makes work, the busiest first, until interrupted. BUSY is the share
of the time that its frames take. A terminal is redrawn in place. Anything else gets one table
after another, or with --json one line for each interval.`,
		Example: `  compositorctl top
  compositorctl top --count 1 --interval 5s --json | jq '.clients[0]'`,
		Args: cobra.NoArgs,
	}
	asJSON := jsonFlag(command)
	interval := command.Flags().DurationP("interval", "i", time.Second, "the time over which rates are taken")
	count := command.Flags().UintP("count", "n", 0, "stop after this many intervals (default never)")
	command.PreRunE = func(*cobra.Command, []string) error {
		if shortest := 10 * time.Millisecond; *interval < shortest {
			return fmt.Errorf("--interval is %v, and must be at least %v", *interval, shortest)
		}
		return nil
	}
	return p.inspect(command, func(app *ui.App, _ ipc.WindowID) error {
		ctx, out := command.Context(), command.OutOrStdout()
		before, err := app.Stats(ctx)
		for shown, since := uint(0), time.Now(); err == nil && (*count == 0 || shown < *count) && alarm.Sleep(ctx, *interval); shown++ {
			var after ipc.Stats
			if after, err = app.Stats(ctx); err != nil {
				break
			}
			activity := ctl.Compare(before, after, time.Since(since))
			if before, since = after, time.Now(); *asJSON {
				err = writeJSON(out, activity, "")
			} else {
				err = redraw(out, activityTable(activity))
			}
		}
		return err
	})
}

func activityTable(activity ctl.Activity) string {
	var text strings.Builder
	out := newTable(&text)
	fmt.Fprintln(out, "CLIENT\tPID\tNAME\tWINDOW\tBUSY\tFRAMES/S\tCOMMITS/S\tLAID OUT/S\tPIXELS/S\tRECEIVED/S\tNODES\tMEMORY\tGPU\tANIMATING")
	for _, c := range activity.Clients {
		rate := c.PerSecond
		fmt.Fprintf(out, "%d\t%d\t%.20s\t%s\t%.1f%%\t%.1f\t%.1f\t%.0f\t%.0f\t%s\t%d\t%s\t%s\t%s\n", c.ID, c.PID, printable(c.Name), firstOf(c.Windows),
			100*c.Busy, rate.FramesPainted, rate.Commits, rate.NodesLaidOut, rate.PixelsDamaged, size(uint64(rate.BytesReceived)),
			c.Nodes, size(c.MemoryBytes), size(c.GPUBytes), cmp.Or(culprits(c.Animators), "-"))
	}
	_ = out.Flush() // a builder cannot fail
	return text.String()
}

func firstOf(windows []ctl.Window) string {
	if len(windows) == 0 {
		return "-"
	}
	text := fmt.Sprintf("%d %.20s", windows[0].ID, printable(windows[0].Title))
	if len(windows) > 1 {
		text += fmt.Sprintf(" +%d", len(windows)-1)
	}
	return text
}

// redraw replaces what a terminal shows with as much of text as fits. Other
// writers get all of it, and a blank line.
func redraw(w io.Writer, text string) error {
	if screen, ok := terminalSize(w); ok {
		const home, clearLine, clearBelow, noWrap, wrap = "\x1b[H", "\x1b[2K", "\x1b[J", "\x1b[?7l", "\x1b[?7h"
		lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
		if screen.Row > 1 {
			lines = lines[:min(len(lines), int(screen.Row)-1)]
		}
		_, err := io.WriteString(w, home+noWrap+clearLine+strings.Join(lines, "\n"+clearLine)+"\n"+wrap+clearBelow)
		return err
	}
	_, err := fmt.Fprintln(w, text)
	return err
}

func terminalSize(w io.Writer) (*unix.Winsize, bool) {
	file, ok := w.(*os.File)
	if !ok {
		return nil, false
	}
	screen, err := unix.IoctlGetWinsize(int(file.Fd()), unix.TIOCGWINSZ)
	return screen, err == nil
}
