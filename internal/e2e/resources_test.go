package e2e

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/pixeltest"
	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
)

// The painters idle at the same time, so that the wait is paid once.
func TestIdleCostsNothing(t *testing.T) {
	t.Parallel()
	var daemons []*testenv.Daemon
	var windows []*window
	for _, choice := range pixeltest.Choices {
		x := testenv.StartDisplay(t)
		d := testenv.StartDaemon(t, testenv.DaemonOptions{Display: x, Bus: testenv.StartBus(t), Flags: []string{"--renderer", choice.String()}})
		w := connect(t, d, "app").open("panel")
		for i := range 20 {
			w.set(&w.view.bottom, fmt.Sprint(i))
		}
		w.expectOn(x)
		daemons, windows = append(daemons, d), append(windows, w)
	}
	var before []ipc.WindowStats
	for _, w := range windows {
		before = append(before, w.counters())
	}

	time.Sleep(time.Second) // for the runtime to return memory and park its threads
	var start []time.Duration
	for _, d := range daemons {
		start = append(start, d.CPUTime())
	}
	time.Sleep(5 * time.Second)
	for i, d := range daemons {
		used := d.CPUTime() - start[i]
		t.Logf("%v: %v of CPU in five idle seconds", pixeltest.Choices[i], used)
		if after := windows[i].counters(); used >= time.Millisecond || !reflect.DeepEqual(after, before[i]) {
			t.Errorf("%v: idling took %v, and went from %+v to %+v", pixeltest.Choices[i], used, before[i], after)
		}
	}
}

// holdings is what a daemon has on behalf of its clients.
type holdings struct{ clients, windows, shown, descriptors, sharedFrames int }

func TestKilledClientLeavesNothingBehind(t *testing.T) {
	onPainters(t, func(t *testing.T, painter string) {
		x, d := startOnScreen(t, false, painter)
		bystander := connect(t, d, "bystander").open("panel")
		bystander.expectOn(x)
		held := func() holdings {
			descriptors, err := os.ReadDir(fmt.Sprintf("/proc/%d/fd", d.PID()))
			testenv.Must(t, err)
			maps, err := os.ReadFile(fmt.Sprintf("/proc/%d/maps", x.PID()))
			testenv.Must(t, err)
			stats, frames := bystander.stats(), strings.Count(string(maps), "compositord-frame")+strings.Count(string(maps), "SYSV")
			return holdings{len(stats.Clients), len(stats.Windows), len(x.Shown()), len(descriptors), frames}
		}
		baseline := held()
		for range 3 {
			app := testenv.Start(t, d.Client("examples/market"))
			await(t, "the ticking of a second window", true, func() bool {
				windows := bystander.stats().Windows
				return len(windows) == 2 && windows[1].FramesPainted > 1
			})
			app.Signal(syscall.SIGKILL)
			await(t, "what the daemon holds", baseline, held)
		}
		bystander.set(&bystander.view.top, "unharmed")
		bystander.expectOn(x)
	})
}
