package testenv

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/compositord/compositord/internal/pixeldiff"
)

// Weston is a private Wayland compositor. It fills an X display of its own, which
// gives it input and shows its pixels.
type Weston struct {
	*Process
	Display *Display
	dir     string
	seen    *image.RGBA // the screen when last looked at
}

var westonBackground = color.RGBA{0x00, 0x22, 0x44, 0xff}

const westonSettings = `[core]
idle-time=0
[shell]
panel-position=none
background-color=0xff002244
startup-animation=none
close-animation=none
[keyboard]
keymap_layout=%s
`

const westonOutput = `[output]
name=X%d
mode=%dx%d
scale=%d
`

// StartWeston starts Weston with a keyboard layout, and with outputs of the given
// scales side by side.
func StartWeston(t testing.TB, layout string, scales ...int) *Weston {
	t.Helper()
	w := &Weston{Display: StartDisplay(t), dir: SocketDir(t)}
	w.Display.SetLayout(layout)
	path, settings := filepath.Join(w.dir, "weston.ini"), fmt.Appendf(nil, westonSettings, layout)
	size := w.Display.Screen().Bounds().Size()
	size.X /= len(scales)
	for i, scale := range scales {
		settings = fmt.Appendf(settings, westonOutput, i, size.X/scale, size.Y/scale, scale)
	}
	Must(t, os.WriteFile(path, settings, 0o600))
	cmd := w.Display.Command("weston", "--backend=x11-backend.so", "--use-pixman", "--debug", "--socket=wayland", "--config="+path,
		fmt.Sprint("--output-count=", len(scales)))
	cmd.Env = append(cmd.Env, "XDG_RUNTIME_DIR="+w.dir)
	w.Process = Start(t, cmd)
	t.Cleanup(func() {
		if t.Failed() && w.seen != nil {
			path := filepath.Join(Root(t), "out", "failures", t.Name()+".png")
			Must(t, pixeldiff.WritePNG(path, w.seen))
			t.Log("Weston's screen is in", path)
		}
	})

	for i := range slices.Backward(scales) { // the last covers the others
		output := w.Display.Find(fmt.Sprint("Weston Compositor - X", i))
		w.Display.Xdotool("windowmove %[1]v %d 0 windowfocus %[1]v", output, i*size.X)
		Eventually(t, func() error {
			if screen, err := output.Pixels(); err != nil || screen.RGBAAt(0, 0) != westonBackground {
				output.Cover(image.Rect(10, 10, 11, 11))() // Weston may not repaint after its black start
				w.resetPointer()                           // which may lie on that pixel
				return errors.Join(err, errors.New("the compositor shows no background"))
			}
			return nil
		})
	}
	w.resetPointer()
	return w
}

// resetPointer sweeps the pointer into its corner. Weston adds up motions, and may have missed where it began.
func (w *Weston) resetPointer() {
	w.Display.Xdotool("mousemove 1 1 mousemove 0 0")
	w.ParkPointer()
}

// StartXwayland starts an X server that is one window of the compositor.
func (w *Weston) StartXwayland() *Display {
	w.t.Helper()
	return startDisplay(w.t, w.Command("Xwayland", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-shm"))
}

// Env returns the variable that leads a program to the compositor.
func (w *Weston) Env() string { return "WAYLAND_DISPLAY=" + filepath.Join(w.dir, "wayland") }

// Command is like the function [Command], with this compositor.
func (w *Weston) Command(program string, args ...string) *exec.Cmd {
	w.t.Helper()
	cmd := Command(w.t, program, args...)
	cmd.Env = append(cmd.Env, w.Env())
	return cmd
}

// SceneGraph returns Weston's own account of its windows.
func (w *Weston) SceneGraph() string {
	w.t.Helper()
	return Output(w.t, w.Command("weston-debug", "scene-graph"))
}

// ParkPointer moves the pointer to the last corner, where it is drawn over next to nothing.
func (w *Weston) ParkPointer() { w.Display.Xdotool("mousemove 9999 9999") }

// Locate finds exactly the picture on the screen, and returns where its (0, 0) is. A
// compositor does not tell where its windows are.
func (w *Weston) Locate(picture *image.RGBA) (image.Point, error) {
	screen, err := w.Display.Screen().Pixels()
	if err != nil {
		return image.Point{}, err
	}
	w.seen = screen
	size := picture.Rect.Size()
	row := func(of *image.RGBA, x, y int) []byte {
		return of.Pix[of.PixOffset(of.Rect.Min.X+x, of.Rect.Min.Y+y):][:4*size.X]
	}
	// The busiest rows come first, so that wrong places are soon left.
	order, variety := make([]int, size.Y), make([]int, size.Y)
	for y := range order {
		order[y], variety[y] = y, len(slices.Compact(reds(row(picture, 0, y))))
	}
	slices.SortFunc(order, func(a, b int) int { return variety[b] - variety[a] })
	for top := range screen.Rect.Dy() - size.Y + 1 {
		for left := range screen.Rect.Dx() - size.X + 1 {
			if !slices.ContainsFunc(order, func(y int) bool { return !bytes.Equal(row(screen, left, top+y), row(picture, 0, y)) }) {
				return image.Pt(left, top).Sub(picture.Rect.Min), nil
			}
		}
	}
	return image.Point{}, fmt.Errorf("the screen does not show the picture of %v", size)
}

func reds(pixels []byte) (levels []byte) {
	for pixel := range slices.Chunk(pixels, 4) {
		levels = append(levels, pixel[0])
	}
	return levels
}
