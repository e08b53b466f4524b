package e2e

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/compositord/compositord/internal/testenv"
	"github.com/compositord/compositord/ipc"
)

// formApp is testdata/form on a screen, driven by xdotool.
type formApp struct {
	*testenv.Process
	t      *testing.T
	x      *testenv.Display
	daemon *testenv.Daemon
	shown  testenv.Window
	viewer *client
}

func startForm(t *testing.T, painter string, args ...string) *formApp {
	t.Helper()
	f := &formApp{t: t}
	f.x, f.daemon = startOnScreen(t, true, painter)
	f.Process = testenv.Start(t, f.daemon.Client("internal/e2e/testdata/form", args...))
	f.viewer = connect(t, f.daemon, "viewer")
	f.find()
	return f
}

// find waits for the form to be drawn and to have the keyboard.
func (f *formApp) find() {
	f.t.Helper()
	f.shown = f.x.Find("form")
	f.x.Xdotool("windowactivate --sync %v", f.shown)
	testenv.Eventually(f.t, func() error { return f.has(image.Pt(105, 0), 0x888888) })
}

func (f *formApp) at(x, y int, then string) {
	f.t.Helper()
	f.x.Xdotool("mousemove --window %v %d %d %s", f.shown, x, y, then)
}

func (f *formApp) has(at image.Point, hex uint32) error {
	picture, err := f.shown.Pixels()
	if err != nil {
		return err
	}
	if got := picture.RGBAAt(at.X, at.Y); got != (color.RGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}) {
		return fmt.Errorf("the pixel at %v is %v, want %06x", at, got, hex)
	}
	return nil
}

func (f *formApp) awaitPixel(x, y int, hex uint32) {
	f.t.Helper()
	testenv.Eventually(f.t, func() error { return f.has(image.Pt(x, y), hex) })
}

// part returns the pixels that the X server shows in a rectangle.
func (f *formApp) part(r image.Rectangle) string {
	f.t.Helper()
	picture, err := f.shown.Pixels()
	testenv.Must(f.t, err)
	var pixels strings.Builder
	for y := r.Min.Y; y < r.Max.Y; y++ {
		pixels.Write(picture.Pix[picture.PixOffset(r.Min.X, y):][:4*r.Dx()])
	}
	return pixels.String()
}

// awaitHeard waits until the handlers have been called just so.
func (f *formApp) awaitHeard(want string) {
	f.t.Helper()
	await(f.t, "what the app heard", want, func() string {
		var heard []string
		for _, line := range regexp.MustCompile(`(?m)^heard (.*)$`).FindAllStringSubmatch(f.Stderr(), -1) {
			heard = append(heard, line[1])
		}
		return strings.Join(heard, ", ")
	})
}

// awaitFields waits until the daemon has two texts in the fields, the focused one followed by a bar.
func (f *formApp) awaitFields(want string) {
	f.t.Helper()
	await(f.t, "the fields", want, func() string {
		body, err := f.viewer.Query(f.viewer.ctx, ipc.TopicTree, 1)
		var root ipc.TreeNode
		if err != nil || json.Unmarshal(body, &root) != nil {
			return fmt.Sprint(err)
		}
		var texts []string
		for _, field := range root.Children[0].Children[:2] {
			texts = append(texts, *field.Value+map[bool]string{true: "|"}[field.Focused])
		}
		return strings.Join(texts, " ")
	})
}

// awaitRest waits until nothing but a caret moves.
func (f *formApp) awaitRest() {
	f.t.Helper()
	await(f.t, "whether something scrolls", false, func() bool {
		return strings.Contains(fmt.Sprintf("%+v", f.viewer.stats().Windows[0].Animators), "scroll")
	})
}

func (f *formApp) stop() {
	f.Signal(syscall.SIGSTOP)
	await(f.t, "whether the app is stopped", true, f.Stopped)
}

func awaitGone(t *testing.T, x *testenv.Display, title string) {
	t.Helper()
	await(t, "whether the window is on screen", false, func() bool { return x.Shown()[title] != testenv.Window{} })
}

var formRows, formSpinner = image.Rect(0, 30, 100, 200), image.Rect(300, 0, 350, 30)

func TestAWindowLivesWhileItsAppIsStopped(t *testing.T) {
	onPainters(t, func(t *testing.T, painter string) {
		f := startForm(t, painter, "spin")
		f.at(50, 40, "click 1")
		f.awaitHeard("row 0")
		f.stop()

		// None of this waits for the app, so it may take any time.
		for range 5 {
			before := f.part(formSpinner)
			await(t, "whether the spinner has turned", true, func() bool { return f.part(formSpinner) != before })
		}
		f.at(205, 5, "")
		f.awaitPixel(205, 25, 0xffd700)
		third := f.part(image.Rect(0, 78, 100, 102))
		f.at(50, 100, "click 5")
		await(t, "whether row 2 is at the top", true, func() bool { return f.part(image.Rect(0, 30, 100, 54)) == third })

		f.at(50, 15, "click 1 key a b Tab c F5 Tab Return shift+Tab d mousemove_relative 0 25 click 1")
		f.awaitFields("ab cd")
		f.awaitHeard("row 0")
		f.Signal(syscall.SIGCONT)
		f.awaitHeard("row 0, name a, name ab, note c, f5, save, note cd, row 2")
		f.awaitFields("ab cd")
	})
}

func TestAnAppThatDoesNotAnswerIsMarkedAndCanBeClosed(t *testing.T) {
	t.Parallel()
	const marked, refused = 0x2b2f36, 0xb3261e
	f := startForm(t, "--renderer=cpu")
	f.stop()
	f.at(50, 40, "click 1")
	f.awaitPixel(2, 2, marked)
	testenv.Eventually(t, func() error {
		f.at(50, 70, "click 1")
		return f.has(image.Pt(2, 2), refused)
	})
	f.Signal(syscall.SIGCONT)
	f.awaitPixel(105, 0, 0x888888)
	f.at(50, 90, "click 1")
	f.awaitHeard("row 0, row 2")

	// The first request to close is the input that goes unanswered.
	f.stop()
	f.shown.RequestClose()
	awaitGone(t, f.x, "form")
	if f.Signal(syscall.SIGCONT); f.Wait() != 0 {
		t.Error("the app did not close")
	}
}
