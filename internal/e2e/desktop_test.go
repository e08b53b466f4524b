//go:build desktop

package e2e

import (
	"fmt"
	"image/color"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/testenv"
)

// desk is a daemon in a desktop session with real services.
type desk struct {
	t       *testing.T
	x       *testenv.Display
	session *testenv.Session
	daemon  *testenv.Daemon
}

func startDesk(t *testing.T, services ...[]string) *desk {
	x := testenv.StartDisplay(t)
	x.StartWindowManager()
	session := testenv.StartSession(t, x, slices.Concat(services...)...)
	return &desk{t, x, session, testenv.StartDaemon(t, testenv.DaemonOptions{Display: x, Bus: session.Bus, Flags: []string{"--renderer=cpu"}})}
}

type swatch struct{ ui.Base }

var paper = ui.NewToken("paper", ui.RGB(0xffffff), ui.RGB(0x000000))

func (*swatch) Render() ui.Child { return ui.Box().Background(paper) }

func TestDesktopSettingsAreFollowedLive(t *testing.T) {
	const schema = "org.gnome.desktop.interface"
	d := startDesk(t, testenv.Portal)
	c := connect(t, d.daemon, "app")
	c.Open(ui.Window{Title: "swatch", Width: 100, Height: 100}, &swatch{})
	shade := func() color.RGBA {
		pixels, err := d.x.Find("swatch").Pixels()
		testenv.Must(t, err)
		return pixels.RGBAAt(50, 50)
	}
	white, black := color.RGBA{0xff, 0xff, 0xff, 0xff}, color.RGBA{A: 0xff}
	await(t, "the window", white, shade)
	d.session.Set(schema, "color-scheme", "prefer-dark")
	await(t, "the window", black, shade)

	// The portal is running now, and so a new daemon knows from the start.
	late := testenv.StartDaemon(t, testenv.DaemonOptions{Display: d.x, Flags: []string{"--bus=auto"}, Env: []string{d.session.AsSession()}})
	late.AwaitLog("dark=true", 1)

	d.session.Set(schema, "color-scheme", "default")
	await(t, "the window", white, shade)

	testenv.Start(t, d.daemon.Client("bench/watchlist", "spinner"))
	animating := func() bool {
		windows := c.stats().Windows
		return len(windows) == 2 && windows[0].Animating+windows[1].Animating > 0
	}
	await(t, "motion", true, animating)
	d.session.Set(schema, "enable-animations", "false")
	d.daemon.AwaitLog("reduced_motion=true", 1)
	await(t, "motion", false, animating)
}

func TestDesktopIdleCostsNothing(t *testing.T) {
	d := startDesk(t, testenv.Accessibility, testenv.InputMethods, testenv.Portal)
	f := d.openForm()
	d.startIBus("libpinyin", 1)
	d.session.SetAccessibility(true)
	var heard strings.Builder
	cmd := d.reader("listen")
	cmd.Stdout = &heard
	reader := testenv.Start(t, cmd)
	testenv.Eventually(t, func() error {
		if !strings.Contains(reader.Stderr(), "listening") {
			return fmt.Errorf("the reader is not listening: %s", reader.Stderr())
		}
		return nil
	})
	f.keys("n i h a o space")
	f.expect("你好||")
	await(t, "the caret's blinking", 0, func() int { return int(f.stats().Windows[0].Animating) })
	before := f.stats().Windows

	time.Sleep(time.Second) // for the runtime to return memory and park its threads
	start := d.daemon.CPUTime()
	time.Sleep(5 * time.Second)
	used := d.daemon.CPUTime() - start
	t.Logf("%v of CPU in five idle seconds", used)
	if after := f.stats().Windows; used >= time.Millisecond || !reflect.DeepEqual(after, before) {
		t.Errorf("idling took %v, and went from %+v to %+v", used, before, after)
	}
	if reader.Stop(); !strings.Contains(heard.String(), "好\n") {
		t.Errorf("the reader did not hear the typing, but:\n%s", &heard)
	}
}
