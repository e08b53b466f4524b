//go:build desktop

package e2e

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	ui "github.com/compositord/compositord/clientlib"
	"github.com/compositord/compositord/internal/testenv"
)

// fields has a text field, a second, and a secret one, each 40 pixels high.
type fields struct {
	ui.Base
	mu     sync.Mutex
	values [3]string
}

func (f *fields) Render() ui.Child {
	field := func(i int) ui.Element {
		return ui.Editor("").Unbound().Height(40).PaddingX(8).Border(1, ui.RGB(0x888888)).OnChange(func(text string) {
			f.mu.Lock()
			defer f.mu.Unlock()
			f.values[i] = text
		})
	}
	return ui.Column(field(0).Autofocus(), field(1), field(2).Secret()).FontFamily("Inter").FontSize(18)
}

type typing struct {
	*desk
	*client
	form   *fields
	window testenv.Window
}

func (d *desk) openForm() *typing {
	f := &typing{desk: d, client: connect(d.t, d.daemon, "form"), form: &fields{}}
	f.Open(ui.Window{Title: "form", Width: 400, Height: 200}, f.form)
	f.window = d.x.Find("form")
	d.x.Xdotool("windowmove %v 300 200 windowactivate --sync %[1]v", f.window)
	return f
}

// startIBus waits until the daemon has found an input method for the nth time.
func (d *desk) startIBus(engine string, nth int) *testenv.Process {
	ibus := d.session.StartIBus(engine)
	d.daemon.AwaitLog("using the input method", nth)
	return ibus
}

// keys presses keys with no pause between them.
func (f *typing) keys(names string) { f.x.Xdotool("key --delay 0 %s", names) }

// expect waits for the app to hold some texts, with a bar between two.
func (f *typing) expect(values string) {
	f.desk.t.Helper()
	await(f.desk.t, "the form", values, func() string {
		f.form.mu.Lock()
		defer f.form.mu.Unlock()
		return strings.Join(f.form.values[:], "|")
	})
}

// ink returns the bounds of what is dark within the first field, above any candidates.
func (f *typing) ink() (r image.Rectangle) {
	pixels, err := f.window.Pixels()
	testenv.Must(f.desk.t, err)
	for y := 4; y < 30; y++ {
		for x := 4; x < 396; x++ {
			if pixels.RGBAAt(x, y).B < 0x60 {
				r = r.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return r
}

func (f *typing) awaitComposing(shown bool) {
	f.desk.t.Helper()
	await(f.desk.t, "text in the first field", shown, func() bool { return f.ink().Dx() > 10 })
}

func (f *typing) awaitTwoCharacters() {
	f.desk.t.Helper()
	await(f.desk.t, "a second character", true, func() bool { return f.ink().Dx() > 26 })
}

func TestDesktopPinyinComposesInPlace(t *testing.T) {
	d := startDesk(t, testenv.InputMethods)
	d.startIBus("libpinyin", 1)
	f := d.openForm()

	f.keys("n i h a o")
	f.awaitTwoCharacters()
	testenv.Eventually(t, func() error {
		candidates := d.x.Find("ibus-ui-gtk3").Bounds().Min.Sub(f.window.Bounds().Min)
		if ink := f.ink(); !candidates.In(image.Rect(ink.Max.X-4, ink.Max.Y, ink.Max.X+6, 40)) {
			return fmt.Errorf("the candidates are at %v, and the text within %v", candidates, ink)
		}
		return nil
	})
	f.keepScreenshot("composing.png")
	f.expect("||")
	f.keys("Escape")
	f.awaitComposing(false)

	f.keys("n i h a o space z h o n g w e n 1 Left BackSpace Tab s h i j i e space Tab n i space")
	f.expect("你好文|世界|ni ")

	// The release of Shift alone switches to Latin letters.
	f.keys("shift+Tab Shift_L o k")
	f.expect("你好文|世界ok|ni ")
}

func (f *typing) keepScreenshot(name string) {
	t := f.desk.t
	screen, err := f.x.Screen().Pixels()
	testenv.Must(t, err)
	var file bytes.Buffer
	testenv.Must(t, png.Encode(&file, screen.SubImage(image.Rect(280, 180, 740, 460))))
	testenv.Must(t, os.WriteFile(filepath.Join(testenv.Root(t), "out", name), file.Bytes(), 0o644))
}

func startHangul(t *testing.T) *typing {
	d := startDesk(t, testenv.InputMethods)
	d.session.Set("org.freedesktop.ibus.engine.hangul", "initial-input-mode", "hangul")
	return d.openForm()
}

// This engine hands back the keys that it does not use, and would commit by itself on losing the focus.
func TestDesktopHangulIsKeptOnceWhenInterrupted(t *testing.T) {
	f := startHangul(t)
	f.startIBus("hangul", 1)
	f.keys("g k s r m f space d k Tab s u d")
	f.x.Xdotool("mousemove --window %v 390 20 click 1", f.window)
	f.expect("한글 아|녕|")
	f.keys("r k")
	other := f.open("other")
	f.x.Xdotool("windowactivate --sync %v", f.x.Find(other.title))
	f.expect("한글 아가|녕|")
	f.x.Xdotool("windowactivate --sync %v", f.window)
	f.keys("s k period")
	f.expect("한글 아가나.|녕|")
}

func TestDesktopTypingOutlivesTheInputMethod(t *testing.T) {
	f := startHangul(t)
	f.keys("a b")
	f.expect("ab||")

	ibus := f.startIBus("hangul", 1)
	f.keys("ctrl+a Delete")
	f.awaitComposing(false)
	f.keys("g k s")
	f.awaitComposing(true)
	f.keys("space")
	f.expect("한 ||")

	ibus.Signal(syscall.SIGSTOP)
	f.keys("a b Left c End Tab d shift+Tab End")
	f.expect("한 acb|d|")
	ibus.Signal(syscall.SIGCONT)
	// Until the overdue answer has come, keys pass the input method by.
	testenv.Eventually(t, func() error {
		f.keys("ctrl+a r k period")
		f.form.mu.Lock()
		defer f.form.mu.Unlock()
		if got := f.form.values[0]; got != "가." {
			return fmt.Errorf("the field holds %q", got)
		}
		return nil
	})
	f.keys("ctrl+a s k period")
	f.expect("나.|d|")

	// It dies with a syllable unfinished, and a key unanswered.
	f.keys("ctrl+a Delete")
	f.awaitComposing(false)
	f.keys("g k s r")
	f.expect("한|d|")
	f.awaitTwoCharacters()
	ibus.Signal(syscall.SIGSTOP)
	f.keys("x y")
	ibus.Signal(syscall.SIGKILL)
	f.keys("z")
	f.expect("한ㄱxyz|d|")

	f.daemon.AwaitLog("the input method has gone", 1)
	f.startIBus("hangul", 2)
	f.keys("r k space")
	f.expect("한ㄱxyz가 |d|")
}
