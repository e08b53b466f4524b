package e2e

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/compositord/compositord/internal/testenv"
)

// crash kills a daemon that shows a window, and returns the next once that serves.
func crash(t *testing.T, x *testenv.Display, d *testenv.Daemon, painter, title string) *testenv.Daemon {
	t.Helper()
	d.Signal(syscall.SIGKILL)
	d.Wait()
	awaitGone(t, x, title)
	return testenv.StartDaemon(t, testenv.DaemonOptions{Display: x, Socket: d.Socket, Flags: []string{painter}})
}

func TestAWindowComesBackAfterKill9(t *testing.T) {
	onPainters(t, func(t *testing.T, painter string) {
		f := startForm(t, painter)
		f.x.Xdotool("windowsize --sync %v 450 320", f.shown)
		f.at(50, 100, "click --repeat 30 --delay 1 5")
		f.at(50, 15, "click 1 key a Tab b d Left")
		f.awaitFields("a bd|")
		f.awaitRest()
		f.at(50, 40, "click 1")
		f.at(190, 15, "click 1 key Left")
		f.awaitHeard("name a, note b, note bd, row 60")
		f.x.Xdotool("key F5") // once that is heard, so is the caret's move
		f.awaitHeard("name a, note b, note bd, row 60, f5")
		rows := f.part(formRows)

		f.daemon = crash(t, f.x, f.daemon, painter, "form")
		began := time.Now()
		f.find()
		t.Logf("on screen %v after the daemon began to serve", time.Since(began))
		f.awaitFields("a bd|")
		picture, err := f.shown.Pixels()
		if testenv.Must(t, err); picture.Rect.Max != image.Pt(450, 320) || f.part(formRows) != rows {
			t.Errorf("the window measures %v, or shows other rows", picture.Rect.Max)
		}
		f.x.Xdotool("key c")
		f.awaitHeard("name a, note b, note bd, row 60, f5, note bcd")
	})
}

func TestCompositorctlRunComesBackAfterKill9(t *testing.T) {
	t.Parallel()
	const painter = "--renderer=cpu"
	x, d := startOnScreen(t, false, painter)
	file := filepath.Join(t.TempDir(), "panel.json")
	testenv.Must(t, os.WriteFile(file, []byte(`{"width": 40, "height": 40, "root": {"id": "all"}}`), 0o600))
	cmd := d.Client("cmd/compositorctl", "run", file)
	updates, err := cmd.StdinPipe()
	testenv.Must(t, err)
	run := testenv.Start(t, cmd)
	awaitGreen := func(want uint8) {
		await(t, "the window's green", want, func() uint8 {
			picture, err := x.Find("panel").Pixels()
			testenv.Must(t, err)
			return picture.RGBAAt(20, 20).G
		})
	}
	for _, green := range []uint8{100, 200} {
		fmt.Fprintf(updates, `{"id": "all", "style": {"background": "rgb(0 %d 0)"}}`+"\n", green)
		awaitGreen(green)
		d = crash(t, x, d, painter, "panel")
		awaitGreen(green)
	}
	if updates.Close(); run.Wait() != 0 {
		t.Errorf("the status is %d", run.Wait())
	}
}
